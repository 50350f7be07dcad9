/* Actions on whole characters and their slots. */
#include "base/json_source.h"
#include "base/util.h"
#include "service/action.h"
#include "service/inverse.h"

#include <math.h>
#include <stdio.h>

enum { MOST_LOCKS = 256 };

/* How a slot's new character stands to its old one. */
typedef enum { UNSEEN_EDIT, EDIT, ANOTHER } Succession;

/* Leaves the inverse's params open. */
static void open_undo(const Action *action, int slot, const char *inverse) {
    const SaveSlot *saved = &action->player->slots[slot - 1];
    json_open_member(action->reply, "undo", '{');
    write_seq(action->reply, action->seq);
    json_write_number_member(action->reply, "character_slot", slot);
    json_write_text_member(action->reply, "character_id", saved->json ? saved->id : NULL);
    json_open_member(action->reply, "inverse", '{');
    json_write_text_member(action->reply, "action", inverse);
    json_open_member(action->reply, "params", '{');
}

static void close_undo(const Action *action) {
    for (int depth = 0; depth < 3; depth++) {
        json_close(action->reply, '}');
    }
}

/* Every change to a slot comes through here. Takes over the reference; NULL empties the slot. */
static bool store(Action *action, int slot, const lk_character *character, Succession succession) {
    SaveSlot *saved = &action->player->slots[slot - 1];
    const char *json = character ? lk_character_json(character) : NULL;
    if (text_equal(saved->json, json)) {
        lk_character_release(character);
        return true;
    }
    bool is_another = succession == ANOTHER || !saved->json;
    Inverse inverse;
    if (!inverse_of(saved->json, json, &inverse, action->error)) {
        lk_character_release(character);
        return false;
    }
    bool done = player_fill_slot(action->service, action->player, slot, character, action->error);
    if (done && is_another) {
        (void)snprintf(
            saved->id, sizeof saved->id, "%s:%llu", action->window->name,
            (unsigned long long)(action->seq > 0 ? (uint64_t)action->seq : action->service->totals.actions));
    }
    if (done && succession != UNSEEN_EDIT) {
        redraw_slot(action->service, action->player, slot);
    }
    if (done && action->seq > 0) {
        open_undo(action, slot, "revert");
        json_write_text_member(action->reply, "from", inverse.from.data);
        json_write_text_member(action->reply, "to", inverse.to.data);
        close_undo(action);
    }
    inverse_free(&inverse);
    return done;
}

/* NULL means that making it failed. */
static bool keep_change(Action *action, const lk_character *character, bool shows) {
    const SaveSlot *saved = &action->player->slots[action->slot - 1];
    if (saved->json && !saved->character) {
        lk_character_release(character);
        return saved->unreadable ? FAIL(action->error, LK_ERROR_INPUT, "%s", saved->unreadable)
                                 : FAIL_MEMORY(action->error);
    }
    return character && store(action, action->slot, character, shows ? EDIT : UNSEEN_EDIT);
}

static const lk_character *patched(Action *action) {
    Buffer *text = &action->patch_text;
    json_close(&action->patch, '}');
    return buffer_finish(text, action->error)
               ? lk_character_change(action->character, text->data, text->size, action->error)
               : NULL;
}

bool apply_patch(Action *action) {
    return keep_change(action, patched(action), true);
}

/* True if the preview shows that preference. */
static bool add_to_patch(Action *action, const char *key, const Json *value) {
    json_write_key(&action->patch, key);
    if (value) {
        json_write_source(&action->patch, action->message, value);
    } else {
        json_write_text(&action->patch, NULL);
    }
    return lk_preference_shows(action->service->generation->source.wardrobe, key);
}

static bool change(Action *action) {
    const Json *patch = required_param(action, "patch", JSON_OBJECT);
    bool shows = false;
    for (const Json *value = patch ? patch->first : NULL; value; value = value->next) {
        shows |= add_to_patch(action, value->key, value);
    }
    return patch && keep_change(action, patched(action), shows);
}

static bool set_bloom(Action *action) {
    const Json *value = optional_param(action, "value");
    if (value && !required_param(action, "value", JSON_NUMBER)) {
        return false;
    }
    int before = action->player->bloom;
    action->player->bloom = value ? (int)CLAMP(round(value->number), 0, LK_MOST_BLOOM) : DEFAULT_BLOOM;
    if (action->player->bloom != before && action->seq > 0) {
        open_undo(action, action->slot, "set_preference");
        json_write_text_member(action->reply, "preference", "emissive_bloom");
        json_write_number_member(action->reply, "value", before);
        close_undo(action);
    }
    return true;
}

