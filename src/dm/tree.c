#include "dm/tree.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

/* A type's vars are found in its list while they are few, and then in the tree's table. */
enum { LISTED_VARS = 16, MOST_ANCESTORS = 256 };

bool dm_fail(lk_error *error, DmPlace place, lk_status status, const char *format, ...) {
    if (error->status == LK_OK) {
        va_list arguments;
        va_start(arguments, format);
        format_message(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
        error->status = status;
        error_prefix(error, "%s:%u", place.file, place.line);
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
    return table_find(&tree->name_table, hash_span(text), name_matches, &text);
}

DmName *dm_add_name(DmTree *tree, Span text) {
    uint64_t hash = hash_span(text);
    DmName *name = table_find(&tree->name_table, hash, name_matches, &text);
    if (!name) {
        /* Its text comes straight after it, so that comparing reads little more memory. */
        name = add_to_table(tree, &tree->name_table, sizeof *name + text.length + 1, hash);
        if (name) {
            name->text = (Span){memcpy(name + 1, text.length ? text.start : "", text.length), text.length};
            name->number = tree->name_count++;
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
    return table_find(&tree->type_table, hash_span(path), type_matches, &path);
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
        parent = dm_add_type(tree, dm_span(path.start, span_find_last(path, '/')), place);
    }
    const char *copy = parent || path.length == 0 ? dm_keep(tree, path) : NULL;
    type = copy ? add_to_table(tree, &tree->type_table, sizeof *type, hash_span(path)) : NULL;
    if (type) {
        type->path = copy;
        type->path_length = (uint32_t)path.length;
        type->place = place;
        type->parent = parent;
        type->older = tree->newest;
        tree->newest = type;
        tree->type_count++;
    }
    return type;
}

static uint64_t hash_member(const DmType *type, const DmName *name) {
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
    if (type->var_count > LISTED_VARS) {
        return table_find(&tree->var_table, hash_member(type, name), var_matches,
                          &(DmVar){.owner = type, .name = name});
    }
    DmVar *var = type->vars;
    while (var && var->name != name) {
        var = var->next;
    }
    return var;
}

/* `var` and those that follow it. */
static bool add_vars_to_table(DmTree *tree, DmVar *var) {
    for (; var; var = var->next) {
        if (!table_insert(&tree->var_table, &var->link, hash_member(var->owner, var->name))) {
            return dm_fail_memory(tree);
        }
    }
    return true;
}

DmVar *dm_add_var(DmTree *tree, DmType *type, const DmName *name) {
    DmVar *var = own_var(tree, type, name);
    if (var) {
        return var;
    }
    var = dm_allocate(tree, sizeof *var);
    if (!var) {
        return NULL;
    }
    var->owner = type;
    var->name = name;
    var->number = tree->var_count++;
    *(type->vars ? &type->last_var->next : &type->vars) = var;
    type->last_var = var;
    type->var_bits |= bit_of(name);
    type->var_count++;
    bool is_findable = type->var_count <= LISTED_VARS ||
                       add_vars_to_table(tree, type->var_count == LISTED_VARS + 1 ? type->vars : var);
    return is_findable ? var : NULL;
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

DmVar *dm_find_declaration(const DmTree *tree, const DmType *type, const DmName *name) {
    DmVar *var = dm_find_var(tree, type, name);
    for (int climbed = 0; var && !(var->flags & DM_DECLARED); climbed++) {
        const DmType *parent = climbed < MOST_ANCESTORS ? var->owner->parent : NULL;
        var = parent == tree->root ? NULL : dm_find_var(tree, parent, name);
    }
    return var;
}

static bool proc_matches(const TableLink *link, const void *key) {
    const DmProc *proc = (const DmProc *)link;
    return proc->owner == ((const DmProc *)key)->owner && proc->name == ((const DmProc *)key)->name;
}

static DmProc *own_proc(const DmTree *tree, const DmType *type, const DmName *name) {
    if (!(type->proc_bits & bit_of(name))) {
        return NULL;
    }
    return table_find(&tree->proc_table, hash_member(type, name), proc_matches,
                      &(DmProc){.owner = type, .name = name});
}

DmProc *dm_add_proc(DmTree *tree, DmType *type, const DmName *name, uint8_t flags) {
    DmProc *earlier = own_proc(tree, type, name);
    /* BYOND lets nothing override a global proc. */
    bool is_ignored = type == tree->root && earlier && !(flags & DM_DECLARED);
    DmProc *proc = is_ignored ? dm_allocate(tree, sizeof *proc)
                              : add_to_table(tree, &tree->proc_table, sizeof *proc, hash_member(type, name));
    if (!proc || is_ignored) {
        return proc;
    }
    if (earlier) {
        table_remove(&tree->proc_table, &earlier->link);
    }
    proc->owner = type;
    proc->name = name;
    proc->earlier = earlier;
    proc->flags = flags;
    proc->number = tree->proc_count++;
    *(type->procs ? &type->last_proc->next : &type->procs) = proc;
    *(tree->procs ? &tree->last_proc->next_in_tree : &tree->procs) = proc;
    type->last_proc = tree->last_proc = proc;
    type->proc_bits |= bit_of(name);
    return proc;
}

DmProc *dm_find_proc(const DmTree *tree, const DmType *type, const DmName *name) {
    DmProc *proc = NULL;
    for (int climbed = 0; name && type && !proc && climbed <= MOST_ANCESTORS; climbed++) {
        proc = own_proc(tree, type, name);
        type = type->parent == tree->root ? NULL : type->parent;
    }
    return proc;
}

DmProc *dm_parent_proc(const DmTree *tree, const DmProc *proc) {
    const DmType *parent = proc->owner->parent;
    return proc->earlier || parent == tree->root ? proc->earlier : dm_find_proc(tree, parent, proc->name);
}

DmVar *dm_var(const DmTree *tree, const DmType *type, const char *name) {
    return dm_find_var(tree, type, dm_find_name(tree, span_of(name)));
}

const DmType *dm_var_owner(const DmVar *var) {
    return var ? var->owner : NULL;
}

DmPlace dm_var_place(const DmVar *var) {
    return var ? var->place : (DmPlace){0};
}

bool dm_is_a(const DmType *type, const DmType *ancestor) {
    return type && ancestor && type->order >= ancestor->order && type->order <= ancestor->last_order;
}

/* As far as has been read. NULL for the root. */
static DmType *parent_of(DmTree *tree, const DmType *type) {
    DmType *datum = dm_find_type(tree, span_of("/datum"));
    DmVar *own = own_var(tree, type, dm_find_name(tree, span_of("parent_type")));
    if (type == datum || !type->parent) {
        return type->parent;
    }
    DmValue named = {DM_UNKNOWN, {0}};
    if (own && own->expression) {
        named = dm_var_value(tree, own);
        own->has_value = false;
    }
    DmType *parent = named.kind == DM_PATH ? dm_find_type(tree, span_of(named.text)) : NULL;
    if (parent) {
        return parent;
    }
    return type->parent == tree->root && named.kind != DM_NULL ? datum : type->parent;
}

bool dm_is_defined(DmTree *tree, Span path) {
    const char *last = span_find_last(path, '/');
    const char *group = last ? span_find_last(dm_span(path.start, last), '/') : NULL;
    Span kind = group ? dm_span(group + 1, last) : span_of("");
    bool is_var = dm_word_is(kind, "var");
    if (!group || (!is_var && !dm_word_is(kind, "proc") && !dm_word_is(kind, "verb"))) {
        return dm_find_type(tree, path) != NULL;
    }
    const DmName *name = dm_find_name(tree, dm_span(last + 1, path.start + path.length));
    const DmType *type = dm_find_type(tree, dm_span(path.start, group));
    for (int climbed = 0; name && type && climbed <= MOST_ANCESTORS; climbed++) {
        if (is_var ? own_var(tree, type, name) != NULL : own_proc(tree, type, name) != NULL) {
            return true;
        }
        type = parent_of(tree, type);
        type = type == tree->root ? NULL : type;
    }
    return false;
}

/* Returns the last of them. */
static DmType *order_types(DmTree *tree, DmType *type, int ancestors) {
    DmType *last = type;
    if (ancestors > MOST_ANCESTORS) {
        dm_fail(&tree->fault, type->place, LK_ERROR_LIMIT, "%s is past the limit of %d ancestors", type->path,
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
    for (DmType *type = tree->newest; type->older; type = type->older) {
        /* Most types have just the parent that their path names. */
        if (type->parent == tree->root || own_var(tree, type, parent_type)) {
            type->parent = parent_of(tree, type);
        }
        type->sibling = type->parent->first_child;
        type->parent->first_child = type;
    }
    order_types(tree, tree->root, 0);
    for (DmType *type = tree->newest; type->older; type = type->older) {
        const DmVar *var = type->order ? NULL : own_var(tree, type, parent_type);
        if (var) {
            return dm_fail(&tree->fault, dm_var_place(var), LK_ERROR_INPUT,
                           "the parent_type of %s leads round in a ring", type->path);
        }
    }
    return dm_check(tree, NULL);
}

void dm_free(DmTree *tree) {
    if (!tree) {
        return;
    }
    table_free(&tree->proc_table);
    table_free(&tree->name_table);
    table_free(&tree->type_table);
    table_free(&tree->var_table);
    arena_free(&tree->arena);
    free(tree);
}
