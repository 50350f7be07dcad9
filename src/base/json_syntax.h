/* For the JSON files of this folder: where a text's tokens lie, and what to say of one that has no tree. */
#ifndef BASE_JSON_SYNTAX_H
#define BASE_JSON_SYNTAX_H

#include "base/bounds.h"
#include "base/json.h"

/* A level of a look is two or three of JSON's. */
enum { MAX_JSON_DEPTH = 4 * MAX_LOOK_DEPTH };
enum { JSON_PATH_BYTES = 240 };

/* The end of the number or bare word that starts here. */
static inline size_t json_word_end(Span text, size_t start) {
    static const bool ends_word[256] = {
        [' '] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true, [','] = true, [':'] = true,
        ['['] = true, [']'] = true,  ['{'] = true,  ['}'] = true,  ['"'] = true};
    size_t end = start + 1;
    while (end < text.length && !ends_word[(unsigned char)text.start[end]]) {
        end++;
    }
    return end;
}

/* The end of any token that starts here. */
size_t json_token_end(Span text, size_t start);

/* A member's key or, if that has no start, an entry's index. */
typedef struct {
    Span key;
    size_t index;
} JsonStep;

/* Written from the end backwards, so that a long path keeps its most useful part. Start with no length. */
typedef struct {
    char bytes[JSON_PATH_BYTES];
    size_t length;
} JsonPath;

/* False once the path is full. */
bool json_path_prepend(JsonPath *path, JsonStep step);
void json_locate_path(const JsonDocument *document, size_t offset, const JsonPath *path, lk_error *error);
void json_locate_offset(const JsonDocument *document, size_t offset, const Json *value, lk_error *error);

/* Refuses too many values or levels. It allocates nothing, and the text need not be valid. */
bool json_check_limits(const JsonDocument *document, lk_error *error);
/* Explains the parser's reason for stopping at this offset. Always false. */
bool json_fail_syntax(const JsonDocument *document, size_t offset, const char *reason, lk_error *error);

#endif