static bool set_preference(Action *action) {
    const char *preference = text_param(action, "preference");
    if (!preference || text_equal(preference, "emissive_bloom")) {
        return preference && set_bloom(action);
    }
    bool shows = add_to_patch(action, preference, optional_param(action, "value"));
    return keep_change(action, patched(action), shows);
}

static void collect_warning(void *writer, const char *message) {
    json_write_text(writer, message);
}

/* `messages` is a JSON list. */
static void reply_warnings(const Action *action, const char *messages) {
    json_open_member(action->reply, "warnings", '{');
    write_seq(action->reply, action->seq);
    json_write_key(action->reply, "messages");
    json_write_raw(action->reply, messages);
    json_close(action->reply, '}');
}

bool import_character(Action *action, Span text, int slot) {
    Buffer messages = {0};
    JsonWriter list = {.out = &messages};
    lk_character_options options = {.size = sizeof options, .warnings = {collect_warning, &list}};
    json_open(&list, '[');
    const lk_character *character = lk_character_parse(action->service->generation->source.wardrobe,
                                                       text.start, text.length, &options, action->error);
    json_close(&list, ']');
    bool done = character && buffer_finish(&messages, action->error) &&
                store(action, slot, lk_character_retain(character), ANOTHER);
    if (done) {
        reply_warnings(action, messages.data);
    }
    lk_character_release(character);
    buffer_free(&messages);
    return done;
}

static bool replace_character(Action *action) {
    const Json *given = optional_param(action, "character");
    Buffer text = {0};
    if (given && given->type == JSON_STRING) {
        buffer_append_text(&text, given->text);
    } else if (required_param(action, "character", JSON_OBJECT)) {
        json_write_source(&(JsonWriter){.out = &text}, action->message, given);
    } else {
        return false;
    }
    bool done = buffer_finish(&text, action->error) &&
                import_character(action, (Span){text.data, text.size}, action->slot);
    buffer_free(&text);
    return done;
}

static bool revert(Action *action) {
    const char *from = NULL;
    const char *to = NULL;
    const Generation *generation = action->service->generation;
    Reverted reverted = {0};
    bool done = read_text_param(action, "from", &from) && read_text_param(action, "to", &to) &&
                inverse_apply(from, to, action->player->slots[action->slot - 1].json,
                              lk_character_json(generation->blank), &reverted, action->error);
    const lk_character *character = done && reverted.json.data
                                        ? lk_character_parse(generation->source.wardrobe, reverted.json.data,
                                                             reverted.json.size, NULL, action->error)
                                        : NULL;
    done = done && (character || !reverted.json.data) && store(action, action->slot, character, EDIT);
    if (done && reverted.has_conflict) {
        reply_warnings(action, "[\"What another window has changed since was left as it is.\"]");
    }
    lk_bytes_free(&reverted.json);
    return done;
}

static bool shuffle(Action *action) {
    const Json *list = optional_param(action, "locked");
    const char *locked[MOST_LOCKS];
    size_t count = 0;
    uint64_t seed = 0;
    if (!read_seed(action, &seed) || (list && !required_param(action, "locked", JSON_ARRAY))) {
        return false;
    }
    for (const Json *key = list ? list->first : NULL; key; key = key->next) {
        if (key->type != JSON_STRING || count == MOST_LOCKS) {
            return FAIL(action->error, LK_ERROR_INPUT, "\"locked\" must list up to %d preferences",
                        MOST_LOCKS);
        }
        locked[count++] = key->text;
    }
    return keep_change(action, lk_character_shuffle(action->character, seed, locked, count, action->error),
                       true);
}

/* 0 if it is wrong. */
static int slot_param(const Action *action) {
    double slot = 0;
    return required_param(action, "slot", JSON_NUMBER) &&
                   read_whole_param(action, "slot", 1, SLOT_COUNT, &slot)
               ? (int)slot
               : 0;
}

static bool change_slot(Action *action) {
    int slot = slot_param(action);
    if (slot) {
        window_use_slot(action->window, slot);
    }
    return slot != 0;
}

static bool clear_slot(Action *action) {
    int slot = slot_param(action);
    return slot && store(action, slot, NULL, ANOTHER);
}

const ActionKind character_actions[] = {
    {"change", change, true},
    {"set_preference", set_preference, true},
    {"replace_character", replace_character, true},
    {"shuffle", shuffle, true},
    {"revert", revert, true},
    {"change_slot", change_slot, true},
    {"clear_slot", clear_slot, true},
    {0},
};
