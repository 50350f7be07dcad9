/* A character with its defaults filled in, for an editor. */
#include "base/util.h"
#include "character/figure.h"
#include "character/preferences.h"

static void write_id(JsonWriter *writer, const char *key, const Entry *entry) {
    json_write_text_member(writer, key, entry ? entry->id : NULL);
}

static void write_entry(JsonWriter *writer, const lk_character *character, const Entry *entry,
                        const Colors *given) {
    write_id(writer, "id", entry);
    json_write_key(writer, "colors");
    json_write_colors(writer, paints_for(entry, given, character->body_colors).chosen,
                      entry ? entry->color_count : 0);
}

/* Those that the player chose, with null for one that follows its default. Nothing if there are none. */
static void write_own_colors(JsonWriter *writer, const char *key, const Colors *colors) {
    if (colors->given) {
        json_write_key(writer, key);
        json_write_given_colors(writer, colors);
    }
}

static void write_skin(JsonWriter *writer, const char *skin) {
    if (skin) {
        json_write_text_member(writer, "skin", skin);
    }
}

/* Clothes lie over underwear even where they do not hide it. */
static bool shows_slot(const Figure *figure, lk_outfit outfit, size_t index) {
    Kind kind = figure->character->wardrobe->slots[index].kind;
    const Entry *chosen = figure->character->choices[index].entry;
    bool suits = kind == KIND_CLOTHING || kind == KIND_HELD
                     ? outfit < LK_OUTFIT_UNDERWEAR
                     : kind != KIND_UNDERWEAR || outfit == LK_OUTFIT_UNDERWEAR;
    return suits && !figure->body && (!chosen || figure->worn[index].entry == chosen);
}

/* For each slot that the character's own outfit does not show, the first outfit that does. */
static void find_showing_outfits(const Figure *figure, lk_outfit showing[MOST_SLOTS]) {
    const lk_character *character = figure->character;
    for (lk_outfit outfit = LK_OUTFIT_UNDERWEAR; outfit >= LK_OUTFIT_JOB; outfit--) {
        Figure other;
        figure_of(&other, character, outfit);
        for (size_t i = 0; i < character->wardrobe->slot_count; i++) {
            if (!shows_slot(figure, character->outfit, i) && shows_slot(&other, outfit, i)) {
                showing[i] = outfit;
            }
        }
    }
}

static void write_slots(JsonWriter *writer, const Figure *figure) {
    const lk_character *character = figure->character;
    lk_outfit showing[MOST_SLOTS] = {LK_OUTFIT_CHOSEN};
    find_showing_outfits(figure, showing);
    json_open_member(writer, "slots", '{');
    for (size_t i = 0; i < character->wardrobe->slot_count; i++) {
        const Choice *choice = &character->choices[i];
        json_open_member(writer, character->wardrobe->slots[i].id, '{');
        write_entry(writer, character, choice->entry, &choice->colors);
        if (choice->entry && choice->entry->is_unlisted) {
            json_write_text_member(writer, "name", choice->entry->name);
        }
        write_id(writer, "shown", figure->worn[i].entry);
        write_own_colors(writer, "own_colors", &choice->colors);
        write_own_colors(writer, "own_gradient_color", &choice->gradient_color);
        write_skin(writer, choice->skin);
        if (choice->is_chosen) {
            json_write_boolean_member(writer, "chosen", true);
        }
        if (showing[i] != LK_OUTFIT_CHOSEN) {
            json_write_text_member(writer, "shown_by", outfit_names[showing[i]]);
        }
        if (character->wardrobe->slots[i].glow_key) {
            json_write_boolean_member(writer, "glows", choice->glows);
        }
        if (choice->gradient) {
            write_id(writer, "gradient", choice->gradient);
            json_write_key(writer, "gradient_color");
            json_write_color(
                writer,
                paints_for(choice->gradient, &choice->gradient_color, character->body_colors).chosen[0]);
        }
        json_close(writer, '}');
    }
    json_close(writer, '}');
}

