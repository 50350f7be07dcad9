#include "base/bounds.h"
#include "dm/tree.h"

#include <string.h>

enum { MOST_PARAMETERS = 64, WORK_OF_A_MACRO = 32 };

/* Millions of words are asked about and few are macros, so a glance at each comes before the table. */
static uint32_t glance(Span word) {
    uint64_t sample = word.length;
    for (size_t third = 0; word.length > 0 && third <= 3; third++) {
        sample = sample << 8 | (unsigned char)word.start[(word.length - 1) * third / 3];
    }
    return (uint32_t)(sample * UINT64_C(0x9e3779b97f4a7c15) >> 46);
}

DmName *dm_macro_name(const DmTree *tree, Span word) {
    uint32_t bit = glance(word);
    return tree->macro_bits[bit / 8] & 1U << bit % 8 ? dm_find_name(tree, word) : NULL;
}

static bool add_macro(DmTree *tree, Span word, DmMacro macro) {
    DmName *name = dm_add_name(tree, word);
    DmMacro *kept = dm_allocate(tree, sizeof *kept);
    if (!name || !kept) {
        return false;
    }
    const DmMacro *earlier = name->macro;
    if (earlier && earlier->since > tree->prelude_start && earlier->since <= tree->prelude_end) {
        return true;
    }
    macro.earlier = earlier;
    macro.much_earlier = kept;
    macro.since = ++tree->moment;
    if (earlier) {
        /* Skew-binary jumps, so that a name that is defined over and over is still found quickly. */
        const DmMacro *jump = earlier->much_earlier;
        bool even = earlier->earlier_count - jump->earlier_count ==
                    jump->earlier_count - jump->much_earlier->earlier_count;
        macro.earlier_count = earlier->earlier_count + 1;
        macro.much_earlier = even ? jump->much_earlier : earlier;
    }
    tree->macro_bits[glance(word) / 8] |= (uint8_t)(1 << glance(word) % 8);
    *kept = macro;
    name->macro = kept;
    name->tried = false;
    return true;
}

bool dm_define(DmTree *tree, const char *text, DmPlace place) {
    const char *end = dm_word_end(text);
    if (!dm_starts_word(*text) || (*end == '(' && !strchr(end, ')'))) {
        return dm_fail(tree, place, LK_ERROR_INPUT, "this #define has no name, or its parameters never end");
    }
    const char *body = dm_skip_spaces(*end == '(' ? strchr(end, ')') + 1 : end);
    return add_macro(tree, dm_span(text, end),
                     (DmMacro){.parameters = *end == '(' ? end + 1 : NULL, .body = body, .place = place});
}

bool dm_undefine(DmTree *tree, const char *text) {
    return add_macro(tree, dm_span(text, dm_word_end(text)), (DmMacro){0});
}

const DmMacro *dm_macro_at(const DmName *name, DmMoment moment) {
    const DmMacro *macro = name ? name->macro : NULL;
    while (macro && macro->since > moment) {
        macro = macro->earlier && macro->much_earlier->since > moment ? macro->much_earlier : macro->earlier;
    }
    return macro && macro->body ? macro : NULL;
}

