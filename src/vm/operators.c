#include "vm/operators.h"

#include "base/util.h"
#include "vm/errors.h"
#include "vm/list.h"
#include "vm/object.h"

#include <math.h>
#include <stdio.h>

static const char *sign_of(Opcode op) {
    static const char *const signs[] = {"+", "-",  "*", "/",  "%",   "%%", "**", "&",  "|", "^", "<<", ">>",
                                        "<", "<=", ">", ">=", "<=>", "~=", "~!", ":=", "-", "~", "++", "--"};
    _Static_assert(COUNT_OF(signs) == OP_DECREMENT - OP_ADD + 1, "one for each operator");
    return signs[op - OP_ADD];
}

static Proc *overload(Vm *vm, Value value, Opcode op, const char *ending) {
    char name[16];
    (void)snprintf(name, sizeof name, "operator%s%s", sign_of(op), ending);
    return vm_find_proc(vm, as_object(value)->class, as_text(vm_text_of(vm, name)));
}

static Opcode opposite_of(Opcode op) {
    static const Opcode pairs[][2] = {
        {OP_LESS, OP_GREATER_OR_EQUAL}, {OP_GREATER, OP_LESS_OR_EQUAL}, {OP_EQUIVALENT, OP_NOT_EQUIVALENT}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] == op || pairs[i][1] == op) {
            return pairs[i][pairs[i][0] == op];
        }
    }
    return op;
}

/* An operator with a side effect gives its object, unless it returns something. */
static Value call_in_place(Vm *vm, Proc *proc, Value object, const Value *arguments, uint32_t count) {
    Value result = vm_call(vm, proc, object, arguments, count);
    return is_null(result) ? object : result;
}

static Value on_object(Vm *vm, Opcode op, Value left, Value right, bool in_place) {
    Proc *proc =
        in_place || op == OP_ASSIGN_INTO ? overload(vm, left, op, op == OP_ASSIGN_INTO ? "" : "=") : NULL;
    if (proc) {
        return call_in_place(vm, proc, left, &right, 1);
    }
    proc = overload(vm, left, op, "");
    if (proc) {
        return vm_call(vm, proc, left, &right, 1);
    }
    proc = opposite_of(op) == op ? NULL : overload(vm, left, opposite_of(op), "");
    return proc ? bool_value(!is_true(vm_call(vm, proc, left, &right, 1))) : ABSENT_VALUE;
}

static Value on_list(Vm *vm, Opcode op, List *list, Value right, bool in_place) {
    if (op != OP_ADD && op != OP_SUBTRACT && op != OP_AND && op != OP_OR && op != OP_XOR) {
        return ABSENT_VALUE;
    }
    if (!in_place) {
        list = vm_list_copy(vm, list, 0, list->count);
    }
    if (op == OP_ADD) {
        vm_list_add(vm, list, right);
    } else if (op == OP_SUBTRACT) {
        vm_list_remove(vm, list, right);
    } else if (op == OP_AND) {
        vm_list_intersect(vm, list, right);
    } else if (op == OP_OR) {
        vm_list_unite(vm, list, right);
    } else {
        vm_list_toggle(vm, list, right);
    }
    return list_value(list);
}

static Value divided(Vm *vm, Opcode op, float a, float b) {
    if ((op == OP_MODULO ? truncf(b) : b) == 0) {
        return vm_error(vm, "Division by zero");
    }
    if (op == OP_MODULO) {
        /* fmodf takes ten times as long. */
        bool are_small = fabsf(a) < 0x1p31F && fabsf(b) < 0x1p31F;
        return number_value(are_small ? (float)((int32_t)a % (int32_t)b)
                                      : fmodf(truncf(a), truncf(b)) + 0.0F);
    }
    return number_value(op == OP_DIVIDE ? a / b : fmodf(a, b));
}

static bool is_ordering(Opcode op) {
    return op >= OP_LESS && op <= OP_COMPARE;
}

