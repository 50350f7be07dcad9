/* Replaces macros with their text. */
#include "base/bounds.h"
#include "dm/macros.h"

enum { MOST_PARAMETERS = 64, WORK_OF_A_MACRO = 32 };

typedef struct {
    DmTree *tree;
    DmCode code;
    Buffer *out;
    lk_error *error;
    size_t work;
    Span outermost;
    bool in_directive; /* A macro gave one, so the rest of the line stays as it is. */
} Expander;

typedef struct {
    Span names[MOST_PARAMETERS], values[MOST_PARAMETERS];
    int count;
    bool has_rest; /* The last one takes all that remain. */
} Arguments;

/* `at` is past the '('. Returns what follows the ')', or NULL if there is none. */
static const char *read_arguments(const DmMacro *macro, const char *at, Arguments *arguments) {
    arguments->count = 0;
    arguments->has_rest = false;
    for (const char *name = macro->parameters; arguments->count < MOST_PARAMETERS && !arguments->has_rest;) {
        name = dm_skip_spaces(name);
        const char *name_end = dm_word_end(name);
        arguments->has_rest = strncmp(dm_skip_spaces(name_end), "...", 3) == 0;
        const char *end = dm_find(at, arguments->has_rest ? ")" : ",)");
        arguments->names[arguments->count] = dm_span(name, name_end);
        arguments->values[arguments->count++] = span_trimmed(dm_span(at, end));
        at = end + (*end == ',');
        name += strcspn(name, ",)");
        if (*name++ == ')') {
            break;
        }
    }
    at = dm_find(at, ")");
    return *at ? at + 1 : NULL;
}

static void drop_trailing(Buffer *out, const char *letters) {
    while (out->size > 0 && strchr(letters, out->data[out->size - 1])) {
        out->size--;
    }
}

static void append_quoted(Buffer *out, Span text) {
    buffer_append(out, "\"", 1);
    for (size_t i = 0; i < text.length; i++) {
        if (strchr("\"\\[", text.start[i])) {
            buffer_append(out, "\\", 1);
        }
        buffer_append(out, &text.start[i], 1);
    }
    buffer_append(out, "\"", 1);
}

/* So that 5-N is no decrement when N is -1. */
static void keep_signs_apart(Buffer *out) {
    if (out->size > 0 && (out->data[out->size - 1] == '-' || out->data[out->size - 1] == '+')) {
        buffer_append(out, " ", 1);
    }
}

/* Takes the count of "3###name" back off the output. */
static size_t take_count(Buffer *out) {
    size_t count = 0;
    for (size_t unit = 1; unit <= 1000 && out->size > 0 && dm_is_digit(out->data[out->size - 1]);
         unit *= 10) {
        count += unit * (size_t)(out->data[--out->size] - '0');
    }
    return count;
}

static void substitute_word(Span before, Span word, const Arguments *arguments, Buffer *out) {
    int found = arguments->count - 1;
    while (found >= 0 && (arguments->names[found].length != word.length ||
                          memcmp(arguments->names[found].start, word.start, word.length) != 0)) {
        found--;
    }
    size_t end = before.length;
    while (end > 0 && (before.start[end - 1] == ' ' || before.start[end - 1] == '\t')) {
        end--;
    }
    size_t hashes = 0;
    while (hashes < end && before.start[end - hashes - 1] == '#') {
        hashes++;
    }
    hashes = found >= 0 || hashes > 1 ? hashes : 0;
    buffer_append(out, before.start, hashes ? end - hashes : before.length);
    Span value = found >= 0 ? arguments->values[found] : word;
    if (hashes == 1) {
        append_quoted(out, value);
        return;
    }
    if (hashes == 2) {
        bool no_rest = value.length == 0 && arguments->has_rest && found == arguments->count - 1;
        drop_trailing(out, no_rest ? ", \t" : " \t");
    } else if (hashes == 0 && value.length > 0 && (*value.start == '-' || *value.start == '+')) {
        keep_signs_apart(out);
    }
    for (size_t left = hashes > 2 ? take_count(out) : 1; left > 0 && out->size <= MAX_DM_EXPANSION_BYTES;
         left--) {
        buffer_append(out, value.start, value.length);
    }
}

static void substitute(const char *body, const Arguments *arguments, Buffer *out) {
    DmWalker walker = {0};
    for (Span word; (word = dm_next_word(&walker, body)).length && out->size <= MAX_DM_EXPANSION_BYTES;) {
        substitute_word(dm_span(body, word.start), word, arguments, out);
        body = word.start + word.length;
    }
    buffer_append_text(out, body);
}

static bool expand(Expander *expander, const char *text, int depth);

