#include "dm/macros.h"

#include "dm/syntax.h"

#include <string.h>

/* Millions of words are asked about and few are macros, so a glance at each comes before the table. */
static uint32_t glance(Span word) {
    uint64_t sample = word.length;
    for (size_t third = 0; word.length > 0 && third <= 3; third++) {
        sample = sample << 8 | (unsigned char)word.start[(word.length - 1) * third / 3];
    }
    return (uint32_t)(sample * UINT64_C(0x9e3779b97f4a7c15) >> 46);
}

DmName *dm_macro_name(const DmTree *tree, Span word) {
    uint32_t bit = glance(word);
    return tree->macro_bits[bit / 8] & 1U << bit % 8 ? dm_find_name(tree, word) : NULL;
}

static bool add_macro(DmTree *tree, Span word, DmMacro macro) {
    DmName *name = dm_add_name(tree, word);
    DmMacro *kept = dm_allocate(tree, sizeof *kept);
    if (!name || !kept) {
        return false;
    }
    const DmMacro *earlier = name->macro;
    if (earlier && earlier->since > tree->fixed_start && earlier->since <= tree->fixed_end) {
        return true;
    }
    macro.earlier = earlier;
    macro.older = tree->newest_macro;
    macro.name = name;
    macro.much_earlier = kept;
    macro.since = ++tree->moment;
    if (earlier) {
        /* Skew-binary jumps, so that a name that is defined over and over is still found quickly. */
        const DmMacro *jump = earlier->much_earlier;
        bool even = earlier->earlier_count - jump->earlier_count ==
                    jump->earlier_count - jump->much_earlier->earlier_count;
        macro.earlier_count = earlier->earlier_count + 1;
        macro.much_earlier = even ? jump->much_earlier : earlier;
    }
    tree->macro_bits[glance(word) / 8] |= (uint8_t)(1 << glance(word) % 8);
    *kept = macro;
    name->macro = tree->newest_macro = kept;
    return true;
}

const char *dm_find_directive(const char *text) {
    for (text = strchr(text, '#') ? dm_find(text, "#") : ""; *text; text = dm_find(text + 1, "#")) {
        Span word = dm_span(text + 1, dm_word_end(text + 1));
        if (dm_word_is(word, "define") || dm_word_is(word, "undef") || dm_word_is(word, "include")) {
            return text;
        }
    }
    return NULL;
}

bool dm_define(DmTree *tree, const char *text, DmPlace place) {
    const char *end = dm_word_end(text);
    if (!dm_starts_word(*text) || (*end == '(' && !strchr(end, ')'))) {
        return dm_fail(&tree->fault, place, LK_ERROR_INPUT,
                       "this #define has no name, or its parameters never end");
    }
    const char *body = dm_skip_spaces(*end == '(' ? strchr(end, ')') + 1 : end);
    tree->macros_hold_directives |= dm_find_directive(body) != NULL;
    return add_macro(tree, dm_span(text, end),
                     (DmMacro){.parameters = *end == '(' ? end + 1 : NULL,
                               .body = body,
                               .place = place,
                               .hidden = dm_macro_at(dm_find_name(tree, dm_span(text, end)), tree->moment)});
}

bool dm_undefine(DmTree *tree, const char *text) {
    Span word = dm_span(text, dm_word_end(text));
    const DmMacro *macro = dm_macro_at(dm_find_name(tree, word), tree->moment);
    return add_macro(tree, word, macro && macro->hidden ? *macro->hidden : (DmMacro){0});
}

const DmMacro *dm_macro_at(const DmName *name, DmMoment moment) {
    const DmMacro *macro = name ? name->macro : NULL;
    while (macro && macro->since > moment) {
        macro = macro->earlier && macro->much_earlier->since > moment ? macro->much_earlier : macro->earlier;
    }
    return macro && macro->body ? macro : NULL;
}

/* Nearly all of a project's words pass through here, and their first letter and length rule most out. */
static bool may_hide(const DmTree *tree, Span word) {
    return tree->hider_lengths[*word.start & 0x3f] >> word.length % 64 & 1;
}

static void note_hider(DmTree *tree, Span word) {
    tree->hider_lengths[*word.start & 0x3f] |= UINT64_C(1) << word.length % 64;
}

static bool names_hider(const DmTree *tree, const char *text) {
    while (*text) {
        const char *end = dm_word_end(text);
        Span word = dm_span(text, end);
        if (may_hide(tree, word)) {
            const DmName *name = dm_macro_name(tree, word);
            if ((name && name->hides_statics) || (dm_modifier(word) == DM_STATIC && *end != '.')) {
                return true;
            }
        }
        text = end + (*end != '\0');
    }
    return false;
}

/* Macros name each other in any order, so this goes round until it learns nothing. Past the limit of nesting
 * they could not be expanded anyway. */
static void trace_statics(DmTree *tree) {
    bool learned = true;
    note_hider(tree, span_of("static"));
    note_hider(tree, span_of("global"));
    for (int round = 0; learned && round < DM_MOST_NESTING; round++) {
        learned = false;
        for (DmMacro *macro = tree->newest_macro; macro; macro = macro->older) {
            if (macro->body && !macro->name->hides_statics && names_hider(tree, macro->body)) {
                learned = macro->name->hides_statics = true;
                note_hider(tree, macro->name->text);
            }
        }
    }
    tree->statics_traced = true;
}

bool dm_may_declare_static(DmTree *tree, const char *line) {
    if (!tree->statics_traced) {
        trace_statics(tree);
    }
    return names_hider(tree, line);
}

bool dm_may_have_statics(DmTree *tree, const DmProc *proc) {
    for (const DmPassage *passage = proc->body; passage; passage = passage->next) {
        for (uint32_t i = 0; i < passage->count; i++) {
            if (dm_may_declare_static(tree, passage->text + passage->lines[i].offset)) {
                return true;
            }
        }
    }
    return false;
}
