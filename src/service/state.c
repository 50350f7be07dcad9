/* A window's state, key by key. Each is written, then taken back if the page has it already. */
#include "base/hash.h"
#include "base/util.h"
#include "character/character.h"
#include "service/constants.h"
#include "service/parts.h"
#include "service/samples.h"

#include <stdio.h>

bool is_news(uint64_t *told, const char *text, size_t size) {
    uint64_t before = *told;
    *told = hash_bytes(text, size, 0);
    return *told != before;
}

static void write_constants(JsonWriter *writer, const Window *window) {
    json_open(writer, '{');
    json_write_text_member(writer, "version", window->service->edition->version);
    write_address(writer, "base", window->service->edition, "", "", "");
    json_close(writer, '}');
}

static void write_slot(JsonWriter *writer, const Window *window) {
    json_write_number(writer, window->player->slot);
}

static void write_saved_text(JsonWriter *writer, const char *key, const Json *saved, const char *preference) {
    const Json *value = saved && saved->type == JSON_OBJECT ? json_member(saved, preference) : NULL;
    json_write_text_member(writer, key, value && value->type == JSON_STRING ? value->text : NULL);
}

static char *summarise(const char *json, int slot) {
    JsonDocument document = {0};
    const Json *saved = json && json_parse(&document, span_of(json), NULL) ? document.root : NULL;
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    json_write_number_member(&writer, "slot", slot);
    write_saved_text(&writer, "name", saved, "real_name");
    write_saved_text(&writer, "species", saved, KEY_SPECIES);
    json_write_boolean_member(&writer, "empty", !json);
    json_close(&writer, '}');
    json_free(&document);
    lk_bytes summary = {0};
    buffer_give(&text, &summary, NULL);
    return summary.data;
}

static void write_slots(JsonWriter *writer, const Window *window) {
    json_open(writer, '[');
    for (int i = 0; i < SLOT_COUNT; i++) {
        SaveSlot *slot = &window->player->slots[i];
        slot->summary = slot->summary ? slot->summary : summarise(slot->json, i + 1);
        writer->out->failed |= !slot->summary;
        json_write_raw(writer, slot->summary ? slot->summary : "");
    }
    json_close(writer, ']');
}

static void write_character(JsonWriter *writer, const Window *window) {
    json_write_raw(writer, lk_character_json(window->player->character));
}

static void write_view(JsonWriter *writer, const Window *window) {
    lk_bytes view = {0};
    writer->out->failed |= !lk_character_describe(window->player->character, &view, NULL);
    json_write_raw(writer, view.data ? view.data : "");
    lk_bytes_free(&view);
}

static void write_game_preferences(JsonWriter *writer, const Window *window) {
    json_open(writer, '{');
    json_write_number_member(writer, "emissive_bloom", window->player->bloom);
    json_close(writer, '}');
}

static void write_augments(JsonWriter *writer, const Window *window) {
    const lk_character *character = window->player->character;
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

static void write_styles(JsonWriter *writer, const Window *window) {
    const Augment *augments = window->player->character->augments;
    json_open(writer, '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        if (augments[limb].style) {
            json_write_text_member(writer, limb_names[limb], augments[limb].style->name);
        }
    }
    json_close(writer, '}');
}

static void write_style_colors(JsonWriter *writer, const Window *window) {
    const Augment *augments = window->player->character->augments;
    json_open(writer, '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        if (augments[limb].colors.given) {
            write_color_string(writer, limb_names[limb], augments[limb].colors.values, FINISH_COLORS);
        }
    }
    json_close(writer, '}');
}

static void write_emissive(JsonWriter *writer, const Window *window) {
    json_write_boolean(writer, window->player->character->allows_emissives);
}

static void write_digitigrade(JsonWriter *writer, const Window *window) {
    json_write_boolean(writer, window->player->character->traits & DIGITIGRADE);
}

