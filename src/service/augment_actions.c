/* Actions on augments, their styles and their colours. */
#include "character/rules.h"
#include "service/action.h"
#include "service/constants.h"
#include "wardrobe/style_layers.h"

static int limb_param(const Action *action) {
    const char *name = text_param(action, "slot");
    return name ? require_limb(name, action->error) : NO_LIMB;
}

/* Sets one member of a preference to a param, which may be null. */
static bool set_member(Action *action, const char *preference, const char *member, const char *param) {
    const char *value = NULL;
    if (!read_text_param(action, param, &value)) {
        return false;
    }
    json_open_member(&action->patch, preference, '{');
    json_write_text_member(&action->patch, member, value);
    json_close(&action->patch, '}');
    return apply_patch(action);
}

/* NULL if it names none. The reader then says why, if that is a mistake. */
static const Entry *entry_param(const Action *action, const char *key, Kind kind) {
    const Json *name = optional_param(action, key);
    return name && name->type == JSON_STRING
               ? wardrobe_find(action->character->wardrobe, kind, NULL, name->text)
               : NULL;
}

/* The reader would refuse the same, but in words about a preference. */
static bool set_augment(Action *action) {
    int limb = limb_param(action);
    const Entry *item = entry_param(action, "augment_path", KIND_AUGMENT);
    return limb != NO_LIMB &&
           (!item || check_objection(objection_to_fitting(action->character, item, limb), item->name,
                                     action->error)) &&
           set_member(action, KEY_AUGMENTS, limb_names[limb], "augment_path");
}

static bool set_style(Action *action) {
    int limb = limb_param(action);
    const Entry *brand = entry_param(action, "style_name", KIND_BRAND);
    const Entry *style = brand ? brand : entry_param(action, "style_name", KIND_FINISH);
    return limb != NO_LIMB &&
           (!style || check_objection(objection_to_style(action->character, style, limb), style->name,
                                      action->error)) &&
           set_member(action, KEY_STYLES, limb_names[limb], "style_name");
}

static bool set_implant(Action *action) {
    const char *slot = text_param(action, "internal_implant_slot");
    const Entry *implant = entry_param(action, "augment_path", KIND_IMPLANT);
    return slot &&
           (limb_named(slot) == NO_LIMB ||
            FAIL(action->error, LK_ERROR_INPUT, "the %s is a limb, and no implant's slot", slot)) &&
           (!implant || check_objection(objection_to_implanting(action->character, implant, slot),
                                        implant->name, action->error)) &&
           set_member(action, KEY_AUGMENTS, slot, "augment_path");
}

static bool has_finish(const Augment *augment) {
    return augment->style && augment->style->kind == KIND_FINISH;
}

static int finished_limb_param(const Action *action) {
    int limb = limb_param(action);
    if (limb != NO_LIMB && !has_finish(&action->character->augments[limb])) {
        error_set(action->error, LK_ERROR_INPUT, "The %s has no recolourable finish.", limb_names[limb]);
        return NO_LIMB;
    }
    return limb;
}

static bool set_colors(Action *action) {
    int limb = finished_limb_param(action);
    const Json *colors = optional_param(action, "colors");
    /* In a patch, these two would mean null. */
    if (colors && colors->type == JSON_STRING && (!*colors->text || span_is(span_of(colors->text), NONE))) {
        return FAIL(action->error, LK_ERROR_INPUT, "expected four \"#rrggbb\" run together");
    }
    return limb != NO_LIMB && set_member(action, KEY_STYLE_COLORS, limb_names[limb], "colors");
}

/* A finish has four colours even if it shows one, and the others are no choice of the player's. */
static bool copy_colors(Action *action) {
    const lk_character *character = action->character;
    int source = finished_limb_param(action);
    if (source == NO_LIMB) {
        return false;
    }
    const Augment *from = &character->augments[source];
    Paints copied = paints_for(from->style, &from->colors, character->body_colors);
    json_open_member(&action->patch, KEY_STYLE_COLORS, '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        const Augment *augment = &character->augments[limb];
        Paints paints = paints_for(augment->style, &augment->colors, character->body_colors);
        for (int i = 0; i < FINISH_COLORS; i++) {
            paints.chosen[i] = finish_channel(from->style, i) ? copied.chosen[i] : paints.chosen[i];
        }
        if (has_finish(augment)) {
            write_color_string(&action->patch, limb_names[limb], paints.chosen, FINISH_COLORS);
        }
    }
    json_close(&action->patch, '}');
    return apply_patch(action);
}

const ActionKind augment_actions[] = {
    {"set_bodypart_aug", set_augment, true},         {"set_bodypart_aug_style", set_style, true},
    {"set_internal_implant_aug", set_implant, true}, {"set_augment_colors", set_colors, true},
    {"copy_augment_colors", copy_colors, true},      {0},
};
