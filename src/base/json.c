/* Builds the tree from yajl's callbacks. */
#include "base/json.h"

#include "base/bounds.h"
#include "base/number.h"
#include "base/util.h"

#include <setjmp.h>
#include <yajl/yajl_parse.h>

/* A level of a look is two or three of JSON's. */
enum { MAX_JSON_DEPTH = 4 * MAX_LOOK_DEPTH };

typedef struct {
    JsonDocument *document;
    yajl_handle parser;
    Json *container;
    const Json **link; /* Where the next value is attached. */
    const char *key;
    uint32_t token_end, key_offset;
    size_t depth, value_count;
    bool is_ascii;
    lk_error *error;
    jmp_buf out_of_memory;
} Builder;

/* yajl never checks an allocation, so a failed one jumps out of it. All of its memory is in the arena. */
static void *take_for_yajl(void *state, size_t size) {
    Builder *builder = state;
    uint64_t *block = arena_take(&builder->document->arena, sizeof *block + size);
    if (!block) {
        longjmp(builder->out_of_memory, 1);
    }
    *block = size;
    return block + 1;
}

static void *retake_for_yajl(void *state, void *old, size_t size) {
    void *block = take_for_yajl(state, size);
    return old ? memcpy(block, old, MIN(size, (size_t)((uint64_t *)old)[-1])) : block;
}

static void keep_for_yajl(void *state, void *block) {
    (void)state;
    (void)block;
}

static void end_token(Builder *builder) {
    builder->token_end = (uint32_t)yajl_get_bytes_consumed(builder->parser);
}

static Json *add_value(Builder *builder, JsonType type) {
    if (++builder->value_count > MAX_JSON_VALUES) {
        error_set(builder->error, LK_ERROR_LIMIT, "past the limit of %d values (a look may have %d nodes)",
                  MAX_JSON_VALUES, MAX_LOOK_NODES);
        return NULL;
    }
    Json *value = arena_take(&builder->document->arena, sizeof *value);
    if (!value) {
        error_set_memory(builder->error);
        return NULL;
    }
    *value = (Json){.type = type,
                    .offset = builder->token_end,
                    .key_offset = builder->key_offset,
                    .key = builder->key,
                    .parent = builder->container};
    *builder->link = value;
    builder->link = &value->next;
    builder->key = NULL;
    if (builder->container) {
        builder->container->count++;
    }
    end_token(builder);
    return value;
}

/* yajl's own check lets overlong forms through, and it turns the escape for half a surrogate pair into bytes.
 * Programs write those when they cut a name short, so they become U+FFFD, which is as long. */
static bool settle_utf8(char *text, size_t length) {
    unsigned char *at = (unsigned char *)text;
    for (size_t step = 1; length > 0 && step > 0; at += step, length -= step) {
        if (at[0] == 0xed && length >= 3 && (at[1] & 0xe0) == 0xa0 && (at[2] & 0xc0) == 0x80) {
            memcpy(at, (const unsigned char[]){0xef, 0xbf, 0xbd}, 3);
        }
        step = at[0] < 0x80 ? 1 : utf8_length(at);
    }
    return length == 0;
}

static const char *copy_text(Builder *builder, const unsigned char *text, size_t length) {
    /* Only an escape can make a NUL, and yajl passes text without escapes straight from the input. */
    bool has_escapes =
        (uintptr_t)text - (uintptr_t)builder->document->text.start > builder->document->text.length;
    if (has_escapes && memchr(text, 0, length)) {
        error_set(builder->error, LK_ERROR_INPUT, "text cannot hold \\u0000");
        return NULL;
    }
    char *copy = arena_text(&builder->document->arena, (const char *)text, length);
    if (!copy) {
        error_set_memory(builder->error);
    } else if ((has_escapes || !builder->is_ascii) && !settle_utf8(copy, length)) {
        error_set(builder->error, LK_ERROR_INPUT, "bytes that are not UTF-8; save it as UTF-8");
        return NULL;
    }
    return copy;
}

static int on_null(void *state) {
    return add_value(state, JSON_NULL) != NULL;
}

static int on_boolean(void *state, int truth) {
    Json *value = add_value(state, JSON_BOOLEAN);
    if (value) {
        value->number = truth != 0;
    }
    return value != NULL;
}

static int on_number(void *state, const char *text, size_t length) {
    Builder *builder = state;
    Json *value = add_value(builder, JSON_NUMBER);
    return value && (number_parse((Span){text, length}, &value->number) ||
                     FAIL(builder->error, LK_ERROR_INPUT, "the number is too large"));
}

static int on_string(void *state, const unsigned char *text, size_t length) {
    Json *value = add_value(state, JSON_STRING);
    return value && (value->text = copy_text(state, text, length)) != NULL;
}

