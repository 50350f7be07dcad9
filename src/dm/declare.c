/* Statements outside procs: paths that open a scope, and vars. */
#include "dm/tree.h"

#include <string.h>

enum { LONGEST_PATH = 1024 };

/* What a statement's path comes to. */
typedef struct {
    DmScope scope;
    Span last; /* Its last word, which is not yet part of the scope. */
} Head;

static DmScope current(const DmDeclarer *declarer) {
    return declarer->depth ? declarer->scopes[declarer->depth - 1] : (DmScope){.type = declarer->tree->root};
}

static bool push(DmDeclarer *declarer, DmScope scope, int indent, bool in_braces) {
    if (declarer->depth == DM_MOST_NESTING) {
        return dm_fail(declarer->tree, declarer->place, LK_ERROR_LIMIT, "blocks nest past the limit of %d",
                       DM_MOST_NESTING);
    }
    declarer->scopes[declarer->depth++] = (DmScope){scope.type, indent, in_braces, scope.mode};
    return true;
}

static bool descend(DmDeclarer *declarer, DmScope *scope, Span words) {
    if (words.length == 0) {
        return true;
    }
    Buffer *path = &declarer->path;
    buffer_clear(path);
    buffer_append_text(path, scope->type->path);
    for (Span word; words.length > 0;) {
        word = span_take(&words, '/');
        buffer_append(path, "/", word.length > 0);
        buffer_append(path, word.start, word.length);
    }
    if (path->size > LONGEST_PATH) {
        return dm_fail(declarer->tree, declarer->place, LK_ERROR_LIMIT,
                       "this path is past the limit of %d bytes", LONGEST_PATH);
    }
    if (!buffer_finish(path, NULL)) {
        return dm_fail_memory(declarer->tree);
    }
    scope->type = dm_add_type(declarer->tree, (Span){path->data, path->size}, declarer->place);
    return scope->type != NULL;
}

static bool is_keyword(Span word) {
    return dm_word_is(word, "var") || dm_word_is(word, "proc") || dm_word_is(word, "verb");
}

/* With `names_member`, the last word is a var or proc and not a type. */
static bool read_head(DmDeclarer *declarer, Span path, bool names_member, Head *head) {
    *head = (Head){current(declarer), {0}};
    if (path.start[0] == '/' && head->scope.mode == DM_IN_TYPE) {
        head->scope.type = declarer->tree->root;
    }
    const char *type_end = path.start;
    for (Span rest = path; rest.length > 0;) {
        Span word = span_take(&rest, '/');
        if (head->scope.mode == DM_IN_TYPE && is_keyword(word)) {
            head->scope.mode = dm_word_is(word, "var") ? DM_IN_VAR : DM_IN_PROC;
        } else if (head->scope.mode == DM_IN_VAR && dm_word_is(word, "const")) {
            head->scope.mode = DM_IN_CONSTANT;
        } else if (head->scope.mode == DM_IN_TYPE && (rest.length > 0 || !names_member)) {
            type_end = word.start + word.length;
        } else {
            head->last = word;
        }
    }
    return descend(declarer, &head->scope, dm_span(path.start, type_end));
}

/* `expression` is NULL for a var that is only declared. */
static bool assign(DmDeclarer *declarer, const Head *head, const char *expression) {
    DmTree *tree = declarer->tree;
    if (head->last.length == 0 || head->scope.mode == DM_IN_PROC) {
        return true;
    }
    const DmName *name = dm_add_name(tree, head->last);
    DmVar *var = name ? dm_add_var(tree, head->scope.type, name) : NULL;
    /* An override wins over the declaration on the same type, whichever comes first. */
    if (var && (!var->file || head->scope.mode == DM_IN_TYPE)) {
        var->file = declarer->place.file;
        var->line = declarer->place.line;
        var->moment = tree->moment;
        var->expression = expression;
        var->is_constant = head->scope.mode == DM_IN_CONSTANT;
    }
    return var != NULL;
}