static void write_taur(JsonWriter *writer, const Window *window) {
    json_write_boolean(writer, window->player->character->traits & TAUR);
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

static void write_markings(JsonWriter *writer, const Window *window) {
    const lk_character *character = window->player->character;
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

static void write_markings_body(JsonWriter *writer, const Window *window) {
    char word[BODY_WORD_SIZE];
    format_body_word(window->player->character, word);
    json_write_text(writer, word);
}

static void write_save_error(JsonWriter *writer, const Window *window) {
    const lk_error *error = &window->service->save_error;
    json_write_text(writer, error->status == LK_OK ? NULL : error->message);
}

static void write_reload_error(JsonWriter *writer, const Window *window) {
    const lk_error *error = &window->service->reload_error;
    json_write_text(writer, error->status == LK_OK ? NULL : error->message);
}

static void write_applied(JsonWriter *writer, const Window *window) {
    json_write_number(writer, player_progress(window->player, window->name)->applied);
}

static void write_ack(JsonWriter *writer, const Window *window) {
    Progress *progress = player_progress(window->player, window->name);
    if (!window->player->is_unsaved && !window->player->is_saving) {
        progress->saved = progress->applied;
    }
    json_write_number(writer, progress->saved);
}

enum { APPLIED, ACK, STYLES, STYLE_COLORS };

static const struct {
    const char *name;
    void (*write)(JsonWriter *writer, const Window *window);
} keys[] = {
    [APPLIED] = {"applied", write_applied},
    [ACK] = {"ack", write_ack},
    [STYLES] = {"augment_styles", write_styles},
    [STYLE_COLORS] = {"augment_colors", write_style_colors},
    {"constants", write_constants},
    {"slot", write_slot},
    {"slots", write_slots},
    {"character", write_character},
    {"view", write_view},
    {"game_preferences", write_game_preferences},
    {"augments", write_augments},
    {"augment_paint_emissive", write_emissive},
    {"digi_legs", write_digitigrade},
    {"taur_legs", write_taur},
    {"markings", write_markings},
    {"markings_body", write_markings_body},
    {"save_error", write_save_error},
    {"reload_error", write_reload_error},
};
_Static_assert(COUNT_OF(keys) <= MOST_STATE_KEYS, "a window remembers each key");

static bool write_if_new(JsonWriter *writer, Window *window, size_t key) {
    JsonWriter before = *writer;
    size_t size_before = writer->out->size;
    json_write_key(writer, keys[key].name);
    size_t start = writer->out->size;
    keys[key].write(writer, window);
    if (writer->out->failed ||
        is_news(&window->told[key], writer->out->data + start, writer->out->size - start)) {
        return true;
    }
    *writer = before;
    writer->out->size = size_before;
    return false;
}

void write_state(JsonWriter *writer, Window *window) {
    for (size_t key = STYLES; key < COUNT_OF(keys); key++) {
        if (write_if_new(writer, window, key) && key == STYLES) {
            window->told[STYLE_COLORS] = 0;
        }
    }
    const char *unreadable = window->player->unreadable ? window->player->unreadable : "";
    if (is_news(&window->told_unreadable, unreadable, strlen(unreadable)) && *unreadable) {
        json_write_text_member(writer, "notice", unreadable);
    }
}

void write_acknowledgement(JsonWriter *writer, Window *window) {
    write_if_new(writer, window, APPLIED);
    write_if_new(writer, window, ACK);
}

void format_skin(const lk_character *character, char skin[SKIN_SIZE]) {
    char color[COLOR_STRING_SIZE];
    colors_format(&character->body_colors[SKIN], 1, color);
    (void)snprintf(skin, SKIN_SIZE, "{\"color\":\"%.9s\",\"humanoid\":%s,\"feminine\":%s}", color,
                   character->traits & MUTANT_COLOR ? "true" : "false",
                   character->traits & FEMININE ? "true" : "false");
}
