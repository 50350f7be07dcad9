/* for, while and do. */
#include "compile/unit.h"

#include "base/util.h"

static void compile_loop_body(Unit *unit, DmNode *node, Exit *exit) {
    unit->exits = exit;
    compile_body(unit, node->body);
    unit->exits = exit->outer;
    unit->builder.place = node->place;
}

/* Any part of the first clause may declare a var. They come first, so that no temporary lies below one. */
static void declare_within(Unit *unit, DmNode *node) {
    if (!node) {
        return;
    }
    if (node->kind == NODE_VAR) {
        compile_statement(unit, node);
    } else if (node->kind == NODE_SEQUENCE) {
        for (DmNode *item = node->items; item; item = item->next) {
            declare_within(unit, item);
        }
    } else {
        declare_within(unit, node->left);
        declare_within(unit, node->right);
    }
}

/* The test is at the bottom, so that a round takes one jump. */
static void compile_conditional(Unit *unit, DmNode *node, Exit *exit) {
    Builder *builder = &unit->builder;
    Label start = {0};
    Label test = {0};
    DmNode *first = node->left;
    if (first && first->kind == NODE_ASSIGN && first->left->kind == NODE_VAR &&
        first->operation == DM_NO_OPERATOR) {
        compile_declaration(unit, first->left, first->right);
    } else if (first) {
        declare_within(unit, first);
        if (first->kind != NODE_VAR) {
            compile_statement(unit, first);
        }
    }
    if (node->kind == NODE_FOR && node->right) {
        emit_jump(builder, OP_JUMP, 0, 0, 0, &test);
    }
    place_label(builder, &start);
    compile_loop_body(unit, node, exit);
    place_label(builder, &exit->next);
    if (node->third) {
        compile_statement(unit, node->third);
    }
    place_label(builder, &test);
    if (node->right) {
        compile_branch(unit, node->right, true, &start);
    } else {
        emit_jump(builder, OP_JUMP, 0, 0, 0, &start);
    }
    place_label(builder, &exit->end);
}

/* The register that the loop fills: the var's own if it has one, or else a new one. */
static int register_for(Unit *unit, DmNode *target, bool *is_own) {
    if (target->kind == NODE_VAR) {
        compile_declaration(unit, target, NULL);
    }
    const Local *local =
        target->kind == NODE_VAR || target->kind == NODE_NAME ? find_local(unit, target->name) : NULL;
    *is_own = local && local->home == IN_REGISTER;
    int number = *is_own ? local->number : take_registers(&unit->builder, 1);
    unit->builder.first_temporary = unit->builder.next_register;
    return number;
}

static void compile_counting(Unit *unit, DmNode *node, Exit *exit) {
    Builder *builder = &unit->builder;
    const DmNode *range = node->right;
    int state = compile_next(unit, range->left);
    compile_next(unit, range->right);
    compile_next(unit, range->third ? range->third
                                    : &(DmNode){.kind = NODE_CONSTANT, .value = {DM_NUMBER, {.number = 1}}});
    builder->first_temporary = builder->next_register;
    bool is_own = true;
    int number = node->left ? register_for(unit, node->left, &is_own) : take_registers(builder, 1);
    end_statement(builder);
    Label round = {0};
    emit_jump(builder, OP_NEXT_NUMBER, state, number, false, &exit->end);
    place_label(builder, &round);
    if (!is_own) {
        store_into(unit, node->left, number);
    }
    compile_loop_body(unit, node, exit);
    place_label(builder, &exit->next);
    emit_jump(builder, OP_NEXT_NUMBER, state, number, true, &round);
    place_label(builder, &exit->end);
}

/* Jumps unless the item is of a kind that `as` names. */
static void test_kinds(Unit *unit, int item, uint16_t filter, Label *refused) {
    static const struct {
        uint16_t filter;
        const char *test;
    } kinds[] = {{DM_AS_MOB, "ismob"},   {DM_AS_OBJ, "isobj"},    {DM_AS_TURF, "isturf"},
                 {DM_AS_AREA, "isarea"}, {DM_AS_NUMBER, "isnum"}, {DM_AS_TEXT, "istext"},
                 {DM_AS_FILE, "isfile"}};
    Builder *builder = &unit->builder;
    Label accepted = {0};
    if (filter & DM_AS_NULL) {
        emit_jump_if_equal(builder, item, null_constant(builder), true, &accepted);
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (filter & kinds[i].filter) {
            int first = emit_move(builder, take_registers(builder, 1), item);
            emit_jump_if(builder, call_prelude(unit, kinds[i].test, first, ANY_REGISTER), true, &accepted);
            builder->next_register = builder->first_temporary;
        }
    }
    emit_jump(builder, OP_JUMP, 0, 0, 0, refused);
    place_label(builder, &accepted);
}

