#include "base/number.h"

#include "base/util.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { KEPT_DIGITS = 40, EXACT_DIGITS = 15, LARGEST_EXPONENT = 100000 };

/* A number as its significant digits times a power of ten. Written without a point, every locale reads it. */
typedef struct {
    char digits[KEPT_DIGITS + 16];
    size_t count;
    int64_t exponent;
    uint64_t whole; /* The digits' value, while they are few. */
} Decimal;

static bool is_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static const char *read_digits(Decimal *decimal, const char *at, const char *end, bool after_point) {
    for (; is_digit(at, end); at++) {
        if (decimal->count == KEPT_DIGITS) {
            decimal->exponent += !after_point;
            continue;
        }
        decimal->exponent -= after_point;
        if (decimal->count > 0 || *at != '0') {
            decimal->digits[decimal->count++] = *at;
            decimal->whole = decimal->whole * 10 + (uint64_t)(*at - '0');
        }
    }
    return at;
}

static const char *read_sign(const char *at, const char *end, bool *negative) {
    *negative = at < end && *at == '-';
    return at + (*negative || (at < end && *at == '+'));
}

static const char *read_exponent(Decimal *decimal, const char *at, const char *end) {
    bool negative = false;
    const char *digit = read_sign(at + 1, end, &negative);
    int64_t exponent = 0;
    for (; is_digit(digit, end); at = ++digit) {
        exponent = MIN(exponent * 10 + (*digit - '0'), (int64_t)INT32_MAX);
    }
    decimal->exponent += negative ? -exponent : exponent;
    return at;
}

static double value_of(Decimal *decimal) {
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    if (decimal->count == 0) {
        return 0;
    }
    /* Both operands are exact, so the one division rounds correctly. */
    if (decimal->count <= EXACT_DIGITS && decimal->exponent <= 0 &&
        -decimal->exponent < (int)COUNT_OF(powers)) {
        return (double)(int64_t)decimal->whole / powers[-decimal->exponent];
    }
    (void)snprintf(decimal->digits + decimal->count, sizeof decimal->digits - decimal->count, "e%d",
                   (int)CLAMP(decimal->exponent, -LARGEST_EXPONENT, LARGEST_EXPONENT));
    return strtod(decimal->digits, NULL);
}

bool number_parse(Span text, double *out) {
    if (text.length == 1 && is_digit(text.start, text.start + 1)) {
        *out = text.start[0] - '0';
        return true;
    }
    const char *end = text.start + text.length;
    bool negative = false;
    const char *at = read_sign(text.start, end, &negative);
    bool has_digits = is_digit(at, end);
    Decimal decimal = {.count = 0};
    at = read_digits(&decimal, at, end, false);
    if (at < end && *at == '.') {
        has_digits |= is_digit(at + 1, end);
        at = read_digits(&decimal, at + 1, end, true);
    }
    if (at < end && (*at == 'e' || *at == 'E')) {
        at = read_exponent(&decimal, at, end);
    }
    /* 0 - x rather than -x, so that "-0" is the same bits as "0". */
    *out = negative ? 0 - value_of(&decimal) : value_of(&decimal);
    return has_digits && at == end && isfinite(*out);
}

bool number_parse_count(Span text, uint64_t *out) {
    double number = 0;
    bool is_count = number_parse(text, &number) && number >= 0 && number <= 0x1p53 && number == floor(number);
    *out = is_count ? (uint64_t)number : 0;
    return is_count;
}

static size_t format_with_point(char text[48], int precision, double value) {
    char local[48];
    (void)snprintf(local, sizeof local, "%.*g", precision, value);
    size_t length = 0;
    for (const char *at = local; *at; at++) {
        if (strchr("0123456789e+-", *at)) {
            text[length++] = *at;
        } else if (length == 0 || text[length - 1] != '.') {
            text[length++] = '.';
        }
    }
    return length;
}

static void append_shortest(Buffer *out, double value, bool as_float) {
    if (fabs(value) < 1e15 && value == floor(value)) {
        char digits[20];
        size_t start = sizeof digits;
        for (uint64_t rest = (uint64_t)fabs(value); rest > 0 || start == sizeof digits; rest /= 10) {
            digits[--start] = (char)('0' + rest % 10);
        }
        buffer_append(out, "-", value < 0);
        buffer_append(out, digits + start, sizeof digits - start);
        return;
    }
    char text[48];
    size_t length = 0;
    for (int precision = as_float ? 6 : 15; precision <= 17; precision++) {
        length = format_with_point(text, precision, value);
        double back = 0;
        if (number_parse((Span){text, length}, &back) && (as_float ? (double)(float)back : back) == value) {
            break;
        }
    }
    buffer_append(out, text, length);
}

void number_append(Buffer *out, double value) {
    append_shortest(out, value, false);
}

void number_append_float(Buffer *out, float value) {
    append_shortest(out, value, true);
}
