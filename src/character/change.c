/* Applies a merge patch, along with what follows from it. */
#include "base/util.h"
#include "character/merge.h"
#include "character/preferences.h"
#include "character/reader.h"

static const char *text_of(const Json *value) {
    return value && value->type == JSON_STRING ? value->text : "";
}

static void forget_within(const Json *saved, const char *key, const char *inner) {
    const Json *object = member_of(saved, key);
    if (member_of(object, inner)) {
        forget(object, inner);
        forget(saved, object->first ? NULL : key);
    }
}

static void forget_colors(const Json *saved, const Slot *slot) {
    for (size_t i = 0; i < MOST_COLORS; i++) {
        forget(saved, slot->color_keys[i]);
    }
}

/* Another species starts with its own parts and colours, in place of those that were shown. */
static void follow_species(const lk_character *character, const Json *saved, const Json *patch) {
    const lk_wardrobe *wardrobe = character->wardrobe;
    const Json *id = json_member(patch, KEY_SPECIES);
    const Entry *species = id && id->type == JSON_STRING
                               ? wardrobe_find(wardrobe, KIND_SPECIES, NULL, id->text)
                               : wardrobe_first(wardrobe, KIND_SPECIES);
    if (!id || !species || species == character->species) {
        return;
    }
    forget(saved, KEY_MUTANT_COLORS);
    forget(saved, KEY_DIGITIGRADE);
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        const Slot *slot = &wardrobe->slots[i];
        if (*text_of(member_of(saved, slot->key)) && !character->choices[i].is_chosen) {
            continue;
        }
        bool is_of_species = slot->kind == KIND_PART || slot->kind == KIND_EYES;
        if (is_of_species || species->species.parts[i].count > 0) {
            forget(saved, slot->key);
        }
        if (is_of_species) {
            forget_colors(saved, slot);
            forget_replaced(wardrobe, saved, slot->key);
        }
    }
}

/* Another held item starts in its own colours. */
static void follow_hands(const lk_character *character, const Json *saved, const Json *patch) {
    const lk_wardrobe *wardrobe = character->wardrobe;
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        const Slot *slot = &wardrobe->slots[i];
        const Json *id = slot->kind == KIND_HELD ? member_of(patch, slot->key) : NULL;
        if (id && wardrobe_find(wardrobe, KIND_HELD, slot, text_of(id)) != character->choices[i].entry) {
            forget_colors(saved, slot);
        }
    }
}

/* What the patch gives for a limb, which is null if it resets the whole preference. NULL if it gives none. */
static const Json *given_for(const Json *patch, const char *key, int limb) {
    const Json *limbs = json_member(patch, key);
    return limbs && limbs->type == JSON_NULL ? limbs : member_of(limbs, limb_names[limb]);
}

/* A style goes with the augment that took it, and another style starts in its own colours. */
static void follow_limb(const lk_wardrobe *wardrobe, const Json *saved, const Json *patch, int limb) {
    const Json *id = given_for(patch, KEY_AUGMENTS, limb);
    const Entry *item = wardrobe_find(wardrobe, KIND_AUGMENT, NULL, text_of(id));
    bool loses_style = id && !(item && item->augment.takes_styles);
    const Json *name = given_for(patch, KEY_STYLES, limb);
    const Entry *style = find_style(wardrobe, text_of(name));
    const Entry *old =
        find_style(wardrobe, text_of(member_of(member_of(saved, KEY_STYLES), limb_names[limb])));
    if (loses_style) {
        forget_within(saved, KEY_STYLES, limb_names[limb]);
    }
    if (loses_style || (name && (!style || style != old))) {
        forget_within(saved, KEY_STYLE_COLORS, limb_names[limb]);
    }
}

static const Entry *wearable(const lk_character *character, const Json *item) {
    const Entry *entry =
        item->type == JSON_OBJECT ? wardrobe_find(character->wardrobe, KIND_CLOTHING, NULL, item->key) : NULL;
    return entry && objection_to_entry(character, entry, NULL).rule == ALLOWED ? entry : NULL;
}

