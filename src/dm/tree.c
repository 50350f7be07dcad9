#include "dm/tree.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

/* A type keeps this many vars in a list, and the rest in the tree's table. */
enum { LISTED_VARS = 16, MOST_ANCESTORS = 256 };

bool dm_fail(DmTree *tree, DmPlace place, lk_status status, const char *format, ...) {
    if (tree->fault.status == LK_OK) {
        va_list arguments;
        va_start(arguments, format);
        format_message(tree->fault.message, sizeof tree->fault.message, format, arguments);
        va_end(arguments);
        tree->fault.status = status;
        error_prefix(&tree->fault, "%s:%u", place.file, place.line);
    }
    return false;
}

bool dm_fail_memory(DmTree *tree) {
    return FAIL_MEMORY(&tree->fault);
}

bool dm_check(const DmTree *tree, lk_error *error) {
    if (error && tree->fault.status != LK_OK) {
        *error = tree->fault;
    }
    return tree->fault.status == LK_OK;
}

void *dm_allocate(DmTree *tree, size_t size) {
    void *memory = arena_take(&tree->arena, size);
    if (!memory) {
        dm_fail_memory(tree);
        return NULL;
    }
    return memset(memory, 0, size);
}

const char *dm_keep(DmTree *tree, Span text) {
    char *copy = dm_allocate(tree, text.length + 1);
    return copy && text.length ? memcpy(copy, text.start, text.length) : copy;
}

static void *add_to_table(DmTree *tree, Table *table, size_t size, uint64_t hash) {
    TableLink *link = dm_allocate(tree, size);
    return link && (table_insert(table, link, hash) || dm_fail_memory(tree)) ? link : NULL;
}

static uint64_t hash_span(Span text) {
    return hash_bytes(text.start, text.length, 0);
}

static bool name_matches(const TableLink *link, const void *key) {
    const Span *wanted = key;
    const DmName *name = (const DmName *)link;
    return name->text.length == wanted->length &&
           memcmp(name->text.start, wanted->start, wanted->length) == 0;
}

DmName *dm_find_name(const DmTree *tree, Span text) {
    return table_find(&tree->names, hash_span(text), name_matches, &text);
}

DmName *dm_add_name(DmTree *tree, Span text) {
    DmName *name = dm_find_name(tree, text);
    if (!name) {
        const char *copy = dm_keep(tree, text);
        name = copy ? add_to_table(tree, &tree->names, sizeof *name, hash_span(text)) : NULL;
        if (name) {
            name->text = (Span){copy, text.length};
        }
    }
    return name;
}

static bool type_matches(const TableLink *link, const void *path) {
    const Span *wanted = path;
    const DmType *type = (const DmType *)link;
    return type->path_length == wanted->length && memcmp(type->path, wanted->start, wanted->length) == 0;
}

DmType *dm_find_type(const DmTree *tree, Span path) {
    return table_find(&tree->types, hash_span(path), type_matches, &path);
}

const DmType *dm_type(const DmTree *tree, const char *path) {
    return path ? dm_find_type(tree, span_of(path)) : NULL;
}

DmType *dm_add_type(DmTree *tree, Span path, DmPlace place) {
    DmType *type = dm_find_type(tree, path);
    if (type) {
        return type;
    }
    DmType *parent = NULL;
    if (path.length > 0) {
        parent = dm_add_type(tree, dm_span(path.start, memrchr(path.start, '/', path.length)), place);
    }
    const char *copy = parent || path.length == 0 ? dm_keep(tree, path) : NULL;
    type = copy ? add_to_table(tree, &tree->types, sizeof *type, hash_span(path)) : NULL;
    if (type) {
        type->path = copy;
        type->path_length = (uint32_t)path.length;
        type->place = place;
        type->parent = parent;
        type->older = tree->newest;
        tree->newest = type;
    }
    return type;
}

static uint64_t hash_var(const DmType *type, const DmName *name) {
    return type->link.hash * 31 + name->link.hash;
}

static bool var_matches(const TableLink *link, const void *key) {
    const DmVar *var = (const DmVar *)link;
    return var->owner == ((const DmVar *)key)->owner && var->name == ((const DmVar *)key)->name;
}

