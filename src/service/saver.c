/* Saves every changed player in one commit on another thread, and acknowledges what it covered. */
#include "base/util.h"
#include "service/parts.h"

#include <math.h>
#include <stdlib.h>

/* The pause between commits lets many players' changes share one wait for the disk. */
enum { REST_MS = 20, RETRY_MS = 1000 };

typedef struct {
    WorkItem work_item;
    PlayerSave *first;
    Arena arena;
    size_t growth_bytes;
    bool is_short_of_memory;
    lk_error error;
} Batch;

void mark_unsaved(Service *service, Player *player) {
    if (!player->is_unsaved) {
        player->is_unsaved = true;
        player->next_unsaved = service->unsaved;
        service->unsaved = player;
    }
    count_held(service, player);
}

static void *copy_of(Batch *batch, const void *bytes, size_t size) {
    void *copy = arena_text(&batch->arena, bytes, size);
    batch->is_short_of_memory |= !copy;
    return copy;
}

static const char *copy_text(Batch *batch, const char *text) {
    return text ? copy_of(batch, text, strlen(text)) : NULL;
}

static void add_player(const Service *service, Batch *batch, Player *player) {
    Buffer progress = {0};
    player_write_progress(player, has_room_for(service, 0), &progress);
    batch->is_short_of_memory |= !buffer_finish(&progress, NULL);
    PlayerSave save = {.next = batch->first,
                       .key = copy_text(batch, player->key),
                       .save_slot = player->last_save_slot,
                       .bloom = player->bloom,
                       .progress = progress.failed ? NULL : copy_text(batch, progress.data),
                       .changed_save_slots = player->unsaved_slots};
    buffer_free(&progress);
    for (unsigned left = save.changed_save_slots; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        save.characters[i] = copy_text(batch, player->save_slots[i].json);
        save.ids[i] = copy_text(batch, player->save_slots[i].id);
    }
    for (ShareChange *share = player->share_changes; share; share = share->next) {
        Share copy = {(Share *)save.shares, copy_text(batch, share->token),
                      *share->character ? copy_text(batch, share->character) : NULL};
        save.shares = copy_of(batch, &copy, sizeof copy);
        share->is_saving = true;
    }
    batch->first = copy_of(batch, &save, sizeof save);
    for (size_t i = 0; i < MOST_PROGRESS; i++) {
        player->progress[i].saving = player->progress[i].applied;
    }
    player->saving_slots = player->unsaved_slots;
    player->unsaved_slots = 0;
    player->is_unsaved = false;
    player->is_saving = true;
    player->next_saving = player->next_unsaved;
}

static void write_batch(WorkItem *work_item) {
    Batch *batch = (Batch *)work_item;
    if (batch->is_short_of_memory) {
        error_set_memory(&batch->error);
    } else {
        saves_write(work_item->service->saves, batch->first, &batch->error);
    }
}

static void acknowledge(const Service *service, Player *player) {
    finish_share_changes(service, player);
    for (size_t i = 0; i < MOST_PROGRESS; i++) {
        player->progress[i].saved = player->progress[i].saving;
    }
    for (Window *window = player->windows; window; window = window->of_player.next) {
        Update update;
        update_start(&update);
        write_acknowledgement(&update.writer, window);
        update_send(&update, window);
    }
}

static void note_outcome(Service *service, const lk_error *outcome) {
    if (text_equal(service->save_error.message, outcome->message)) {
        return;
    }
    service->save_error = *outcome;
    report_warning(&service->options.log, "%s%s",
                   outcome->status == LK_OK ? "saving works again" : "cannot save: ", outcome->message);
    tell_everybody(service);
}

static void finish_batch(WorkItem *work_item) {
    Batch *batch = (Batch *)work_item;
    Service *service = work_item->service;
    bool is_saved = batch->error.status == LK_OK;
    service->totals.commits++;
    service->totals.failed_commits += !is_saved;
    service->next_save_at = now_ms() + (is_saved ? REST_MS : RETRY_MS);
    note_outcome(service, &batch->error);
    if (is_saved) {
        service->stored_bytes = saves_used_bytes(service->saves);
        service->growth_bytes -= batch->growth_bytes;
    }
    while (service->saving) {
        Player *player = service->saving;
        service->saving = player->next_saving;
        player->is_saving = false;
        if (is_saved) {
            count_held(service, player);
            acknowledge(service, player);
            player_leave(service, player);
        } else {
            player->unsaved_slots |= player->saving_slots;
            mark_unsaved(service, player);
        }
    }
    arena_free(&batch->arena);
    free(batch);
}

double save_when_due(Service *service, double now) {
    if (!service->unsaved || service->saving) {
        return INFINITY;
    }
    if (now < service->next_save_at) {
        return service->next_save_at;
    }
    Batch *batch = calloc(1, sizeof *batch);
    if (!batch) {
        return now + RETRY_MS;
    }
    batch->work_item = (WorkItem){.run = write_batch, .finish = finish_batch};
    batch->growth_bytes = service->growth_bytes;
    for (Player *player = service->unsaved; player; player = player->next_unsaved) {
        add_player(service, batch, player);
    }
    service->saving = service->unsaved;
    service->unsaved = NULL;
    work_item_start(service, SAVING_LANE, &batch->work_item);
    return INFINITY;
}
