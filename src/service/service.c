/* Starts and stops the service, and runs its passes and its threads. */
#include "base/util.h"
#include "service/parts.h"

#include <math.h>
#include <stdlib.h>

/* Enough that a worker never idles while its last drawing is collected. */
enum { JOBS_A_THREAD = 16, DRAWING_QUEUE_SIZE = 8192 };

double now_ms(void) {
    return monotonic_seconds() * 1000;
}

static bool start_parts(Service *service, lk_error *error) {
    const ServiceOptions *options = &service->options;
    double settle_ms = options->settle_ms > 0 ? options->settle_ms : LK_SCHEDULER_ZERO;
    lk_scheduler_options pacing = {.size = sizeof pacing,
                                   .settle_ms = settle_ms,
                                   .max_wait_ms = settle_ms,
                                   .first_cost_ms = 0.1,
                                   .most_jobs = options->threads * JOBS_A_THREAD};
    const size_t threads[LANES] = {options->threads, options->threads, 1};
    const size_t queues[LANES] = {DRAWING_QUEUE_SIZE, MOST_WORK_ITEMS, 1};
    service->saves = saves_open(options->data_folder, error);
    service->scheduler = service->saves ? lk_scheduler_new(&pacing, error) : NULL;
    service->stored_bytes = service->saves ? saves_used_bytes(service->saves) : 0;
    bool done =
        service->scheduler && random_fill(&service->address_seed, sizeof service->address_seed, error);
    for (Lane lane = 0; done && lane < LANES; lane++) {
        service->pools[lane] = pool_new(threads[lane], queues[lane], error);
        done = service->pools[lane] != NULL;
    }
    return done;
}

Service *service_new(const ServiceOptions *options, Generation *generation, lk_error *error) {
    Service *service = calloc(1, sizeof *service);
    if (!service) {
        generation_release(generation);
        error_set_memory(error);
        return NULL;
    }
    service->options = *options;
    service->generation = generation;
    service->mutex = MUTEX_UNLOCKED;
    service->has_finished = CONDITION_IDLE;
    if (!start_parts(service, error)) {
        service_free(service);
        return NULL;
    }
    return service;
}

void service_free(Service *service) {
    if (!service) {
        return;
    }
    for (Lane lane = 0; lane < LANES; lane++) {
        pool_free(service->pools[lane]);
    }
    for (Player *player = service->all_players, *next = NULL; player; player = next) {
        next = player->among_all.next;
        player_free(service, player);
    }
    table_free(&service->players);
    table_free(&service->windows);
    lk_scheduler_free(service->scheduler);
    saves_close(service->saves);
    generation_release(service->generation);
    free(service);
}

static void work(void *argument, size_t worker) {
    (void)worker;
    WorkItem *work_item = argument;
    Service *service = work_item->service;
    work_item->run(work_item);
    mutex_lock(&service->mutex);
    work_item->next = service->finished;
    service->finished = work_item;
    if (!work_item->next) {
        /* Under the lock, so that no call to the host comes after service_settle. */
        condition_wake_one(&service->has_finished);
        service->options.wake(service->options.host);
    }
    mutex_unlock(&service->mutex);
}

void work_item_start(Service *service, Lane lane, WorkItem *work_item) {
    work_item->service = service;
    work_item->generation = generation_retain(service->generation);
    service->work_items_under_way++;
    pool_submit(service->pools[lane], work, work_item);
}

void service_run_work_item(Service *service, WorkItem *work_item) {
    work_item_start(service, HOST_LANE, work_item);
}

static void finish_work_items(Service *service, bool waits) {
    mutex_lock(&service->mutex);
    while (waits && !service->finished) {
        condition_wait(&service->has_finished, &service->mutex);
    }
    WorkItem *latest = service->finished;
    service->finished = NULL;
    mutex_unlock(&service->mutex);

    WorkItem *work_item = NULL;
    for (WorkItem *earlier = NULL; latest; latest = earlier) {
        earlier = latest->next;
        latest->next = work_item;
        work_item = latest;
    }
    for (WorkItem *next = NULL; work_item; work_item = next) {
        Generation *generation = work_item->generation;
        next = work_item->next;
        service->work_items_under_way--;
        work_item->finish(work_item);
        generation_release(generation);
    }
}

double service_pass(Service *service) {
    finish_work_items(service, false);
    double now = now_ms();
    run_scheduler(service, now);
    return MAX(fmin(save_when_due(service, now), lk_scheduler_wake_at(service->scheduler)) - now, 0);
}

static void await_work_items(Service *service) {
    while (service->work_items_under_way > 0) {
        finish_work_items(service, true);
    }
}

bool service_settle(Service *service, lk_error *error) {
    await_work_items(service);
    service->next_save_at = 0;
    save_when_due(service, now_ms());
    await_work_items(service);
    return !service->unsaved ||
           FAIL(error, LK_ERROR_SYSTEM, "some changes were not saved: %s", service->save_error.message);
}

Generation *service_generation(const Service *service) {
    return service->generation;
}

void service_swap_generation(Service *service, Generation *generation) {
    Generation *old = service->generation;
    service->generation = generation;
    for (Player *player = service->all_players; player; player = player->among_all.next) {
        player_trim(player, false);
        tell_player(player);
        for (int save_slot = 1; save_slot <= SAVE_SLOT_COUNT; save_slot++) {
            redraw_save_slot(service, player, save_slot);
        }
    }
    generation_release(old);
}

void service_set_reload_error(Service *service, const char *message) {
    lk_error *error = &service->reload_error;
    if (text_equal(error->message, message ? message : "")) {
        return;
    }
    error_set(error, message ? LK_ERROR_INPUT : LK_OK, "%s", message ? message : "");
    if (message) {
        report_warning(&service->options.log, "%s", message);
    }
    tell_everybody(service);
}

bool service_character(Service *service, const char *player_key, int save_slot, Buffer *json,
                       lk_error *error) {
    Player *player = player_find(service, player_key, error);
    if (!player) {
        return false;
    }
    const char *saved = player->save_slots[(save_slot ? save_slot : player->last_save_slot) - 1].json;
    buffer_append_text(json, saved ? saved : lk_character_json(service->generation->blank));
    player_leave(service, player);
    return buffer_finish(json, error);
}
