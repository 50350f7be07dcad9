#include "character/editor_state.h"

#include "base/hash.h"
#include "base/json_changes.h"
#include "base/util.h"
#include "character/choices.h"
#include "character/marking_sheet.h"

#include <stdio.h>

static void write_character(JsonWriter *writer, const lk_character *character) {
    json_write_raw(writer, lk_character_json(character));
}

static void write_view(JsonWriter *writer, const lk_character *character) {
    lk_bytes view = {0};
    writer->out->failed |= !lk_character_describe(character, &view, NULL);
    json_write_raw(writer, view.data ? view.data : "");
    lk_bytes_free(&view);
}

static void write_augments(JsonWriter *writer, const lk_character *character) {
    json_open(writer, '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        if (character->augments[limb].item) {
            json_write_text_member(writer, limb_names[limb], character->augments[limb].item->id);
        }
    }
    for (size_t i = 0; i < character->implant_count; i++) {
        json_write_text_member(writer, character->implants[i]->group, character->implants[i]->id);
    }
    json_close(writer, '}');
}

static void write_styles(JsonWriter *writer, const lk_character *character) {
    const Augment *augments = character->augments;
    json_open(writer, '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        if (augments[limb].style) {
            json_write_text_member(writer, limb_names[limb], augments[limb].style->name);
        }
    }
    json_close(writer, '}');
}

static void write_style_colors(JsonWriter *writer, const lk_character *character) {
    const Augment *augments = character->augments;
    json_open(writer, '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        if (augments[limb].colors.given) {
            write_color_string(writer, limb_names[limb], augments[limb].colors.values, FINISH_COLORS);
        }
    }
    json_close(writer, '}');
}

static void write_emissive(JsonWriter *writer, const lk_character *character) {
    json_write_boolean(writer, character->allows_emissives);
}

static void write_digitigrade(JsonWriter *writer, const lk_character *character) {
    json_write_boolean(writer, character->traits & DIGITIGRADE);
}

static void write_taur(JsonWriter *writer, const lk_character *character) {
    json_write_boolean(writer, character->traits & TAUR);
}

static void write_marking(JsonWriter *writer, const lk_character *character, Zone zone, int index) {
    const Marking *marking = &character->markings[zone][index];
    char id[32];
    (void)snprintf(id, sizeof id, "%s_%d", zone_names[zone], index + 1);
    json_open(writer, '{');
    json_write_text_member(writer, "id", marking->entry->id);
    json_write_text_member(writer, "name", marking->entry->name);
    write_color_string(writer, "color",
                       paints_for(marking->entry, &marking->colors, character->body_colors).chosen,
                       MIN(marking->entry->color_count, 1));
    json_write_text_member(writer, "marking_id", id);
    json_write_boolean_member(writer, "emissive", marking->glows);
    json_write_boolean_member(writer, "locked", marking->entry->color_count == 0);
    json_close(writer, '}');
}

static void write_markings(JsonWriter *writer, const lk_character *character) {
    json_open(writer, '{');
    for (Zone zone = 0; zone < ZONES; zone++) {
        json_open_member(writer, zone_names[zone], '[');
        for (int i = 0; i < MOST_MARKINGS && character->markings[zone][i].entry; i++) {
            write_marking(writer, character, zone, i);
        }
        json_close(writer, ']');
    }
    json_close(writer, '}');
}

static void write_markings_body(JsonWriter *writer, const lk_character *character) {
    char key[BODY_KEY_SIZE];
    format_body_key(character, key);
    json_write_text(writer, key);
}

typedef struct {
    const char *name;
    void (*write)(JsonWriter *writer, const lk_character *character);
    bool goes_with_previous; /* Sent whenever the key before it is. */
    /* If set, the key is written only when this hash changes. */
    uint64_t (*stamp)(const lk_character *character, uint64_t seed);
} StateKey;

static const StateKey state_keys[] = {
    {"character", .write = write_character},
    {"view", .write = write_view},
    {"choices", .write = write_choices, .stamp = choices_stamp},
    {"augment_styles", .write = write_styles},
    {"augment_colors", .write = write_style_colors, .goes_with_previous = true},
    {"augments", .write = write_augments},
    {"augment_paint_emissive", .write = write_emissive},
    {"digi_legs", .write = write_digitigrade},
    {"taur_legs", .write = write_taur},
    {"markings", .write = write_markings},
    {"markings_body", .write = write_markings_body},
};
_Static_assert(COUNT_OF(state_keys) <= MOST_EDITOR_KEYS, "each key needs a hash of what was sent");

void write_editor_state(JsonWriter *writer, const lk_character *character, const char *version,
                        uint64_t sent[MOST_EDITOR_KEYS]) {
    bool was_new = false;
    for (const StateKey *key = state_keys; key < state_keys + COUNT_OF(state_keys); key++, sent++) {
        if (key->stamp) {
            uint64_t stamp = key->stamp(character, hash_bytes(version, strlen(version), 0));
            if (stamp != *sent) {
                json_write_key(writer, key->name);
                key->write(writer, character);
            }
            *sent = stamp;
            continue;
        }
        PendingMember member = start_member(writer, key->name);
        key->write(writer, character);
        *sent = was_new && key->goes_with_previous ? 0 : *sent;
        was_new = keep_if_new(writer, member, sent);
    }
}

void format_skin(const lk_character *character, char skin[SKIN_SIZE]) {
    char color[COLOR_STRING_SIZE];
    colors_format(&character->body_colors[SKIN], 1, color);
    (void)snprintf(skin, SKIN_SIZE, "{\"color\":\"%.9s\",\"humanoid\":%s,\"feminine\":%s}", color,
                   character->traits & MUTANT_COLOR ? "true" : "false",
                   character->traits & FEMININE ? "true" : "false");
}
