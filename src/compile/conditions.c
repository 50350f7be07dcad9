/* Expressions whose value only decides a jump. */
#include "compile/unit.h"

/* Without `right`, it compares with null. */
static void branch_on_equality(Unit *unit, DmNode *left, DmNode *right, bool when_equal, Label *label) {
    Builder *builder = &unit->builder;
    int mark = builder->next_register;
    Operand first = right ? compile_before(unit, left, right) : compile_value(unit, left, ANY_REGISTER);
    Operand second = right ? compile_value(unit, right, ANY_REGISTER) : null_constant(builder);
    emit_last_comparison(builder, mark, first, second, when_equal, label);
}

/* Where a ?. meets null, the whole is null, and so false. */
static void branch_on_value(Unit *unit, DmNode *node, bool when, Label *label) {
    Builder *builder = &unit->builder;
    int mark = builder->next_register;
    Label past = {0};
    Operand value = node->kind >= NODE_MEMBER && node->kind <= NODE_CALL
                        ? compile_link(unit, node, ANY_REGISTER, when ? &past : label)
                        : compile_value(unit, node, ANY_REGISTER);
    emit_last_test(builder, mark, value, when, label);
    place_label(builder, &past);
}

/* Games' macros are full of `test ? TRUE : FALSE`. */
static bool only_repeats_its_test(Unit *unit, DmNode *node) {
    if (node->kind != NODE_CHOICE) {
        return false;
    }
    DmValue yes = dm_fold(&unit->setting, node->right);
    DmValue no = dm_fold(&unit->setting, node->third);
    return yes.kind == DM_NUMBER && no.kind == DM_NUMBER && dm_is_true(yes) && !dm_is_true(no);
}

void compile_branch(Unit *unit, DmNode *node, bool when, Label *label) {
    Builder *builder = &unit->builder;
    int mark = builder->next_register;
    uint8_t operation = node->kind == NODE_BINARY ? node->operation : DM_NO_OPERATOR;
    DmValue value = dm_fold(&unit->setting, node);
    if (value.kind != DM_UNKNOWN) {
        if (dm_is_true(value) == when) {
            emit_jump(builder, OP_JUMP, 0, 0, 0, label);
        }
    } else if (node->kind == NODE_PREFIX && node->operation == DM_NOT) {
        compile_branch(unit, node->left, !when, label);
    } else if (only_repeats_its_test(unit, node)) {
        compile_branch(unit, node->left, when, label);
    } else if (operation == DM_AND || operation == DM_OR) {
        Label past = {0};
        bool decides = operation == DM_OR;
        compile_branch(unit, node->left, decides, when == decides ? label : &past);
        compile_branch(unit, node->right, when, label);
        place_label(builder, &past);
    } else if (operation == DM_EQUAL || operation == DM_NOT_EQUAL) {
        branch_on_equality(unit, node->left, node->right, when == (operation == DM_EQUAL), label);
    } else if (is_call_to(node, "isnull") && node->items && !is_call_to(node->items, "arglist")) {
        branch_on_equality(unit, node->items, NULL, when, label);
    } else {
        branch_on_value(unit, node, when, label);
    }
    builder->next_register = mark;
}