static Value on_numbers(Vm *vm, Opcode op, float a, float b) {
    if (op == OP_DIVIDE || op == OP_MODULO || op == OP_REAL_MODULO) {
        return divided(vm, op, a, b);
    }
    return op == OP_POWER ? number_value((float)pow((double)a, (double)b)) : on_two_numbers(op, a, b);
}

static Value on_texts(Vm *vm, Opcode op, Span a, Span b) {
    if (is_ordering(op)) {
        int order = memcmp(a.start, b.start, MIN(a.length, b.length));
        vm_charge(vm, MIN(a.length, b.length) / 64);
        return on_two_numbers(op, (float)(order ? order : (a.length > b.length) - (a.length < b.length)), 0);
    }
    if (op != OP_ADD) {
        return ABSENT_VALUE;
    }
    char small[256];
    if (a.length + b.length <= sizeof small) {
        memcpy(small, a.start, a.length);
        memcpy(small + a.length, b.start, b.length);
        return vm_text(vm, (Span){small, a.length + b.length});
    }
    Buffer joined = {0};
    if (vm_has_room(vm, 2 * (a.length + b.length)) && buffer_reserve(&joined, a.length + b.length)) {
        buffer_append(&joined, a.start, a.length);
        buffer_append(&joined, b.start, b.length);
    }
    return vm_text_from(vm, &joined);
}

static bool is_numeric(Value value) {
    return is_number(value) || is_null(value);
}

static bool is_textual(Value value) {
    return as_text(value) || is_null(value);
}

static Value on_plain_values(Vm *vm, Opcode op, Value left, Value right, bool in_place) {
    if (is_null(left) && (op == OP_ADD || (in_place && (op == OP_OR || op == OP_XOR) && as_list(right)))) {
        return right;
    }
    if (is_null(left) && op == OP_DIVIDE) {
        return number_value(0);
    }
    if (is_numeric(left) && is_numeric(right)) {
        return on_numbers(vm, op, as_number(left), as_number(right));
    }
    return is_textual(left) && is_textual(right)
               ? on_texts(vm, op, text_span(as_text(left)), text_span(as_text(right)))
               : ABSENT_VALUE;
}

/* Where BYOND takes a value of the wrong kind for nothing, and does not complain. */
static Value leniently(Opcode op, Value left, Value right, bool in_place) {
    if (is_null(left) && (op == OP_OR || op == OP_XOR)) {
        return right;
    }
    if (is_null(left) && op == OP_SUBTRACT && in_place) {
        return left;
    }
    if (op == OP_AND || (is_numeric(left) && op == OP_MULTIPLY)) {
        return number_value(0);
    }
    if (is_numeric(left) && op == OP_POWER) {
        return number_value(1);
    }
    return is_ordering(op) && !is_numeric(right) && !as_text(right) ? left : ABSENT_VALUE;
}

static bool is_equivalent(Vm *vm, Value left, Value right) {
    return is_equal(left, right) ||
           (as_list(left) && as_list(right) && vm_list_equivalent(vm, as_list(left), as_list(right)));
}

static Value find_binary(Vm *vm, Opcode op, Value left, Value right, bool in_place) {
    Value result = as_object(left) ? on_object(vm, op, left, right, in_place) : ABSENT_VALUE;
    if (!is_absent(result)) {
        return result;
    }
    if (op == OP_EQUIVALENT || op == OP_NOT_EQUIVALENT) {
        return bool_value(is_equivalent(vm, left, right) == (op == OP_EQUIVALENT));
    }
    if (op == OP_ASSIGN_INTO) {
        return right;
    }
    result = as_list(left) ? on_list(vm, op, as_list(left), right, in_place)
                           : on_plain_values(vm, op, left, right, in_place);
    result = is_absent(result) ? vm->options.hooks->operate(vm, op, left, right) : result;
    return is_absent(result) ? leniently(op, left, right, in_place) : result;
}

