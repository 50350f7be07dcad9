/* Operators, and the choice of how to compile any other expression. */
#include "compile/unit.h"

Opcode opcode_of(DmOperator operation) {
    static const Opcode opcodes[DM_OPERATOR_COUNT] = {[DM_BIT_OR] = OP_OR,
                                                      [DM_BIT_XOR] = OP_XOR,
                                                      [DM_BIT_AND] = OP_AND,
                                                      [DM_EQUAL] = OP_EQUAL,
                                                      [DM_NOT_EQUAL] = OP_UNEQUAL,
                                                      [DM_EQUIVALENT] = OP_EQUIVALENT,
                                                      [DM_NOT_EQUIVALENT] = OP_NOT_EQUIVALENT,
                                                      [DM_SHIFT_LEFT] = OP_SHIFT_LEFT,
                                                      [DM_SHIFT_RIGHT] = OP_SHIFT_RIGHT,
                                                      [DM_LESS] = OP_LESS,
                                                      [DM_LESS_EQUAL] = OP_LESS_OR_EQUAL,
                                                      [DM_GREATER] = OP_GREATER,
                                                      [DM_GREATER_EQUAL] = OP_GREATER_OR_EQUAL,
                                                      [DM_COMPARE] = OP_COMPARE,
                                                      [DM_ADD] = OP_ADD,
                                                      [DM_SUBTRACT] = OP_SUBTRACT,
                                                      [DM_MULTIPLY] = OP_MULTIPLY,
                                                      [DM_DIVIDE] = OP_DIVIDE,
                                                      [DM_MODULO] = OP_MODULO,
                                                      [DM_REAL_MODULO] = OP_REAL_MODULO,
                                                      [DM_POWER] = OP_POWER,
                                                      [DM_NOT] = OP_NOT,
                                                      [DM_BIT_NOT] = OP_INVERT,
                                                      [DM_ASSIGN_INTO] = OP_ASSIGN_INTO};
    return opcodes[operation];
}

/* ---- Registers ---- */

int work_register(Unit *unit, int to) {
    Builder *builder = &unit->builder;
    return to == ANY_REGISTER || to < builder->first_temporary ? take_registers(builder, 1) : to;
}

Operand finish_work(Unit *unit, int work, int to) {
    if (work != to) {
        unit->builder.next_register = work + (to == ANY_REGISTER);
    }
    return emit_move(&unit->builder, to, work);
}

int compile_next(Unit *unit, DmNode *node) {
    Builder *builder = &unit->builder;
    int next = builder->next_register;
    Operand value = compile_value(unit, node, ANY_REGISTER);
    builder->next_register = next;
    return emit_move(builder, take_registers(builder, 1), value);
}

Operand compile_before(Unit *unit, DmNode *node, const DmNode *later) {
    return later->assigns && dm_fold(&unit->setting, node).kind == DM_UNKNOWN
               ? compile_next(unit, node)
               : compile_value(unit, node, ANY_REGISTER);
}

/* ---- Constants ---- */

static Constant modify_type(Unit *unit, DmNode *node) {
    Constant constant = {.kind = CONSTANT_NULL};
    if (!find_constant(unit, node->left, &constant) || constant.kind != CONSTANT_TYPE) {
        builder_fail(&unit->builder, "only a type can be modified");
        return constant;
    }
    /* Types within types take a unit each, and units are large. */
    Unit *inner = unit_scratch(unit, sizeof *inner);
    if (!inner) {
        return constant;
    }
    unit_begin_within(inner, unit);
    for (DmNode *change = node->items; change; change = change->next) {
        const DmName *name = change->left->name;
        const DmVar *var = dm_find_declaration(unit->tree, constant.type, name);
        if (!var) {
            builder_fail(&unit->builder, "%s has no var named %s", constant.type->path, name->text.start);
        }
        inner->implied_type = var ? var->declared_type : NULL;
        Operand value = compile_value(inner, change->right, ANY_REGISTER);
        store_place(inner, (Place){.kind = PLACE_VAR, .object = REGISTER_SRC, .name = name}, value);
        inner->builder.next_register = REGISTER_PARAMETERS;
    }
    constant.changes = unit_finish(inner, REGISTER_RESULT);
    return constant;
}

