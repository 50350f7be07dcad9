/* Windows: opening, closing, and what they are sent. */
#include "base/hash.h"
#include "base/util.h"
#include "service/parts.h"

#include <stdio.h>
#include <stdlib.h>

void update_start(Update *update) {
    *update = (Update){.writer.out = &update->text};
    json_open(&update->writer, '{');
}

void update_send(Update *update, Window *window) {
    json_close(&update->writer, '}');
    if (update->text.failed || update->text.size > strlen("{}")) {
        window->service->options.send(window->peer, update->text.failed ? NULL : update->text.data,
                                      update->text.size);
    }
    buffer_free(&update->text);
}

void write_seq(JsonWriter *writer, double seq) {
    json_write_key(writer, "seq");
    if (seq > 0) {
        json_write_number(writer, seq);
    } else {
        json_write_text(writer, NULL);
    }
}

static uint64_t hash_id(uint64_t id) {
    return hash_bytes(&id, sizeof id, 0);
}

static bool has_id(const TableLink *link, const void *id) {
    return ((const Window *)link)->id == *(const uint64_t *)id;
}

Window *service_window(const Service *service, uint64_t id) {
    return table_find(&service->windows, hash_id(id), has_id, &id);
}

void tell_player(Player *player) {
    for (Window *window = player->windows; window; window = window->of_player.next) {
        Update update;
        update_start(&update);
        write_state(&update.writer, window);
        update_send(&update, window);
    }
}

void tell_everybody(const Service *service) {
    for (Player *player = service->all_players; player; player = player->among_all.next) {
        tell_player(player);
    }
}

const lk_character *window_character(const Window *window) {
    return player_character(window->service, window->player, window->save_slot);
}

void window_use_save_slot(Window *window, int save_slot) {
    window->player->last_save_slot = save_slot;
    if (save_slot != window->save_slot) {
        window->save_slot = save_slot;
        lk_scheduler_change(window->service->scheduler, window->id, now_ms());
    }
}

void redraw_save_slot(Service *service, const Player *player, int save_slot) {
    for (const Window *window = player->windows; window; window = window->of_player.next) {
        if (window->save_slot == save_slot) {
            lk_scheduler_change(service->scheduler, window->id, now_ms());
        }
    }
}

static void greet(Window *window) {
    char skin[SKIN_SIZE];
    format_skin(window_character(window), skin);
    has_changed_since(&window->sent_skin, skin, strlen(skin));
    has_changed_since(&window->sent_failure, "", 0);
    has_changed_since(&window->sent_warnings, "[]", 2);
    Update update;
    update_start(&update);
    write_state(&update.writer, window);
    json_write_key(&update.writer, "augment_paint_skin");
    json_write_raw(&update.writer, skin);
    json_write_text_member(&update.writer, "preview_error", NULL);
    json_write_key(&update.writer, "preview_warnings");
    json_write_raw(&update.writer, "[]");
    write_acknowledgement(&update.writer, window);
    update_send(&update, window);
}

/* A page that has given up on a silent connection comes back before the server has noticed. */
static bool make_room(const Player *player, const char *name, lk_error *error) {
    size_t count = 0;
    for (Window *window = player->windows; window; window = window->of_player.next) {
        if (!window->is_replaced && text_equal(window->name, name)) {
            window->is_replaced = true;
            window->service->options.send(window->peer, NULL, 0);
        }
        count += !window->is_replaced;
    }
    return count < MOST_PLAYER_WINDOWS ||
           FAIL(error, LK_ERROR_LIMIT, "past the limit of %d windows for a player", MOST_PLAYER_WINDOWS);
}

Window *service_open_window(Service *service, const WindowRequest *request, lk_error *error) {
    Player *player = player_find(service, request->player_key, error);
    if (!player || !make_room(player, request->name, error)) {
        return NULL;
    }
    uint64_t id = ++service->last_window_id;
    Window *window = calloc(1, sizeof *window);
    if (!window || !table_insert(&service->windows, &window->link, hash_id(id))) {
        free(window);
        player_leave(service, player);
        error_set_memory(error);
        return NULL;
    }
    window->id = id;
    window->service = service;
    window->player = player;
    window->peer = request->peer;
    window->address = hash_bytes(request->address.start, request->address.length, service->address_seed);
    window->is_local = request->is_local;
    (void)snprintf(window->name, sizeof window->name, "%s", request->name);
    Progress *progress = player_progress(player, window->name);
    if (!progress->save_slot) {
        progress->save_slot = request->save_slot ? request->save_slot : player->last_save_slot;
    }
    window->save_slot = progress->save_slot;
    LINKS_ADD(player->windows, window, of_player);
    greet(window);
    return window;
}

void service_close_window(Window *window) {
    if (!window) {
        return;
    }
    Service *service = window->service;
    lk_scheduler_forget(service->scheduler, window->id);
    generation_release(window->shown_generation);
    table_remove(&service->windows, &window->link);
    LINKS_DROP(window, of_player);
    player_leave(service, window->player);
    free(window);
}
