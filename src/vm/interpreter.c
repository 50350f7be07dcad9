/* Runs instructions. The common cases of each are here, and the rest are a call away. */
#include "vm/calls.h"
#include "vm/errors.h"
#include "vm/instructions.h"
#include "vm/list.h"
#include "vm/operators.h"
#include "vm/var_cache.h"

#define A operand(running, running->now->a)
#define B operand(running, running->now->b)
#define C operand(running, running->now->c)

/* is_true, without reading the text. */
INLINE bool truth(const Running *running, Value value) {
    return (value.bits << 1 > VALUE_NUMBER << 1) & (value.bits != running->vm->empty_text.bits);
}

INLINE Flow branch(const Running *running, bool holds) {
    spend(running);
    return holds == running->now->a ? JUMP : STEP;
}

/* After a test that may have failed, or have ended the proc by deleting its src. */
INLINE bool was_interrupted(const Running *running) {
    return vm_failed(running->vm) || running->frame->next != running->now + 1;
}

INLINE Flow branch_unless_interrupted(const Running *running, Value result) {
    return was_interrupted(running) ? ATTEND : branch(running, truth(running, result));
}

/* ---- Vars ---- */

INLINE Var *global_at(const Running *running) {
    Var *var = running->vm->var_caches[running->now->d].var;
    return var ? var : find_global_at(running->vm, running->routine, running->now);
}

INLINE void get_global(const Running *running) {
    const Var *var = global_at(running);
    give(running, var ? var->value : NULL_VALUE);
}

INLINE void set_global(const Running *running) {
    Var *var = global_at(running);
    if (var) {
        vm_set_static(running->vm, var, C);
    }
}

INLINE bool read_plainly(const Running *running, Value holder, Value *value) {
    const VarCache *cache = &running->vm->var_caches[running->now->d];
    const Object *object = pointer_in(holder);
    if (__builtin_expect(kind_of(holder) == VALUE_OBJECT && object->order - cache->first < cache->read_span,
                         true)) {
        *value = object->values[cache->index];
        return true;
    }
    return false;
}

INLINE Flow get_var(const Running *running) {
    Value value;
    if (read_plainly(running, B, &value)) {
        give(running, value);
        return GO_ON;
    }
    give_unless_failed(running, get_var_at(running->vm, running->routine, running->now, B));
    return ATTEND;
}

INLINE Flow test_var(Running *running, bool compares) {
    Value value;
    if (!read_plainly(running, B, &value)) {
        value = get_var_at(running->vm, running->routine, running->now, B);
        if (was_interrupted(running)) {
            return ATTEND;
        }
    }
    spend(running);
    running->now++;
    return branch(running, compares ? is_equal(value, C) : truth(running, value));
}

INLINE void set_var(const Running *running) {
    const VarCache *cache = &running->vm->var_caches[running->now->d];
    Object *object = as_object(B);
    if (object && object->order - cache->first < cache->write_span) {
        vm_set_var_at(running->vm, object, cache->index, C);
    } else {
        set_var_at(running->vm, running->routine, running->now, B, C);
    }
    spend(running);
}

static Value argument_at(const Frame *frame, int index) {
    return (uint32_t)index < frame->args->count ? frame->args->items[index] : NULL_VALUE;
}

/* ---- Operators. `op` is a constant, so all but its own case fall away. ---- */

INLINE Flow arithmetic(const Running *running, Opcode op) {
    if (is_number(B) && is_number(C)) {
        give(running, on_two_numbers(op, as_number(B), as_number(C)));
        return GO_ON;
    }
    give_unless_failed(running, vm_binary(running->vm, op, B, C, running->now->d == 1));
    return ATTEND;
}

INLINE Flow test_operator(const Running *running, Opcode op) {
    if (is_number(B) && is_number(C)) {
        return branch(running, !is_zero(on_two_numbers(op, as_number(B), as_number(C))));
    }
    return branch_unless_interrupted(running, vm_binary(running->vm, op, B, C, false));
}

INLINE Value item_at(const Running *running) {
    List *list = as_list(B);
    return list ? vm_list_index(running->vm, list, C) : vm_index(running->vm, B, C);
}

INLINE bool is_of_type(const Running *running) {
    const Class *type = as_type(C);
    return as_object(B) && type ? as_object(B)->order - type->order <= type->last_order - type->order
                                : vm_is_type(running->vm, B, C);
}

