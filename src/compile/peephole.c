/* Makes one instruction do the work of two, since going from one to the next is much of what each costs. */
#include "compile/builder.h"

enum { MOST_HOPS = 4 };

static Instruction *instructions_of(const Builder *builder) {
    return builder->instructions.failed ? NULL : (Instruction *)(void *)builder->instructions.data;
}

/* NULL if a jump may come between it and the next. */
static Instruction *last_instruction(const Builder *builder) {
    uint32_t next = builder_position(builder);
    return instructions_of(builder) && next > builder->last_target ? &instructions_of(builder)[next - 1]
                                                                   : NULL;
}

static bool can_spend(int mark, Operand value) {
    return value >= mark && value <= UINT8_MAX;
}

/* OP_JUMP if there is none. */
static Opcode jump_that_tests(Opcode op) {
    // clang-format off
    switch (op) {
    case OP_LESS: return OP_JUMP_IF_LESS;
    case OP_LESS_OR_EQUAL: return OP_JUMP_IF_LESS_OR_EQUAL;
    case OP_GREATER: return OP_JUMP_IF_GREATER;
    case OP_GREATER_OR_EQUAL: return OP_JUMP_IF_GREATER_OR_EQUAL;
    case OP_AND: return OP_JUMP_IF_AND;
    case OP_IN: return OP_JUMP_IF_IN;
    case OP_ISTYPE: return OP_JUMP_IF_ISTYPE;
    case OP_GET_INDEX: return OP_JUMP_IF_INDEX;
    default: return OP_JUMP;
    }
    // clang-format on
}

/* The last instruction, if all that it does is work out this temporary. */
static Instruction *maker_of(const Builder *builder, int mark, Operand value) {
    Instruction *last = can_spend(mark, value) ? last_instruction(builder) : NULL;
    bool is_maker =
        last && (last->op == OP_GET_VAR || jump_that_tests(last->op) != OP_JUMP) && last->a == value;
    return is_maker ? last : NULL;
}

/* It stores no result, but still lets go of what that would have replaced. */
static void become_test(Builder *builder, Instruction *maker, Opcode test) {
    bool replaced_something = builder->overwrote_held || maker->b == maker->a || maker->c == maker->a;
    maker->op = (uint8_t)test;
    maker->spent = replaced_something ? (uint8_t)maker->a : 0;
    note_let_go(builder, maker->a);
}

static void spend(Builder *builder, int mark, Operand value) {
    Instruction *last = last_instruction(builder);
    if (last && can_spend(mark, value)) {
        last->spent = (uint8_t)value;
        note_let_go(builder, value);
    }
}

void emit_last_test(Builder *builder, int mark, Operand value, bool when, Label *label) {
    Instruction *maker = maker_of(builder, mark, value);
    if (!maker) {
        emit_jump_if(builder, value, when, label);
        spend(builder, mark, value);
    } else if (maker->op == OP_GET_VAR) {
        become_test(builder, maker, OP_TEST_VAR);
        emit_jump_if(builder, value, when, label);
    } else {
        become_test(builder, maker, jump_that_tests(maker->op));
        maker->a = when;
        link_last_jump(builder, label);
    }
}

void emit_last_comparison(Builder *builder, int mark, Operand left, Operand right, bool when, Label *label) {
    /* The higher register is the one that was worked out last. */
    Operand later = left > right ? left : right;
    Operand earlier = left > right ? right : left;
    Instruction *maker = maker_of(builder, mark, later);
    bool is_fused = maker && maker->op == OP_GET_VAR && earlier != later;
    if (is_fused) {
        become_test(builder, maker, OP_COMPARE_VAR);
    }
    emit_jump_if_equal(builder, later, earlier, when, label);
    spend(builder, mark, is_fused ? earlier : later);
}

void discard_result(Builder *builder, Operand value) {
    Instruction *last = last_instruction(builder);
    if (last && is_call(last->op) && last->op != OP_NEW && last->a == value &&
        value >= builder->first_temporary) {
        last->a = NO_RESULT;
        /* Unless the call has taken it, the register keeps what it had. */
        if (!builder->overwrote_held || (value == last->b && last->c + subject_count(last->op) > 0)) {
            note_let_go(builder, value);
        }
    }
}

void emit_clear(Builder *builder, int first, int count) {
    Instruction *last = last_instruction(builder);
    if (last && (last->op == OP_SET_VAR || last->op == OP_SET_INDEX) && !last->spent && count == 1 &&
        first <= UINT8_MAX) {
        last->spent = (uint8_t)first;
    } else {
        emit(builder, OP_CLEAR, first, count, 0, 0);
    }
}

static bool is_jump(Opcode op) {
    return (op >= OP_JUMP && op <= OP_JUMP_IF_INDEX) || op == OP_NEXT || op == OP_NEXT_NUMBER;
}

/* A proc whose src is deleted is sent to its last instruction. A test must be able to tell that from going
 * on. */
void emit_last_return(Builder *builder, Operand result) {
    uint32_t count = builder_position(builder);
    const Instruction *all = instructions_of(builder);
    if (all && count > 0 && is_jump(all[count - 1].op)) {
        emit(builder, OP_RETURN, 0, result, 0, 0);
    }
    emit(builder, OP_RETURN, 0, result, 0, 0);
}

void shorten_jumps(Builder *builder) {
    Instruction *all = instructions_of(builder);
    for (uint32_t i = 0; all && i < builder_position(builder); i++) {
        Instruction *jump = &all[i];
        for (int hops = 0; is_jump(jump->op) && all[jump->d].op == OP_JUMP && hops < MOST_HOPS; hops++) {
            jump->d = all[jump->d].d;
        }
        if (jump->op == OP_JUMP && all[jump->d].op == OP_RETURN) {
            *jump = all[jump->d];
        }
    }
}