bool find_constant(Unit *unit, DmNode *node, Constant *out) {
    if (node->kind == NODE_MODIFIED) {
        *out = modify_type(unit, node);
        return true;
    }
    DmValue value = dm_fold(&unit->setting, node);
    if (value.kind == DM_UNKNOWN && node->kind == NODE_MEMBER && !node->has_safe_link) {
        const DmVar *var = declaration_of(unit, node);
        value = var && var->flags & DM_CONST
                    ? dm_var_value(unit->tree,
                                   dm_find_var(unit->tree, known_type_of(unit, node->left), node->name))
                    : value;
    }
    if (!constant_of_value(unit->tree, value, out) && value.kind == DM_PATH) {
        builder_fail(&unit->builder, "there is no type or proc %s", value.text);
    }
    return value.kind != DM_UNKNOWN;
}

/* ---- Operators ---- */

static Operand compile_choice(Unit *unit, DmNode *node, int to) {
    Builder *builder = &unit->builder;
    Label otherwise = {0};
    Label end = {0};
    compile_branch(unit, node->left, false, &otherwise);
    to = to == ANY_REGISTER ? take_registers(builder, 1) : to;
    compile_value(unit, node->right, to);
    emit_jump(builder, OP_JUMP, 0, 0, 0, &end);
    place_label(builder, &otherwise);
    compile_value(unit, node->third, to);
    place_label(builder, &end);
    return to;
}

static Operand compile_binary(Unit *unit, DmNode *node, int to) {
    Builder *builder = &unit->builder;
    int mark = builder->next_register;
    if (node->operation == DM_AND || node->operation == DM_OR) {
        Label end = {0};
        int work = work_register(unit, to);
        compile_value(unit, node->left, work);
        emit_jump_if(builder, work, node->operation == DM_OR, &end);
        compile_value(unit, node->right, work);
        place_label(builder, &end);
        return finish_work(unit, work, to);
    }
    Operand left = compile_before(unit, node->left, node->right);
    Operand right = compile_value(unit, node->right, ANY_REGISTER);
    return emit_result(builder, mark, to, opcode_of((DmOperator)node->operation), left, right, 0);
}

Operand compile_in_range(Unit *unit, Operand value, DmNode *range, int mark, int to) {
    int bounds = compile_next(unit, range->left);
    compile_next(unit, range->right);
    return emit_result(&unit->builder, mark, to, OP_IN_RANGE, value, bounds, 0);
}

static Operand compile_in(Unit *unit, DmNode *node, int to) {
    int mark = unit->builder.next_register;
    Operand item = compile_before(unit, node->left, node->right);
    if (node->right->kind == NODE_RANGE) {
        return compile_in_range(unit, item, node->right, mark, to);
    }
    return emit_result(&unit->builder, mark, to, OP_IN, item, compile_value(unit, node->right, ANY_REGISTER),
                       0);
}

static Operand compile_prefix(Unit *unit, DmNode *node, int to) {
    int mark = unit->builder.next_register;
    if (node->operation == DM_BIT_AND) {
        return compile_address(unit, node->left, to);
    }
    if (node->operation == DM_MULTIPLY) {
        return load_place(unit, compile_place(unit, node, NULL), mark, to);
    }
    Opcode op = node->operation == DM_SUBTRACT ? OP_NEGATE : opcode_of((DmOperator)node->operation);
    return emit_result(&unit->builder, mark, to, op, compile_value(unit, node->left, ANY_REGISTER), 0, 0);
}

/* ---- Any expression ---- */

static bool is_step(const DmNode *node) {
    return node->kind == NODE_POSTFIX || (node->kind == NODE_PREFIX && (node->operation == DM_INCREMENT ||
                                                                        node->operation == DM_DECREMENT));
}

