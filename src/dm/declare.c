/* Statements outside procs: paths that open a scope, vars, and the headers of procs. */
#include "dm/declare.h"

#include "dm/macros.h"
#include "dm/syntax.h"

enum { LONGEST_PATH = 1024 };

static DmScope current(const DmDeclarer *declarer) {
    return declarer->depth ? declarer->scopes[declarer->depth - 1] : (DmScope){.type = declarer->tree->root};
}

static bool push(DmDeclarer *declarer, DmScope scope, int indent, bool in_braces) {
    if (declarer->depth == DM_MOST_NESTING) {
        return dm_fail(&declarer->tree->fault, dm_declarer_place(declarer), LK_ERROR_LIMIT,
                       "blocks nest past the limit of %d", DM_MOST_NESTING);
    }
    scope.indent = indent;
    scope.in_braces = in_braces;
    declarer->scopes[declarer->depth++] = scope;
    return true;
}

/* ---- Paths ---- */

static void add_word(DmDeclarer *declarer, DmScope *scope, Span word) {
    uint8_t modifier = scope->mode == DM_IN_TYPE ? 0 : dm_modifier(word);
    scope->flags |= modifier;
    if (modifier || scope->mode == DM_IN_PROC || dm_word_is(word, "var")) {
        return;
    }
    if (declarer->path.size == 0 && (scope->mode == DM_IN_TYPE || scope->declared_type)) {
        buffer_append_text(&declarer->path,
                           scope->mode == DM_IN_TYPE ? scope->type->path : scope->declared_type->text.start);
    }
    buffer_append(&declarer->path, "/", 1);
    buffer_append(&declarer->path, word.start, word.length);
}

/* Makes the words so far the scope's type, or the type of its vars. */
static bool end_words(DmDeclarer *declarer, DmScope *scope) {
    DmTree *tree = declarer->tree;
    Span path = {declarer->path.data, declarer->path.size};
    if (declarer->path.failed) {
        return dm_fail_memory(tree);
    }
    if (path.length > LONGEST_PATH) {
        return dm_fail(&tree->fault, dm_declarer_place(declarer), LK_ERROR_LIMIT,
                       "this path is past the limit of %d bytes", LONGEST_PATH);
    }
    declarer->path.size = 0;
    if (path.length > 0 && scope->mode == DM_IN_TYPE) {
        scope->type = dm_add_type(tree, path, dm_declarer_place(declarer));
    } else if (path.length > 0) {
        scope->declared_type = dm_add_name(tree, path);
    }
    return tree->fault.status == LK_OK;
}

static const char *skip_separators(const char *at) {
    while (*at == '/' || *at == '.' || *at == ' ' || *at == '\t') {
        at++;
    }
    return at;
}

/* Past the marks in the name of an operator's proc, if these are such. */
static const char *operator_end(const char *at) {
    const char *end = at + strspn(at, "+-*/%|&^~<>=!:[]\"");
    return *dm_skip_spaces(end) == '(' ? end : at;
}

static bool opens_group(Span word, DmScope *scope) {
    bool is_var = dm_word_is(word, "var");
    if (!is_var && !dm_word_is(word, "proc") && !dm_word_is(word, "verb")) {
        return false;
    }
    scope->mode = is_var ? DM_IN_VAR : DM_IN_PROC;
    scope->flags = DM_DECLARED | (dm_word_is(word, "verb") ? DM_VERB : 0);
    return true;
}

static bool read_head(DmDeclarer *declarer, const char *at, DmHead *head) {
    *head = (DmHead){.scope = current(declarer)};
    if (*at == '/' && head->scope.mode == DM_IN_TYPE) {
        head->scope.type = declarer->tree->root;
    }
    for (at = skip_separators(at); dm_word_end(at) > at;) {
        Span word = dm_span(at, dm_word_end(at));
        const char *end = at + word.length;
        if (dm_word_is(word, "operator")) {
            end = operator_end(end);
            word = dm_span(at, end);
        }
        at = skip_separators(end);
        DmScope group = head->scope;
        if (head->scope.mode == DM_IN_TYPE && opens_group(word, &group)) {
            if (!end_words(declarer, &head->scope)) {
                return false;
            }
            group.type = head->scope.type;
            head->scope = group;
        } else if (dm_word_end(at) > at && (at > dm_skip_spaces(end) || head->scope.mode != DM_IN_VAR)) {
            add_word(declarer, &head->scope, word);
        } else {
            head->last = word;
            break;
        }
    }
    head->end = at;
    return end_words(declarer, &head->scope);
}

