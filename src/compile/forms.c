/* What is written like a call but is the language's own: list(), istype(), initial() and their like. */
#include "compile/unit.h"

#include "base/util.h"

/* Longer lists are built item by item, so that frames stay small. */
enum { MOST_ITEMS_AT_ONCE = 32, USUAL_WEIGHT = 100 };

static void add_item(Unit *unit, int list, DmNode *item) {
    Builder *builder = &unit->builder;
    int mark = builder->next_register;
    if (is_naming(item)) {
        bool is_word = item->left->kind == NODE_NAME && !item->left->is_grouped;
        Operand key = is_word ? text_constant(builder, item->left->name->text)
                              : compile_before(unit, item->left, item->right);
        emit(builder, OP_ASSOCIATE, list, key, compile_value(unit, item->right, ANY_REGISTER), 0);
    } else {
        emit(builder, OP_APPEND, list, 0, compile_value(unit, item, ANY_REGISTER), 0);
    }
    builder->next_register = mark;
}

Operand compile_list(Unit *unit, DmNode *items, bool is_alist, int to) {
    Builder *builder = &unit->builder;
    int first = builder->next_register;
    int count = 0;
    for (; items && !is_alist && !is_naming(items) && count < MOST_ITEMS_AT_ONCE;
         items = items->next, count++) {
        compile_next(unit, items);
    }
    if (!items) {
        return emit_result(builder, first, to, OP_LIST, first, count, is_alist);
    }
    bool is_in_place = to != ANY_REGISTER && to >= builder->first_temporary;
    int work = emit_result(builder, first, is_in_place ? to : ANY_REGISTER, OP_LIST, first, count, is_alist);
    for (; items; items = items->next) {
        add_item(unit, work, items);
    }
    return finish_work(unit, work, to);
}

static Operand list_form(Unit *unit, DmNode *call, int to) {
    return compile_list(unit, call->items, dm_word_is(call->left->name->text, "alist"), to);
}

static Operand newlist_form(Unit *unit, DmNode *call, int to) {
    Builder *builder = &unit->builder;
    int first = builder->next_register;
    for (DmNode *type = call->items; type; type = type->next) {
        compile_new(unit, &(DmNode){.kind = NODE_NEW, .left = type}, take_registers(builder, 1));
    }
    return emit_result(builder, first, to, OP_LIST, first, builder->next_register - first, 0);
}

static Operand arglist_form(Unit *unit, DmNode *call, int to) {
    return compile_value(unit, call->items, to);
}

static Operand isnull_form(Unit *unit, DmNode *call, int to) {
    int mark = unit->builder.next_register;
    Operand value = compile_value(unit, call->items, ANY_REGISTER);
    return emit_result(&unit->builder, mark, to, OP_EQUAL, value, null_constant(&unit->builder), 0);
}

static Operand istype_form(Unit *unit, DmNode *call, int to) {
    int mark = unit->builder.next_register;
    DmNode *given = call->items->next;
    Operand value =
        given ? compile_before(unit, call->items, given) : compile_value(unit, call->items, ANY_REGISTER);
    bool is_implied = !given || (given->kind == NODE_NAME && given->name->keyword == KEYWORD_IMPLIED_TYPE);
    Operand type = is_implied ? require_type(unit, declared_type_of(unit, call->items))
                              : compile_value(unit, given, ANY_REGISTER);
    return emit_result(&unit->builder, mark, to, OP_ISTYPE, value, type, 0);
}

static Operand astype_form(Unit *unit, DmNode *call, int to) {
    Builder *builder = &unit->builder;
    Label end = {0};
    int work = work_register(unit, to);
    int mark = builder->next_register;
    compile_value(unit, call->items, work);
    Operand type = call->items->next ? compile_value(unit, call->items->next, ANY_REGISTER)
                                     : require_type(unit, unit->implied_type);
    emit_last_test(builder, mark, emit_result(builder, mark, ANY_REGISTER, OP_ISTYPE, work, type, 0), true,
                   &end);
    emit_move(builder, work, null_constant(builder));
    place_label(builder, &end);
    builder->next_register = mark;
    return finish_work(unit, work, to);
}