static uint64_t bit_of(const DmName *name) {
    return UINT64_C(1) << (name->link.hash >> 58);
}

static DmVar *own_var(const DmTree *tree, const DmType *type, const DmName *name) {
    if (!name || !(type->var_bits & bit_of(name))) {
        return NULL;
    }
    DmVar *var = type->vars;
    while (var && var->name != name) {
        var = var->next;
    }
    if (var || type->var_count <= LISTED_VARS) {
        return var;
    }
    return table_find(&tree->vars, hash_var(type, name), var_matches, &(DmVar){.owner = type, .name = name});
}

DmVar *dm_add_var(DmTree *tree, DmType *type, const DmName *name) {
    DmVar *var = own_var(tree, type, name);
    if (var) {
        return var;
    }
    type->var_bits |= bit_of(name);
    bool listed = type->var_count++ < LISTED_VARS;
    var = listed ? dm_allocate(tree, sizeof *var)
                 : add_to_table(tree, &tree->vars, sizeof *var, hash_var(type, name));
    if (var) {
        var->owner = type;
        var->name = name;
        var->value.kind = DM_NULL;
        var->next = type->vars;
        type->vars = listed ? var : type->vars;
    }
    return var;
}

DmVar *dm_find_var(const DmTree *tree, const DmType *type, const DmName *name) {
    DmVar *var = NULL;
    /* Until the types are linked, their parents may form a ring. */
    for (int climbed = 0; name && type && !var && climbed <= MOST_ANCESTORS; climbed++) {
        var = own_var(tree, type, name);
        type = type->parent == tree->root ? NULL : type->parent;
    }
    return var;
}

DmVar *dm_var(const DmTree *tree, const DmType *type, const char *name) {
    return dm_find_var(tree, type, dm_find_name(tree, span_of(name)));
}

const DmType *dm_var_owner(const DmVar *var) {
    return var ? var->owner : NULL;
}

DmPlace dm_var_place(const DmVar *var) {
    return var ? (DmPlace){var->file, var->line} : (DmPlace){0};
}

bool dm_is_a(const DmType *type, const DmType *ancestor) {
    return type && ancestor && type->order >= ancestor->order && type->order <= ancestor->last_order;
}

/* Returns the last of them. */
static DmType *order_types(DmTree *tree, DmType *type, int ancestors) {
    DmType *last = type;
    if (ancestors > MOST_ANCESTORS) {
        dm_fail(tree, type->place, LK_ERROR_LIMIT, "%s is past the limit of %d ancestors", type->path,
                MOST_ANCESTORS);
        return last;
    }
    for (DmType *child = type->first_child; child; child = child->sibling) {
        last->next = child;
        child->order = last->order + 1;
        last = order_types(tree, child, ancestors + 1);
    }
    type->last_order = last->order;
    return last;
}

bool dm_link_types(DmTree *tree) {
    const DmName *parent_type = dm_find_name(tree, span_of("parent_type"));
    DmType *datum = dm_find_type(tree, span_of("/datum"));
    for (DmType *type = tree->newest; type->older; type = type->older) {
        DmValue named = dm_var_value(tree, own_var(tree, type, parent_type));
        DmType *parent = named.kind == DM_PATH ? dm_find_type(tree, span_of(named.text)) : NULL;
        if (parent && type != datum) {
            type->parent = parent;
        } else if (type->parent == tree->root && type != datum) {
            type->parent = datum;
        }
        type->sibling = type->parent->first_child;
        type->parent->first_child = type;
    }
    order_types(tree, tree->root, 0);
    for (DmType *type = tree->newest; type->older; type = type->older) {
        const DmVar *var = type->order ? NULL : own_var(tree, type, parent_type);
        if (var) {
            return dm_fail(tree, dm_var_place(var), LK_ERROR_INPUT,
                           "the parent_type of %s leads round in a ring", type->path);
        }
    }
    return dm_check(tree, NULL);
}

void dm_free(DmTree *tree) {
    if (!tree) {
        return;
    }
    for (size_t i = 0; i < sizeof tree->own / sizeof tree->own[0]; i++) {
        dm_outline_free(&tree->own[i]);
    }
    table_free(&tree->names);
    table_free(&tree->types);
    table_free(&tree->vars);
    arena_free(&tree->arena);
    free(tree);
}
