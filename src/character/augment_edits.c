/* Edits of augments, their styles and their colours. */
#include "character/edit.h"
#include "character/rules.h"
#include "wardrobe/style_layers.h"

static int limb_param(const Edit *edit) {
    const char *name = text_param(edit->params, "slot");
    return name ? require_limb(name, edit->error) : NO_LIMB;
}

/* Sets one member of a preference to a param, which may be null. */
static bool set_member(const Edit *edit, const char *preference, const char *member, const char *param) {
    const char *value = NULL;
    if (!read_text_param(edit->params, param, &value)) {
        return false;
    }
    json_open_member(edit->patch, preference, '{');
    json_write_text_member(edit->patch, member, value);
    json_close(edit->patch, '}');
    return true;
}

/* NULL if the param names no entry. If that is a mistake, reading the patched character reports it. */
static const Entry *entry_param(const Edit *edit, const char *key, Kind kind) {
    const Json *name = optional_param(edit->params, key);
    return name && name->type == JSON_STRING
               ? wardrobe_find(edit->character->wardrobe, kind, NULL, name->text)
               : NULL;
}

/* Reading the patched character would refuse the same things, but its message would name a preference. */
static bool set_augment(const Edit *edit) {
    int limb = limb_param(edit);
    const Entry *item = entry_param(edit, "augment_path", KIND_AUGMENT);
    return limb != NO_LIMB &&
           (!item ||
            check_objection(objection_to_augmenting(edit->character, item, limb), item->name, edit->error)) &&
           set_member(edit, KEY_AUGMENTS, limb_names[limb], "augment_path");
}

static bool set_style(const Edit *edit) {
    int limb = limb_param(edit);
    const Entry *brand = entry_param(edit, "style_name", KIND_BRAND);
    const Entry *style = brand ? brand : entry_param(edit, "style_name", KIND_FINISH);
    return limb != NO_LIMB &&
           (!style ||
            check_objection(objection_to_style(edit->character, style, limb), style->name, edit->error)) &&
           set_member(edit, KEY_STYLES, limb_names[limb], "style_name");
}

static bool set_implant(const Edit *edit) {
    const char *slot = text_param(edit->params, "internal_implant_slot");
    const Entry *implant = entry_param(edit, "augment_path", KIND_IMPLANT);
    return slot &&
           (limb_named(slot) == NO_LIMB ||
            FAIL(edit->error, LK_ERROR_INPUT, "the %s is a limb, and no implant's slot", slot)) &&
           (!implant || check_objection(objection_to_implanting(edit->character, implant, slot),
                                        implant->name, edit->error)) &&
           set_member(edit, KEY_AUGMENTS, slot, "augment_path");
}

static bool has_finish(const Augment *augment) {
    return augment->style && augment->style->kind == KIND_FINISH;
}

static int finished_limb_param(const Edit *edit) {
    int limb = limb_param(edit);
    if (limb != NO_LIMB && !has_finish(&edit->character->augments[limb])) {
        error_set(edit->error, LK_ERROR_INPUT, "The %s has no recolourable finish.", limb_names[limb]);
        return NO_LIMB;
    }
    return limb;
}

static bool set_colors(const Edit *edit) {
    int limb = finished_limb_param(edit);
    const Json *colors = optional_param(edit->params, "colors");
    /* In a patch, these two would mean null. */
    if (colors && colors->type == JSON_STRING && (!*colors->text || span_is(span_of(colors->text), NONE))) {
        return FAIL(edit->error, LK_ERROR_INPUT, "expected four \"#rrggbb\" run together");
    }
    return limb != NO_LIMB && set_member(edit, KEY_STYLE_COLORS, limb_names[limb], "colors");
}

/* A finish always has four colours. Only those that the player is shown are copied. */
static bool copy_colors(const Edit *edit) {
    const lk_character *character = edit->character;
    int source = finished_limb_param(edit);
    if (source == NO_LIMB) {
        return false;
    }
    const Augment *from = &character->augments[source];
    Paints copied = paints_for(from->style, &from->colors, character->body_colors);
    json_open_member(edit->patch, KEY_STYLE_COLORS, '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        const Augment *augment = &character->augments[limb];
        Paints paints = paints_for(augment->style, &augment->colors, character->body_colors);
        for (int i = 0; i < FINISH_COLORS; i++) {
            paints.chosen[i] = finish_channel(from->style, i) ? copied.chosen[i] : paints.chosen[i];
        }
        if (has_finish(augment)) {
            write_color_string(edit->patch, limb_names[limb], paints.chosen, FINISH_COLORS);
        }
    }
    json_close(edit->patch, '}');
    return true;
}

const EditKind augment_edits[] = {
    {"set_bodypart_aug", set_augment},         {"set_bodypart_aug_style", set_style},
    {"set_internal_implant_aug", set_implant}, {"set_augment_colors", set_colors},
    {"copy_augment_colors", copy_colors},      {0},
};
