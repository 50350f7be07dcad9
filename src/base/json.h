/* JSON text as a tree that remembers where each value stood, so that messages can point there. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/arena.h"
#include "base/error.h"
#include "base/text.h"

typedef enum { JSON_NULL, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonType;

typedef struct Json {
    JsonType type;
    uint32_t count;              /* Of an array's or object's values. */
    uint32_t offset, key_offset; /* Where the value and its key start in the text. */
    const char *key;             /* NULL outside an object. */
    union {
        double number; /* 0 or 1 for a boolean. */
        const char *text;
        const struct Json *first;
    };
    const struct Json *next;
    struct Json *parent;
} Json;

#define JSON_FOR_EACH(value, container)                                                                      \
    for (const Json *(value) = (container)->first; (value); (value) = (value)->next)

/* Zero it, set what you need of the first three fields, then parse any number of texts in turn. */
typedef struct {
    const char *name;    /* Messages begin with this, if it is set. */
    size_t lines_before; /* For a text that is part of a file. */
    const lk_warnings *warnings;

    const Json *root;
    Span text; /* Borrowed. */
    size_t warning_count;
    Arena arena;
} JsonDocument;

/* Skips a UTF-8 byte order mark. The tree lasts until the next parse. */
bool json_parse(JsonDocument *document, Span text, lk_error *error);
void json_free(JsonDocument *document);

/* Refuses UTF-16, which Windows tools often save, by name. */
bool json_check_encoding(Span text, lk_error *error);
/* An object, or the `[]` that DM's json_encode writes for an empty one. */
static inline bool json_is_dm_object(const Json *value) {
    return value->type == JSON_OBJECT || (value->type == JSON_ARRAY && value->count == 0);
}

/* The last member with this key in any letter case, or NULL. */
const Json *json_member(const Json *object, const char *key);

/* Messages: "name: line 3, column 9: $.overlays[2].color: <what is wrong>". `document` may be NULL for a
 * value that came from a call and not from text. */

/* Passes over blanks, commas and colons. */
size_t json_next_token(Span text, size_t offset);
void json_locate(const JsonDocument *document, const Json *value, lk_error *error);
#define JSON_FAIL(document, value, error, ...)                                                               \
    (error_set(error, LK_ERROR_INPUT, __VA_ARGS__), json_locate(document, value, error), false)
#define JSON_FAIL_WITHIN(document, value, error) (json_locate(document, value, error), false)
#define JSON_FAIL_EXPECTED(document, value, error, expected)                                                 \
    JSON_FAIL(document, value, error, "expected %s, not %s", expected, json_type_name(value))

/* False once the document has had its fill of warnings. */
bool json_wants_warnings(const JsonDocument *document);
PRINTF_LIKE(3) void json_warn(JsonDocument *document, const Json *value, const char *format, ...);
/* "a number", "a list" and so on. */
const char *json_type_name(const Json *value);

#endif