static bool is_in(Vm *vm, Value value, Value holder) {
    List *list = as_list(holder) ? as_list(holder) : vm_items_of(vm, holder);
    return list && vm_list_has(vm, list, value);
}

/* ---- Loops ---- */

INLINE Flow next_item(const Running *running) {
    Value *loop = running->frame->registers + running->now->a;
    const List *list = as_list(loop[0]);
    uint32_t at = (uint32_t)as_number(loop[1]);
    bool is_over = !list || at >= list->count;
    loop[1] = count_value(at + 1);
    vm_store(running->vm, &running->frame->registers[running->now->b],
             is_over ? NULL_VALUE : list->items[at]);
    return is_over != running->now->c ? JUMP : STEP;
}

INLINE Flow next_number(const Running *running) {
    Value *loop = running->frame->registers + running->now->a;
    float now = as_number(loop[0]);
    float by = as_number(loop[2]);
    bool is_over = !(by < 0 ? now >= as_number(loop[1]) : now <= as_number(loop[1]));
    if (!is_over) {
        vm_store(running->vm, &running->frame->registers[running->now->b], number_value(now));
        vm_store(running->vm, &loop[0], number_value(now + by));
    }
    return is_over != running->now->c ? JUMP : STEP;
}

/* ---- The loop ---- */

