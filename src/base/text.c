#include "base/text.h"

#include "base/util.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_COMPARED = 80 };

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

Span span_of(const char *text) {
    return (Span){text, strlen(text)};
}

Span span_trimmed(Span span) {
    while (span.length > 0 && is_blank(span.start[0])) {
        span.start++;
        span.length--;
    }
    while (span.length > 0 && is_blank(span.start[span.length - 1])) {
        span.length--;
    }
    return span;
}

Span span_without_bom(Span span) {
    bool has_bom = span.length >= 3 && memcmp(span.start, "\xef\xbb\xbf", 3) == 0;
    return has_bom ? (Span){span.start + 3, span.length - 3} : span;
}

Span span_take(Span *rest, char separator) {
    const char *found = memchr(rest->start, separator, rest->length);
    Span taken = {rest->start, found ? (size_t)(found - rest->start) : rest->length};
    size_t skipped = taken.length + (found != NULL);
    *rest = (Span){rest->start + skipped, rest->length - skipped};
    return taken;
}

const char *span_find_last(Span text, char wanted) {
    for (size_t i = text.length; i-- > 0;) {
        if (text.start[i] == wanted) {
            return text.start + i;
        }
    }
    return NULL;
}

char *span_copy(Span text) {
    char *copy = malloc(text.length + 1);
    if (copy) {
        memcpy(copy, text.start, text.length);
        copy[text.length] = '\0';
    }
    return copy;
}

bool span_is_ascii(Span text) {
    unsigned char bits = 0;
    for (size_t i = 0; i < text.length; i++) {
        bits |= (unsigned char)text.start[i];
    }
    return bits < 0x80;
}

bool span_is(Span span, const char *name) {
    return text_equal_any_case(span.start, span.length, name);
}

bool text_equal_any_case(const char *text, size_t length, const char *name) {
    for (size_t i = 0; i < length; i++) {
        if (!name[i] || lower(text[i]) != lower(name[i])) {
            return false;
        }
    }
    return name[length] == '\0';
}

bool text_ends_any_case(const char *text, const char *ending) {
    size_t length = strlen(text);
    size_t tail = strlen(ending);
    return length >= tail && text_equal_any_case(text + length - tail, tail, ending);
}

bool text_holds_any_case(const char *text, const char *part) {
    size_t length = strlen(part);
    for (size_t left = strlen(text); left >= length && *text; left--, text++) {
        if (text_equal_any_case(text, length, part)) {
            return true;
        }
    }
    return length == 0;
}

bool text_equal(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

int hex_digit_value(char digit) {
    int letter = lower(digit);
    if (letter >= 'a' && letter <= 'f') {
        return letter - 'a' + 10;
    }
    return letter >= '0' && letter <= '9' ? letter - '0' : -1;
}

static size_t read_character(const unsigned char *at, uint32_t *point) {
    *point = at[0];
    if (at[0] < 0x80) {
        return 1;
    }
    size_t length = 2U + (at[0] >= 0xe0) + (at[0] >= 0xf0);
    *point &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) {
            return 0;
        }
        *point = *point << 6 | (at[i] & 0x3fU);
    }
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    bool is_surrogate = *point >= 0xd800 && *point <= 0xdfff;
    return at[0] >= 0xc2 && at[0] <= 0xf4 && *point >= lowest[length] && *point <= 0x10ffff && !is_surrogate
               ? length
               : 0;
}

size_t utf8_length(const unsigned char *at) {
    uint32_t point = 0;
    return read_character(at, &point);
}

uint32_t utf8_decode(const char *text, size_t *length) {
    uint32_t point = 0;
    size_t valid = read_character((const unsigned char *)text, &point);
    *length = MAX(valid, 1);
    return valid ? point : (unsigned char)*text;
}

/* The bytes before the first that is not UTF-8, or before the end. */
static size_t valid_length(const char *text) {
    size_t size = 0;
    for (size_t length = 1; length > 0 && text[size]; size += length) {
        const unsigned char *at = (const unsigned char *)text + size;
        length = *at < 0x80 ? 1 : utf8_length(at);
    }
    return size;
}

bool text_is_utf8(const char *text) {
    return !text[valid_length(text)];
}

void utf8_repair(Buffer *out, const char *text) {
    while (*text) {
        size_t size = valid_length(text);
        buffer_append(out, text, size);
        text += size;
        if (*text) {
            unsigned char stray = (unsigned char)*text++;
            buffer_append(out, (const unsigned char[]){(unsigned char)(0xc0 | stray >> 6), stray & 0xbf}, 2);
        }
    }
}

/* Insertions, deletions, changes and swaps of neighbours count one each; letter case is free. */
static size_t edit_distance(Span a, Span b) {
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= b.length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            size_t changed = above[j - 1] + (lower(a.start[i - 1]) != lower(b.start[j - 1]));
            row[j] = MIN(changed, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a.start[i - 1] == b.start[j - 2] && a.start[i - 2] == b.start[j - 1]) {
                row[j] = MIN(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a.length % 3][b.length];
}

/* SIZE_MAX when the two are not worth suggesting for each other. */
static size_t nearness(const char *wanted, const char *candidate, size_t *work) {
    Span a = {wanted, strnlen(wanted, LONGEST_COMPARED + 1)};
    Span b = {candidate, strnlen(candidate, LONGEST_COMPARED + 1)};
    if (MIN(a.length, b.length) == 0 || MAX(a.length, b.length) > LONGEST_COMPARED) {
        return SIZE_MAX;
    }
    size_t farthest = (a.length + 2) / 3;
    bool is_part = MIN(a.length, b.length) >= 3 && (strstr(candidate, wanted) || strstr(wanted, candidate));
    if (!is_part && MAX(a.length, b.length) - MIN(a.length, b.length) > farthest) {
        return SIZE_MAX;
    }
    *work += a.length * b.length;
    size_t distance = edit_distance(a, b);
    return distance <= farthest || is_part ? distance : SIZE_MAX;
}

void suggester_offer(Suggester *suggester, const char *candidate) {
    /* Enough for the states of any real icon. Past it a hint would cost more than the job. */
    const size_t most_work = 1500000;
    size_t distance =
        suggester->work < most_work ? nearness(suggester->wanted, candidate, &suggester->work) : SIZE_MAX;
    for (size_t i = 0; i < MOST_SUGGESTIONS && candidate && distance != SIZE_MAX; i++) {
        const char *held = suggester->nearest[i];
        size_t held_distance = suggester->distances[i];
        if (text_equal(held, candidate)) {
            return;
        }
        if (!held || distance < held_distance) {
            suggester->nearest[i] = candidate;
            suggester->distances[i] = distance;
            candidate = held;
            distance = held_distance;
        }
    }
}

const char *suggester_wording(Suggester *suggester) {
    size_t count = 0;
    while (count < MOST_SUGGESTIONS && suggester->nearest[count] &&
           suggester->distances[count] <= suggester->distances[0] + 1) {
        count++;
    }
    size_t size = 0;
    suggester->wording[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        const char *joint = i + 1 == count ? " or" : ",";
        size += (size_t)snprintf(suggester->wording + size, SUGGESTION_SIZE - size, "%s \"%s\"%s",
                                 i == 0 ? "; did you mean" : joint, suggester->nearest[i],
                                 i + 1 == count ? "?" : "");
    }
    return suggester->wording;
}
