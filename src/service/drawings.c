/* Does the scheduler's tasks, and draws region maps. */
#include "base/util.h"
#include "service/drawing_log.h"
#include "service/parts.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    WorkItem work_item;
    lk_task task;
    const lk_character *character;
    int save_slot;
    double rebuild_ms;
    const lk_drawing *drawing;
    DrawingLog log;
    lk_error error;
} DrawJob;

static void draw(WorkItem *work_item) {
    DrawJob *job = (DrawJob *)work_item;
    double start = now_ms();
    drawing_log_start(&job->log);
    lk_dress_options dressing = {.size = sizeof dressing, .warnings = job->log.sink};
    lk_preview_options options = {
        .size = sizeof options, .lights_off = job->task.lights_off, .warnings = dressing.warnings};
    const lk_appearance *look =
        lk_dress(work_item->generation->source.context, job->character, &dressing, &job->error);
    job->rebuild_ms = now_ms() - start;
    lk_renderer *renderer = look ? generation_take_renderer(work_item->generation, &job->error) : NULL;
    job->drawing = renderer ? lk_preview(renderer, look, &options, &job->error) : NULL;
    drawing_log_finish(&job->log);
    generation_give_renderer(work_item->generation, renderer);
    lk_appearance_release(look);
}

/* Run-time errors are usual in games. But if the first one appears after a file is saved, the new drawing is
 * dropped. */
static void drop_if_newly_faulty(DrawJob *job, const Window *window) {
    if (drawing_log_fault(&job->log) && window->shown_generation &&
        window->shown_generation != job->work_item.generation && !window->shown_had_fault) {
        lk_drawing_release(job->drawing);
        job->drawing = NULL;
    }
}

static const char *failure_of(const DrawJob *job) {
    const char *fault = drawing_log_fault(&job->log);
    const char *message = fault ? fault : job->error.message;
    return !job->log.is_local && generation_shows_code(job->work_item.generation, message) ? CODE_FAULT
                                                                                           : message;
}

/* The skin, failure and warnings are sent with the drawing that they belong to. */
static void send_changed_details(Window *window, const DrawJob *job) {
    char skin[SKIN_SIZE];
    format_skin(job->character, skin);
    if (has_changed_since(&window->sent_skin, skin, strlen(skin)) &&
        !lk_scheduler_add_to_answer(window->service->scheduler, job->task.ticket, "augment_paint_skin", skin,
                                    NULL)) {
        window->sent_skin = 0;
    }
    const char *failure = job->drawing ? "" : failure_of(job);
    if (has_changed_since(&window->sent_failure, failure, strlen(failure))) {
        Update update;
        update_start(&update);
        json_write_text_member(&update.writer, "preview_error", job->drawing ? NULL : failure);
        update_send(&update, window);
    }
    if (!job->log.warnings.failed &&
        has_changed_since(&window->sent_warnings, job->log.warnings.data, job->log.warnings.size)) {
        Update update;
        update_start(&update);
        json_write_key(&update.writer, "preview_warnings");
        json_write_raw(&update.writer, job->log.warnings.data);
        update_send(&update, window);
    }
}

static void finish_drawing(WorkItem *work_item) {
    DrawJob *job = (DrawJob *)work_item;
    Service *service = work_item->service;
    lk_ticket ticket = job->task.ticket;
    lk_drawing_label label = {sizeof label, 0, job->save_slot, lk_character_species(job->character)};
    Window *window = service_window(service, ticket.window);
    double now = now_ms();
    if (job->task.rebuild) {
        lk_scheduler_rebuilt(service->scheduler, ticket, job->rebuild_ms, now);
    }
    if (window) {
        drop_if_newly_faulty(job, window);
        send_changed_details(window, job);
    }
    lk_scheduler_finish(service->scheduler, ticket, job->drawing, &label, now, NULL);
    if (window && job->drawing && lk_scheduler_shown(service->scheduler, window->id) == job->drawing) {
        generation_release(window->shown_generation);
        window->shown_generation = generation_retain(work_item->generation);
        window->shown_had_fault = drawing_log_fault(&job->log) != NULL;
    }
    service->totals.drawings += job->drawing != NULL;
    lk_drawing_release(job->drawing);
    drawing_log_free(&job->log);
    lk_character_release(job->character);
    free(job);
}

