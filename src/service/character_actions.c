/* Actions on whole characters and their slots. */
#include "base/util.h"
#include "service/action.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LOCKS = 256, MOST_NEW_SHARES = 8 };

/* Makes it the character in use, and takes over the reference. NULL means that making it failed. */
static bool keep(Action *action, const lk_character *character, bool shows) {
    Player *player = action->player;
    if (!character || !player_fill_slot(action->service, player, player->slot, lk_character_json(character),
                                        action->error)) {
        lk_character_release(character);
        return false;
    }
    if (shows && !text_equal(lk_character_json(character), lk_character_json(player->character))) {
        redraw_player(action->service, player);
    }
    lk_character_release(player->character);
    player->character = character;
    free(player->unreadable);
    player->unreadable = NULL;
    return true;
}

static bool keep_change(Action *action, const lk_character *character, bool shows) {
    if (action->player->unreadable) {
        lk_character_release(character);
        return FAIL(action->error, LK_ERROR_INPUT, "%s", action->player->unreadable);
    }
    return keep(action, character, shows);
}

static const lk_character *patched(Action *action) {
    Buffer *text = &action->patch_text;
    json_close(&action->patch, '}');
    return buffer_finish(text, action->error)
               ? lk_character_change(action->player->character, text->data, text->size, action->error)
               : NULL;
}

bool apply_patch(Action *action) {
    return keep_change(action, patched(action), true);
}

/* True if the preview shows that preference. */
static bool add_to_patch(Action *action, const char *key, const Json *value) {
    json_write_key(&action->patch, key);
    json_write_tree(&action->patch, value ? value : &(Json){.type = JSON_NULL});
    return lk_preference_shows(action->service->edition->source.wardrobe, key);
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
    action->player->bloom = value ? (int)CLAMP(round(value->number), 0, LK_MOST_BLOOM) : DEFAULT_BLOOM;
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

static void use_slot(Action *action, int slot) {
    action->player->slot = slot;
    player_read_slot(action->service, action->player);
    redraw_player(action->service, action->player);
}

static bool import(Action *action, const Buffer *text, int slot) {
    Buffer messages = {0};
    JsonWriter list = {.out = &messages};
    lk_character_options options = {.size = sizeof options, .warnings = {collect_warning, &list}};
    json_open(&list, '[');
    const lk_character *character = lk_character_parse(action->service->edition->source.wardrobe, text->data,
                                                       text->size, &options, action->error);
    json_close(&list, ']');
    bool done = character && buffer_finish(&messages, action->error);
    if (done && slot == action->player->slot) {
        done = keep(action, lk_character_retain(character), true);
    } else if (done) {
        done = player_fill_slot(action->service, action->player, slot, lk_character_json(character),
                                action->error);
        use_slot(action, done ? slot : action->player->slot);
    }
    if (done) {
        json_open_member(action->reply, "warnings", '{');
        write_seq(action->reply, action->seq);
        json_write_key(action->reply, "messages");
        json_write_raw(action->reply, messages.data);
        json_close(action->reply, '}');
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
        json_write_tree(&(JsonWriter){.out = &text}, given);
    } else {
        return false;
    }
    bool done = buffer_finish(&text, action->error) && import(action, &text, action->player->slot);
    buffer_free(&text);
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
    return keep_change(
        action, lk_character_shuffle(action->player->character, seed, locked, count, action->error), true);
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
    if (slot && slot != action->player->slot) {
        use_slot(action, slot);
    }
    return slot != 0;
}

static bool clear_slot(Action *action) {
    int slot = slot_param(action);
    bool done = slot && player_fill_slot(action->service, action->player, slot, NULL, action->error);
    if (done && slot == action->player->slot) {
        use_slot(action, slot);
    }
    return done;
}

static bool share(Action *action) {
    size_t waiting = 0;
    for (const NewShare *other = action->player->shares; other; other = other->next) {
        waiting++;
    }
    if (waiting == MOST_NEW_SHARES) {
        return FAIL(action->error, LK_ERROR_LIMIT, "your last links are still being saved; try again soon");
    }
    const char *json = lk_character_json(action->player->character);
    size_t size = strlen(json) + 1;
    NewShare *made = malloc(sizeof *made + size);
    if (!made) {
        return FAIL_MEMORY(action->error);
    }
    *made = (NewShare){.next = action->player->shares, .window = action->window->id, .seq = action->seq};
    memcpy(made->character, json, size);
    if (!secret_new(made->token, action->error)) {
        free(made);
        return false;
    }
    action->player->shares = made;
    return true;
}

static bool open_share(Action *action) {
    const char *token = text_param(action, "token");
    int slot = 1;
    while (slot <= SLOT_COUNT && action->player->slots[slot - 1].json) {
        slot++;
    }
    Buffer text = {0};
    bool done = token && saves_read_share(action->service->saves, token, &text, action->error) &&
                (slot <= SLOT_COUNT || FAIL(action->error, LK_ERROR_LIMIT,
                                            "all your slots are in use; clear one, then try again")) &&
                import(action, &text, slot);
    buffer_free(&text);
    return done;
}

const ActionKind character_actions[] = {
    {"change", change, true},
    {"set_preference", set_preference, true},
    {"replace_character", replace_character, true},
    {"shuffle", shuffle, true},
    {"change_slot", change_slot, true},
    {"clear_slot", clear_slot, true},
    {"share", share, true},
    {"open_share", open_share, true},
    {0},
};