Operand compile_link(Unit *unit, DmNode *node, int to, Label *escape) {
    int mark = unit->builder.next_register;
    Constant constant;
    if (find_constant(unit, node, &constant)) {
        return emit_move(&unit->builder, to, add_constant(&unit->builder, constant));
    }
    if (is_step(node)) {
        return compile_step(unit, node, to, escape);
    }
    switch (node->kind) {
    case NODE_NAME:
    case NODE_RESULT:
    case NODE_VAR:
    case NODE_MEMBER:
    case NODE_SCOPE:
    case NODE_INDEX:
        return load_place(unit, compile_place(unit, node, escape), mark, to);
    case NODE_FORMAT:
        return compile_format(unit, node, NULL, to);
    case NODE_PARENT:
        return compile_call(unit, &(DmNode){.kind = NODE_CALL, .left = node}, to, escape);
    case NODE_CALL:
        return compile_call(unit, node, to, escape);
    case NODE_NEW:
        return compile_new(unit, node, to);
    case NODE_PREFIX:
        return compile_prefix(unit, node, to);
    case NODE_BINARY:
        return compile_binary(unit, node, to);
    case NODE_ASSIGN:
        return compile_assignment(unit, node, to, escape);
    case NODE_CHOICE:
        return compile_choice(unit, node, to);
    case NODE_IN:
        return compile_in(unit, node, to);
    default:
        return builder_fail(&unit->builder, "%s has no value here",
                            node->kind == NODE_RANGE ? "a range" : "this");
    }
}

Operand compile_subject(Unit *unit, const DmNode *link, int to, Label *escape) {
    DmNode *node = link->left;
    bool is_in_chain = !node->is_grouped && node->kind >= NODE_MEMBER && node->kind <= NODE_CALL;
    Operand subject = is_in_chain ? compile_link(unit, node, to, escape) : compile_value(unit, node, to);
    if (link->is_safe) {
        emit_jump_if_equal(&unit->builder, subject, null_constant(&unit->builder), true, escape);
    }
    return subject;
}

Operand compile_value(Unit *unit, DmNode *node, int to) {
    Builder *builder = &unit->builder;
    Label escape = {0};
    if (!(node->kind == NODE_ASSIGN || is_step(node) ? node->left : node)->has_safe_link) {
        return compile_link(unit, node, to, &escape);
    }
    Label end = {0};
    to = to == ANY_REGISTER ? take_registers(builder, 1) : to;
    compile_link(unit, node, to, &escape);
    emit_jump(builder, OP_JUMP, 0, 0, 0, &end);
    place_label(builder, &escape);
    emit_move(builder, to, null_constant(builder));
    place_label(builder, &end);
    return to;
}

/* As a statement, << is output and >> is input. */
static void compile_transfer(Unit *unit, DmNode *node, Label *escape) {
    DmNode *other = node->left;
    bool is_indexed = other->kind == NODE_INDEX;
    int first = take_registers(&unit->builder, 1);
    if (is_indexed) {
        compile_subject(unit, other, first, escape);
        compile_next(unit, other->right);
    } else {
        compile_value(unit, other, first);
    }
    if (node->operation == DM_SHIFT_LEFT) {
        compile_next(unit, node->right);
        call_prelude(unit, is_indexed ? "__output_at" : "__output", first, ANY_REGISTER);
    } else {
        store_into(unit, node->right,
                   call_prelude(unit, is_indexed ? "__input_at" : "__input", first, ANY_REGISTER));
    }
}

void compile_effect(Unit *unit, DmNode *node) {
    Label escape = {0};
    uint8_t operation = node->kind == NODE_BINARY ? node->operation : DM_NO_OPERATOR;
    if (operation == DM_SHIFT_LEFT || operation == DM_SHIFT_RIGHT) {
        compile_transfer(unit, node, &escape);
    } else if (operation == DM_AND || operation == DM_OR) {
        compile_branch(unit, node->left, operation == DM_OR, &escape);
        compile_effect(unit, node->right);
    } else if (node->kind == NODE_ASSIGN || is_step(node)) {
        compile_link(unit, node, NO_REGISTER, &escape);
    } else {
        discard_result(&unit->builder, compile_link(unit, node, ANY_REGISTER, &escape));
    }
    if (escape.last_jump) {
        place_label(&unit->builder, &escape);
    }
}