/* ---- Vars ---- */

/* `expression` is NULL for a var that is only declared. */
static DmVar *assign(DmDeclarer *declarer, DmScope scope, const DmName *name, const char *expression,
                     DmPlace place) {
    DmTree *tree = declarer->tree;
    DmVar *var = name ? dm_add_var(tree, scope.type, name) : NULL;
    if (!var) {
        return NULL;
    }
    /* An override wins over the declaration on the same type, whichever comes first. */
    if (!var->place.file || scope.mode == DM_IN_TYPE || (var->flags & DM_DECLARED && expression)) {
        var->place = place;
        var->moment = declarer->line.moment;
        var->expression = expression;
        var->has_value = false;
    }
    if (scope.mode == DM_IN_VAR && (!(var->flags & DM_DECLARED) || var->flags & DM_BUILT_IN)) {
        var->flags = scope.flags | declarer->flags | (scope.type == tree->root ? DM_STATIC : 0);
        var->declared_type = scope.declared_type;
        if (var->flags & (DM_STATIC | DM_CONST) && !var->next_static && var != tree->last_static) {
            *(tree->statics ? &tree->last_static->next_static : &tree->statics) = var;
            tree->last_static = var;
            var->static_number = tree->static_count++;
        }
    }
    return var;
}

/* Of the var that was named with nothing after it. */
static bool settle_pending(DmDeclarer *declarer, bool heads_block) {
    const DmName *name = declarer->pending.name;
    DmScope scope = declarer->pending.scope;
    declarer->pending.name = NULL;
    if (!name || !heads_block) {
        return !name || assign(declarer, scope, name, NULL, declarer->pending.place);
    }
    add_word(declarer, &scope, name->text);
    return end_words(declarer, &scope) && push(declarer, scope, scope.indent, false);
}

/* `lasts` says that the text is one statement and outlasts the tree. Returns the var's end, or NULL. */
static const char *read_var(DmDeclarer *declarer, DmHead head, bool lasts) {
    DmTree *tree = declarer->tree;
    bool is_declared = head.scope.mode == DM_IN_VAR;
    const char *value = dm_find(head.end, "=,;}");
    if (*head.end == '[' && !head.scope.declared_type) {
        head.scope.declared_type = dm_add_name(tree, span_of("/list"));
    }
    if (*value == '=') {
        value = dm_skip_spaces(value + 1);
    } else if (*head.end == '[') {
        value = head.end;
    }
    const char *end = lasts && !is_declared ? "" : dm_find(value, is_declared ? ",;}" : ";}");
    if (value == end) {
        value = NULL;
    } else if (*end || !lasts) {
        value = dm_keep(tree, dm_span(value, end));
    }
    return assign(declarer, head.scope, dm_add_name(tree, head.last), value, dm_declarer_place(declarer))
               ? end
               : NULL;
}

static const char *read_vars(DmDeclarer *declarer, DmHead head, bool lasts) {
    const char *end = read_var(declarer, head, lasts);
    DmScope scope = current(declarer).mode == DM_IN_VAR
                        ? current(declarer)
                        : (DmScope){.type = head.scope.type, .flags = head.scope.flags, .mode = DM_IN_VAR};
    if (!end || *end != ',') {
        return end;
    }
    if (!push(declarer, scope, 0, false)) {
        return NULL;
    }
    while (end && *end == ',') {
        if (!read_head(declarer, end + 1, &head)) {
            return NULL;
        }
        end = head.last.length ? read_var(declarer, head, lasts) : dm_find(head.end, ";}");
    }
    declarer->depth--;
    return end;
}

/* ---- Statements ---- */

