/* A window's state, key by key. Each is written, then taken back if the page has it already. */
#include "base/hash.h"
#include "base/util.h"
#include "character/keys.h"
#include "service/parts.h"

static void write_constants(JsonWriter *writer, const Window *window) {
    json_open(writer, '{');
    json_write_text_member(writer, "version", window->service->generation->version);
    write_address(writer, "base", window->service->generation, "", "", "");
    json_close(writer, '}');
}

static void write_save_slot(JsonWriter *writer, const Window *window) {
    json_write_number(writer, window->save_slot);
}

static void write_saved_text(JsonWriter *writer, const char *key, const Json *saved, const char *preference) {
    const Json *value = saved && saved->type == JSON_OBJECT ? json_member(saved, preference) : NULL;
    json_write_text_member(writer, key, value && value->type == JSON_STRING ? value->text : NULL);
}

static void write_revision(JsonWriter *writer, const SaveSlot *save_slot) {
    char revision[DIGEST_TEXT_SIZE];
    hash_digest(save_slot->json ? save_slot->json : "", save_slot->size, revision);
    revision[DIGEST_TEXT_SIZE / 2] = '\0';
    json_write_text_member(writer, "revision", save_slot->json ? revision : NULL);
}

static char *summarise(const SaveSlot *save_slot, int number) {
    const char *json = save_slot->json;
    JsonDocument document = {0};
    const Json *saved = json && json_parse(&document, span_of(json), NULL) ? document.root : NULL;
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    json_write_number_member(&writer, "slot", number);
    write_saved_text(&writer, "name", saved, "real_name");
    write_saved_text(&writer, "species", saved, KEY_SPECIES);
    json_write_boolean_member(&writer, "empty", !json);
    json_write_text_member(&writer, "id", json ? save_slot->id : NULL);
    write_revision(&writer, save_slot);
    json_close(&writer, '}');
    json_free(&document);
    lk_bytes summary = {0};
    buffer_give(&text, &summary, NULL);
    return summary.data;
}

static void write_save_slots(JsonWriter *writer, const Window *window) {
    json_open(writer, '[');
    for (int i = 0; i < SAVE_SLOT_COUNT; i++) {
        SaveSlot *save_slot = &window->player->save_slots[i];
        save_slot->summary = save_slot->summary ? save_slot->summary : summarise(save_slot, i + 1);
        writer->out->failed |= !save_slot->summary;
        json_write_raw(writer, save_slot->summary ? save_slot->summary : "");
    }
    json_close(writer, ']');
}

static void write_game_preferences(JsonWriter *writer, const Window *window) {
    json_open(writer, '{');
    json_write_number_member(writer, "emissive_bloom", window->player->bloom);
    json_close(writer, '}');
}

static void write_save_error(JsonWriter *writer, const Window *window) {
    const lk_error *error = &window->service->save_error;
    json_write_text(writer, error->status == LK_OK ? NULL : error->message);
}

static void write_reload_error(JsonWriter *writer, const Window *window) {
    const lk_error *error = &window->service->reload_error;
    bool is_private = !window->is_local && generation_shows_code(window->service->generation, error->message);
    json_write_text(writer, error->status == LK_OK ? NULL : is_private ? CODE_FAULT : error->message);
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

enum { APPLIED, ACK, FIRST_OF_STATE };

static const struct {
    const char *name;
    void (*write)(JsonWriter *writer, const Window *window);
} keys[] = {
    [APPLIED] = {"applied", write_applied},
    [ACK] = {"ack", write_ack},
    {"constants", write_constants},
    {"slot", write_save_slot},
    {"slots", write_save_slots},
    {"shares", write_links},
    {"game_preferences", write_game_preferences},
    {"save_error", write_save_error},
    {"reload_error", write_reload_error},
};
_Static_assert(COUNT_OF(keys) <= MOST_STATE_KEYS, "a window remembers each key");

static void write_if_new(JsonWriter *writer, Window *window, size_t key) {
    PendingMember member = start_member(writer, keys[key].name);
    keys[key].write(writer, window);
    keep_if_new(writer, member, &window->sent[key]);
}

void write_state(JsonWriter *writer, Window *window) {
    for (size_t key = FIRST_OF_STATE; key < COUNT_OF(keys); key++) {
        write_if_new(writer, window, key);
    }
    write_editor_state(writer, window_character(window), window->service->generation->version,
                       window->sent_editor_state);
    const char *unreadable = window->player->save_slots[window->save_slot - 1].unreadable;
    unreadable = unreadable ? unreadable : "";
    if (has_changed_since(&window->sent_unreadable, unreadable, strlen(unreadable)) && *unreadable) {
        json_write_text_member(writer, "notice", unreadable);
    }
}

void write_slot_description(JsonWriter *writer, const Window *window, int save_slot) {
    json_open_member(writer, "slot_description", '{');
    json_write_number_member(writer, "slot", save_slot);
    write_editor_state(writer, player_character(window->service, window->player, save_slot),
                       window->service->generation->version, (uint64_t[MOST_EDITOR_KEYS]){0});
    json_close(writer, '}');
}

void repeat_applied(Window *window) {
    window->sent[APPLIED] = 0;
}

void write_acknowledgement(JsonWriter *writer, Window *window) {
    write_if_new(writer, window, APPLIED);
    write_if_new(writer, window, ACK);
}
