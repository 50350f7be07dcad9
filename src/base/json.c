/* yyjson checks and decodes the text. Its values know neither their place nor their parent, so they are
 * copied into our tree, while a cursor follows them through the text. */
#include "base/json.h"

#include "base/json_syntax.h"
#include "base/util.h"

#include <yyjson.h>

enum { ESCAPE_BYTES = sizeof "\\ud800" - 1 };

typedef struct {
    JsonDocument *document;
    const char *text;
    size_t cursor; /* Past the last token that was copied, and before the next. */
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
static inline uint32_t next_start(Builder *builder) {
    static const bool is_between[256] = {[' '] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true,
                                         [','] = true, [':'] = true,  [']'] = true,  ['}'] = true};
    size_t at = builder->cursor;
    while (is_between[(unsigned char)builder->text[at]]) {
        at++;
    }
    return (uint32_t)at;
}

static inline bool take_text(Builder *builder, yyjson_val *string, size_t start, const Json *container) {
    size_t length = yyjson_get_len(string);
    if (!builder->has_escapes) {
        builder->cursor = start + length + 2;
        return true;
    }
    builder->cursor = json_token_end(builder->document->text, start);
    if (strlen(yyjson_get_str(string)) == length) {
        return true;
    }
    error_set(builder->error, LK_ERROR_INPUT, "text cannot hold \\u0000");
    json_locate_offset(builder->document, start, container, builder->error);
    return false;
}

static bool copy_members(Builder *builder, yyjson_val *source, Json *container, size_t depth);

static inline bool copy_value(Builder *builder, yyjson_val *source, Json *value, size_t depth) {
    size_t start = value->offset = next_start(builder);
    switch (yyjson_get_type(source)) {
    case YYJSON_TYPE_STR:
        value->type = JSON_STRING;
        value->text = yyjson_get_str(source);
        return take_text(builder, source, start, value->parent);
    case YYJSON_TYPE_ARR:
    case YYJSON_TYPE_OBJ:
        builder->cursor = start + 1;
        return copy_members(builder, source, value, depth + 1);
    case YYJSON_TYPE_NUM:
        value->type = JSON_NUMBER;
        /* Adding zero makes "-0.0" the same bits as "0". */
        value->number = yyjson_get_num(source) + 0.0;
        break;
    case YYJSON_TYPE_BOOL:
        value->type = JSON_BOOLEAN;
        value->number = yyjson_get_bool(source);
        break;
    default:
        value->type = JSON_NULL;
    }
    builder->cursor = json_word_end(builder->document->text, start);
    return true;
}

static bool copy_members(Builder *builder, yyjson_val *source, Json *container, size_t depth) {
    if (depth > MAX_JSON_DEPTH) {
        return json_check_limits(builder->document, builder->error);
    }
    bool has_keys = yyjson_is_obj(source);
    size_t count = yyjson_get_len(source);
    container->type = has_keys ? JSON_OBJECT : JSON_ARRAY;
    container->count = (uint32_t)count;
    if (count == 0) {
        return true;
    }
    Json *members = arena_take(&builder->document->arena, count * sizeof *members);
    if (!members) {
        return FAIL_MEMORY(builder->error);
    }
    container->first = members;
    yyjson_obj_iter keys = yyjson_obj_iter_with(source);
    yyjson_arr_iter entries = yyjson_arr_iter_with(source);
    for (Json *member = members; member < members + count; member++) {
        *member = (Json){.next = member + 1, .parent = container};
        yyjson_val *key = has_keys ? yyjson_obj_iter_next(&keys) : NULL;
        if (key) {
            member->key_offset = next_start(builder);
            member->key = yyjson_get_str(key);
            if (!take_text(builder, key, member->key_offset, container)) {
                return false;
            }
        }
        yyjson_val *value = key ? yyjson_obj_iter_get_val(key) : yyjson_arr_iter_next(&entries);
        if (!copy_value(builder, value, member, depth)) {
            return false;
        }
    }
    members[count - 1].next = NULL;
    return true;
}

static bool copy_tree(Builder *builder, yyjson_doc *parsed) {
    JsonDocument *document = builder->document;
    size_t end = yyjson_doc_get_read_size(parsed);
    while (end < document->text.length && builder->text[end] && strchr(" \t\r\n", builder->text[end])) {
        end++;
    }
    if (end < document->text.length) {
        return json_fail_syntax(document, end, "more follows the end of the JSON", builder->error);
    }
    Json *root = arena_array(&document->arena, 1, sizeof *root);
    bool done =
        root ? copy_value(builder, yyjson_doc_get_root(parsed), root, 0) : FAIL_MEMORY(builder->error);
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
    Builder builder = {document, text.start, 0, replace_half_pairs(copy, text.length), error};
    /* Told to stop when done, it grows as it goes. Otherwise it begins with three times the text's size. */
    yyjson_read_flag flags = YYJSON_READ_INSITU | (is_long ? YYJSON_READ_STOP_WHEN_DONE : 0);
    yyjson_read_err failure;
    yyjson_doc *parsed = yyjson_read_opts(copy, text.length, flags, NULL, &failure);
    if (!parsed) {
        return failure.code == YYJSON_READ_ERROR_MEMORY_ALLOCATION
                   ? FAIL_MEMORY(error)
                   : json_fail_syntax(document, failure.pos, failure.msg, error);
    }
    bool done = copy_tree(&builder, parsed);
    yyjson_doc_free(parsed);
    return done;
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
