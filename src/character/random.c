/* Random characters. They are written as preferences and read like any others, and what fits is kept. */
#include "character/random.h"

#include "base/split_mix.h"
#include "base/util.h"

typedef struct {
    const lk_wardrobe *wardrobe;
    const Entry *species;
    uint64_t state;
    JsonWriter writer;
} Dice;

static size_t roll(Dice *dice, size_t sides) {
    return sides ? (size_t)(split_mix_next(&dice->state) % sides) : 0;
}

static bool chance(Dice *dice, double odds) {
    return (double)roll(dice, 10000) < odds * 10000;
}

static const Entry *pick(Dice *dice, const EntryList *list) {
    return list->count ? list->items[roll(dice, list->count)] : NULL;
}

static const Entry *pick_kind(Dice *dice, Kind kind) {
    return pick(dice, &dice->wardrobe->entries[kind]);
}

static void write_id(Dice *dice, const char *key, const Entry *entry) {
    if (key && entry) {
        json_write_text_member(&dice->writer, key, entry->id);
    }
}

static void write_switch(Dice *dice, const char *key, bool is_on) {
    if (key) {
        json_write_boolean_member(&dice->writer, key, is_on);
    }
}

/* Writes nothing if none are given. */
static void write_colors(Dice *dice, const char *key, const Colors *colors) {
    char text[COLOR_STRING_SIZE];
    colors_format(colors->values, (size_t)__builtin_ctz(~colors->given), text);
    if (key && *text) {
        json_write_text_member(&dice->writer, key, text);
    }
}

/* One of its presets, or its own colours. Otherwise a swatch. */
static Colors pick_colors(Dice *dice, const Entry *entry, const Swatches *swatches) {
    if (entry && entry->preset_count > 0) {
        size_t index = roll(dice, entry->preset_count + 1);
        bool follows_body = entry->color_count > 0 && entry->colors[0].source == BODY_COLOR;
        return index < entry->preset_count && !follows_body ? entry->presets[index] : (Colors){0};
    }
    return swatches ? (Colors){{swatches->colors[roll(dice, swatches->count)]}, 1} : (Colors){0};
}

static bool write_body(Dice *dice) {
    const SpeciesFacts *species = &dice->species->species;
    bool is_feminine = chance(dice, 0.5);
    Colors mutant = pick_colors(dice, dice->species, NULL);
    write_id(dice, KEY_SPECIES, dice->species);
    json_write_text_member(&dice->writer, KEY_GENDER, is_feminine ? "female" : "male");
    write_id(dice, KEY_SKIN_TONE, pick_kind(dice, KIND_SKIN_TONE));
    write_colors(dice, KEY_MUTANT_COLORS, &mutant);
    if (species->can_be_digitigrade && species->can_be_plantigrade && chance(dice, 0.25)) {
        write_switch(dice, KEY_DIGITIGRADE, !species->starts_digitigrade);
    }
    if (chance(dice, 0.15)) {
        json_write_text_member(&dice->writer, KEY_MUSCLES, "muscular");
    }
    write_id(dice, KEY_HEIGHT, chance(dice, 0.25) ? pick_kind(dice, KIND_HEIGHT) : NULL);
    const Entry *job = pick_kind(dice, KIND_JOB);
    write_id(dice, KEY_JOB, job && !job->body ? job : NULL);
    return is_feminine;
}

static const Entry *pick_for_slot(Dice *dice, const Slot *slot, bool is_feminine) {
    const EntryList *typical = &dice->species->species.parts[slot_index(dice->wardrobe, slot)];
    double odds = slot->chance;
    if (slot->kind == KIND_HAIR || slot->kind == KIND_EYES) {
        odds = 1;
    } else if (slot->kind == KIND_FACIAL_HAIR) {
        odds = is_feminine ? 0 : 0.3;
    }
    const Entry *entry = typical->count ? pick(dice, typical) : NULL;
    if (typical->count == 0 && chance(dice, odds)) {
        entry = pick(dice, &slot->entries);
    }
    /* An entry that needs a certain body is never picked at random. */
    bool suits = entry && needs_met(slot->needs, dice->species->traits) &&
                 needs_met(entry->needs, dice->species->traits);
    return suits && (typical->count > 0 || !(entry->needs.unwanted | slot->needs.unwanted)) ? entry : NULL;
}

static void write_slot(Dice *dice, const Slot *slot, bool is_feminine) {
    const Entry *entry = pick_for_slot(dice, slot, is_feminine);
    if (entry || dice->species->species.parts[slot_index(dice->wardrobe, slot)].count > 0) {
        json_write_text_member(&dice->writer, slot->key, entry ? entry->id : NONE);
    }
    if (!entry) {
        return;
    }
    Colors colors = pick_colors(dice, entry, slot->swatches);
    colors.given &= slot->has_key_per_color ? 1 : ~0U;
    write_colors(dice, slot->color_keys[0], &colors);
    if (slot->kind == KIND_HAIR && chance(dice, 0.2)) {
        colors = pick_colors(dice, NULL, slot->swatches);
        write_id(dice, slot->gradient_key, pick_kind(dice, KIND_GRADIENT));
        write_colors(dice, slot->gradient_color_key, &colors);
    }
}