static void test_item(Unit *unit, DmNode *target, int item, Label *refused) {
    Builder *builder = &unit->builder;
    const DmName *type = target->kind == NODE_INDEX ? NULL : declared_type_of(unit, target);
    if (target->filter & DM_AS_ANYTHING) {
        return;
    }
    if (target->filter && !(target->filter & DM_AS_OTHER)) {
        test_kinds(unit, item, target->filter, refused);
    }
    if (type) {
        emit_jump(builder, OP_JUMP_IF_ISTYPE, false, item, require_type(unit, type), refused);
    }
}

/* Returns the first of its two registers. */
static int start_iteration(Unit *unit, DmNode *node) {
    Builder *builder = &unit->builder;
    int state = builder->next_register;
    const DmName *type = node->right ? NULL : declared_type_of(unit, node->left);
    Operand items = 0;
    if (node->right) {
        items = compile_value(unit, node->right, ANY_REGISTER);
    } else {
        items = type ? require_type(unit, type) : add_constant(builder, (Constant){.kind = CONSTANT_WORLD});
    }
    builder->next_register = state;
    take_registers(builder, 2);
    builder->first_temporary = builder->next_register;
    int way = node->third ? ITERATE_PAIRS : ITERATE_ITEMS;
    emit(builder, OP_ITERATE, state, items, type ? ITERATE_INSTANCES : way, 0);
    return state;
}

static void compile_each(Unit *unit, DmNode *node, Exit *exit) {
    Builder *builder = &unit->builder;
    Label exhausted = {0};
    /* The list may name the loop's own var, which is null. But games expect any older var of that name. */
    DmNode name = {.kind = NODE_NAME, .name = node->left->name};
    bool hides = node->left->kind == NODE_VAR && (find_local(unit, name.name) || declaration_of(unit, &name));
    int state = hides ? start_iteration(unit, node) : 0;
    bool is_own = false;
    int item = register_for(unit, node->left, &is_own);
    state = hides ? state : start_iteration(unit, node);
    /* With a key declared in the loop, so is its value. */
    DmNode *value = node->third;
    if (value && value->kind == NODE_NAME && node->left->kind == NODE_VAR) {
        value->kind = NODE_VAR;
    }
    if (value && value->kind == NODE_VAR) {
        compile_declaration(unit, value, NULL);
    }
    end_statement(builder);
    Label round = {0};
    emit_jump(builder, OP_NEXT, state, item, false, &exhausted);
    place_label(builder, &round);
    test_item(unit, node->left, item, &exit->next);
    if (!is_own) {
        store_into(unit, node->left, item);
    }
    if (value) {
        store_into(unit, value,
                   emit_result(builder, builder->next_register, ANY_REGISTER, OP_GET_INDEX, state, item, 0));
        end_statement(builder);
    }
    compile_loop_body(unit, node, exit);
    place_label(builder, &exit->next);
    emit_jump(builder, OP_NEXT, state, item, true, &round);
    place_label(builder, &exhausted);
    if (!is_own) {
        store_into(unit, node->left, item);
    }
    place_label(builder, &exit->end);
    emit(builder, OP_CLEAR, state, 1, 0, 0);
}

void compile_loop(Unit *unit, DmNode *node) {
    Scope scope = open_scope(unit);
    Exit exit = {.outer = unit->exits, .is_loop = true};
    if (node->kind != NODE_FOR_EACH) {
        compile_conditional(unit, node, &exit);
    } else if (node->right && node->right->kind == NODE_RANGE) {
        compile_counting(unit, node, &exit);
    } else {
        compile_each(unit, node, &exit);
    }
    close_scope(unit, scope);
}
