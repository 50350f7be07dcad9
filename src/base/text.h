/* Comparing names as people type them. ASCII rules only, whatever the host's locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/buffer.h"

/* Part of some longer text, with no NUL of its own. */
typedef struct {
    const char *start;
    size_t length;
} Span;

Span span_of(const char *text);
Span span_trimmed(Span span);
Span span_without_bom(Span span);
/* Takes what precedes the first `separator` off the front of `rest`, along with that separator. */
Span span_take(Span *rest, char separator);
/* Where `wanted` first stands, or NULL. It takes linear time. */
const char *span_find(Span text, Span wanted);
const char *span_find_last(Span text, char wanted);
/* A copy with a NUL, to be freed, or NULL. */
char *span_copy(Span text);
bool span_is(Span span, const char *name);
bool span_is_ascii(Span text);

bool text_equal_any_case(const char *text, size_t length, const char *name);
bool text_ends_any_case(const char *text, const char *ending);
bool text_holds_any_case(const char *text, const char *part);
/* Either may be NULL. */
bool text_equal(const char *a, const char *b);
/* 0 to 15, or -1. */
int hex_digit_value(char digit);
/* The bytes of the character here, or 0 if it is not valid UTF-8. */
size_t utf8_length(const unsigned char *at);
/* The character here, and its length. A byte that is not UTF-8 stands for itself. */
uint32_t utf8_decode(const char *text, size_t *length);
bool text_is_utf8(const char *text);
/* Appends the text, with each byte that is not UTF-8 as the Latin-1 character of that number. So names in an
 * old code page can pass through JSON, and still be told apart. */
void utf8_repair(Buffer *out, const char *text);

enum { MOST_SUGGESTIONS = 3, SUGGESTION_SIZE = 320 };

/* Finds the names nearest to a mistyped one: set `wanted`, offer every candidate, then word the result. */
typedef struct {
    const char *wanted;
    const char *nearest[MOST_SUGGESTIONS];
    size_t distances[MOST_SUGGESTIONS], work;
    char wording[SUGGESTION_SIZE];
} Suggester;

void suggester_offer(Suggester *suggester, const char *candidate);
/* `; did you mean "a" or "b"?`, or "" when nothing is near. */
const char *suggester_wording(Suggester *suggester);

#endif
