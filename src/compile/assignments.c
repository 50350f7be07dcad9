/* =, the operators that assign, ++ and --, and taking an address. */
#include "compile/unit.h"

/* Frees the registers from `mark` on, but for any that the result needs. */
static Operand give(Unit *unit, int mark, int to, Operand value) {
    Builder *builder = &unit->builder;

    builder->next_register = to == ANY_REGISTER && value >= mark ? value + 1 : mark;
    return to == NO_REGISTER ? value : emit_move(builder, to, value);
}

static bool is_plain_register(const Unit *unit, const DmNode *node) {
    const Local *local = node->kind == NODE_NAME ? find_local(unit, node->name) : NULL;
    return node->kind == NODE_RESULT || (local && local->home == IN_REGISTER);
}

/* &&= and ||= */
static Operand assign_if(Unit *unit, DmNode *node, Label *escape) {
    Builder *builder = &unit->builder;
    Label end = {0};
    Place place = compile_place(unit, node->left, escape);
    int result = place.kind == PLACE_REGISTER ? place.object : take_registers(builder, 1);
    load_place(unit, place, builder->next_register, result);
    emit_jump_if(builder, result, node->operation == DM_OR, &end);
    store_place(unit, place, compile_value(unit, node->right, result));
    place_label(builder, &end);
    return result;
}

/* As in BYOND, the right side comes first, unless a ?. may cancel it. */
static Operand assign(Unit *unit, DmNode *node, Label *escape) {
    Builder *builder = &unit->builder;
    if (node->operation == DM_NO_OPERATOR && is_plain_register(unit, node->left)) {
        return compile_value(unit, node->right, compile_place(unit, node->left, escape).object);
    }
    bool place_is_first = node->left->has_safe_link;
    Place place = place_is_first ? compile_place(unit, node->left, escape) : (Place){0};
    Operand value = compile_before(unit, node->right, node->left);
    place = place_is_first ? place : compile_place(unit, node->left, escape);
    if (node->operation != DM_NO_OPERATOR) {
        int mark = builder->next_register;
        Operand old = load_place(unit, place, mark, ANY_REGISTER);
        int to = place.kind == PLACE_REGISTER ? place.object : ANY_REGISTER;
        value = emit_result(builder, mark, to, opcode_of((DmOperator)node->operation), old, value, 1);
    }
    store_place(unit, place, value);
    return value;
}

Operand compile_assignment(Unit *unit, DmNode *node, int to, Label *escape) {
    int mark = unit->builder.next_register;
    const DmName *implied_type = unit->implied_type;
    unit->implied_type = declared_type_of(unit, node->left);
    bool is_conditional = node->operation == DM_AND || node->operation == DM_OR;
    Operand value = is_conditional ? assign_if(unit, node, escape) : assign(unit, node, escape);
    unit->implied_type = implied_type;
    return give(unit, mark, to, value);
}

Operand compile_step(Unit *unit, DmNode *node, int to, Label *escape) {
    Builder *builder = &unit->builder;
    int mark = builder->next_register;
    bool keeps_old = node->kind == NODE_POSTFIX && to != NO_REGISTER;
    Place place = compile_place(unit, node->left, escape);
    int copy = keeps_old ? take_registers(builder, 1) : ANY_REGISTER;
    Operand old = load_place(unit, place, builder->next_register, copy);
    Opcode op = node->operation == DM_INCREMENT ? OP_INCREMENT : OP_DECREMENT;
    int changed = emit_result(builder, builder->next_register,
                              place.kind == PLACE_REGISTER ? place.object : ANY_REGISTER, op, old, 0,
                              node->kind == NODE_POSTFIX);
    store_place(unit, place, changed);
    return give(unit, mark, to, keeps_old ? old : changed);
}

/* A parameter moves to `args`, and any other local to a box, when the proc is compiled again. */
static void take_address(Unit *unit, const Local *local) {
    bool is_parameter =
        local->number < REGISTER_PARAMETERS + unit->draft.parameter_count && !unit->draft.uses_args;
    unit->must_repeat |= !local->declaration->is_pointed_at;
    unit->draft.uses_args |= is_parameter;
    local->declaration->is_pointed_at = true;
}

Operand compile_address(Unit *unit, DmNode *node, int to) {
    Builder *builder = &unit->builder;
    int mark = builder->next_register;
    const Local *local = node->kind == NODE_NAME ? find_local(unit, node->name) : NULL;
    if (local && local->home == IN_REGISTER && unit->has_frame) {
        take_address(unit, local);
        return emit_move(builder, to, null_constant(builder));
    }
    Label escape = {0};
    Place place = compile_place(unit, node, &escape);
    place_label(builder, &escape);
    if (place.kind == PLACE_VAR || place.kind == PLACE_NAMED) {
        place.key = place.kind == PLACE_VAR ? text_constant(builder, place.name->text) : place.key;
        place.object = emit_result(builder, builder->next_register, ANY_REGISTER, OP_GET_VAR, place.object, 0,
                                   add_site(builder, (Site){.name = "vars"}));
    } else if (place.kind == PLACE_ARGUMENT) {
        place.key = number_constant(builder, (float)place.object + 1);
        place.object = emit_result(builder, mark, ANY_REGISTER, OP_ARGS, 0, 0, 0);
    } else if (place.kind == PLACE_GLOBAL &&
               dm_find_declaration(unit->tree, unit->tree->root, place.var->name) == place.var) {
        place.key = text_constant(builder, place.var->name->text);
        place.object = add_constant(builder, (Constant){.kind = CONSTANT_GLOBAL_VARS});
    } else if (place.kind != PLACE_INDEX) {
        return builder_fail(
            builder, "a pointer can reach a var or an item of a list, but not a static, src, usr or \".\"");
    }
    return emit_result(builder, mark, to, OP_POINTER, place.object, place.key, 0);
}
