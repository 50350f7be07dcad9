/* Writes preferences from what a character comes to. Its saved text plays no part. */
#include "base/util.h"
#include "character/preferences.h"
#include "character/rules.h"

typedef struct {
    const lk_character *character;
    JsonWriter *out;
    bool fills_defaults;
} Drawn;

/* `key` may be NULL. */
static void write_text(const Drawn *drawn, const char *key, const char *text, bool is_default) {
    if (key && (drawn->fills_defaults || (text && !is_default))) {
        json_write_text_member(drawn->out, key, text);
    }
}

static void write_switch(const Drawn *drawn, const char *key, bool is_on, bool by_default) {
    if (key && (drawn->fills_defaults || is_on != by_default)) {
        json_write_boolean_member(drawn->out, key, is_on);
    }
}

static const char *id_of(const Entry *entry) {
    return entry ? entry->id : NULL;
}

static void write_choice(const Drawn *drawn, const char *key, const Entry *entry) {
    write_text(drawn, key, id_of(entry),
               entry && entry == wardrobe_first(drawn->character->wardrobe, entry->kind));
}

static Colors colors_of(const Drawn *drawn, const Entry *entry, const Colors *given) {
    Colors colors = *given;
    if (drawn->fills_defaults && entry) {
        Paints paints = paints_for(entry, given, drawn->character->body_colors);
        memcpy(colors.values, paints.chosen, sizeof colors.values);
        colors.given |= (1U << entry->color_count) - 1;
    }
    return colors;
}

static void write_colors(const Drawn *drawn, const char *key, Colors colors) {
    if (key && colors.given & (colors.given + 1)) {
        json_write_key(drawn->out, key);
        json_write_given_colors(drawn->out, &colors);
        return;
    }
    char text[COLOR_STRING_SIZE];
    colors_format(colors.values, (size_t)__builtin_popcount(colors.given), text);
    write_text(drawn, key, *text ? text : NULL, false);
}

static void write_body(const Drawn *drawn) {
    const lk_character *character = drawn->character;
    const Entry *species = character->species;
    write_text(drawn, KEY_SPECIES, species->id, false);
    write_text(drawn, KEY_GENDER, character->gender, false);
    write_text(drawn, KEY_BODY_TYPE, character->body_type, text_equal(character->body_type, "use gender"));
    write_text(drawn, KEY_SKIN_TONE, id_of(character->skin_tone), false);
    write_colors(drawn, KEY_MUTANT_COLORS, colors_of(drawn, species, &character->mutant_colors));
    write_switch(drawn, KEY_DIGITIGRADE, character->traits & DIGITIGRADE,
                 species->species.starts_digitigrade);
    write_text(drawn, KEY_MUSCLES, character->traits & MUSCULAR ? "muscular" : "normal",
               !(character->traits & MUSCULAR));
    write_choice(drawn, KEY_HEIGHT, character->height);
    if (drawn->fills_defaults || character->size != 1) {
        json_write_number_member(drawn->out, KEY_SIZE, character->size);
    }
    write_colors(drawn, KEY_BODY_COLORS, character->silicon_colors);
    write_text(drawn, KEY_JOB, id_of(character->job), false);
    write_text(drawn, KEY_MODE, outfit_names[character->outfit], character->outfit == LK_OUTFIT_JOB);
    write_choice(drawn, KEY_BACKGROUND, character->background);
    write_switch(drawn, KEY_EMISSIVES, character->allows_emissives, true);
}

static void write_glow(const Drawn *drawn, const char *key, const Choice *choice) {
    enum { FEWEST_SWITCHES = 3 };
    if (!choice->glowing_colors) {
        write_switch(drawn, key, choice->glows, false);
        return;
    }
    json_open_member(drawn->out, key, '[');
    for (unsigned i = 0; i < FEWEST_SWITCHES || choice->glowing_colors >> i; i++) {
        json_write_boolean(drawn->out, choice->glowing_colors >> i & 1);
    }
    json_close(drawn->out, ']');
}

static void write_slot(const Drawn *drawn, const Slot *slot, const Choice *choice) {
    /* An empty hand that nobody chose holds what the job issues. */
    bool is_as_issued = !choice->is_chosen && (slot->kind == KIND_HELD || slot->kind == KIND_CLOTHING);
    write_text(drawn, slot->key,
               choice->entry  ? choice->entry->id
               : is_as_issued ? NULL
                              : NONE,
               !choice->is_chosen);
    Colors colors = colors_of(drawn, choice->entry, &choice->colors);
    for (size_t i = 0; slot->has_key_per_color && i < MOST_COLORS; i++) {
        write_colors(drawn, slot->color_keys[i], (Colors){{colors.values[i]}, colors.given >> i & 1});
    }
    write_colors(drawn, slot->has_key_per_color ? NULL : slot->color_keys[0], colors);
    write_glow(drawn, slot->glow_key, choice);
    write_text(drawn, slot->gradient_key, id_of(choice->gradient), false);
    write_colors(drawn, slot->gradient_color_key,
                 colors_of(drawn, choice->gradient, &choice->gradient_color));
}

