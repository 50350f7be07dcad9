#include "dm/operators.h"

#include "base/bounds.h"
#include "base/util.h"
#include "dm/numbers.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

DmValue dm_number(double number) {
    return fabs(number) <= FLT_MAX ? (DmValue){DM_NUMBER, {.number = (float)number}} : (DmValue){0};
}

bool dm_is_true(DmValue value) {
    if (value.kind == DM_NUMBER) {
        return value.number != 0;
    }
    return value.kind == DM_TEXT ? value.text[0] != '\0' : value.kind > DM_NULL;
}

bool dm_equal(DmValue a, DmValue b) {
    if (a.kind != b.kind || a.kind == DM_UNKNOWN) {
        return false;
    }
    return a.kind == DM_NULL || (a.kind == DM_NUMBER ? a.number == b.number : strcmp(a.text, b.text) == 0);
}

static DmValue calculate(DmOperator operation, double a, double b) {
    uint32_t left = dm_bits((float)a);
    uint32_t right = dm_bits((float)b);
    switch (operation) {
    case DM_BIT_OR:
        return dm_number(left | right);
    case DM_BIT_XOR:
        return dm_number(left ^ right);
    case DM_BIT_AND:
        return dm_number(left & right);
    case DM_SHIFT_LEFT:
        return dm_number((left << MIN(right, DM_BIT_COUNT)) & DM_ALL_BITS);
    case DM_SHIFT_RIGHT:
        return dm_number(left >> MIN(right, DM_BIT_COUNT));
    case DM_LESS:
        return dm_number(a < b);
    case DM_LESS_EQUAL:
        return dm_number(a <= b);
    case DM_GREATER:
        return dm_number(a > b);
    case DM_GREATER_EQUAL:
        return dm_number(a >= b);
    case DM_ADD:
        return dm_number(a + b);
    case DM_SUBTRACT:
        return dm_number(a - b);
    case DM_MULTIPLY:
        return dm_number(a * b);
    case DM_POWER:
        return dm_number(pow(a, b));
    case DM_DIVIDE:
        return b != 0 ? dm_number(a / b) : (DmValue){0};
    case DM_MODULO:
        return dm_number(fmod(trunc(a), trunc(b)));
    case DM_REAL_MODULO:
        return dm_number(fmod(a, b));
    default:
        return (DmValue){0};
    }
}

/* Constants can double each other's length, so joining counts as expansion. */
static DmValue join(DmTree *tree, const char *a, const char *b) {
    size_t first = strlen(a);
    size_t length = first + strlen(b);
    tree->expansion_work += length;
    bool fits = length <= MAX_DM_EXPANSION_BYTES && tree->expansion_work <= MAX_DM_PROJECT_BYTES;
    char *text = fits ? dm_allocate(tree, length + 1) : NULL;
    if (!text) {
        return (DmValue){0};
    }
    memcpy(text, a, first + 1);
    memcpy(text + first, b, length - first + 1);
    return (DmValue){DM_TEXT, {.text = text}};
}

DmValue dm_operate(DmTree *tree, DmOperator operation, DmValue a, DmValue b) {
    if (a.kind == DM_UNKNOWN || b.kind == DM_UNKNOWN) {
        return (DmValue){0};
    }
    if (operation == DM_EQUAL || operation == DM_NOT_EQUAL) {
        return dm_number(dm_equal(a, b) == (operation == DM_EQUAL));
    }
    if (operation == DM_ADD && a.kind == DM_TEXT && b.kind == DM_TEXT) {
        return join(tree, a.text, b.text);
    }
    if (a.kind > DM_NUMBER || b.kind > DM_NUMBER || (a.kind == DM_NULL && b.kind == DM_NULL)) {
        return (DmValue){0};
    }
    return calculate(operation, a.kind == DM_NULL ? 0 : a.number, b.kind == DM_NULL ? 0 : b.number);
}

DmValue dm_operate_prefix(DmOperator operation, DmValue value) {
    if (operation == DM_NOT && value.kind != DM_UNKNOWN) {
        return dm_number(!dm_is_true(value));
    }
    if (value.kind == DM_NUMBER && operation == DM_SUBTRACT) {
        return (DmValue){DM_NUMBER, {.number = 0 - value.number}};
    }
    return value.kind == DM_NUMBER && operation == DM_BIT_NOT ? dm_number(DM_ALL_BITS ^ dm_bits(value.number))
                                                              : (DmValue){0};
}

static DmValue make_color(DmTree *tree, const float *numbers, size_t count) {
    char text[16] = "#";
    for (size_t i = 0; i < count; i++) {
        (void)snprintf(text + 1 + 2 * i, 3, "%02x", numbers[i] > 0 ? (unsigned char)MIN(numbers[i], 255) : 0);
    }
    const char *kept = dm_keep(tree, span_of(text));
    return kept ? (DmValue){DM_TEXT, {.text = kept}} : (DmValue){0};
}

static DmValue apply_to_one(Span name, double number) {
    static const struct {
        const char *name;
        double (*apply)(double);
    } functions[] = {{"abs", fabs},   {"sqrt", sqrt},        {"round", floor},      {"floor", floor},
                     {"ceil", ceil},  {"log", log},          {"sin", dm_sin},       {"cos", dm_cos},
                     {"tan", dm_tan}, {"arcsin", dm_arcsin}, {"arccos", dm_arccos}, {"arctan", dm_arctan}};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (dm_word_is(name, functions[i].name)) {
            /* Adding zero turns a negative one into the plain one. */
            return dm_number(functions[i].apply(number) + 0.0);
        }
    }
    return (DmValue){0};
}

DmValue dm_apply(DmTree *tree, Span name, const float *numbers, size_t count) {
    if (count >= 3 && dm_word_is(name, "rgb")) {
        return make_color(tree, numbers, count);
    }
    if (count == 2 && (dm_word_is(name, "min") || dm_word_is(name, "max"))) {
        return dm_number(numbers[(numbers[0] < numbers[1]) == dm_word_is(name, "max")]);
    }
    return count == 1 ? apply_to_one(name, numbers[0]) : (DmValue){0};
}