/* `lasts` says that the text outlasts the tree. Returns the statement's end, or NULL. */
static const char *read_statement(DmDeclarer *declarer, const char *at, int indent, bool lasts) {
    Span path = dm_span(at, dm_path_end(at));
    const char *after = dm_skip_spaces(at + path.length);
    Head head = {.scope = {.mode = DM_IN_PROC}};
    bool is_proc = current(declarer).mode == DM_IN_PROC || path.length == 0;
    if (!is_proc && !read_head(declarer, path, *after && !strchr("{};", *after), &head)) {
        return NULL;
    }
    bool in_var = head.scope.mode == DM_IN_VAR || head.scope.mode == DM_IN_CONSTANT;
    after = in_var ? dm_find(after, "={};") : after;
    if (!is_proc && after[0] == '=' && after[1] != '=') {
        const char *value = dm_skip_spaces(after + 1);
        const char *end = lasts ? "" : dm_find(value, ";}");
        const char *kept = lasts ? value : dm_keep(declarer->tree, dm_span(value, end));
        return kept && assign(declarer, &head, kept) ? end : NULL;
    }
    const char *end = dm_find(after, "{};");
    if (end != after) {
        head.scope.mode = DM_IN_PROC;
    }
    if (in_var && !assign(declarer, &head, NULL)) {
        return NULL;
    }
    bool opens = *end == '{' || (!*end && current(declarer).mode != DM_IN_PROC);
    return !opens || push(declarer, head.scope, indent, *end == '{') ? end + (*end == '{') : NULL;
}

static void close_braces(DmDeclarer *declarer) {
    while (declarer->depth > 0 && !declarer->scopes[--declarer->depth].in_braces) {
    }
}

static bool read_statements(DmDeclarer *declarer, const char *at, int indent) {
    while (at && *(at = dm_skip_spaces(at))) {
        if (*at == '}') {
            close_braces(declarer);
        }
        at = *at == '}' || *at == ';' ? at + 1 : read_statement(declarer, at, indent, false);
    }
    return at != NULL;
}

static bool path_has_macro(const DmTree *tree, const char *text) {
    for (Span rest = dm_span(text, dm_path_end(text)); rest.length > 0;) {
        Span word = span_take(&rest, '/');
        if (word.length > 0 && dm_macro_at(dm_macro_name(tree, word), tree->moment)) {
            return true;
        }
    }
    return false;
}

bool dm_declare(DmDeclarer *declarer, const char *text, int indent, DmLineKind kind) {
    DmTree *tree = declarer->tree;
    text = dm_skip_spaces(text);
    if (*text == '{' && !dm_starts_quote(text) && declarer->depth > 0 && !current(declarer).in_braces) {
        declarer->scopes[declarer->depth - 1].in_braces = true;
        text++;
    }
    while (declarer->depth > 0 && !current(declarer).in_braces && current(declarer).indent >= indent) {
        declarer->depth--;
    }
    DmScope scope = current(declarer);
    if (scope.mode == DM_IN_PROC && (!scope.in_braces || kind != DM_LINE_COMPOUND)) {
        return true;
    }
    if (kind == DM_LINE_OWNER) {
        Head head = {.scope.type = dm_find_type(tree, span_of(text))};
        bool done = head.scope.type || read_head(declarer, span_of(text), false, &head);
        declarer->proc_owner = head.scope.type;
        return done;
    }
    if (kind == DM_LINE_RESULT) {
        Head head = {.scope.type = declarer->proc_owner, .last = {text, strcspn(text, " ")}};
        return !head.scope.type || assign(declarer, &head, text + head.last.length);
    }
    if (kind == DM_LINE_SIMPLE && !path_has_macro(tree, text)) {
        const char *rest = dm_path_end(text);
        bool is_plain_text = strncmp(rest, " = \"", 4) == 0 && !strpbrk(rest + 4, "[+");
        return (is_plain_text || dm_try_macros(tree, rest, declarer->place)) &&
               read_statement(declarer, text, indent, true);
    }
    return dm_expand(tree, text, tree->moment, declarer->place, &declarer->expanded) &&
           read_statements(declarer, declarer->expanded.data, indent);
}

void dm_declarer_free(DmDeclarer *declarer) {
    buffer_free(&declarer->expanded);
    buffer_free(&declarer->path);
}