static bool spend(Expander *expander, size_t bytes) {
    DmTree *tree = expander->tree;
    expander->work += bytes + WORK_OF_A_MACRO;
    tree->expansion_work += bytes + WORK_OF_A_MACRO;
    bool alone = expander->work > MAX_DM_EXPANSION_BYTES;
    if (alone || tree->expansion_work > MAX_DM_PROJECT_BYTES) {
        return dm_fail(expander->error, expander->code.place, LK_ERROR_LIMIT,
                       "the macro %.*s expands without end, or past the limit of %zu MiB for %s",
                       (int)expander->outermost.length, expander->outermost.start,
                       (alone ? MAX_DM_EXPANSION_BYTES : MAX_DM_PROJECT_BYTES) / MEBIBYTE,
                       alone ? "one line" : "a project");
    }
    return true;
}

/* Apart from `expand`, so that the arguments take no room on the stack while it recurses. */
__attribute__((noinline)) static const char *call(const DmMacro *macro, const char *at, Buffer *out) {
    Arguments arguments;
    const char *end = read_arguments(macro, at, &arguments);
    if (end) {
        substitute(macro->body, &arguments, out);
    }
    return end;
}

/* `end` is past the macro's name. Returns what follows its arguments, or NULL. */
static const char *expand_macro(Expander *expander, const DmMacro *macro, const char *end, int depth) {
    Span word = macro->name->text;
    const char *bracket = dm_skip_spaces(end);
    expander->outermost = depth ? expander->outermost : word;
    if (macro->parameters &&
        (*bracket != '(' || (expander->code.is_partial && !*dm_find(bracket + 1, ")")))) {
        buffer_append(expander->out, word.start, word.length);
        return end;
    }
    if (depth == DM_MOST_NESTING) {
        dm_fail(expander->error, expander->code.place, LK_ERROR_INPUT,
                "the macro %s, defined at %s:%u, expands without end (past %d levels)", word.start,
                macro->place.file, macro->place.line, DM_MOST_NESTING);
        return NULL;
    }
    if (*macro->body == '-' || *macro->body == '+' || macro->parameters) {
        keep_signs_apart(expander->out);
    }
    if (!macro->parameters) {
        bool done = spend(expander, strlen(macro->body)) && expand(expander, macro->body, depth + 1);
        return done ? end : NULL;
    }
    Buffer body = {0};
    end = call(macro, bracket + 1, &body);
    bool done = end || dm_fail(expander->error, expander->code.place, LK_ERROR_INPUT,
                               "the arguments of the macro %s never end", word.start);
    done = done && buffer_finish(&body, expander->error) &&
           spend(expander, body.size + strlen(macro->parameters) + strlen(macro->body)) &&
           expand(expander, body.data, depth + 1);
    buffer_free(&body);
    return done ? end : NULL;
}

/* An expansion that ends with the name of a macro takes that one's arguments from what follows. */
static const DmMacro *take_last_macro(Expander *expander, size_t since) {
    Buffer *out = expander->out;
    size_t end = out->size;
    while (end > since && (out->data[end - 1] == ' ' || out->data[end - 1] == '\t')) {
        end--;
    }
    size_t start = end;
    while (start > since && (dm_starts_word(out->data[start - 1]) || dm_is_digit(out->data[start - 1]))) {
        start--;
    }
    const DmName *name =
        start < end ? dm_macro_name(expander->tree, (Span){out->data + start, end - start}) : NULL;
    const DmMacro *macro = dm_macro_at(name, expander->code.moment);
    if (!macro || !macro->parameters) {
        return NULL;
    }
    out->size = start;
    return macro;
}

static const char *expand_chain(Expander *expander, const DmMacro *macro, const char *at, int depth) {
    while (macro) {
        size_t since = expander->out->size;
        const char *end = expand_macro(expander, macro, at, depth);
        bool goes_on = end && *dm_skip_spaces(end) == '(' && (end > at || !macro->parameters);
        macro = goes_on ? take_last_macro(expander, since) : NULL;
        at = end;
    }
    return at;
}

static bool expand(Expander *expander, const char *text, int depth) {
    DmWalker walker;
    walker.depth = 0;
    const char *at = text;
    for (Span word; !expander->in_directive && (word = dm_next_word(&walker, at)).length;) {
        const DmMacro *macro = dm_macro_at(dm_macro_name(expander->tree, word), expander->code.moment);
        bool after_hash = word.start > at && word.start[-1] == '#';
        at = word.start + word.length;
        if (after_hash && (dm_word_is(word, "define") || dm_word_is(word, "undef"))) {
            expander->in_directive = true;
        } else if (dm_word_is(word, "defined") && *dm_skip_spaces(at) == '(') {
            at += strcspn(at, ")");
        } else if (macro) {
            buffer_append(expander->out, text, (size_t)(word.start - text));
            text = at = expand_chain(expander, macro, at, depth);
            if (!at) {
                return false;
            }
        }
    }
    buffer_append_text(expander->out, text);
    return true;
}

bool dm_expand(DmTree *tree, DmCode code, Buffer *out, lk_error *error) {
    Expander expander = {.tree = tree, .code = code, .out = out, .error = error};
    buffer_clear(out);
    return expand(&expander, code.text, 0) && buffer_finish(out, error);
}
