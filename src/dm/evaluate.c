#include "dm/evaluate.h"

#include "base/bounds.h"
#include "base/number.h"
#include "dm/operators.h"

#include <math.h>

enum { MOST_DEPTH = 4 * DM_MOST_EXPRESSION_HEIGHT };

static const DmValue unknown = {DM_UNKNOWN, {0}};
static const DmValue null = {DM_NULL, {0}};

static DmValue named_value(DmTree *tree, DmKind kind, Buffer *text) {
    const DmName *name =
        text->failed ? NULL : dm_add_name(tree, (Span){text->size ? text->data : "", text->size});
    buffer_free(text);
    if (!name) {
        dm_fail_memory(tree);
        return unknown;
    }
    return (DmValue){kind, {.text = name->text.start}};
}

static DmValue type_value(const DmType *type) {
    return type && type->parent ? (DmValue){DM_PATH, {.text = type->path}} : null;
}

const DmType *dm_declared_type(const DmTree *tree, const DmName *path) {
    const DmType *type = path ? dm_find_type(tree, path->text) : NULL;
    /* Whatever stands beside "list" is the type of the items. */
    bool is_list = !type && path &&
                   (strstr(path->text.start, "/list/") || text_ends_any_case(path->text.start, "/list"));
    return is_list ? dm_type(tree, "/list") : type;
}

DmValue dm_proc_path(DmTree *tree, const DmProc *proc) {
    const DmProc *first = proc;
    while (first->earlier && !(first->flags & DM_DECLARED)) {
        first = first->earlier;
    }
    const char *group = first->flags & DM_VERB ? "/verb" : "/proc";
    Buffer path = {0};
    buffer_print(&path, "%s%s/%s", proc->owner->path, first->flags & DM_DECLARED ? group : "",
                 proc->name->text.start);
    return named_value(tree, DM_PATH, &path);
}

/* One that names nothing stays as it is written, for the compiler to refuse. */
static DmValue fold_path(const DmSetting *setting, const DmName *written) {
    DmTarget target = dm_resolve_path(setting->tree, setting->type, written->text);
    if (target.proc) {
        return dm_proc_path(setting->tree, target.proc);
    }
    if (target.type && target.group) {
        Buffer path = {0};
        buffer_print(&path, "%s/%s", target.type->path, target.group == DM_VERB_GROUP ? "verb" : "proc");
        return named_value(setting->tree, DM_PATH, &path);
    }
    return (DmValue){DM_PATH, {.text = target.type ? target.type->path : written->text.start}};
}

static DmValue fold_file(const DmSetting *setting, const DmNode *node) {
    const char *path = dm_resolve_file(setting->tree, node->value.text, node->place.file);
    return path ? (DmValue){DM_FILE, {.text = path}} : unknown;
}

static bool append_embedded(const DmSetting *setting, DmNode *node, Buffer *out) {
    DmValue value = node ? dm_fold(setting, node) : unknown;
    if (value.kind == DM_NUMBER) {
        number_append_float(out, value.number);
        /* How a game spells any other number is the runtime's to say. */
        return fabsf(value.number) < 1e6F && value.number == truncf(value.number);
    }
    if (value.kind == DM_TEXT || value.kind == DM_FILE || value.kind == DM_PATH) {
        buffer_append_text(out, value.text);
        setting->tree->expansion_work += strlen(value.text);
    }
    return value.kind != DM_UNKNOWN && out->size <= MAX_DM_EXPANSION_BYTES &&
           setting->tree->expansion_work <= MAX_DM_PROJECT_BYTES;
}

static DmValue fold_format(const DmSetting *setting, const DmNode *node) {
    Buffer text = {0};
    for (const DmNode *piece = node->items; piece; piece = piece->next) {
        if (piece->kind == NODE_CONSTANT) {
            buffer_append_text(&text, piece->value.text);
        } else if (piece->kind != NODE_EMBEDDED || !append_embedded(setting, piece->left, &text)) {
            buffer_free(&text);
            return unknown;
        }
    }
    return named_value(setting->tree, DM_TEXT, &text);
}