static void write_carried(JsonWriter *writer, const lk_character *character) {
    json_open_member(writer, "carried", '[');
    for (size_t i = 0; i < character->carried_count; i++) {
        json_open(writer, '{');
        write_id(writer, "id", character->carried[i].entry);
        write_skin(writer, character->carried[i].skin);
        json_close(writer, '}');
    }
    json_close(writer, ']');
}

static void write_markings(JsonWriter *writer, const lk_character *character) {
    json_open_member(writer, "markings", '{');
    for (int zone = 0; zone < ZONES; zone++) {
        json_open_member(writer, zone_names[zone], '[');
        for (size_t i = 0; i < MOST_MARKINGS && character->markings[zone][i].entry; i++) {
            const Marking *marking = &character->markings[zone][i];
            json_open(writer, '{');
            write_entry(writer, character, marking->entry, &marking->colors);
            json_write_boolean_member(writer, "glows", marking->glows);
            json_close(writer, '}');
        }
        json_close(writer, ']');
    }
    json_close(writer, '}');
}

static void write_augments(JsonWriter *writer, const lk_character *character) {
    json_open_member(writer, "augments", '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        const Augment *augment = &character->augments[limb];
        if (augment->item) {
            json_open_member(writer, limb_names[limb], '{');
            write_id(writer, "item", augment->item);
            write_entry(writer, character, augment->style, &augment->colors);
            json_write_text_member(writer, "name", augment->style ? augment->style->name : NULL);
            json_write_text_member(writer, "kind",
                                   augment->style ? kind_names[augment->style->kind].name : NULL);
            json_close(writer, '}');
        }
    }
    json_close(writer, '}');
    json_open_member(writer, "implants", '{');
    for (size_t i = 0; i < character->implant_count; i++) {
        write_id(writer, character->implants[i]->group, character->implants[i]);
    }
    json_close(writer, '}');
    json_write_number_member(writer, "points", character_points(character));
}

static void write_body(JsonWriter *writer, const Figure *figure) {
    const lk_character *character = figure->character;
    write_id(writer, "species", character->species);
    json_write_text_member(writer, "gender", character->gender);
    json_write_text_member(writer, "body_type", character->body_type);
    write_id(writer, "skin_tone", character->skin_tone);
    write_id(writer, "height", character->height);
    write_id(writer, "job", character->job);
    write_id(writer, "background", character->background);
    json_write_number_member(writer, "size", character->size);
    json_write_text_member(writer, "outfit", outfit_names[character->outfit]);
    json_write_boolean_member(writer, "emissives", character->allows_emissives);
    json_write_key(writer, "skin");
    json_write_color(writer, character->body_colors[SKIN]);
    json_write_key(writer, "mutant_colors");
    json_write_colors(writer, character->body_colors + MUTANT_1, 3);
    write_own_colors(writer, "own_mutant_colors", &character->mutant_colors);
    write_own_colors(writer, "own_body_colors", &character->silicon_colors);
    json_open_member(writer, "body_colors", '{');
    for (int i = 0; i < BODY_COLORS; i++) {
        json_write_key(writer, body_color_names[i]);
        json_write_color(writer, character->body_colors[i]);
    }
    json_close(writer, '}');
    json_open_member(writer, "traits", '[');
    for (Traits left = character->traits; left; left &= left - 1) {
        json_write_text(writer, character->wardrobe->trait_names[__builtin_ctzll(left)]);
    }
    json_close(writer, ']');
    json_open_member(writer, "body", '{');
    write_entry(writer, character, figure->body, &character->silicon_colors);
    json_close(writer, '}');
}

bool lk_character_describe(const lk_character *character, lk_bytes *out, lk_error *error) {
    Figure figure;
    figure_of(&figure, character, LK_OUTFIT_CHOSEN);
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    write_body(&writer, &figure);
    write_slots(&writer, &figure);
    write_carried(&writer, character);
    write_markings(&writer, character);
    write_augments(&writer, character);
    write_offered_preferences(&writer, character);
    json_write_key(&writer, "hidden");
    json_write_raw(&writer, character->hidden);
    json_close(&writer, '}');
    return buffer_give(&text, out, error);
}