static void write_slots(Dice *dice, bool is_feminine) {
    const lk_wardrobe *wardrobe = dice->wardrobe;
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        if (wardrobe->slots[i].key) {
            write_slot(dice, &wardrobe->slots[i], is_feminine);
        }
    }
    json_open_member(&dice->writer, KEY_LOADOUT, '{');
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        const Entry *entry =
            wardrobe->slots[i].key ? NULL : pick_for_slot(dice, &wardrobe->slots[i], is_feminine);
        if (entry) {
            Colors colors = pick_colors(dice, entry, NULL);
            json_open_member(&dice->writer, entry->id, '{');
            write_colors(dice, "greyscale", &colors);
            json_close(&dice->writer, '}');
        }
    }
    json_close(&dice->writer, '}');
}

/* One marking, wherever it goes, looks more deliberate than several. */
static void write_markings(Dice *dice) {
    const Entry *marking = chance(dice, 0.3) ? pick_kind(dice, KIND_MARKING) : NULL;
    bool glows = chance(dice, 0.12);
    json_open_member(&dice->writer, KEY_MARKINGS, '{');
    for (unsigned left = marking && !marking->needs.wanted && !marking->needs.unwanted ? marking->zones : 0;
         left; left &= left - 1) {
        json_open_member(&dice->writer, zone_names[__builtin_ctz(left)], '[');
        json_open(&dice->writer, '{');
        write_id(dice, "id", marking);
        write_switch(dice, glows ? "emissive" : NULL, true);
        json_close(&dice->writer, '}');
        json_close(&dice->writer, ']');
    }
    json_close(&dice->writer, '}');
}

static void write_limbs(Dice *dice, const char *key, unsigned limbs, const char *text) {
    json_open_member(&dice->writer, key, '{');
    for (unsigned left = *text ? limbs : 0; left; left &= left - 1) {
        json_write_text_member(&dice->writer, limb_names[__builtin_ctz(left)], text);
    }
    json_close(&dice->writer, '}');
}

static void write_augments(Dice *dice) {
    /* Bits of limb_names: an arm, both arms, both legs, or all four. */
    static const unsigned choices[] = {4, 8, 12, 48, 60};
    const Entry *item = chance(dice, 0.3) ? pick_kind(dice, KIND_AUGMENT) : NULL;
    const Entry *style =
        pick_kind(dice, dice->wardrobe->offers_finishes && chance(dice, 0.7) ? KIND_FINISH : KIND_BRAND);
    if (!item || !style || !item->augment.takes_styles || item->needs.wanted || item->needs.unwanted) {
        return;
    }
    unsigned limbs = choices[roll(dice, COUNT_OF(choices))] & item->augment.limbs;
    const EntryList *lower_bodies = dice->species->species.parts;
    for (size_t i = 0; i < dice->wardrobe->slot_count; i++) {
        for (size_t choice = 0; choice < lower_bodies[i].count; choice++) {
            limbs &= lower_bodies[i].items[choice] && lower_bodies[i].items[choice]->hidden_zones ? 15U : ~0U;
        }
    }
    Colors colors = pick_colors(dice, style, NULL);
    char text[COLOR_STRING_SIZE];
    colors_format(colors.values, colors.given == 15 ? FINISH_COLORS : 0, text);
    write_limbs(dice, KEY_AUGMENTS, limbs, item->id);
    write_limbs(dice, KEY_STYLES, limbs, style->name);
    write_limbs(dice, KEY_STYLE_COLORS, limbs, text);
}

const Entry *random_species(const lk_wardrobe *wardrobe, uint64_t *seed) {
    Dice dice = {.wardrobe = wardrobe, .state = *seed};
    const Entry *species = chance(&dice, 0.15) ? NULL : pick_kind(&dice, KIND_SPECIES);
    *seed = dice.state;
    return species ? species : wardrobe_first(wardrobe, KIND_SPECIES);
}

void write_random(const lk_wardrobe *wardrobe, const Entry *species, uint64_t *seed, Buffer *text) {
    Dice dice = {wardrobe, species, *seed, {.out = text}};
    json_open(&dice.writer, '{');
    if (species) {
        write_slots(&dice, write_body(&dice));
        write_markings(&dice);
        write_augments(&dice);
    }
    json_close(&dice.writer, '}');
    *seed = dice.state;
}

const lk_character *lk_character_random(const lk_wardrobe *wardrobe, uint64_t seed, lk_error *error) {
    Buffer text = {0};
    write_random(wardrobe, random_species(wardrobe, &seed), &seed, &text);
    const lk_character *rolled = character_from_text(wardrobe, &text, NULL, error);
    if (!rolled) {
        return NULL;
    }
    character_write_drawn(rolled, &(JsonWriter){.out = &text});
    lk_character_release(rolled);
    return character_from_text(wardrobe, &text, NULL, error);
}
