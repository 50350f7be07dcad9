#include "base/json_syntax.h"

#include "base/util.h"

/* Where a text has got to, as far as its brackets and commas tell. */
typedef struct {
    size_t offset; /* Of the next token. */
    size_t depth;
    JsonStep steps[MAX_JSON_DEPTH + 1]; /* Into each open container, from steps[1]. */
} Scan;

size_t json_next_token(Span text, size_t offset) {
    static const bool is_between[256] = {
        [' '] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true, [','] = true, [':'] = true};
    while (offset < text.length && is_between[(unsigned char)text.start[offset]]) {
        offset++;
    }
    return MIN(offset, text.length);
}

size_t json_token_end(Span text, size_t start) {
    if (text.start[start] != '"') {
        char first = text.start[start];
        bool is_bracket = first == '[' || first == ']' || first == '{' || first == '}';
        return is_bracket ? start + 1 : json_word_end(text, start);
    }
    size_t end = start + 1;
    while (end < text.length && text.start[end] != '"') {
        end += text.start[end] == '\\' ? 2 : 1;
    }
    return MIN(end + 1, text.length);
}

/* Follows the tokens that end before `stop`. False, at the token to blame, past a limit. */
static bool scan_to(Scan *scan, Span text, size_t stop, lk_error *error) {
    size_t values = 0;
    scan->depth = 0;
    scan->steps[0] = (JsonStep){0};
    bool is_in_object[MAX_JSON_DEPTH + 1] = {false};
    bool wants_key = false;
    for (size_t end = 0; (scan->offset = json_next_token(text, end)) < text.length;) {
        end = json_token_end(text, scan->offset);
        if (end > stop) {
            break;
        }
        char first = text.start[scan->offset];
        JsonStep *step = &scan->steps[scan->depth];
        if (first == ']' || first == '}') {
            scan->depth -= scan->depth > 0;
        } else if (wants_key) {
            step->key = (Span){text.start + scan->offset + 1, MAX(end - scan->offset, 2) - 2};
            wants_key = false;
            continue;
        } else if (++values > MAX_JSON_VALUES) {
            return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d values (a look may have %d nodes)",
                        MAX_JSON_VALUES, MAX_LOOK_NODES);
        } else if (first != '[' && first != '{') {
            step->index++;
        } else if (scan->depth == MAX_JSON_DEPTH) {
            return FAIL(error, LK_ERROR_LIMIT, "nested too deep: the limit is %d levels of overlays",
                        MAX_LOOK_DEPTH);
        } else {
            step->index++;
            scan->steps[++scan->depth] = (JsonStep){.index = SIZE_MAX};
            is_in_object[scan->depth] = first == '{';
        }
        wants_key = is_in_object[scan->depth];
    }
    return true;
}

/* The path is that of the innermost open container. */
static bool fail_within(const JsonDocument *document, const Scan *scan, lk_error *error) {
    JsonPath path = {.length = 0};
    size_t level = scan->depth;
    while (level > 1 && json_path_prepend(&path, scan->steps[level - 1])) {
        level--;
    }
    json_locate_path(document, scan->offset, &path, error);
    return false;
}

bool json_check_limits(const JsonDocument *document, lk_error *error) {
    Scan scan;
    return scan_to(&scan, document->text, document->text.length, error) ||
           fail_within(document, &scan, error);
}

/* Names what other languages and programs write where JSON has no place for it. NULL if it is none of them.
 */
static const char *name_intruder(Span token) {
    static const struct {
        const char *starts, *reason;
    } intruders[] = {
        {"NaN -NaN nan -nan Inf -Inf inf -inf", "JSON has no NaN or infinity"},
        {"// /*", "JSON has no comments"},
        {"``` ~~~", "a Markdown fence; take it away"},
        {"'", "JSON's text goes in double quotes, not single ones"},
        {"\u201c \u201d \u2018", "a curly quote; write \""},
        {"\u00a0", "a no-break space; write a plain one"},
        {"\f \v", "a form feed or vertical tab; write a plain space"},
        {"\ufeff", "a byte order mark within the text"},
        {"True False TRUE FALSE None NULL undefined", "JSON's only bare words are true, false and null"},
        {"<<<<<<< ======= >>>>>>>", "a merge conflict's marker"},
        {"<", "this is HTML or XML"},
    };
    for (size_t i = 0; i < COUNT_OF(intruders); i++) {
        for (Span starts = span_of(intruders[i].starts); starts.length > 0;) {
            Span start = span_take(&starts, ' ');
            if (start.length <= token.length && memcmp(start.start, token.start, start.length) == 0) {
                return intruders[i].reason;
            }
        }
    }
    return NULL;
}

/* yyjson's reason, or ours where that says better how to fix it. */
static const char *reword(const char *reason) {
    static const char *const wordings[][2] = {
        {"end of data", "the text ends too early"},
        {"input data is empty", "the text ends too early"},
        {"trailing comma", "a trailing comma before the closing bracket"},
        {"invalid escaped", "a lone backslash in text; write \\\\ or /"},
        {"control character", "a line break, tab or other control character in text; is a quote missing?"},
        {"UTF-8", "bytes that are not UTF-8; save it as UTF-8"},
        {"for object key", "expected a key in double quotes"},
        {"infinity", "the number is too large"},
        {"invalid literal", "JSON's only bare words are true, false and null"},
    };
    for (size_t i = 0; i < COUNT_OF(wordings); i++) {
        if (strstr(reason, wordings[i][0])) {
            return wordings[i][1];
        }
    }
    return reason;
}

bool json_fail_syntax(const JsonDocument *document, size_t offset, const char *reason, lk_error *error) {
    Scan scan;
    Span text = document->text;
    if (scan_to(&scan, text, offset, error)) {
        const char *intruder = name_intruder((Span){text.start + scan.offset, text.length - scan.offset});
        error_set(error, LK_ERROR_INPUT, "invalid JSON: %s", intruder ? intruder : reword(reason));
    }
    return fail_within(document, &scan, error);
}
