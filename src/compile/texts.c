/* Strings with embedded values and text macros. */
#include "compile/unit.h"

_Static_assert((int)DM_TEXT_MARK == TEXT_ESCAPE && (int)DM_MARK_PROPER == TEXT_PROPER &&
                   (int)DM_MARK_IMPROPER == TEXT_IMPROPER,
               "a constant text goes into code as it is");

static const uint8_t macros[] = {[DM_THE] = TEXT_THE,     [DM_THE_CAPITAL] = TEXT_THE_CAPITAL,
                                 [DM_A] = TEXT_A,         [DM_A_CAPITAL] = TEXT_A_CAPITAL,
                                 [DM_REF] = TEXT_REF,     [DM_ICON] = TEXT_ICON,
                                 [DM_ROMAN] = TEXT_ROMAN, [DM_ROMAN_CAPITAL] = TEXT_ROMAN_CAPITAL,
                                 [DM_HE] = TEXT_HE,       [DM_HE_CAPITAL] = TEXT_HE_CAPITAL,
                                 [DM_HIS] = TEXT_HIS,     [DM_HIS_CAPITAL] = TEXT_HIS_CAPITAL,
                                 [DM_HIM] = TEXT_HIM,     [DM_HIMSELF] = TEXT_HIMSELF,
                                 [DM_HERS] = TEXT_HERS,   [DM_HERS_CAPITAL] = TEXT_HERS_CAPITAL,
                                 [DM_TH] = TEXT_ORDINAL,  [DM_S] = TEXT_PLURAL};

static void append_macro(Buffer *out, uint8_t macro) {
    buffer_append(out, (uint8_t[]){TEXT_ESCAPE, macro}, 2);
}

static void append_literal(Buffer *out, const char *text) {
    for (const char *escape; (escape = strchr(text, TEXT_ESCAPE)); text = escape + 1) {
        buffer_append(out, text, (size_t)(escape + 1 - text));
        buffer_append(out, escape, escape[1] != TEXT_PROPER && escape[1] != TEXT_IMPROPER);
    }
    buffer_append_text(out, text);
}

Operand compile_format(Unit *unit, const DmNode *format, DmNode *values, int to) {
    Builder *builder = &unit->builder;
    int first = builder->next_register;
    Buffer text = {0};
    uint8_t next_form = TEXT_VALUE;
    for (const DmNode *piece = format->items; piece; piece = piece->next) {
        if (piece->kind == NODE_CONSTANT) {
            append_literal(&text, piece->value.text);
        } else if (piece->kind == NODE_EMBEDDED) {
            DmNode *value = piece->left ? piece->left : values;
            values = piece->left || !values ? values : values->next;
            compile_next(unit, value ? value : &(DmNode){.kind = NODE_CONSTANT, .value.kind = DM_NULL});
            append_macro(&text, next_form);
            next_form = TEXT_VALUE;
        } else if (piece->operation >= DM_REF && piece->operation <= DM_ROMAN_CAPITAL) {
            next_form = macros[piece->operation];
        } else {
            append_macro(&text, macros[piece->operation]);
        }
    }
    Operand pattern =
        buffer_finish(&text, builder->error) ? text_constant(builder, (Span){text.data, text.size}) : 0;
    buffer_free(&text);
    return emit_result(builder, first, to, OP_FORMAT, first, builder->next_register - first, ~pattern);
}
