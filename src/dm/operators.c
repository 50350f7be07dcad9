#include "dm/operators.h"

#include "base/bounds.h"
#include "base/util.h"

#include <float.h>
#include <math.h>

enum { FLAG_BITS = 24, ALL_FLAGS = (1 << FLAG_BITS) - 1 };

static const DmOperator operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<>", 6},
                                       {"<<", 7}, {">>", 7}, {"<=", 8}, {">=", 8}, {"**", 11},
                                       {"|", 3},  {"^", 4},  {"&", 5},  {"<", 8},  {">", 8},
                                       {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

const DmOperator *dm_operator_at(const char *at) {
    for (size_t i = 0; *at && i < COUNT_OF(operators); i++) {
        const char *text = operators[i].text;
        if (at[0] == text[0] && (!text[1] || at[1] == text[1])) {
            return &operators[i];
        }
    }
    return NULL;
}

DmValue dm_number(double number) {
    return fabs(number) <= FLT_MAX ? (DmValue){DM_NUMBER, {.number = (float)number}} : (DmValue){0};
}

uint32_t dm_bits(float number) {
    return fabsf(number) < 1e9F ? (uint32_t)(int32_t)number & ALL_FLAGS : ALL_FLAGS;
}

bool dm_is_true(DmValue value) {
    if (value.kind == DM_NUMBER) {
        return value.number != 0;
    }
    return value.kind == DM_TEXT ? value.text[0] != '\0' : value.kind > DM_NULL;
}

bool dm_equal(DmValue a, DmValue b) {
    if (a.kind != b.kind || a.kind == DM_UNKNOWN || a.kind == DM_LIST) {
        return false;
    }
    return a.kind == DM_NULL || (a.kind == DM_NUMBER ? a.number == b.number : strcmp(a.text, b.text) == 0);
}

static DmValue calculate(const char *sign, double a, double b) {
    uint32_t left = dm_bits((float)a);
    uint32_t right = dm_bits((float)b);
    bool doubled = sign[0] == sign[1];
    switch (sign[0]) {
    case '|':
        return dm_number(left | right);
    case '^':
        return dm_number(left ^ right);
    case '&':
        return dm_number(left & right);
    case '<':
        return dm_number(doubled ? (left << MIN(right, FLAG_BITS)) & ALL_FLAGS
                                 : a < b || (sign[1] && a == b));
    case '>':
        return dm_number(doubled ? left >> MIN(right, FLAG_BITS) : a > b || (sign[1] && a == b));
    case '+':
        return dm_number(a + b);
    case '-':
        return dm_number(a - b);
    case '*':
        return dm_number(doubled ? pow(a, b) : a * b);
    case '/':
        return b != 0 ? dm_number(a / b) : (DmValue){0};
    default:
        return dm_number(fmod(trunc(a), trunc(b)));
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

DmValue dm_operate(DmTree *tree, const DmOperator *operation, DmValue a, DmValue b) {
    const char *sign = operation->text;
    if (operation->precedence <= 2 && a.kind != DM_UNKNOWN) {
        return dm_is_true(a) == (sign[0] == '|') ? a : b;
    }
    if (a.kind == DM_UNKNOWN || b.kind == DM_UNKNOWN) {
        return (DmValue){0};
    }
    if (sign[0] == '=' || sign[0] == '!' || strcmp(sign, "<>") == 0) {
        return dm_number(dm_equal(a, b) == (sign[0] == '='));
    }
    if (sign[0] == '+' && a.kind == DM_TEXT && b.kind == DM_TEXT) {
        return join(tree, a.text, b.text);
    }
    if (a.kind > DM_NUMBER || b.kind > DM_NUMBER) {
        return (DmValue){0};
    }
    return calculate(sign, a.kind == DM_NULL ? 0 : a.number, b.kind == DM_NULL ? 0 : b.number);
}