static void start_drawing(Service *service, const Window *window, const lk_task *task, double now) {
    DrawJob *job = malloc(sizeof *job);
    if (!job) {
        lk_scheduler_finish(service->scheduler, task->ticket, NULL, NULL, now, NULL);
        return;
    }
    *job = (DrawJob){.work_item = {.run = draw, .finish = finish_drawing},
                     .task = *task,
                     .character = lk_character_retain(window_character(window)),
                     .save_slot = window->save_slot,
                     .log = {.generation = service->generation, .is_local = window->is_local}};
    work_item_start(service, DRAWING_LANE, &job->work_item);
}

/* Workers read animations as they draw, so the scheduler has none to read. */
void run_scheduler(Service *service, double now) {
    lk_scheduler_begin_pass(service->scheduler, now);
    for (lk_task task; lk_scheduler_next(service->scheduler, now, INFINITY, INFINITY, &task);) {
        const Window *window = service_window(service, task.ticket.window);
        if (task.kind == LK_TASK_DRAW) {
            start_drawing(service, window, &task, now);
        } else {
            service->options.send(window->peer, task.update, task.update_size);
        }
    }
}

typedef struct {
    WorkItem work_item;
    uint64_t window;
    RegionsRequest request;
    const lk_character *character;
    Update answer;
} RegionsJob;

static void write_regions(JsonWriter *writer, const RegionsRequest *request, const Json *map) {
    json_write_number_member(writer, "markings_room_regions_for", request->id);
    if (map && text_equal(json_member(map, "key")->text, request->have)) {
        return;
    }
    if (!map) {
        json_write_text_member(writer, "markings_room_regions", NULL);
        return;
    }
    json_open_member(writer, "markings_room_regions", '{');
    json_write_number_member(writer, "id", request->id);
    JSON_FOR_EACH (member, map) {
        json_write_key(writer, member->key);
        json_write_tree(writer, member);
    }
    json_close(writer, '}');
}

static void draw_regions(WorkItem *work_item) {
    RegionsJob *job = (RegionsJob *)work_item;
    lk_bytes text = {0};
    JsonDocument map = {0};
    lk_renderer *renderer = generation_take_renderer(work_item->generation, NULL);
    bool done = renderer && lk_character_regions(renderer, job->character, &text, NULL) &&
                json_parse(&map, (Span){text.data, text.size}, NULL);
    lk_bytes backdrops = {0};
    bool has_backdrops = done && job->request.wants_backdrops &&
                         lk_character_backdrops(renderer, job->character, &backdrops, NULL);
    generation_give_renderer(work_item->generation, renderer);
    update_start(&job->answer);
    write_regions(&job->answer.writer, &job->request, done ? map.root : NULL);
    if (job->request.wants_backdrops) {
        json_write_key(&job->answer.writer, "markings_room_backdrops");
        json_write_raw(&job->answer.writer, has_backdrops ? backdrops.data : "null");
    }
    lk_bytes_free(&backdrops);
    json_free(&map);
    lk_bytes_free(&text);
}

static void start_regions(Window *window);

static void finish_regions(WorkItem *work_item) {
    RegionsJob *job = (RegionsJob *)work_item;
    Window *window = service_window(work_item->service, job->window);
    if (window) {
        update_send(&job->answer, window);
        window->regions.is_under_way = false;
        start_regions(window);
    }
    buffer_free(&job->answer.text);
    lk_character_release(job->character);
    free(job);
}

/* One at a time for a window. Of those asked for meanwhile, only the latest matters. */
static void start_regions(Window *window) {
    RegionsJob *job = window->regions.is_wanted && !window->regions.is_under_way ? malloc(sizeof *job) : NULL;
    if (job) {
        *job = (RegionsJob){.work_item = {.run = draw_regions, .finish = finish_regions},
                            .window = window->id,
                            .request = window->regions,
                            .character = lk_character_retain(window_character(window))};
        window->regions = (RegionsRequest){.is_under_way = true};
        work_item_start(window->service, DRAWING_LANE, &job->work_item);
    }
}

void request_regions(Window *window, int id, const char *have, bool wants_backdrops) {
    window->regions.id = id;
    window->regions.wants_backdrops = wants_backdrops;
    window->regions.is_wanted = true;
    (void)snprintf(window->regions.have, sizeof window->regions.have, "%s", have ? have : "");
    start_regions(window);
}