Value vm_binary(Vm *vm, Opcode op, Value left, Value right, bool in_place) {
    if (is_numeric(left) && is_number(right) && op >= OP_SUBTRACT && op <= OP_COMPARE && op != OP_DIVIDE) {
        return on_numbers(vm, op, as_number(left), as_number(right));
    }
    Value result = find_binary(vm, op, left, right, in_place);
    return is_absent(result)
               ? vm_error(vm, "type mismatch: %s %s %s", vm_shown(vm, left), sign_of(op), vm_shown(vm, right))
               : result;
}

Value vm_unary(Vm *vm, Opcode op, Value value) {
    bool steps = op == OP_INCREMENT || op == OP_DECREMENT;
    Proc *proc = as_object(value) ? overload(vm, value, op, "") : NULL;
    if (proc) {
        return steps ? call_in_place(vm, proc, value, NULL, 0) : vm_call(vm, proc, value, NULL, 0);
    }
    if (steps) {
        return number_value(as_number(value) + (op == OP_INCREMENT ? 1.0F : -1.0F));
    }
    return op == OP_NEGATE ? number_value(0.0F - as_number(value))
                           : count_value(~dm_bits(as_number(value)) & DM_ALL_BITS);
}

bool vm_is_type(Vm *vm, Value value, Value type) {
    const VmHandle *handle = as_handle(type);
    if (handle && handle->kind->get_var) {
        type = handle->kind->get_var(vm, handle, vm->names.type);
    }
    return class_is_a(vm_class_of(vm, value), as_type(type) ? as_type(type) : vm_class_of(vm, type));
}

List *vm_items_of(Vm *vm, Value value) {
    const Var *contents =
        as_object(value) ? vm_find_var(vm, as_object(value)->class, vm->names.contents) : NULL;
    return as_list(contents && contents->declaration->flags & DM_BUILT_IN
                       ? vm_read(vm, as_object(value), contents)
                       : value);
}

bool vm_in_range(Vm *vm, Value value, Value lowest, Value highest) {
    if (as_text(value) && as_text(lowest) && as_text(highest)) {
        return is_true(vm_binary(vm, OP_LESS_OR_EQUAL, lowest, value, false)) &&
               is_true(vm_binary(vm, OP_LESS_OR_EQUAL, value, highest, false));
    }
    return is_numeric(value) && as_number(lowest) <= as_number(value) &&
           as_number(value) <= as_number(highest);
}

static Value character_at(Vm *vm, const Text *text, Value index) {
    if (as_number(index) < 1 || (uint32_t)as_whole(index) > text->length) {
        return vm_error(vm, "text index out of bounds");
    }
    const char *at = text->bytes + as_whole(index) - 1;
    return vm_text(vm, (Span){at, MAX(utf8_length((const unsigned char *)at), 1)});
}

Value vm_index(Vm *vm, Value holder, Value key) {
    if (as_list(holder)) {
        return vm_list_index(vm, as_list(holder), key);
    }
    if (as_text(holder) && is_number(key)) {
        return character_at(vm, as_text(holder), key);
    }
    Proc *proc = vm_find_proc(vm, vm_class_of(vm, holder), vm->names.get_index);
    return proc ? vm_call(vm, proc, holder, &key, 1)
                : vm_error(vm, "cannot read from %s as a list", vm_shown(vm, holder));
}

bool vm_set_index(Vm *vm, Value holder, Value key, Value value) {
    if (as_list(holder)) {
        return vm_list_set_index(vm, as_list(holder), key, value);
    }
    Proc *proc = vm_find_proc(vm, vm_class_of(vm, holder), vm->names.set_index);
    if (proc) {
        vm_call(vm, proc, holder, (Value[]){key, value}, 2);
    } else {
        vm_error(vm, "cannot write to %s as a list", vm_shown(vm, holder));
    }
    return !vm_failed(vm);
}
