/* A proc's own vars, and what declarations tell of an expression's type. */
#include "compile/unit.h"

enum { MOST_LOCALS = 1024 };

const Local *find_local(const Unit *unit, const DmName *name) {
    const Local *local = unit->locals;
    while (local && local->name != name) {
        local = local->outer;
    }
    return local;
}

bool find_local_value(const DmSetting *setting, const DmName *name, DmValue *value) {
    const Local *local = find_local((const Unit *)setting, name);
    if (local && local->home == IN_CONSTANT) {
        *value = local->value;
    }
    return local != NULL;
}

Local *add_local(Unit *unit, DmNode *declaration) {
    int count = unit->locals ? unit->locals->count : 0;
    if (count == MOST_LOCALS) {
        dm_fail(unit->builder.error, declaration->place, LK_ERROR_LIMIT,
                "this proc is past the limit of %d vars at once", MOST_LOCALS);
        return NULL;
    }
    Local *local = unit_scratch(unit, sizeof *local);
    if (local) {
        *local = (Local){.outer = unit->locals,
                         .name = declaration->name,
                         .declared_type = declaration->declared_type,
                         .declaration = declaration,
                         .count = count + 1};
        unit->locals = local;
    }
    return local;
}

/* False for a const that has to be worked out like any var. */
static bool declare_lasting(Unit *unit, DmNode *declaration) {

    DmValue value = {DM_UNKNOWN, {0}};
    if (declaration->modifiers & DM_CONST && declaration->right) {
        unit->setting.where = DM_IN_INITIALISER;
        value = dm_fold(&unit->setting, declaration->right);
        unit->setting.where = DM_IN_BODY;
    }
    if (value.kind == DM_UNKNOWN && !(declaration->modifiers & DM_STATIC)) {
        return false;
    }
    const DmVar *var = value.kind == DM_UNKNOWN ? declare_static(unit, declaration) : NULL;
    Local *local = var || value.kind != DM_UNKNOWN ? add_local(unit, declaration) : NULL;
    if (local) {
        local->home = var ? IN_STATIC : IN_CONSTANT;
        local->var = var;
        local->value = value;
    }
    return true;
}

void compile_declaration(Unit *unit, DmNode *declaration, DmNode *value) {
    Builder *builder = &unit->builder;

    if (declaration->modifiers & (DM_STATIC | DM_CONST) && declare_lasting(unit, declaration)) {
        return;
    }
    Local *local = add_local(unit, declaration);
    if (!local) {
        return;
    }
    const DmName *implied_type = unit->implied_type;
    unit->implied_type = declaration->declared_type;
    local->is_being_made = true;
    local->number = value ? compile_next(unit, value)
                          : emit_move(builder, take_registers(builder, 1), null_constant(builder));
    local->is_being_made = false;
    unit->implied_type = implied_type;
    if (declaration->is_pointed_at) {
        local->home = IN_BOX;
        emit(builder, OP_LIST, local->number, local->number, 1, 0);
    }
    builder->first_temporary = builder->next_register = local->number + 1;
}

/* ---- Declared types ---- */

static const DmName *name_of_path(Unit *unit, const char *path) {
    return dm_add_name(unit->tree, span_of(path));
}

const DmVar *declaration_of(Unit *unit, DmNode *node) {
    DmTree *tree = unit->tree;
    if (node->kind == NODE_NAME) {
        const DmVar *var = dm_find_declaration(tree, unit->setting.type, node->name);
        return var ? var : dm_find_declaration(tree, tree->root, node->name);
    }
    if (node->kind != NODE_MEMBER && node->kind != NODE_SCOPE) {
        return NULL;
    }
    if (!node->is_resolved) {
        node->declaration =
            dm_find_declaration(tree, node->left ? known_type_of(unit, node->left) : tree->root, node->name);
        node->is_resolved = true;
    }
    return node->declaration;
}

static const DmName *declared_type_of_name(Unit *unit, DmNode *node) {
    const Local *local = find_local(unit, node->name);
    if (local) {
        return local->declared_type;
    }
    switch (node->name->keyword) {
    case KEYWORD_SRC:
        return unit->setting.type == unit->tree->root ? NULL : name_of_path(unit, unit->setting.type->path);
    case KEYWORD_USR:
        return name_of_path(unit, "/mob");
    case KEYWORD_WORLD:
        return name_of_path(unit, "/world");
    case KEYWORD_ARGS:
        return name_of_path(unit, "/list");
    default: {
        const DmVar *var = declaration_of(unit, node);
        return var ? var->declared_type : NULL;
    }
    }
}

/* Of `var/list/obj/things`, and of `var/obj/things[]`. */
static const DmName *item_type_of(Unit *unit, DmNode *list) {
    const DmName *path = declared_type_of(unit, list);
    if (path && strncmp(path->text.start, "/list/", strlen("/list/")) == 0) {
        return name_of_path(unit, path->text.start + strlen("/list"));
    }
    return path;
}

const DmName *declared_type_of(Unit *unit, DmNode *node) {
    const DmVar *var = NULL;
    switch (node->kind) {
    case NODE_NAME:
        return declared_type_of_name(unit, node);
    case NODE_VAR:
        return node->declared_type;
    case NODE_ASSIGN:
        return declared_type_of(unit, node->left);
    case NODE_INDEX:
        return item_type_of(unit, node->left);
    default:
        var = declaration_of(unit, node);
        return var ? var->declared_type : NULL;
    }
}

const DmType *known_type_of(Unit *unit, DmNode *node) {
    if (node->kind == NODE_INDEX) {
        return NULL;
    }
    DmValue value = dm_fold(&unit->setting, node);
    return value.kind == DM_PATH ? dm_type(unit->tree, value.text)
                                 : dm_declared_type(unit->tree, declared_type_of(unit, node));
}

Operand require_type(Unit *unit, const DmName *path) {
    const DmType *type = dm_declared_type(unit->tree, path);
    if (type) {
        return type_constant(&unit->builder, type);
    }
    return path ? builder_fail(&unit->builder, "there is no type %s", path->text.start)
                : builder_fail(&unit->builder, "this needs a var that is declared with a type");
}
