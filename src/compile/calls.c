/* Calls of procs, and `new`. */
#include "compile/unit.h"

bool is_naming(const DmNode *argument) {
    return argument->kind == NODE_ASSIGN && argument->operation == DM_NO_OPERATOR && !argument->is_grouped;
}

bool is_call_to(const DmNode *node, const char *name) {
    return node->kind == NODE_CALL && node->left->kind == NODE_NAME &&
           dm_word_is(node->left->name->text, name);
}

static const char *name_of_argument(Unit *unit, DmNode *key) {
    if (key->kind == NODE_NAME && !key->is_grouped) {
        return key->name->text.start;
    }
    DmValue value = dm_fold(&unit->setting, key);
    const DmName *name = value.kind == DM_TEXT ? dm_add_name(unit->tree, span_of(value.text)) : NULL;
    return name ? name->text.start : NULL;
}

static bool has_computed_name(Unit *unit, DmNode *arguments) {
    for (DmNode *argument = arguments; argument; argument = argument->next) {
        if (is_naming(argument) && argument->left->kind == NODE_FORMAT &&
            !name_of_argument(unit, argument->left)) {
            return true;
        }
    }
    return false;
}

static bool may_change_a_var(const DmNode *arguments) {
    for (const DmNode *argument = arguments; argument; argument = argument->next) {
        if (is_naming(argument) && argument->left->kind == NODE_NAME ? argument->right->assigns
                                                                     : argument->assigns) {
            return true;
        }
    }
    return false;
}

/* The values of a call, which has the registers from `first` on. */
typedef struct {
    Site site;
    int first;
    bool may_change_a_var;
} Call;

static Call begin_call(const Unit *unit, Site site, const DmNode *arguments) {
    return (Call){site, unit->builder.next_register, may_change_a_var(arguments)};
}

/* Takes the register `at` for a value. The call fetches a constant or a var itself, if that cannot change
 * meanwhile. */
static void pass(Unit *unit, Call *call, int at, Operand value) {
    Builder *builder = &unit->builder;
    int index = at - call->first;
    builder->next_register = at;
    int own = take_registers(builder, 1);
    if (index < MOST_CALL_OPERANDS &&
        (value < 0 || (value < builder->first_temporary && !call->may_change_a_var))) {
        call->site.has_operand |= (uint8_t)(1 << index);
        call->site.operands[index] = (int16_t)value;
    } else {
        emit_move(builder, own, value);
    }
}

static void pass_argument(Unit *unit, Call *call, DmNode *argument) {
    int at = unit->builder.next_register;
    pass(unit, call, at, compile_value(unit, argument, ANY_REGISTER));
}

/* Into the registers that follow. Returns how many. */
static int compile_arguments(Unit *unit, DmNode *arguments, Call *call) {
    Site *site = &call->site;
    if (arguments && !arguments->next && is_call_to(arguments, "arglist")) {
        site->form = ARGUMENTS_LIST;
        compile_next(unit, arguments);
        return 1;
    }
    if (has_computed_name(unit, arguments)) {
        site->form = ARGUMENTS_LIST;
        compile_list(unit, arguments, false, take_registers(&unit->builder, 1));
        return 1;
    }
    int count = 0;
    bool has_names = false;
    for (const DmNode *argument = arguments; argument; argument = argument->next) {
        has_names |= is_naming(argument);
        count++;
    }
    const char **names = has_names ? builder_keep(&unit->builder, (size_t)count, sizeof(char *)) : NULL;
    int index = 0;
    for (DmNode *argument = arguments; argument; argument = argument->next, index++) {
        const char *name = names && is_naming(argument) ? name_of_argument(unit, argument->left) : NULL;
        if (name) {
            names[index] = name;
            site->argument_names = names;
            pass_argument(unit, call, argument->right);
        } else {
            /* What is not text cannot name anything, so BYOND passes it in place of its value. */
            bool is_key = is_naming(argument) && dm_fold(&unit->setting, argument->left).kind != DM_UNKNOWN;
            pass_argument(unit, call, is_key ? argument->left : argument);
        }
    }
    return count;
}

/* Its subjects have their registers already. */
static Operand finish_call(Unit *unit, Opcode op, Call call, DmNode *arguments, int to) {
    int count = compile_arguments(unit, arguments, &call);
    return emit_result(&unit->builder, call.first, to, op, call.first, count,
                       add_site(&unit->builder, call.site));
}

static Operand call_without_subject(Unit *unit, Opcode op, Site site, DmNode *arguments, int to) {
    return finish_call(unit, op, begin_call(unit, site, arguments), arguments, to);
}

Operand call_prelude(Unit *unit, const char *name, int first, int to) {
    Builder *builder = &unit->builder;
    const DmProc *proc = dm_find_proc(unit->tree, unit->tree->root, dm_find_name(unit->tree, span_of(name)));
    if (!proc) {
        return builder_fail(builder, "there is no proc named %s", name);
    }
    return emit_result(builder, first, to, OP_CALL, first, builder->next_register - first,
                       add_site(builder, (Site){.name = name, .proc = proc}));
}

static Operand call_global(Unit *unit, DmNode *call, int to) {
    const DmName *name = call->left->name;
    const DmProc *proc = dm_find_proc(unit->tree, unit->tree->root, name);
    Operand result = 0;
    if ((!proc || proc->flags & DM_BUILT_IN) && compile_form(unit, call, to, &result)) {
        return result;
    }
    if (!proc) {
        return builder_fail(&unit->builder, "there is no proc named %s", name->text.start);
    }
    return call_without_subject(unit, OP_CALL, (Site){.name = name->text.start, .proc = proc}, call->items,
                                to);
}