static int on_key(void *state, const unsigned char *text, size_t length) {
    Builder *builder = state;
    builder->key = copy_text(builder, text, length);
    builder->key_offset = builder->token_end;
    end_token(builder);
    return builder->key != NULL;
}

static int open_container(Builder *builder, JsonType type) {
    if (++builder->depth > MAX_JSON_DEPTH) {
        return FAIL(builder->error, LK_ERROR_LIMIT, "nested too deep: the limit is %d levels of overlays",
                    MAX_LOOK_DEPTH);
    }
    Json *container = add_value(builder, type);
    if (container) {
        container->first = NULL;
        builder->container = container;
        builder->link = &container->first;
    }
    return container != NULL;
}

static int on_object(void *state) {
    return open_container(state, JSON_OBJECT);
}

static int on_array(void *state) {
    return open_container(state, JSON_ARRAY);
}

static int on_close(void *state) {
    Builder *builder = state;
    builder->link = &builder->container->next;
    builder->container = builder->container->parent;
    builder->depth--;
    end_token(builder);
    return true;
}

static bool is_trailing_comma(Span before) {
    before = span_trimmed(before);
    if (before.length == 0 || !strchr("]}", before.start[before.length - 1])) {
        return false;
    }
    before = span_trimmed((Span){before.start, before.length - 1});
    return before.length > 0 && before.start[before.length - 1] == ',';
}

/* Names what other languages and programs write where JSON has no place for it. NULL if it is none of them.
 */
static const char *name_intruder(Span token) {
    static const struct {
        const char *starts, *reason;
    } intruders[] = {
        {"NaN -NaN nan -nan Inf -Inf inf -inf", "JSON has no NaN or infinity"},
        {"``` ~~~", "a Markdown fence; take it away"},
        {"'", "JSON's text goes in double quotes, not single ones"},
        {"\u201c \u201d \u2018", "a curly quote; write \""},
        {"\u00a0", "a no-break space; write a plain one"},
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

static void explain_syntax_error(Builder *builder, size_t stop, bool at_end) {
    Span text = builder->document->text;
    Span reason = span_of((const char *)yajl_get_error(builder->parser, 0, NULL, 0));
    span_take(&reason, ':');
    reason = span_trimmed(reason);
    size_t token = json_next_token(text, builder->token_end);
    const char *intruder = name_intruder((Span){text.start + token, text.length - token});
    if (intruder) {
        reason = span_of(intruder);
    } else if (at_end && builder->container) {
        reason = span_of("the text ends too early");
    } else if (is_trailing_comma((Span){text.start, stop}) ||
               is_trailing_comma((Span){text.start, MIN(stop + 1, text.length)})) {
        reason = span_of("a trailing comma before the closing bracket");
    } else if (strstr(reason.start, "'\\' occurs")) {
        reason = span_of("a lone backslash in text; write \\\\ or /");
    } else if (strstr(reason.start, "comment")) {
        reason = span_of("JSON has no comments");
    } else if (builder->container && builder->container->type == JSON_OBJECT && !builder->key &&
               strstr(reason.start, "json text")) {
        reason = span_of("expected a key in double quotes");
    }
    error_set(builder->error, LK_ERROR_INPUT, "invalid JSON: %.*s", (int)reason.length, reason.start);
}

static bool run_parser(Builder *builder) {
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,     NULL,     on_number, on_string,
                                             on_object, on_key,     on_close, on_array, on_close};
    yajl_alloc_funcs memory = {take_for_yajl, retake_for_yajl, keep_for_yajl, builder};
    builder->parser = yajl_alloc(&callbacks, &memory, builder);
    yajl_config(builder->parser, yajl_dont_validate_strings, 1);
    Span text = builder->document->text;
    builder->is_ascii = span_is_ascii(text);
    yajl_status status = yajl_parse(builder->parser, (const unsigned char *)text.start, text.length);
    size_t stop = MIN(yajl_get_bytes_consumed(builder->parser), text.length);
    bool at_end = status == yajl_status_ok;
    if (at_end) {
        status = yajl_complete_parse(builder->parser);
    }
    if (status == yajl_status_error) {
        explain_syntax_error(builder, stop, at_end);
    }
    if (status != yajl_status_ok) {
        size_t offset = at_end ? text.length : builder->token_end;
        json_locate_offset(builder->document, offset, builder->container, builder->error);
    }
    return status == yajl_status_ok;
}

static bool run_parser_guarded(Builder *builder) {
    if (setjmp(builder->out_of_memory)) {
        return FAIL_MEMORY(builder->error);
    }
    return run_parser(builder);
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
    Builder builder = {.document = document, .link = &document->root, .error = error};
    return run_parser_guarded(&builder);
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