/* Only an object's var has a first value or is saved. The initial() of anything else is what it holds now. */
static Operand ask_of_var(Unit *unit, DmNode *node, Opcode op, int to) {
    Builder *builder = &unit->builder;
    Label escape = {0};
    Label end = {0};
    to = to == ANY_REGISTER ? take_registers(builder, 1) : to;
    int mark = builder->next_register;
    Constant constant;
    bool is_constant = node->kind != NODE_MODIFIED && find_constant(unit, node, &constant);
    Place place = is_constant ? (Place){.kind = PLACE_VALUE, .object = add_constant(builder, constant)}
                              : compile_place(unit, node, &escape);
    if (place.kind == PLACE_VAR || place.kind == PLACE_NAMED) {
        emit_result(builder, mark, to, op, place.object,
                    place.kind == PLACE_VAR ? text_constant(builder, place.name->text) : place.key, 0);
    } else if (op == OP_INITIAL) {
        load_place(unit, place, mark, to);
    } else {
        emit_move(builder, to, number_constant(builder, 0));
    }
    if (escape.last_jump) {
        emit_jump(builder, OP_JUMP, 0, 0, 0, &end);
        place_label(builder, &escape);
        emit_move(builder, to, null_constant(builder));
        place_label(builder, &end);
    }
    builder->next_register = mark;
    return to;
}

static Operand initial_form(Unit *unit, DmNode *call, int to) {
    return ask_of_var(unit, call->items, OP_INITIAL, to);
}

static Operand issaved_form(Unit *unit, DmNode *call, int to) {
    return ask_of_var(unit, call->items, OP_ISSAVED, to);
}

/* Folding leaves only nameof(__PROC__). */
static Operand nameof_form(Unit *unit, DmNode *call, int to) {
    if (call->items->kind != NODE_NAME || !unit->proc) {
        return builder_fail(&unit->builder, "nameof() takes a var, a proc or a type");
    }
    return emit_move(&unit->builder, to, text_constant(&unit->builder, unit->proc->name->text));
}

static Operand text_form(Unit *unit, DmNode *call, int to) {
    DmNode *format = call->items;
    return compile_format(unit,
                          format->kind == NODE_FORMAT
                              ? format
                              : &(DmNode){.items = &(DmNode){.kind = NODE_EMBEDDED, .left = format}},
                          format->next, to);
}

static Operand locate_form(Unit *unit, DmNode *call, int to) {
    Builder *builder = &unit->builder;
    int first = builder->next_register;
    if (!call->items) {
        emit_move(builder, take_registers(builder, 1), require_type(unit, unit->implied_type));
    }
    for (DmNode *argument = call->items; argument; argument = argument->next) {
        compile_next(unit, argument);
    }
    /* Coordinates need no container. */
    bool has_container = call->right && builder->next_register == first + 1;
    if (has_container) {
        compile_next(unit, call->right);
    }
    return call_prelude(unit, has_container ? "__locate_in" : "locate", first, to);
}

/* Only the chosen value is worked out. */
static Operand pick_form(Unit *unit, DmNode *call, int to) {
    Builder *builder = &unit->builder;
    Label end = {0};
    to = to == ANY_REGISTER ? take_registers(builder, 1) : to;
    int first = builder->next_register;
    for (DmNode *choice = call->items; choice; choice = choice->next) {
        if (choice->kind == NODE_WEIGHTED) {
            compile_next(unit, choice->left);
        } else {
            emit_move(builder, take_registers(builder, 1), number_constant(builder, USUAL_WEIGHT));
        }
    }
    Operand chosen = call_prelude(unit, "__pick_index", first, ANY_REGISTER);
    int index = 1;
    for (DmNode *choice = call->items; choice; choice = choice->next) {
        Label other = {0};
        if (choice->next) {
            emit_jump_if_equal(builder, chosen, number_constant(builder, (float)index++), false, &other);
        }
        compile_value(unit, choice->kind == NODE_WEIGHTED ? choice->right : choice, to);
        emit_jump(builder, OP_JUMP, 0, 0, 0, &end);
        place_label(builder, &other);
    }
    place_label(builder, &end);
    builder->next_register = first;
    return to;
}

static bool has_weights(const DmNode *call) {
    const DmNode *choice = call->items;
    while (choice && choice->kind != NODE_WEIGHTED) {
        choice = choice->next;
    }
    return choice != NULL;
}

bool compile_form(Unit *unit, DmNode *call, int to, Operand *out) {
    static const struct {
        const char *name;
        Operand (*compile)(Unit *unit, DmNode *call, int to);
        bool needs_argument;
    } forms[] = {
        {"list", list_form, false},       {"istype", istype_form, true},   {"isnull", isnull_form, true},
        {"initial", initial_form, true},  {"locate", locate_form, false},  {"alist", list_form, false},
        {"newlist", newlist_form, false}, {"arglist", arglist_form, true}, {"astype", astype_form, true},
        {"issaved", issaved_form, true},  {"nameof", nameof_form, true},   {"text", text_form, true}};
    Span name = call->left->name->text;
    if (dm_word_is(name, "pick") && has_weights(call)) {
        *out = pick_form(unit, call, to);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (dm_word_is(name, forms[i].name)) {
            *out = call->items || !forms[i].needs_argument
                       ? forms[i].compile(unit, call, to)
                       : builder_fail(&unit->builder, "%s() needs a value", name.start);
            return true;
        }
    }
    return false;
}
