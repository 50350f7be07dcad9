/* yyjson checks and decodes the text. Its values know neither their place nor their parent, so our
 * tree is built by following them through the text. Only their sizes and numbers are kept for that, so that
 * the two trees never take memory together. */
#include "base/json.h"

#include "base/json_syntax.h"
#include "base/pages.h"
#include "base/util.h"

#include <stdlib.h>
#include <yyjson.h>

enum { ESCAPE_BYTES = sizeof "\\ud800" - 1 };

/* What the text does not show at a glance of one key or value. */
typedef union {
    double number;
    size_t length; /* A text's bytes, or a container's values. */
} Token;

typedef struct {
    JsonDocument *document;
    const char *text;
    const char *decoded; /* A copy in which each text is decoded where it starts. */
    const Token *token;
    bool has_escapes;
    lk_error *error;
} Builder;

/* 1 for an escape of a pair's first half, 2 for one of its second, and otherwise 0. Padding ends the text. */
static int surrogate_half(const char *at) {
    if (at[0] != '\\' || at[1] != 'u' || hex_digit_value(at[2]) != 0xd || hex_digit_value(at[3]) < 8 ||
        hex_digit_value(at[4]) < 0 || hex_digit_value(at[5]) < 0) {
        return 0;
    }
    return hex_digit_value(at[3]) < 0xc ? 1 : 2;
}

/* Programs write half a surrogate pair when they cut a name short, and yyjson would refuse it. So it becomes
 * U+FFFD, which is as long. Returns whether the text has any escape. */
static bool replace_half_pairs(char *text, size_t length) {
    size_t at = 0;
    for (char *escape = NULL; at < length && (escape = memchr(text + at, '\\', length - at));) {
        int half = surrogate_half(escape);
        bool is_pair = half == 1 && surrogate_half(escape + ESCAPE_BYTES) == 2;
        if (half && !is_pair) {
            memcpy(escape, "\\ufffd", ESCAPE_BYTES); // NOLINT(bugprone-not-null-terminated-result)
        }
        at = (size_t)(escape - text) + (is_pair ? 2 * ESCAPE_BYTES : 2);
    }
    return at > 0;
}

/* The text is valid, so only blanks, separators and closing brackets lie between two tokens. */
static inline size_t next_start(const char *text, size_t at) {
    static const bool is_between[256] = {[' '] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true,
                                         [','] = true, [':'] = true,  [']'] = true,  ['}'] = true};
    while (is_between[(unsigned char)text[at]]) {
        at++;
    }
    return at;
}

static size_t end_with_escapes(const Builder *builder, size_t start, size_t length, const Json *container) {
    if (strlen(builder->decoded + start + 1) == length) {
        return json_token_end(builder->document->text, start);
    }
    error_set(builder->error, LK_ERROR_INPUT, "text cannot hold \\u0000");
    json_locate_offset(builder->document, start, container, builder->error);
    return 0;
}

/* These give the offset past what they took, or 0 for a failure. */
static inline size_t take_text(Builder *builder, size_t start, const Json *container) {
    size_t length = builder->token++->length;
    return builder->has_escapes ? end_with_escapes(builder, start, length, container) : start + length + 2;
}

static size_t take_members(Builder *builder, Json *container, size_t depth);

static inline size_t take_value(Builder *builder, size_t start, Json *value, size_t depth) {
    char first = builder->text[start];
    value->offset = (uint32_t)start;
    if (first == '"') {
        value->type = JSON_STRING;
        value->text = builder->decoded + start + 1;
        return take_text(builder, start, value->parent);
    }
    if (first <= '9') {
        value->type = JSON_NUMBER;
        value->number = builder->token++->number;
        return json_word_end(builder->document->text, start);
    }
    if (first == '[' || first == '{') {
        value->type = first == '[' ? JSON_ARRAY : JSON_OBJECT;
        return take_members(builder, value, depth + 1);
    }
    builder->token++;
    value->type = first == 'n' ? JSON_NULL : JSON_BOOLEAN;
    value->number = first == 't';
    return start + strlen(first == 'f' ? "false" : "true");
}

static size_t take_members(Builder *builder, Json *container, size_t depth) {
    if (depth > MAX_JSON_DEPTH) {
        (void)json_check_limits(builder->document, builder->error);
        return 0;
    }
    const char *text = builder->text;
    bool has_keys = container->type == JSON_OBJECT;
    size_t count = builder->token++->length;
    size_t at = container->offset + 1;
    container->count = (uint32_t)count;
    if (count == 0) {
        return at;
    }
    Json *members = arena_take(&builder->document->arena, count * sizeof *members);
    if (!members) {
        error_set_memory(builder->error);
        return 0;
    }
    container->first = members;
    for (Json *member = members; at && member < members + count; member++) {
        *member = (Json){.next = member + 1, .parent = container};
        if (has_keys) {
            at = next_start(text, at);
            member->key_offset = (uint32_t)at;
            member->key = builder->decoded + at + 1;
            at = take_text(builder, at, container);
        }
        at = at ? take_value(builder, next_start(text, at), member, depth) : 0;
    }
    members[count - 1].next = NULL;
    return at;
}

