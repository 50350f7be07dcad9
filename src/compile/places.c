/* Where names, members and indices keep their values. */
#include "compile/unit.h"

static Place value_place(Operand value) {
    return (Place){.kind = PLACE_VALUE, .object = value};
}

static Place register_place(int number) {
    return (Place){.kind = PLACE_REGISTER, .object = number};
}

static Place local_place(Unit *unit, const Local *local) {
    Builder *builder = &unit->builder;
    if (local->home == IN_STATIC) {
        return (Place){.kind = PLACE_GLOBAL, .var = local->var};
    }
    if (local->home == IN_CONSTANT) {
        return value_place(builder_fail(builder, "%s is a const", local->name->text.start));
    }
    if (!unit->has_frame) {
        return value_place(
            builder_fail(builder, "%s has no value before its proc runs", local->name->text.start));
    }
    if (local->is_being_made) {
        return register_place(emit_move(builder, take_registers(builder, 1), null_constant(builder)));
    }
    if (local->home == IN_BOX) {
        return (Place){.kind = PLACE_INDEX, .object = local->number, .key = number_constant(builder, 1)};
    }
    return (Place){.kind = local->home == IN_REGISTER ? PLACE_REGISTER : PLACE_ARGUMENT,
                   .object = local->number};
}

static Place global_place(Unit *unit, const DmName *name) {
    const DmVar *var = dm_find_declaration(unit->tree, unit->tree->root, name);
    if (var) {
        return (Place){.kind = PLACE_GLOBAL, .var = var};
    }
    if (name->keyword == KEYWORD_VARS || name->keyword == KEYWORD_WORLD) {
        ConstantKind kind = name->keyword == KEYWORD_VARS ? CONSTANT_GLOBAL_VARS : CONSTANT_WORLD;
        return value_place(add_constant(&unit->builder, (Constant){.kind = kind}));
    }
    return value_place(builder_fail(&unit->builder, "there is no var named %s", name->text.start));
}

static Operand compile_args(Unit *unit) {
    Builder *builder = &unit->builder;
    unit->must_repeat |= !unit->draft.uses_args;
    unit->draft.uses_args = true;
    return emit_result(builder, builder->next_register, ANY_REGISTER, OP_ARGS, 0, 0, 0);
}

static Operand compile_callee(Unit *unit, float level) {
    Builder *builder = &unit->builder;
    return call_prelude(unit, "__callee",
                        emit_move(builder, take_registers(builder, 1), number_constant(builder, level)),
                        ANY_REGISTER);
}

/* Any var of such a name hides these. */
static Place undeclared_place(Unit *unit, const DmName *name) {
    uint8_t keyword = name->keyword;
    if (keyword == KEYWORD_CALLEE || keyword == KEYWORD_CALLER) {
        return value_place(compile_callee(unit, keyword == KEYWORD_CALLER ? 1.0F : 0.0F));
    }
    if (unit->setting.type != unit->tree->root &&
        (keyword == KEYWORD_TYPE || keyword == KEYWORD_PARENT_TYPE || keyword == KEYWORD_VARS)) {
        return (Place){.kind = PLACE_VAR, .object = REGISTER_SRC, .name = name};
    }
    return global_place(unit, keyword == KEYWORD_GLOBAL ? dm_find_name(unit->tree, span_of("vars")) : name);
}

static Place name_place(Unit *unit, DmNode *node) {
    Builder *builder = &unit->builder;
    const Local *local = find_local(unit, node->name);
    if (local) {
        return local_place(unit, local);
    }
    switch (node->name->keyword) {
    case KEYWORD_SRC:
        return register_place(REGISTER_SRC);
    case KEYWORD_USR:
        return register_place(REGISTER_USR);
    case KEYWORD_ARGS:
        return value_place(compile_args(unit));
    case KEYWORD_IMPLIED_TYPE:
        return value_place(require_type(unit, unit->implied_type));
    case KEYWORD_THIS_PROC:
        return value_place(add_constant(
            builder, (Constant){.kind = unit->proc ? CONSTANT_PROC : CONSTANT_NULL, .proc = unit->proc}));
    default:
        break;
    }
    const DmVar *var = declaration_of(unit, node);
    if (!var) {
        return undeclared_place(unit, node->name);
    }
    if (var->flags & (DM_STATIC | DM_CONST)) {
        return (Place){.kind = PLACE_GLOBAL, .var = var};
    }
    if (!unit->has_src) {
        return value_place(emit_result(builder, builder->next_register, ANY_REGISTER, OP_INITIAL,
                                       type_constant(builder, unit->setting.type),
                                       text_constant(builder, node->name->text), 0));
    }
    return (Place){.kind = PLACE_VAR, .object = REGISTER_SRC, .name = node->name};
}

