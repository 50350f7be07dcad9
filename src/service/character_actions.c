/* Actions on whole characters and their save slots. */
#include "base/json_source.h"
#include "base/util.h"
#include "character/edits.h"
#include "character/inverse.h"
#include "service/action.h"

#include <math.h>
#include <stdio.h>

enum { MOST_LOCKS = 256 };

/* Whether a save slot's new character is an edit of its old one, and if so whether the preview shows the
 * edit. */
typedef enum { UNSEEN_EDIT, EDIT, NEW_CHARACTER } SaveKind;

/* Leaves the inverse's params open. */
static void open_undo(const Action *action, int save_slot, const char *inverse) {
    const SaveSlot *saved = &action->player->save_slots[save_slot - 1];
    json_open_member(action->reply, "undo", '{');
    write_seq(action->reply, action->seq);
    json_write_number_member(action->reply, "character_slot", save_slot);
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

/* Every change to a save slot comes through here. Takes over the reference; NULL empties the save slot. */
static bool store(Action *action, int save_slot, const lk_character *character, SaveKind kind) {
    SaveSlot *saved = &action->player->save_slots[save_slot - 1];
    const char *json = character ? lk_character_json(character) : NULL;
    if (text_equal(saved->json, json)) {
        lk_character_release(character);
        return true;
    }
    bool is_another = kind == NEW_CHARACTER || !saved->json;
    lk_bytes from = {0};
    lk_bytes to = {0};
    if (!inverse_of(saved->json, json, &from, &to, action->error)) {
        lk_character_release(character);
        return false;
    }
    bool done = player_fill_save_slot(action->service, action->player, save_slot, character, action->error);
    if (done && is_another) {
        (void)snprintf(
            saved->id, sizeof saved->id, "%s:%llu", action->window->name,
            (unsigned long long)(action->seq > 0 ? (uint64_t)action->seq : action->service->totals.actions));
    }
    if (done && kind != UNSEEN_EDIT) {
        redraw_save_slot(action->service, action->player, save_slot);
    }
    if (done && action->seq > 0) {
        open_undo(action, save_slot, "revert");
        json_write_text_member(action->reply, "from", from.data);
        json_write_text_member(action->reply, "to", to.data);
        close_undo(action);
    }
    lk_bytes_free(&from);
    lk_bytes_free(&to);
    return done;
}

/* NULL means that making it failed. */
static bool keep_change(Action *action, const lk_character *character, bool shows) {
    const SaveSlot *saved = &action->player->save_slots[action->save_slot - 1];
    if (saved->json && !saved->character) {
        lk_character_release(character);
        return saved->unreadable ? FAIL(action->error, LK_ERROR_INPUT, "%s", saved->unreadable)
                                 : FAIL_MEMORY(action->error);
    }
    return character && store(action, action->save_slot, character, shows ? EDIT : UNSEEN_EDIT);
}

static const lk_character *patched(Action *action) {
    Buffer *text = &action->patch_text;
    json_close(&action->patch, '}');
    return buffer_finish(text, action->error)
               ? lk_character_change(action->character, text->data, text->size, action->error)
               : NULL;
}

static bool run_named_edit(Action *action) {
    return write_named_edit(&action->patch, action->character, action->name, &action->params) &&
           keep_change(action, patched(action), true);
}

static bool surprise_markings(Action *action) {
    uint64_t seed = 0;
    if (!read_seed(action, &seed)) {
        return false;
    }
    write_random_markings(&action->patch, action->character, seed);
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
    const Json *patch = required_param(&action->params, "patch", JSON_OBJECT);
    bool shows = false;
    for (const Json *value = patch ? patch->first : NULL; value; value = value->next) {
        shows |= add_to_patch(action, value->key, value);
    }
    return patch && keep_change(action, patched(action), shows);
}

static bool set_bloom(Action *action) {
    const Json *value = optional_param(&action->params, "value");
    if (value && !required_param(&action->params, "value", JSON_NUMBER)) {
        return false;
    }
    int before = action->player->bloom;
    action->player->bloom = value ? (int)CLAMP(round(value->number), 0, LK_MOST_BLOOM) : DEFAULT_BLOOM;
    if (action->player->bloom != before && action->seq > 0) {
        open_undo(action, action->save_slot, "set_preference");
        json_write_text_member(action->reply, "preference", "emissive_bloom");
        json_write_number_member(action->reply, "value", before);
        close_undo(action);
    }
    return true;
}

static bool set_preference(Action *action) {
    const char *preference = text_param(&action->params, "preference");
    if (!preference || text_equal(preference, "emissive_bloom")) {
        return preference && set_bloom(action);
    }
    bool shows = add_to_patch(action, preference, optional_param(&action->params, "value"));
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

bool import_character(Action *action, Span text, int save_slot) {
    Buffer messages = {0};
    JsonWriter list = {.out = &messages};
    lk_character_options options = {.size = sizeof options, .warnings = {collect_warning, &list}};
    json_open(&list, '[');
    const lk_character *character = lk_character_parse(action->service->generation->source.wardrobe,
                                                       text.start, text.length, &options, action->error);
    json_close(&list, ']');
    bool done = character && buffer_finish(&messages, action->error) &&
                store(action, save_slot, lk_character_retain(character), NEW_CHARACTER);
    if (done) {
        reply_warnings(action, messages.data);
    }
    lk_character_release(character);
    buffer_free(&messages);
    return done;
}

static bool replace_character(Action *action) {
    const Json *given = optional_param(&action->params, "character");
    Buffer text = {0};
    if (given && given->type == JSON_STRING) {
        buffer_append_text(&text, given->text);
    } else if (required_param(&action->params, "character", JSON_OBJECT)) {
        json_write_source(&(JsonWriter){.out = &text}, action->message, given);
    } else {
        return false;
    }
    bool done = buffer_finish(&text, action->error) &&
                import_character(action, (Span){text.data, text.size}, action->save_slot);
    buffer_free(&text);
    return done;
}

static bool revert(Action *action) {
    const char *from = NULL;
    const char *to = NULL;
    const Generation *generation = action->service->generation;
    lk_bytes reverted = {0};
    bool has_conflict = false;
    bool done = read_text_param(&action->params, "from", &from) &&
                read_text_param(&action->params, "to", &to) &&
                inverse_apply(from, to, action->player->save_slots[action->save_slot - 1].json,
                              lk_character_json(generation->blank), &reverted, &has_conflict, action->error);
    const lk_character *character = done && reverted.data
                                        ? lk_character_parse(generation->source.wardrobe, reverted.data,
                                                             reverted.size, NULL, action->error)
                                        : NULL;
    done = done && (character || !reverted.data) && store(action, action->save_slot, character, EDIT);
    if (done && has_conflict) {
        reply_warnings(action, "[\"What another window has changed since was left as it is.\"]");
    }
    lk_bytes_free(&reverted);
    return done;
}

static bool shuffle(Action *action) {
    const Json *list = optional_param(&action->params, "locked");
    const char *locked[MOST_LOCKS];
    size_t count = 0;
    uint64_t seed = 0;
    if (!read_seed(action, &seed) || (list && !required_param(&action->params, "locked", JSON_ARRAY))) {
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
static int save_slot_param(const Action *action) {
    double save_slot = 0;
    return required_param(&action->params, "slot", JSON_NUMBER) &&
                   read_whole_param(&action->params, "slot", 1, SAVE_SLOT_COUNT, &save_slot)
               ? (int)save_slot
               : 0;
}

static bool change_slot(Action *action) {
    int save_slot = save_slot_param(action);
    if (save_slot) {
        window_use_save_slot(action->window, save_slot);
    }
    return save_slot != 0;
}

static bool clear_slot(Action *action) {
    int save_slot = save_slot_param(action);
    return save_slot && store(action, save_slot, NULL, NEW_CHARACTER);
}

const ActionKind named_edit = {.run = run_named_edit, .changes_state = true};

const ActionKind character_actions[] = {
    {"change", change, true},
    {"set_preference", set_preference, true},
    {"replace_character", replace_character, true},
    {"shuffle", shuffle, true},
    {"surprise_markings", surprise_markings, true},
    {"revert", revert, true},
    {"change_slot", change_slot, true},
    {"clear_slot", clear_slot, true},
    {0},
};
