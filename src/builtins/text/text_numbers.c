/* Turning text into numbers, and back. */
#include "builtins/builtins.h"

#include <math.h>

enum { MOST_RADIX = 36 };

static int digit_value(char digit) {
    char small = (char)(digit | 0x20);
    if (digit >= '0' && digit <= '9') {
        return digit - '0';
    }
    return small >= 'a' && small <= 'z' ? small - 'a' + 10 : MOST_RADIX;
}

static const char *after_digits(const char *at, int radix) {
    while (digit_value(*at) < radix) {
        at++;
    }
    return at;
}

static double in_radix(const char *at, const char *end, int radix) {
    double number = 0;
    double scale = 1;
    for (bool is_fraction = false; at < end; at++) {
        is_fraction |= *at == '.';
        scale *= is_fraction && *at != '.' ? radix : 1;
        number = *at == '.' ? number : number * radix + digit_value(*at);
    }
    return number / scale;
}

/* Reads as much as makes a number. */
static Value text_to_number(Vm *vm, const NativeCall *call) {
    int radix = is_number(argument(call, 1)) ? as_whole(argument(call, 1)) : 10;
    if (radix < 2 || radix > MOST_RADIX) {
        return vm_error(vm, "a radix must be from 2 to %d", MOST_RADIX);
    }
    if (!as_text(argument(call, 0))) {
        return is_number(argument(call, 0)) ? argument(call, 0) : NULL_VALUE;
    }
    vm_charge(vm, as_text(argument(call, 0))->length / 4);
    const char *start = span_trimmed(text_span(as_text(argument(call, 0)))).start;
    float sign = *start == '-' ? -1 : 1;
    start += *start == '-' || *start == '+';
    if ((radix == 10 || radix == 16) && start[0] == '0' && (start[1] | 0x20) == 'x' &&
        digit_value(start[2]) < 16) {
        radix = 16;
        start += 2;
    }
    const char *end = after_digits(start, radix);
    end = *end == '.' ? after_digits(end + 1, radix) : end;
    if (end - start <= (*start == '.')) {
        return NULL_VALUE;
    }
    double number = in_radix(start, end, radix);
    const char *power =
        radix == 10 && (*end | 0x20) == 'e' ? end + 1 + (end[1] == '-' || end[1] == '+') : NULL;
    if (power && digit_value(*power) < 10) {
        number *= pow(10, (end[1] == '-' ? -1 : 1) * in_radix(power, after_digits(power, 10), 10));
    }
    return number_value(sign * (float)number);
}

static Value number_to_text(Vm *vm, const NativeCall *call) {
    enum { MOST_DIGITS = 256 };
    float number = as_number(argument(call, 0));
    int32_t digits = as_whole(argument(call, 1));
    int32_t radix = as_whole(argument(call, 2));
    Buffer text = {0};
    if (call->count < 3 || !isfinite(number)) {
        vm_append_number(&text, number, digits > 0 ? digits : 6);
        return vm_text_from(vm, &text);
    }
    if (radix < 2 || radix > MOST_RADIX) {
        return vm_error(vm, "a radix must be from 2 to %d", MOST_RADIX);
    }
    char reversed[MOST_DIGITS];
    int count = 0;
    for (double rest = trunc(fabs((double)number));
         count < MOST_DIGITS && (rest > 0 || count < MAX(digits, 1));) {
        reversed[count++] = "0123456789abcdefghijklmnopqrstuvwxyz"[(int)fmod(rest, radix)];
        rest = floor(rest / radix);
    }
    buffer_append_text(&text, number <= -1 ? "-" : "");
    while (count > 0) {
        buffer_append(&text, &reversed[--count], 1);
    }
    return vm_text_from(vm, &text);
}

const Family text_number_family = {
    (const Native[]){{"/proc/text2num(T, radix)", .run = text_to_number},
                     {"/proc/num2text(N, Digits, Radix)", .run = number_to_text},
                     {0}},
    NULL};
