/* Values as text. */
#ifndef VM_FORMAT_H
#define VM_FORMAT_H

#include "vm/heap.h"

/* With this many significant digits. With 0, as it is embedded in text: 6, but a whole number that a float
 * holds exactly has all of its digits. */
void vm_append_number(Buffer *out, float number, int digits);
/* As Join() and json_encode() show it: an object by its name, with no article. */
void vm_append_text(Vm *vm, Buffer *out, Value value);
Text *vm_to_text(Vm *vm, Value value);
/* vm_call, with the text that is being written counted as memory meanwhile, since the proc may write another.
 */
Value vm_call_while_writing(Vm *vm, const Buffer *out, Proc *proc, Value src, const Value *arguments,
                            uint32_t count);
/* Leaves out \proper and \improper. */
void append_without_macros(Buffer *out, Span text);

/* A text with embedded values, as OP_FORMAT has it. */
Value vm_format(Vm *vm, Span pattern, const Value *values, uint32_t count);

#endif
