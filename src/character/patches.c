/* Writes the patches for common changes. */
#include "base/util.h"
#include "character/rules.h"

/* "key": {"limb": text} for each of the limbs. */
static void write_by_limb(JsonWriter *writer, const char *key, unsigned limbs, const char *text) {
    json_open_member(writer, key, '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        if (limbs & BIT(limb)) {
            json_write_text_member(writer, limb_names[limb], text);
        }
    }
    json_close(writer, '}');
}

static const lk_character *change_limb(const lk_character *character, const char *key, const char *name,
                                       const char *text, lk_error *error) {
    int limb = require_limb(name, error);
    if (limb == NO_LIMB) {
        return NULL;
    }
    Buffer patch = {0};
    JsonWriter writer = {.out = &patch};
    json_open(&writer, '{');
    write_by_limb(&writer, key, 1U << limb, text);
    json_close(&writer, '}');
    return character_change(character, &patch, error);
}

const lk_character *lk_character_restyle(const lk_character *character, const char *limb, const char *style,
                                         lk_error *error) {
    return change_limb(character, KEY_STYLES, limb, style, error);
}

const lk_character *lk_character_recolor(const lk_character *character, const char *limb, const char *colors,
                                         lk_error *error) {
    return change_limb(character, KEY_STYLE_COLORS, limb, colors, error);
}

bool lk_character_snapshot_limb(const lk_character *character, const char *limb, lk_bytes *out,
                                lk_error *error) {
    int index = require_limb(limb, error);
    Buffer patch = {0};
    JsonWriter writer = {.out = &patch};
    if (index != NO_LIMB) {
        const Augment *augment = &character->augments[index];
        char colors[COLOR_STRING_SIZE];
        colors_format(augment->colors.values, FINISH_COLORS, colors);
        json_open(&writer, '{');
        write_by_limb(&writer, KEY_AUGMENTS, 1U << index, augment->item ? augment->item->id : NULL);
        write_by_limb(&writer, KEY_STYLES, 1U << index, augment->style ? augment->style->name : NULL);
        write_by_limb(&writer, KEY_STYLE_COLORS, 1U << index, augment->colors.given ? colors : NULL);
        json_close(&writer, '}');
    }
    return buffer_give_if(index != NO_LIMB, &patch, out, error);
}

/* Opens "key": {"inner": and leaves the value to the caller. */
static void open_within(JsonWriter *writer, const char *key, const char *inner) {
    json_open_member(writer, key, '{');
    json_write_key(writer, inner);
}

/* Arms and legs alone, unless it has neither: a head or chest would hide too much of who is wearing it. */
static unsigned limbs_for(const lk_character *character, const Entry *item, const Entry *style) {
    unsigned limbs = 0;
    for (int limb = 0; limb < LIMBS; limb++) {
        uint64_t zone = BIT(limb_zones[limb]) & ~(uint64_t)character->zones_under_parts;
        limbs |=
            item->augment.limbs & BIT(limb) && zone & (style ? style->zones : ALL_ZONES) ? 1U << limb : 0;
    }
    return limbs & ~3U ? limbs & ~3U : limbs;
}

static bool write_style(JsonWriter *writer, const lk_character *character, const Entry *style) {
    const EntryList *items = &character->wardrobe->entries[KIND_AUGMENT];
    for (size_t i = 0; i < items->count; i++) {
        unsigned limbs =
            items->items[i]->augment.takes_styles ? limbs_for(character, items->items[i], style) : 0;
        if (limbs) {
            write_by_limb(writer, KEY_AUGMENTS, limbs, items->items[i]->id);
            write_by_limb(writer, KEY_STYLES, limbs, style->name);
            return true;
        }
    }
    return false;
}

/* The last slot's, so that a held item goes in the right hand and a gradient in the hair. */
static const char *key_for(const lk_wardrobe *wardrobe, const Entry *entry) {
    static const char *const keys[KINDS] = {[KIND_SPECIES] = KEY_SPECIES,
                                            [KIND_JOB] = KEY_JOB,
                                            [KIND_SKIN_TONE] = KEY_SKIN_TONE,
                                            [KIND_HEIGHT] = KEY_HEIGHT,
                                            [KIND_BACKGROUND] = KEY_BACKGROUND};
    const char *key = keys[entry->kind];
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        const Slot *slot = &wardrobe->slots[i];
        if (entry->kind == KIND_GRADIENT && slot->gradient_key) {
            key = slot->gradient_key;
        } else if (slot->kind == entry->kind && (!entry->slot || entry->slot == slot)) {
            key = slot->key;
        }
    }
    return key;
}

static bool write_wearing(JsonWriter *writer, const lk_character *character, const Entry *entry) {
    const char *key = key_for(character->wardrobe, entry);
    switch (entry->kind) {
    case KIND_CLOTHING:
        open_within(writer, KEY_LOADOUT, entry->id);
        json_write_raw(writer, "{}");
        json_close(writer, '}');
        return true;
    case KIND_IMPLANT:
        open_within(writer, KEY_AUGMENTS, entry->group);
        json_write_text(writer, entry->id);
        json_close(writer, '}');
        return true;
    case KIND_QUIRK:
        json_open_member(writer, KEY_QUIRKS, '[');
        for (size_t i = 0; i < character->quirk_count; i++) {
            if (character->quirks[i] != entry) {
                json_write_text(writer, character->quirks[i]->id);
            }
        }
        json_write_text(writer, entry->id);
        json_close(writer, ']');
        return true;
    case KIND_MARKING:
    case KIND_MARKING_SET:
        write_preset_markings(writer, KEY_MARKINGS, entry);
        return true;
    case KIND_AUGMENT:
        write_by_limb(writer, KEY_AUGMENTS, limbs_for(character, entry, NULL), entry->id);
        return true;
    case KIND_BRAND:
    case KIND_FINISH:
        return write_style(writer, character, entry);
    default:
        if (key) {
            json_write_text_member(writer, key, entry->id);
        }
        return key != NULL;
    }
}

const lk_character *character_try_on(const lk_character *character, const Entry *entry, lk_error *error) {
    Buffer patch = {0};
    JsonWriter writer = {.out = &patch};
    json_open(&writer, '{');
    if (!write_wearing(&writer, character, entry)) {
        buffer_free(&patch);
        error_set(error, LK_ERROR_INPUT, "this character has no place for %.80s", entry->name);
        return NULL;
    }
    json_close(&writer, '}');
    const lk_character *changed =
        buffer_finish(&patch, error)
            ? character_change_freely(character, (Span){patch.data, patch.size}, error)
            : NULL;
    buffer_free(&patch);
    return changed;
}

const lk_character *lk_character_wear(const lk_character *character, const char *kind, const char *id,
                                      lk_error *error) {
    Kind wanted = kind_named(kind);
    if (wanted == KINDS) {
        error_set(error, LK_ERROR_INPUT, "no kind of entry \"%.60s\"", kind);
        return NULL;
    }
    const Entry *entry = wardrobe_find(character->wardrobe, wanted, NULL, id);
    if (!entry) {
        wardrobe_explain_missing(character->wardrobe, wanted, NULL, id, error);
        return NULL;
    }
    return character_if_affordable(character, character_try_on(character, entry, error), error);
}