INLINE Flow execute(Running *running) {
    Vm *vm = running->vm;
    Frame *frame = running->frame;
    const Instruction *now = running->now;
    // clang-format off
    switch ((Opcode)now->op) {
    case OP_MOVE: give(running, B); break;
    case OP_CLEAR: clear_values(vm, frame->registers + now->a, (size_t)now->b); break;
    case OP_DEFAULT: give(running, is_null(A) ? B : A); return GO_ON;
    case OP_GET_GLOBAL: get_global(running); break;
    case OP_SET_GLOBAL: set_global(running); break;
    case OP_GET_VAR: return get_var(running);
    case OP_SET_VAR: set_var(running); break;
    case OP_TEST_VAR: return test_var(running, false);
    case OP_COMPARE_VAR: return test_var(running, true);
    case OP_GET_NAMED: give_unless_failed(running, vm_get_var(vm, B, as_text(C))); break;
    case OP_SET_NAMED: vm_set_var(vm, A, as_text(B), C); break;
    case OP_GET_INDEX: give_unless_failed(running, item_at(running)); break;
    case OP_SET_INDEX: vm_set_index(vm, A, B, C); spend(running); break;
    case OP_INITIAL: give_unless_failed(running, vm_initial_of(vm, B, as_text(C))); break;
    case OP_ISSAVED: give_unless_failed(running, vm_is_saved(vm, B, as_text(C))); break;
    case OP_ARGS: give(running, list_value(frame->args)); return GO_ON;
    case OP_GET_ARGUMENT: give(running, argument_at(frame, now->b)); return GO_ON;
    case OP_SET_ARGUMENT: execute_set_argument(vm, frame->args, (uint32_t)now->b, C); break;
    case OP_POINTER: give_unless_failed(running, execute_pointer(vm, B, C)); break;
    case OP_GET_POINTED: give_unless_failed(running, execute_get_pointed(vm, B)); break;
    case OP_SET_POINTED: execute_set_pointed(vm, B, C); break;

    case OP_ADD: return arithmetic(running, OP_ADD);
    case OP_SUBTRACT: return arithmetic(running, OP_SUBTRACT);
    case OP_LESS: return arithmetic(running, OP_LESS);
    case OP_LESS_OR_EQUAL: return arithmetic(running, OP_LESS_OR_EQUAL);
    case OP_GREATER: return arithmetic(running, OP_GREATER);
    case OP_GREATER_OR_EQUAL: return arithmetic(running, OP_GREATER_OR_EQUAL);
    case OP_MULTIPLY: return arithmetic(running, OP_MULTIPLY);
    case OP_AND: return arithmetic(running, OP_AND);
    case OP_OR: return arithmetic(running, OP_OR);
    case OP_DIVIDE: case OP_MODULO: case OP_REAL_MODULO: case OP_POWER: case OP_XOR: case OP_SHIFT_LEFT: case OP_SHIFT_RIGHT:
    case OP_COMPARE: case OP_EQUIVALENT: case OP_NOT_EQUIVALENT: case OP_ASSIGN_INTO:
        give_unless_failed(running, vm_binary(vm, now->op, B, C, now->d == 1)); break;
    case OP_NEGATE: case OP_INVERT: case OP_INCREMENT: case OP_DECREMENT:
        give_unless_failed(running, vm_unary(vm, now->op, B)); break;

    case OP_NOT: give(running, bool_value(!truth(running, B))); return GO_ON;
    case OP_EQUAL: give(running, bool_value(is_equal(B, C))); return GO_ON;
    case OP_UNEQUAL: give(running, bool_value(!is_equal(B, C))); return GO_ON;
    case OP_IN: give_unless_failed(running, bool_value(is_in(vm, B, C))); break;
    case OP_IN_RANGE: give(running, bool_value(vm_in_range(vm, B, C, frame->registers[now->c + 1]))); break;
    case OP_ISTYPE: give(running, bool_value(is_of_type(running))); return GO_ON;

    case OP_JUMP: return JUMP;
    case OP_JUMP_IF: return branch(running, truth(running, B));
    case OP_JUMP_IF_EQUAL: return branch(running, is_equal(B, C));
    case OP_JUMP_IF_LESS: return test_operator(running, OP_LESS);
    case OP_JUMP_IF_LESS_OR_EQUAL: return test_operator(running, OP_LESS_OR_EQUAL);
    case OP_JUMP_IF_GREATER: return test_operator(running, OP_GREATER);
    case OP_JUMP_IF_GREATER_OR_EQUAL: return test_operator(running, OP_GREATER_OR_EQUAL);
    case OP_JUMP_IF_AND: return test_operator(running, OP_AND);
    case OP_JUMP_IF_IN: return branch_unless_interrupted(running, bool_value(is_in(vm, B, C)));
    case OP_JUMP_IF_ISTYPE: return branch(running, is_of_type(running));
    case OP_JUMP_IF_INDEX: return branch_unless_interrupted(running, item_at(running));
    case OP_ITERATE: execute_iterate(vm, frame->registers + now->a, B, now->c); break;
    case OP_NEXT: return next_item(running);
    case OP_NEXT_NUMBER: return next_number(running);

    case OP_LIST: case OP_ARRAY: case OP_FORMAT: execute_gather(vm, frame, now); break;
    case OP_APPEND: vm_list_append(vm, as_list(A), C); break;
    case OP_ASSOCIATE: execute_associate(vm, as_list(A), B, C); break;

    case OP_CALL: return call_global(running);
    case OP_CALL_SELF: return call_method(running, frame->registers[REGISTER_SRC], 0);
    case OP_CALL_PARENT: return call_aimed(running, frame->registers[REGISTER_SRC], 0);
    case OP_CALL_METHOD: return call_method(running, operand(running, call_site(running)->operands[0]), 1);
    case OP_CALL_AGAIN: case OP_NEW: case OP_CALL_PATH: case OP_CALL_DYNAMIC: return call_the_long_way(running);
    case OP_RETURN: frame_return(vm, B); return LEAVE;
    case OP_SPAWN: execute_spawn(vm, frame, now, B); break;
    case OP_THROW: vm_throw(vm, B); break;
    case OP_DELETE: vm_delete(vm, B); break;
    default: __builtin_unreachable();
    }
    // clang-format on
    return ATTEND;
}

/* Goes to the next instruction. False if the interpreter must not go on. */
INLINE bool follow(Running *running, Flow flow, const Frame *below) {
    Vm *vm = running->vm;
    vm->steps_left--;
    if (flow == LEAVE) {
        if (vm->frame == below) {
            return false;
        }
        running->frame = vm->frame;
        running->routine = vm->frame->routine;
    }
    if (flow == GO_ON || flow == STEP) {
        running->now++;
    } else {
        running->now = flow == JUMP ? running->routine->instructions + running->now->d : running->frame->next;
    }
    if (flow != GO_ON && __builtin_expect(needs_attention(vm), false)) {
        running->frame->next = running->now;
        return false;
    }
    running->frame->next = running->now + 1;
    return true;
}

void run_instructions(Vm *vm, const Frame *below) {
    Running running = {vm, vm->frame, vm->frame->routine, vm->frame->next};
    running.frame->next++;
    while (follow(&running, execute(&running), below)) {
    }
}