/* Returns the statement's end, or NULL. */
static const char *read_statement(DmDeclarer *declarer, const char *at, bool lasts) {
    DmHead head;
    int indent = declarer->line.lines->indent;
    if (!read_head(declarer, at, &head)) {
        return NULL;
    }
    char next = *head.end;
    bool is_bare = !next || next == '{' || next == '}' || next == ';';
    bool is_named = head.last.length > 0;
    if (is_named && (next == '(' || (head.scope.mode == DM_IN_PROC && is_bare && !dm_modifier(head.last)))) {
        return dm_read_proc(declarer, head, lasts);
    }
    if (is_named && head.scope.mode == DM_IN_VAR && !next) {
        declarer->pending.name = dm_add_name(declarer->tree, head.last);
        declarer->pending.scope = head.scope;
        declarer->pending.scope.indent = indent;
        declarer->pending.place = dm_declarer_place(declarer);
        return declarer->pending.name ? head.end : NULL;
    }
    if (is_named &&
        (head.scope.mode == DM_IN_VAR ? next != '{' : head.scope.mode == DM_IN_TYPE && next == '=')) {
        return read_vars(declarer, head, lasts);
    }
    if (!is_bare) {
        dm_fail(&declarer->tree->fault, dm_declarer_place(declarer), LK_ERROR_INPUT,
                "expected a type, a var or a proc at \"%.40s\"", at);
        return NULL;
    }
    if (is_named) {
        add_word(declarer, &head.scope, head.last);
    }
    bool done = end_words(declarer, &head.scope) &&
                ((next && next != '{') || push(declarer, head.scope, indent, next == '{'));
    return done ? head.end + (next == '{') : NULL;
}

static void close_braces(DmDeclarer *declarer) {
    while (declarer->depth > 0 && !declarer->scopes[--declarer->depth].in_braces) {
    }
}

static bool read_statements(DmDeclarer *declarer, const char *at) {
    while (at && *(at = dm_skip_spaces(at))) {
        if (*at != ';') {
            declarer->body.proc = NULL;
        }
        if (*at == '}') {
            close_braces(declarer);
        }
        at = *at == '}' || *at == ';' ? at + 1 : read_statement(declarer, at, false);
    }
    return at != NULL;
}

/* Whether macros bear on what the statement declares, and not just on its value or parameters. */
static bool head_has_macro(const DmTree *tree, const char *at, DmMoment moment) {
    for (at = skip_separators(at); dm_word_end(at) > at; at = skip_separators(dm_word_end(at))) {
        if (dm_macro_at(dm_macro_name(tree, dm_span(at, dm_word_end(at))), moment)) {
            return true;
        }
    }
    return *at == '(' && dm_find(at + 1, ")")[0] && dm_find(at + 1, ")")[1];
}

static bool read_line(DmDeclarer *declarer, const char *text, bool is_simple) {
    DmTree *tree = declarer->tree;
    DmCode code = {text, declarer->line.moment, dm_declarer_place(declarer), false};
    if (is_simple && !head_has_macro(declarer->macros, text, code.moment)) {
        return read_statement(declarer, text, true);
    }
    return dm_expand(declarer->macros, code, &declarer->expanded, &tree->fault) &&
           read_statements(declarer, declarer->expanded.data);
}

bool dm_declare(DmDeclarer *declarer, const DmPassage *line) {
    int indent = line->lines->indent;
    bool is_simple = line->lines->kind == DM_LINE_SIMPLE;
    bool in_body = declarer->body.proc && (indent > declarer->body.indent || declarer->body.braces > 0);
    if (in_body && is_simple) {
        return dm_add_to_body(declarer, line);
    }
    const char *text = line->text + line->lines->offset;
    bool opens_braces = *dm_skip_spaces(text) == '{' && !dm_starts_quote(dm_skip_spaces(text));
    declarer->line = *line;
    if (in_body || (declarer->body.proc && opens_braces)) {
        text = dm_read_body(declarer, text, false);
        return text && (!*text || read_line(declarer, text, false));
    }
    declarer->body.proc = NULL;
    if (!settle_pending(declarer, opens_braces || indent > declarer->pending.scope.indent)) {
        return false;
    }
    text = dm_skip_spaces(text);
    if (opens_braces && declarer->depth > 0 && !current(declarer).in_braces) {
        declarer->scopes[declarer->depth - 1].in_braces = true;
        text++;
    }
    while (declarer->depth > 0 && !current(declarer).in_braces && current(declarer).indent >= indent) {
        declarer->depth--;
    }
    return read_line(declarer, text, is_simple);
}

bool dm_settle(DmDeclarer *declarer) {
    return settle_pending(declarer, false);
}

bool dm_declarer_finish(DmDeclarer *declarer) {
    DmTree *tree = declarer->tree;
    if (declarer->body.proc && declarer->body.braces > 0) {
        dm_fail(&tree->fault, declarer->body.proc->place, LK_ERROR_INPUT,
                "a brace in this proc is never closed");
    }
    bool done = dm_check(tree, NULL) && settle_pending(declarer, false);
    buffer_free(&declarer->expanded);
    buffer_free(&declarer->path);
    return done;
}