/* yyjson holds keys and values in one array, in the text's order. */
static Token *list_tokens(yyjson_doc *parsed) {
    size_t count = yyjson_doc_get_val_count(parsed);
    yyjson_val *values = yyjson_doc_get_root(parsed);
    Token *tokens = malloc(count * sizeof *tokens);
    pages_expect_use(tokens, count * sizeof *tokens);
    for (size_t i = 0; tokens && i < count; i++) {
        /* Adding zero makes "-0.0" the same bits as "0". */
        tokens[i] = yyjson_is_num(&values[i]) ? (Token){.number = yyjson_get_num(&values[i]) + 0.0}
                                              : (Token){.length = yyjson_get_len(&values[i])};
    }
    return tokens;
}

/* Frees `parsed`. */
static bool build_tree(Builder *builder, yyjson_doc *parsed) {
    JsonDocument *document = builder->document;
    size_t end = yyjson_doc_get_read_size(parsed);
    while (end < document->text.length && builder->text[end] && strchr(" \t\r\n", builder->text[end])) {
        end++;
    }
    Token *tokens = list_tokens(parsed);
    yyjson_doc_free(parsed);
    builder->token = tokens;
    Json *root = arena_array(&document->arena, 1, sizeof *root);
    bool done = (end == document->text.length ||
                 json_fail_syntax(document, end, "more follows the end of the JSON", builder->error)) &&
                ((tokens && root) || FAIL_MEMORY(builder->error)) &&
                take_value(builder, next_start(builder->text, 0), root, 0) > 0;
    free(tokens);
    document->root = done ? root : NULL;
    return done;
}

static bool parse_checked_text(JsonDocument *document, lk_error *error) {
    Span text = document->text;
    /* yyjson has no limits of its own. Only a text this long can hold too many values. */
    bool is_long = text.length > MAX_JSON_VALUES;
    if (is_long && !json_check_limits(document, error)) {
        return false;
    }
    /* The tree's texts are decoded within this copy. */
    char *copy = arena_take(&document->arena, text.length + YYJSON_PADDING_SIZE);
    if (!copy) {
        return FAIL_MEMORY(error);
    }
    memset((char *)memcpy(copy, text.start, text.length) + text.length, 0, YYJSON_PADDING_SIZE);
    Builder builder = {document, text.start, copy, NULL, replace_half_pairs(copy, text.length), error};
    /* Told to stop when done, it grows as it goes. Otherwise it begins with three times the text's size. */
    yyjson_read_flag flags = YYJSON_READ_INSITU | (is_long ? YYJSON_READ_STOP_WHEN_DONE : 0);
    yyjson_read_err failure;
    yyjson_doc *parsed = yyjson_read_opts(copy, text.length, flags, NULL, &failure);
    if (!parsed) {
        return failure.code == YYJSON_READ_ERROR_MEMORY_ALLOCATION
                   ? FAIL_MEMORY(error)
                   : json_fail_syntax(document, failure.pos, failure.msg, error);
    }
    return build_tree(&builder, parsed);
}

bool json_check_encoding(Span text, lk_error *error) {
    const unsigned char *bytes = (const unsigned char *)text.start;
    if (text.length >= 2 && (bytes[0] + bytes[1] == 0xff + 0xfe || (bytes[0] == 0) != (bytes[1] == 0))) {
        return FAIL(error, LK_ERROR_INPUT, "the text is in UTF-16; save it as UTF-8");
    }
    return true;
}

static bool check_whole_text(Span text, lk_error *error) {
    if (text.length > MAX_JSON_BYTES) {
        return FAIL(error, LK_ERROR_LIMIT, "larger than the limit of %zu MiB", MAX_JSON_BYTES / MEBIBYTE);
    }
    if (span_trimmed(text).length == 0) {
        return FAIL(error, LK_ERROR_INPUT, "empty, where JSON was expected");
    }
    return json_check_encoding(text, error);
}

bool json_parse(JsonDocument *document, Span text, lk_error *error) {
    arena_reset(&document->arena);
    document->text = span_without_bom(text);
    document->root = NULL;
    document->warning_count = 0;
    if (!check_whole_text(document->text, error)) {
        return document->name ? FAIL_WITHIN(error, "%s", document->name) : false;
    }
    return parse_checked_text(document, error);
}

void json_free(JsonDocument *document) {
    arena_free(&document->arena);
    document->root = NULL;
}

const Json *json_member(const Json *object, const char *key) {
    const Json *found = NULL;
    JSON_FOR_EACH (member, object) {
        /* The first letters nearly always differ. */
        if ((member->key[0] | 0x20) == (key[0] | 0x20) && span_is(span_of(member->key), key)) {
            found = member;
        }
    }
    return found;
}