/* A static is found by the declared type, so the object may be null. */
static Place member_place(Unit *unit, DmNode *node, Label *escape) {
    Builder *builder = &unit->builder;
    const DmVar *var = declaration_of(unit, node);
    if (var && var->flags & (DM_STATIC | DM_CONST)) {
        if (node->has_safe_link || node->left->assigns) {
            compile_subject(unit, node, ANY_REGISTER, escape);
        }
        return (Place){.kind = PLACE_GLOBAL, .var = var};
    }
    int mark = builder->next_register;
    Operand object = compile_subject(unit, node, ANY_REGISTER, escape);
    if (node->kind == NODE_SCOPE) {
        return value_place(emit_result(builder, mark, ANY_REGISTER, OP_INITIAL, object,
                                       text_constant(builder, node->name->text), 0));
    }
    return (Place){.kind = PLACE_VAR, .object = object, .name = node->name};
}

static Place index_place(Unit *unit, DmNode *node, Label *escape) {
    Builder *builder = &unit->builder;
    DmNode *list = node->left;
    int to = node->right->assigns ? take_registers(builder, 1) : ANY_REGISTER;
    Place place = {.kind = PLACE_NAMED, .object = REGISTER_SRC};
    bool is_vars =
        (list->kind == NODE_MEMBER || list->kind == NODE_NAME) && list->name->keyword == KEYWORD_VARS;
    if (is_vars && list->kind == NODE_MEMBER && !list->is_grouped) {
        place.object = compile_subject(unit, list, to, escape);
    } else if (!is_vars || list->kind == NODE_MEMBER || unit->setting.type == unit->tree->root ||
               find_local(unit, list->name)) {
        place = (Place){.kind = PLACE_INDEX, .object = compile_subject(unit, node, to, escape)};
    }
    place.key = compile_value(unit, node->right, ANY_REGISTER);
    return place;
}

Place compile_place(Unit *unit, DmNode *node, Label *escape) {
    switch (node->kind) {
    case NODE_NAME:
        return name_place(unit, node);
    case NODE_RESULT:
        return register_place(REGISTER_RESULT);
    case NODE_VAR:
        return find_local(unit, node->name)
                   ? name_place(unit, node)
                   : value_place(builder_fail(&unit->builder, "a var cannot be declared here"));
    case NODE_MEMBER:
    case NODE_SCOPE:
        return node->left ? member_place(unit, node, escape) : global_place(unit, node->name);
    case NODE_INDEX:
        return index_place(unit, node, escape);
    default:
        if (node->kind == NODE_PREFIX && node->operation == DM_MULTIPLY) {
            return (Place){.kind = PLACE_POINTED, .object = compile_value(unit, node->left, ANY_REGISTER)};
        }
        return value_place(compile_value(unit, node, ANY_REGISTER));
    }
}

static int32_t site_of(Builder *builder, Place place) {
    const DmName *name = place.var ? place.var->name : place.name;
    return add_site(builder, (Site){.name = name->text.start, .global = place.var});
}

Operand load_place(Unit *unit, Place place, int mark, int to) {
    Builder *builder = &unit->builder;
    switch (place.kind) {
    case PLACE_GLOBAL:
        return emit_result(builder, mark, to, OP_GET_GLOBAL, 0, 0, site_of(builder, place));
    case PLACE_VAR:
        return emit_result(builder, mark, to, OP_GET_VAR, place.object, 0, site_of(builder, place));
    case PLACE_NAMED:
        return emit_result(builder, mark, to, OP_GET_NAMED, place.object, place.key, 0);
    case PLACE_INDEX:
        return emit_result(builder, mark, to, OP_GET_INDEX, place.object, place.key, 0);
    case PLACE_ARGUMENT:
        return emit_result(builder, mark, to, OP_GET_ARGUMENT, place.object, 0, 0);
    case PLACE_POINTED:
        return emit_result(builder, mark, to, OP_GET_POINTED, place.object, 0, 0);
    default:
        builder->next_register = to == ANY_REGISTER ? builder->next_register : mark;
        return emit_move(builder, to, place.object);
    }
}

void store_place(Unit *unit, Place place, Operand value) {
    Builder *builder = &unit->builder;
    switch (place.kind) {
    case PLACE_REGISTER:
        emit_move(builder, place.object, value);
        break;
    case PLACE_GLOBAL:
        if (place.var->flags & DM_CONST) {
            builder_fail(builder, "%s is a const", place.var->name->text.start);
        }
        emit(builder, OP_SET_GLOBAL, 0, 0, value, site_of(builder, place));
        break;
    case PLACE_VAR:
        emit(builder, OP_SET_VAR, 0, place.object, value, site_of(builder, place));
        break;
    case PLACE_NAMED:
    case PLACE_INDEX:
        emit(builder, place.kind == PLACE_NAMED ? OP_SET_NAMED : OP_SET_INDEX, place.object, place.key, value,
             0);
        break;
    case PLACE_ARGUMENT:
        emit(builder, OP_SET_ARGUMENT, 0, place.object, value, 0);
        break;
    case PLACE_POINTED:
        emit(builder, OP_SET_POINTED, 0, place.object, value, 0);
        break;
    default:
        builder_fail(builder, "only a var or an item of a list can be given a value");
    }
}

void store_into(Unit *unit, DmNode *target, Operand value) {
    Label escape = {0};
    int mark = unit->builder.next_register;
    store_place(unit, compile_place(unit, target, &escape), value);
    place_label(&unit->builder, &escape);
    unit->builder.next_register = mark;
}