static Operand call_by_name(Unit *unit, DmNode *call, int to) {
    const DmName *name = call->left->name;
    const DmType *type = unit->setting.type;
    if (unit->has_src && type != unit->tree->root && dm_find_proc(unit->tree, type, name)) {
        return call_without_subject(unit, OP_CALL_SELF, (Site){.name = name->text.start}, call->items, to);
    }
    return call_global(unit, call, to);
}

/* Type::name() is the proc itself, and no call. */
static Operand refer_to_proc(Unit *unit, DmNode *scope, int to) {
    const DmProc *proc = dm_find_proc(unit->tree, known_type_of(unit, scope->left), scope->name);
    if (!proc) {
        return builder_fail(&unit->builder, "that type has no proc named %s", scope->name->text.start);
    }
    return emit_move(&unit->builder, to,
                     add_constant(&unit->builder, (Constant){.kind = CONSTANT_PROC, .proc = proc}));
}

/* call(...)(...) and call_ext(...)(...) */
static Operand call_chosen(Unit *unit, DmNode *call, int to) {
    Builder *builder = &unit->builder;
    DmNode *subject = call->left->items;
    bool is_external = is_call_to(call->left, "call_ext");
    if ((!is_external && !is_call_to(call->left, "call")) || !subject ||
        (subject->next && subject->next->next)) {
        return builder_fail(builder, "only call() and call_ext() with one or two values can be called");
    }
    Call chosen = begin_call(unit, (Site){0}, call->items);
    int first = compile_next(unit, subject);
    if (subject->next) {
        compile_next(unit, subject->next);
    } else if (is_external) {
        emit_move(builder, take_registers(builder, 1), null_constant(builder));
    }
    if (!is_external) {
        return finish_call(unit, subject->next ? OP_CALL_DYNAMIC : OP_CALL_PATH, chosen, call->items, to);
    }
    if (call->items && is_call_to(call->items, "arglist")) {
        compile_next(unit, call->items);
    } else {
        compile_list(unit, call->items, false, take_registers(builder, 1));
    }
    return call_prelude(unit, "__call_ext", first, to);
}

static Operand call_method(Unit *unit, DmNode *call, int to, Label *escape) {
    Call method = begin_call(unit, (Site){.name = call->left->name->text.start}, call->items);
    pass(unit, &method, method.first, compile_subject(unit, call->left, ANY_REGISTER, escape));
    return finish_call(unit, OP_CALL_METHOD, method, call->items, to);
}

Operand compile_call(Unit *unit, DmNode *node, int to, Label *escape) {
    DmNode *callee = node->left;
    switch (callee->kind) {
    case NODE_NAME:
        return call_by_name(unit, node, to);
    case NODE_MEMBER:
        return call_method(unit, node, to, escape);
    case NODE_SCOPE:
        return callee->left ? refer_to_proc(unit, callee, to) : call_global(unit, node, to);
    case NODE_CALL:
        return call_chosen(unit, node, to);
    default:
        if (!unit->has_frame) {
            return builder_fail(&unit->builder, "only a proc can call itself or its parent");
        }
        Site site = {.name = unit->proc->name->text.start,
                     .form = node->items ? ARGUMENTS_GIVEN : ARGUMENTS_FORWARDED};
        return call_without_subject(unit, callee->kind == NODE_PARENT ? OP_CALL_PARENT : OP_CALL_AGAIN, site,
                                    node->items, to);
    }
}

/* ---- new ---- */

static void compile_sizes(Unit *unit, DmNode *type) {
    if (type->kind == NODE_INDEX) {
        compile_sizes(unit, type->left);
        compile_next(unit, type->right);
    }
}

static bool has_sizes(const DmNode *type) {
    const DmNode *base = type;
    while (base->kind == NODE_INDEX) {
        base = base->left;
    }
    return base != type && base->kind == NODE_PATH;
}

static bool makes_list(Unit *unit, DmNode *type) {
    if (!type) {
        const DmType *implied = dm_declared_type(unit->tree, unit->implied_type);
        return implied && strcmp(implied->path, "/list") == 0;
    }
    DmValue value = dm_fold(&unit->setting, type);
    return value.kind == DM_PATH &&
           (strcmp(value.text, "/list") == 0 || strncmp(value.text, "/list/", strlen("/list/")) == 0);
}

Operand compile_new(Unit *unit, DmNode *node, int to) {
    Builder *builder = &unit->builder;
    int first = builder->next_register;
    if (node->left && has_sizes(node->left)) {
        compile_sizes(unit, node->left);
    } else if (makes_list(unit, node->left)) {
        if (node->items && is_naming(node->items)) {
            return compile_list(unit, node->items, false, to);
        }
        for (DmNode *size = node->items; size; size = size->next) {
            compile_next(unit, size);
        }
    } else {
        Call call = begin_call(unit, (Site){.name = "New"}, node->items);
        pass(unit, &call, first,
             node->left ? compile_value(unit, node->left, ANY_REGISTER)
                        : require_type(unit, unit->implied_type));
        return finish_call(unit, OP_NEW, call, node->items, to);
    }
    int count = builder->next_register - first;
    return emit_result(builder, first, to, count ? OP_ARRAY : OP_LIST, first, count, 0);
}
