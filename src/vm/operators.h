/* What DM's operators do to each kind of value. */
#ifndef VM_OPERATORS_H
#define VM_OPERATORS_H

#include "vm/class.h"

/* The operators up to OP_COMPARE, but for division, remainders and powers. */
static inline Value on_two_numbers(Opcode op, float a, float b) {
    // clang-format off
    switch (op) {
    case OP_ADD: return number_value(a + b);
    case OP_SUBTRACT: return number_value(a - b);
    case OP_MULTIPLY: return number_value(a * b);
    case OP_AND: return count_value(dm_bits(a) & dm_bits(b));
    case OP_OR: return count_value(dm_bits(a) | dm_bits(b));
    case OP_XOR: return count_value(dm_bits(a) ^ dm_bits(b));
    case OP_SHIFT_LEFT: return count_value(dm_bits(b) < DM_BIT_COUNT ? dm_bits(a) << dm_bits(b) & DM_ALL_BITS : 0);
    case OP_SHIFT_RIGHT: return count_value(dm_bits(b) < DM_BIT_COUNT ? dm_bits(a) >> dm_bits(b) : 0);
    case OP_LESS: return bool_value(a < b);
    case OP_LESS_OR_EQUAL: return bool_value(a <= b);
    case OP_GREATER: return bool_value(a > b);
    case OP_GREATER_OR_EQUAL: return bool_value(a >= b);
    default: return number_value((float)((a > b) - (a < b)));
    }
    // clang-format on
}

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