DmValue dm_keep_value(DmTree *tree, DmValue value) {
    if (value.kind != DM_TEXT) {
        return value;
    }
    value.text = dm_keep(tree, span_of(value.text));
    return value.text ? value : unknown;
}

/* Of whatever nameof() is given. */
static DmValue fold_name_of(const DmSetting *setting, const DmNode *node) {
    node = node->kind == NODE_CALL ? node->left : node;
    /* "thing.proc/name" reads as a division. */
    node = node->kind == NODE_BINARY && node->operation == DM_DIVIDE ? node->right : node;
    if (node->kind == NODE_PATH) {
        const char *name = node->name->text.start + node->name->text.length;
        while (name[-1] != '/' && name[-1] != '.') {
            name--;
        }
        return (DmValue){DM_TEXT, {.text = name}};
    }
    if (node->kind == NODE_NAME && node->name->keyword == KEYWORD_THIS_TYPE && setting->type &&
        setting->type->parent) {
        return (DmValue){DM_TEXT, {.text = strrchr(setting->type->path, '/') + 1}};
    }
    bool is_named = node->kind == NODE_MEMBER || node->kind == NODE_SCOPE ||
                    (node->kind == NODE_NAME && node->name->keyword != KEYWORD_THIS_PROC);
    return is_named ? (DmValue){DM_TEXT, {.text = node->name->text.start}} : unknown;
}

static DmValue fold_test(const DmSetting *setting, Span name, DmNode *argument) {
    if (dm_word_is(name, "defined") && argument->kind == NODE_PATH) {
        return dm_number(dm_is_defined(setting->tree, argument->name->text));
    }
    if (dm_word_is(name, "defined")) {
        return dm_number(argument->kind == NODE_NAME && dm_macro_at(argument->name, setting->moment));
    }
    DmValue path = dm_word_is(name, "fexists") ? dm_fold(setting, argument) : unknown;
    return path.kind == DM_TEXT ? dm_number(dm_file_exists(setting->tree, path.text, argument->place.file))
                                : unknown;
}

static DmValue fold_call(const DmSetting *setting, const DmNode *node) {
    if (node->left->kind != NODE_NAME) {
        return unknown;
    }
    Span name = node->left->name->text;
    if (setting->where == DM_IN_CONDITION || (setting->moment && dm_word_is(name, "defined"))) {
        return node->items ? fold_test(setting, name, node->items) : unknown;
    }
    if (node->items && dm_word_is(name, "nameof")) {
        return fold_name_of(setting, node->items);
    }
    if (setting->where == DM_IN_BODY) {
        return unknown;
    }
    float numbers[DM_MOST_APPLIED];
    size_t count = 0;
    for (DmNode *argument = node->items; argument; argument = argument->next) {
        DmValue value = dm_fold(setting, argument);
        if (count == DM_MOST_APPLIED || value.kind != DM_NUMBER) {
            return unknown;
        }
        numbers[count++] = value.number;
    }
    return dm_apply(setting->tree, name, numbers, count);
}

static DmValue constant_of(DmTree *tree, const DmType *type, const DmName *name) {
    const DmVar *declaration = dm_find_declaration(tree, type, name);
    return declaration && declaration->flags & DM_CONST ? dm_var_value(tree, dm_find_var(tree, type, name))
                                                        : unknown;
}

/* The type that has the var which a name means here. */
static const DmType *holder_of(const DmSetting *setting, const DmName *name) {
    return dm_find_var(setting->tree, setting->type, name) ? setting->type : setting->tree->root;
}

