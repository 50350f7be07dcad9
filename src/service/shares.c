/* Links to copies of characters: making, listing, opening and withdrawing them. */
#include "base/util.h"
#include "service/action.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_LINKS = 100, LINK_ROW_BYTES = 256 };

static bool read_links(const Service *service, Player *player, lk_error *error) {
    if (!player->links.data && !saves_read_links(service->saves, player->key, &player->links, error)) {
        buffer_free(&player->links);
        return false;
    }
    return true;
}

static size_t link_count(const Player *player) {
    return player->links.size / sizeof(ShareLink);
}

static const ShareLink *link_at(const Player *player, size_t index) {
    return (const ShareLink *)(const void *)player->links.data + index;
}

static void write_token_and_url(JsonWriter *writer, const char *token) {
    char url[sizeof "/?share=" + SECRET_SIZE];
    (void)snprintf(url, sizeof url, "/?share=%s", token);
    json_write_text_member(writer, "token", token);
    json_write_text_member(writer, "url", url);
}

void write_links(JsonWriter *writer, const Window *window) {
    writer->out->failed |= !read_links(window->service, window->player, NULL);
    json_open(writer, '[');
    for (size_t i = 0; i < link_count(window->player); i++) {
        const ShareLink *link = link_at(window->player, i);
        json_open(writer, '{');
        write_token_and_url(writer, link->token);
        json_write_text_member(writer, "name", *link->name ? link->name : NULL);
        json_write_key(writer, "made");
        if (link->made > 0) {
            json_write_number(writer, link->made);
        } else {
            json_write_text(writer, NULL);
        }
        json_close(writer, '}');
    }
    json_close(writer, ']');
}

static void give_link(const Service *service, const ShareChange *change) {
    Window *window = service_window(service, change->window);
    if (window) {
        Update update;
        update_start(&update);
        json_open_member(&update.writer, "share", '{');
        write_seq(&update.writer, change->seq);
        write_token_and_url(&update.writer, change->token);
        json_close(&update.writer, '}');
        update_send(&update, window);
    }
}

void finish_share_changes(const Service *service, Player *player) {
    /* The latest is first, so those that were saved are at the end. */
    ShareChange **saved = &player->share_changes;
    while (*saved && !(*saved)->is_saving) {
        saved = &(*saved)->next;
    }
    if (*saved) {
        buffer_free(&player->links);
        tell_player(player);
    }
    while (*saved) {
        ShareChange *change = *saved;
        *saved = change->next;
        if (*change->character) {
            give_link(service, change);
        }
        free(change);
    }
}

static bool add_change(const Action *action, const char *token, const char *character) {
    size_t size = strlen(character) + 1;
    ShareChange *change = malloc(sizeof *change + size);
    if (!change) {
        return FAIL_MEMORY(action->error);
    }
    *change = (ShareChange){action->player->share_changes, action->window->id, action->seq, false, ""};
    (void)snprintf(change->token, sizeof change->token, "%s", token);
    memcpy(change->character, character, size);
    action->player->share_changes = change;
    return true;
}

static bool check_link_count(const Action *action) {
    long count = (long)link_count(action->player);
    for (const ShareChange *change = action->player->share_changes; change; change = change->next) {
        count += *change->character ? 1 : -1;
    }
    return count < MOST_LINKS ||
           FAIL(action->error, LK_ERROR_LIMIT,
                "You have %d links, the most there can be. Withdraw one first.", MOST_LINKS);
}

static bool share(Action *action) {
    char token[SECRET_SIZE];
    lk_bytes copy = {0};
    bool done = read_links(action->service, action->player, action->error) && check_link_count(action) &&
                secret_new(token, action->error) &&
                lk_character_shareable(action->character, &copy, action->error) &&
                claim_room(action->service, copy.size + LINK_ROW_BYTES, action->error) &&
                add_change(action, token, copy.data);
    lk_bytes_free(&copy);
    return done;
}

static bool withdraw_share(Action *action) {
    const char *token = text_param(&action->params, "token");
    if (!token || !read_links(action->service, action->player, action->error)) {
        return false;
    }
    for (const ShareChange *change = action->player->share_changes; change; change = change->next) {
        if (text_equal(change->token, token)) {
            return true;
        }
    }
    for (size_t i = 0; i < link_count(action->player); i++) {
        if (text_equal(link_at(action->player, i)->token, token)) {
            return add_change(action, token, "");
        }
    }
    return FAIL(action->error, LK_ERROR_NOT_FOUND, "That link is not one of yours.");
}

bool service_shared_character(Service *service, const char *token, Buffer *json, lk_error *error) {
    Buffer stored = {0};
    lk_bytes copy = {0};
    /* A link in version 2 of the saves holds the whole character. */
    const lk_character *character =
        saves_read_share(service->saves, token, &stored, error)
            ? lk_character_parse(service->generation->source.wardrobe, stored.data, stored.size, NULL, error)
            : NULL;
    bool done = character && lk_character_shareable(character, &copy, error);
    buffer_append_text(json, done ? copy.data : "");
    lk_bytes_free(&copy);
    lk_character_release(character);
    buffer_free(&stored);
    return done && buffer_finish(json, error);
}

static bool open_share(Action *action) {
    const char *token = text_param(&action->params, "token");
    int save_slot = 1;
    while (save_slot <= SAVE_SLOT_COUNT && action->player->save_slots[save_slot - 1].json) {
        save_slot++;
    }
    Buffer text = {0};
    bool done = token && service_shared_character(action->service, token, &text, action->error) &&
                (save_slot <= SAVE_SLOT_COUNT ||
                 FAIL(action->error, LK_ERROR_LIMIT,
                      "All your slots are in use. Empty one, then open the link again.")) &&
                import_character(action, (Span){text.data, text.size}, save_slot);
    if (done) {
        window_use_save_slot(action->window, save_slot);
    }
    buffer_free(&text);
    return done;
}

const ActionKind share_actions[] = {
    {"share", share, true},
    {"withdraw_share", withdraw_share, true},
    {"open_share", open_share, true},
    {0},
};