static void write_item(const Drawn *drawn, const OutfitItem *item) {
    json_open_member(drawn->out, item->entry->id, '{');
    write_colors(drawn, "greyscale", colors_of(drawn, item->entry, &item->colors));
    write_text(drawn, item->entry->skins ? KEY_SKIN : NULL, item->skin, false);
    json_close(drawn->out, '}');
}

static void write_loadout(const Drawn *drawn) {
    for (size_t i = 0; i < drawn->character->carried_count; i++) {
        write_item(drawn, &drawn->character->carried[i]);
    }
    for (size_t i = 0; i < drawn->character->wardrobe->slot_count; i++) {
        const Choice *choice = &drawn->character->choices[i];
        if (choice->is_from_loadout) {
            write_item(drawn, &(OutfitItem){choice->entry, choice->colors, choice->skin});
        }
    }
}

static void write_markings(const Drawn *drawn) {
    for (Zone zone = 0; zone < ZONES; zone++) {
        const Marking *markings = drawn->character->markings[zone];
        size_t count = marking_count(drawn->character, zone);
        if (count == 0 || objection_to_zone(drawn->character, zone).rule != ALLOWED) {
            continue;
        }
        json_open_member(drawn->out, zone_names[zone], '[');
        for (const Marking *marking = markings; marking < markings + count; marking++) {
            json_open(drawn->out, '{');
            json_write_text_member(drawn->out, "id", marking->entry->id);
            write_colors(drawn, "color", colors_of(drawn, marking->entry, &marking->colors));
            write_switch(drawn, "emissive", marking->glows, false);
            json_close(drawn->out, '}');
        }
        json_close(drawn->out, ']');
    }
}

static void write_augments(const Drawn *drawn) {
    const lk_character *character = drawn->character;
    for (int limb = 0; limb < LIMBS; limb++) {
        const Entry *item = character->augments[limb].item;
        write_text(drawn, item ? limb_names[limb] : NULL, id_of(item), false);
    }
    for (size_t i = 0; i < character->implant_count; i++) {
        write_text(drawn, character->implants[i]->group, character->implants[i]->id, false);
    }
}

static void write_styles(const Drawn *drawn) {
    for (int limb = 0; limb < LIMBS; limb++) {
        const Entry *style = drawn->character->augments[limb].style;
        if (style) {
            bool is_found_by_name =
                wardrobe_find(drawn->character->wardrobe, style->kind, NULL, style->name) == style;
            write_text(drawn, limb_names[limb], is_found_by_name ? style->name : style->id, false);
        }
    }
}

static void write_style_colors(const Drawn *drawn) {
    for (int limb = 0; limb < LIMBS; limb++) {
        const Colors *colors = &drawn->character->augments[limb].colors;
        write_colors(drawn, colors->given ? limb_names[limb] : NULL, *colors);
    }
}

static void write_object(const Drawn *drawn, const char *key, void (*write_members)(const Drawn *)) {
    JsonWriter before = *drawn->out;
    size_t size = before.out->size;
    json_open_member(drawn->out, key, '{');
    write_members(drawn);
    if (drawn->out->needs_comma || drawn->fills_defaults) {
        json_close(drawn->out, '}');
    } else {
        *drawn->out = before;
        before.out->size = size;
    }
}

static void write_all(const Drawn *drawn) {
    const lk_character *character = drawn->character;
    json_open(drawn->out, '{');
    json_write_number_member(drawn->out, KEY_VERSION, CHARACTER_VERSION);
    write_text(drawn, KEY_NAME, character->name, false);
    write_body(drawn);
    for (size_t i = 0; i < character->wardrobe->slot_count; i++) {
        const Choice *choice = &character->choices[i];
        write_slot(drawn, &character->wardrobe->slots[i], choice->is_from_loadout ? &(Choice){0} : choice);
    }
    write_object(drawn, KEY_LOADOUT, write_loadout);
    write_object(drawn, KEY_MARKINGS, write_markings);
    write_object(drawn, KEY_AUGMENTS, write_augments);
    write_object(drawn, KEY_STYLES, write_styles);
    write_object(drawn, KEY_STYLE_COLORS, write_style_colors);
    if (!drawn->fills_defaults) {
        write_drawn_preferences(drawn->out, character);
    }
    json_close(drawn->out, '}');
}

void character_write_drawn(const lk_character *character, JsonWriter *writer) {
    write_all(&(Drawn){character, writer, false});
}

void character_write_seen(const lk_character *character, JsonWriter *writer) {
    write_all(&(Drawn){character, writer, true});
}

bool lk_character_shareable(const lk_character *character, lk_bytes *out, lk_error *error) {
    Buffer text = {0};
    character_write_drawn(character, &(JsonWriter){.out = &text});
    return buffer_give(&text, out, error);
}