static DmValue fold_name(const DmSetting *setting, const DmName *name) {
    DmValue value = unknown;
    if (setting->find_local && setting->find_local(setting, name, &value)) {
        return value;
    }
    bool is_in_type = setting->where == DM_IN_INITIALISER && setting->type && setting->type->parent;
    if (name->keyword == KEYWORD_THIS_TYPE || (is_in_type && name->keyword == KEYWORD_TYPE)) {
        return type_value(setting->type);
    }
    if (is_in_type && name->keyword == KEYWORD_PARENT_TYPE) {
        return type_value(setting->type->parent);
    }
    value = constant_of(setting->tree, holder_of(setting, name), name);
    return value.kind == DM_UNKNOWN && setting->where == DM_IN_CONDITION ? dm_number(0) : value;
}

/* The type that an initialiser's `left::name` or `left.name` looks in. */
static const DmType *type_named_by(const DmSetting *setting, DmNode *left) {
    DmValue value = dm_fold(setting, left);
    if (value.kind == DM_PATH) {
        return dm_type(setting->tree, value.text);
    }
    if (left->kind != NODE_NAME || setting->where != DM_IN_INITIALISER || setting->find_local) {
        return NULL;
    }
    const DmVar *var = dm_find_declaration(setting->tree, holder_of(setting, left->name), left->name);
    return var ? dm_declared_type(setting->tree, var->declared_type) : NULL;
}

static DmValue fold_member(const DmSetting *setting, const DmNode *node) {
    DmTree *tree = setting->tree;
    const DmType *type = node->left ? type_named_by(setting, node->left) : tree->root;
    if (!type || !node->left || node->kind == NODE_MEMBER) {
        return constant_of(tree, type, node->name);
    }
    if (node->name->keyword == KEYWORD_TYPE || node->name->keyword == KEYWORD_PARENT_TYPE) {
        return type_value(node->name->keyword == KEYWORD_TYPE ? type : type->parent);
    }
    const DmVar *declaration = dm_find_declaration(tree, type, node->name);
    DmVar *var = dm_find_var(tree, type, node->name);
    /* The runtime gives some built-in vars their values: an atom's name comes from its path. */
    if (var && var->flags & DM_BUILT_IN && dm_var_value(tree, var).kind == DM_NULL) {
        return unknown;
    }
    return var && (!declaration || !(declaration->flags & DM_STATIC) || declaration->flags & DM_CONST)
               ? dm_var_value(tree, var)
               : unknown;
}

static DmValue fold_binary(const DmSetting *setting, const DmNode *node) {
    DmValue left = dm_fold(setting, node->left);
    if (left.kind == DM_UNKNOWN) {
        return unknown;
    }
    if (node->operation == DM_OR || node->operation == DM_AND) {
        return dm_is_true(left) == (node->operation == DM_OR) ? left : dm_fold(setting, node->right);
    }
    return dm_operate(setting->tree, (DmOperator)node->operation, left, dm_fold(setting, node->right));
}

static DmValue fold_afresh(const DmSetting *setting, DmNode *node) {
    DmValue value;
    switch (node->kind) {
    case NODE_CONSTANT:
        return node->value;
    case NODE_FILE:
        return fold_file(setting, node);
    case NODE_PATH:
        return fold_path(setting, node->name);
    case NODE_FORMAT:
        return fold_format(setting, node);
    case NODE_NAME:
        return fold_name(setting, node->name);
    case NODE_MEMBER:
    case NODE_SCOPE:
        return fold_member(setting, node);
    case NODE_CALL:
        return fold_call(setting, node);
    case NODE_PREFIX:
        return dm_operate_prefix((DmOperator)node->operation, dm_fold(setting, node->left));
    case NODE_BINARY:
        return fold_binary(setting, node);
    case NODE_CHOICE:
        value = dm_fold(setting, node->left);
        return value.kind == DM_UNKNOWN ? unknown
                                        : dm_fold(setting, dm_is_true(value) ? node->right : node->third);
    default:
        return unknown;
    }
}

DmValue dm_fold(const DmSetting *setting, DmNode *node) {
    if (!node->is_folded) {
        node->value = ++setting->tree->evaluation_depth < MOST_DEPTH ? fold_afresh(setting, node) : unknown;
        node->is_folded = true;
        setting->tree->evaluation_depth--;
    }
    return node->value;
}