static void take_out_others(const lk_character *character, const Json *loadout,
                            const Entry *const put_on[MOST_SLOTS]) {
    if (!loadout || loadout->type != JSON_OBJECT) {
        return;
    }
    for (const Json **link = &((Json *)loadout)->first; *link;) {
        const Entry *entry = wearable(character, *link);
        const Entry *successor = entry ? put_on[slot_index(character->wardrobe, entry->slot)] : NULL;
        if (successor && successor != entry) {
            *link = (*link)->next;
        } else {
            link = &((Json *)*link)->next;
        }
    }
}

/* A loadout item takes out whatever held its slot. */
static void follow_loadout(const lk_character *character, const Json *saved, const Json *patch) {
    const Json *given = json_member(patch, KEY_LOADOUT);
    const Entry *put_on[MOST_SLOTS] = {0};
    for (const Json *item = given && given->type == JSON_OBJECT ? given->first : NULL; item;
         item = item->next) {
        const Entry *entry = wardrobe_find(character->wardrobe, KIND_CLOTHING, NULL, item->key);
        if (entry && item->type == JSON_OBJECT) {
            put_on[slot_index(character->wardrobe, entry->slot)] = entry;
        }
    }
    take_out_others(character, json_member(saved, KEY_LOADOUT), put_on);
    take_out_others(character, given, put_on);
}

/* A limb has no default augment, so for a limb "None" means the same as null. */
static void read_none_as_null(const Json *limbs) {
    for (const Json *value = limbs && limbs->type == JSON_OBJECT ? limbs->first : NULL; value;
         value = value->next) {
        ((Json *)value)->type = means_none(value) ? JSON_NULL : value->type;
    }
}

static void follow(const lk_character *character, const Json *saved, const Json *patch) {
    read_none_as_null(json_member(patch, KEY_AUGMENTS));
    read_none_as_null(json_member(patch, KEY_STYLES));
    read_none_as_null(json_member(patch, KEY_STYLE_COLORS));
    follow_species(character, saved, patch);
    follow_hands(character, saved, patch);
    follow_preferences(character->wardrobe, saved, patch);
    follow_loadout(character, saved, patch);
    for (int limb = 0; limb < LIMBS; limb++) {
        follow_limb(character->wardrobe, saved, patch, limb);
    }
}

static bool parse_both(Merge *merge, const lk_character *character, Span patch, lk_error *error) {
    if (patch.length > MOST_CHARACTER_BYTES) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d KiB for a change",
                    MOST_CHARACTER_BYTES / 1024);
    }
    return json_parse(&merge->patch, patch, error) &&
           (merge->patch.root->type == JSON_OBJECT ||
            JSON_FAIL_EXPECTED(&merge->patch, merge->patch.root, error, "an object")) &&
           json_parse(&merge->saved, span_of(character->json), error);
}

const lk_character *character_change_freely(const lk_character *character, Span patch, lk_error *error) {
    Merge merge = {.character = character};
    const lk_character *changed = NULL;
    if (parse_both(&merge, character, patch, error)) {
        follow(character, merge.saved.root, merge.patch.root);
        changed = merge_into_character(&merge, character->wardrobe, true, error);
    }
    merge_free(&merge);
    return changed;
}

const lk_character *character_if_affordable(const lk_character *character, const lk_character *changed,
                                            lk_error *error) {
    if (changed && !check_objection(objection_to_points(character, character_points(changed)), NULL, error)) {
        lk_character_release(changed);
        return NULL;
    }
    return changed;
}

const lk_character *lk_character_change(const lk_character *character, const char *patch, size_t size,
                                        lk_error *error) {
    return character_if_affordable(character, character_change_freely(character, (Span){patch, size}, error),
                                   error);
}

const lk_character *character_change(const lk_character *character, Buffer *patch, lk_error *error) {
    const lk_character *changed =
        buffer_finish(patch, error) ? lk_character_change(character, patch->data, patch->size, error) : NULL;
    buffer_free(patch);
    return changed;
}