typedef struct {
    DmTree *tree;
    DmMoment moment;
    DmPlace place;
    Buffer *out;
    size_t work;
    Span outermost;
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

static void substitute_word(Span before, Span word, const Arguments *arguments, Buffer *out) {
    int found = arguments->count - 1;
    while (found >= 0 && (arguments->names[found].length != word.length ||
                          memcmp(arguments->names[found].start, word.start, word.length) != 0)) {
        found--;
    }
    size_t hashes = 0;
    while (hashes < before.length && before.start[before.length - hashes - 1] == '#') {
        hashes++;
    }
    buffer_append(out, before.start, before.length - (found >= 0 || hashes > 1 ? hashes : 0));
    Span value = found >= 0 ? arguments->values[found] : word;
    if (hashes > 1) {
        bool no_rest = value.length == 0 && arguments->has_rest && found == arguments->count - 1;
        drop_trailing(out, no_rest ? ", \t" : " \t");
    }
    if (hashes == 1 && found >= 0) {
        append_quoted(out, value);
    } else {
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
        return dm_fail(tree, expander->place, LK_ERROR_LIMIT,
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

/* A macro that only names one with parameters takes that one's arguments. */
static const DmMacro *through_alias(const Expander *expander, const DmMacro *macro) {
    const char *end = dm_word_end(macro->body);
    if (macro->parameters || *dm_skip_spaces(end)) {
        return macro;
    }
    const DmMacro *named =
        dm_macro_at(dm_find_name(expander->tree, dm_span(macro->body, end)), expander->moment);
    return named && named->parameters ? named : macro;
}

/* Returns what follows the macro and its arguments, or NULL. */
static const char *expand_macro(Expander *expander, Span word, const DmMacro *macro, int depth) {
    const char *end = word.start + word.length;
    const char *bracket = dm_skip_spaces(end);
    expander->outermost = depth ? expander->outermost : word;
    macro = *bracket == '(' ? through_alias(expander, macro) : macro;
    if (macro->parameters && *bracket != '(') {
        buffer_append(expander->out, word.start, word.length);
        return end;
    }
    if (depth == DM_MOST_NESTING) {
        dm_fail(expander->tree, expander->place, LK_ERROR_INPUT,
                "the macro %.*s, defined at %s:%u, expands without end (past %d levels)", (int)word.length,
                word.start, macro->place.file, macro->place.line, DM_MOST_NESTING);
        return NULL;
    }
    if (!macro->parameters) {
        bool done = spend(expander, strlen(macro->body)) && expand(expander, macro->body, depth + 1);
        return done ? end : NULL;
    }
    Buffer body = {0};
    end = call(macro, bracket + 1, &body);
    bool done = end || dm_fail(expander->tree, expander->place, LK_ERROR_INPUT,
                               "the arguments of the macro %.*s never end", (int)word.length, word.start);
    done = done && (buffer_finish(&body, NULL) || dm_fail_memory(expander->tree)) &&
           spend(expander, body.size + strlen(macro->parameters)) && expand(expander, body.data, depth + 1);
    buffer_free(&body);
    return done ? end : NULL;
}

static bool expand(Expander *expander, const char *text, int depth) {
    DmWalker walker = {0};
    const char *at = text;
    for (Span word; (word = dm_next_word(&walker, at)).length;) {
        const DmMacro *macro = dm_macro_at(dm_macro_name(expander->tree, word), expander->moment);
        at = word.start + word.length;
        if (dm_word_is(word, "defined") && *dm_skip_spaces(at) == '(') {
            at += strcspn(at, ")");
        } else if (macro) {
            buffer_append(expander->out, text, (size_t)(word.start - text));
            text = at = expand_macro(expander, word, macro, depth);
            if (!at) {
                return false;
            }
        }
    }
    buffer_append_text(expander->out, text);
    return true;
}

bool dm_expand(DmTree *tree, const char *text, DmMoment moment, DmPlace place, Buffer *out) {
    Expander expander = {.tree = tree, .moment = moment, .place = place, .out = out};
    buffer_clear(out);
    return expand(&expander, text, 0) && (buffer_finish(out, NULL) || dm_fail_memory(tree));
}

bool dm_try_macros(DmTree *tree, const char *text, DmPlace place) {
    DmWalker walker;
    walker.depth = 0;
    bool untried = false;
    for (Span word = {text, 0}; (word = dm_next_word(&walker, word.start + word.length)).length;) {
        DmName *name = dm_macro_name(tree, word);
        if (name && name->macro && !name->tried) {
            untried = name->tried = true;
        }
    }
    Buffer expanded = {0};
    bool done = !untried || dm_expand(tree, text, tree->moment, place, &expanded);
    buffer_free(&expanded);
    return done;
}
