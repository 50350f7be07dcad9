/* Finding words, quotes and brackets in DM text without parsing it. All text here ends with a NUL. */
#ifndef DM_SCAN_H
#define DM_SCAN_H

#include "base/text.h"

#include <stdint.h>
#include <string.h>

enum { DM_MOST_NESTING = 128 };

static inline bool dm_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline bool dm_starts_word(char letter) {
    return ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || letter == '_';
}

static inline const char *dm_word_end(const char *at) {
    /* A bit for each letter, digit and underscore. */
    static const uint64_t letters[4] = {UINT64_C(0x03ff000000000000), UINT64_C(0x07fffffe87fffffe)};
    while (letters[(unsigned char)*at / 64] >> ((unsigned char)*at % 64) & 1) {
        at++;
    }
    return at;
}

static inline const char *dm_skip_spaces(const char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\n') {
        at++;
    }
    return at;
}

static inline Span dm_span(const char *start, const char *end) {
    return (Span){start, (size_t)(end - start)};
}

/* Of a string in any of its forms, or of a file's name. */
static inline bool dm_starts_quote(const char *at) {
    return *at == '"' || *at == '\'' || *at == '@' || (*at == '{' && at[1] == '"');
}

/* In this letter case. */
static inline bool dm_word_is(Span word, const char *name) {
    return strlen(name) == word.length && memcmp(word.start, name, word.length) == 0;
}

/* Past the number that starts here. A word may follow it with no space between. */
const char *dm_number_end(const char *at);

/* Past the quote that starts here, with `inside` set to what it encloses. NULL if it never ends. */
const char *dm_quote_end(const char *at, Span *inside);
/* The first of `stops` that is outside quotes and outside brackets that open from here on, or the NUL. */
const char *dm_find(const char *at, const char *stops);

/* Finds the words of code, among them those that strings embed. Zero it to begin. */
typedef struct {
    int depth;
    char closers[DM_MOST_NESTING]; /* ']' within a bracket, '"' within a string, '}' within a long one. */
} DmWalker;

/* Empty, at the NUL, when there are no more. */
Span dm_next_word(DmWalker *walker, const char *at);

#endif
