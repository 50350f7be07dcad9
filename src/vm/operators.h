/* What DM's operators do to each kind of value. */
#ifndef VM_OPERATORS_H
#define VM_OPERATORS_H

#include "vm/class.h"

/* From OP_ADD to OP_ASSIGN_INTO. */
Value vm_binary(Vm *vm, Opcode op, Value left, Value right, bool in_place);
/* From OP_NEGATE to OP_DECREMENT. */
Value vm_unary(Vm *vm, Opcode op, Value value);

bool vm_is_type(Vm *vm, Value value, Value type);
/* The list that `in` and `for` look through: a list, or the contents of an atom or the world. Otherwise NULL.
 */
List *vm_items_of(Vm *vm, Value value);
bool vm_in_range(Vm *vm, Value value, Value lowest, Value highest);

Value vm_index(Vm *vm, Value holder, Value key);
bool vm_set_index(Vm *vm, Value holder, Value key, Value value);

#endif
