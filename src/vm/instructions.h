/* The instructions that are too long, or too rare, to be part of the interpreter's loop. */
#ifndef VM_INSTRUCTIONS_H
#define VM_INSTRUCTIONS_H

#include "vm/frame.h"

void execute_set_argument(Vm *vm, List *args, uint32_t index, Value value);
Value execute_pointer(Vm *vm, Value list, Value key);
Value execute_get_pointed(Vm *vm, Value pointer);
void execute_set_pointed(Vm *vm, Value pointer, Value value);
void execute_iterate(Vm *vm, Value *loop, Value over, int how);
/* OP_LIST, OP_ARRAY and OP_FORMAT. */
void execute_gather(Vm *vm, Frame *frame, const Instruction *now);
void execute_associate(Vm *vm, List *list, Value key, Value value);
void execute_spawn(Vm *vm, Frame *frame, const Instruction *now, Value delay);

#endif
