/* What a page is sent: the loader's flag, and a job's answer with its drawing if the page lacks that. */
#include "base/hash.h"
#include "base/json_writer.h"
#include "base/util.h"
#include "schedule/schedule.h"

#include <limits.h>

#define DRAWING_KEY "character_preview"
#define PENDING_KEY "character_preview_pending"

/* The last member is written as the update leaves, when it is known whether another change waits. */
static const char *const bare_updates[] = {"{\"" PENDING_KEY "\":0}", "{\"" PENDING_KEY "\":1}"};

/* Readings that cannot be kept, for lack of memory, would otherwise have a window drawn for ever. */
enum { MOST_STILL_REDRAWS = 3 };

void announce_wait(lk_scheduler *scheduler, Window *window) {
    if (!window->page_shows_loader) {
        join_list(scheduler, window, LIST_SENDING);
    }
}

bool take_update(lk_scheduler *scheduler, lk_task *task) {
    buffer_free(&scheduler->sent);
    Window *window = first_in(scheduler, LIST_SENDING);
    if (!window) {
        return false;
    }
    leave_list(scheduler, window, LIST_SENDING);
    window->page_shows_loader = window_is_waiting(window);
    const char *bare = bare_updates[window->page_shows_loader];
    *task = (lk_task){
        .kind = LK_TASK_SEND, .ticket = {window->id, 0}, .update = bare, .update_size = strlen(bare)};
    if (window->answer.size) {
        window->page_drawing_id = window->answer_has_drawing ? window->drawing_id : window->page_drawing_id;
        scheduler->sent = window->answer;
        window->answer = (Buffer){0};
        buffer_append_text(&scheduler->sent, bare + 1);
        buffer_finish(&scheduler->sent, NULL);
        task->update = scheduler->sent.data;
        task->update_size = scheduler->sent.size;
    }
    return true;
}

bool lk_scheduler_add_to_answer(lk_scheduler *scheduler, lk_ticket ticket, const char *key, const char *json,
                                lk_error *error) {
    if (!key || !json) {
        return FAIL(error, LK_ERROR_INPUT, "an addition to an answer needs a key and a JSON value");
    }
    if (text_equal(key, DRAWING_KEY) || text_equal(key, PENDING_KEY)) {
        return FAIL(error, LK_ERROR_INPUT, "\"%s\" is the scheduler's own key", key);
    }
    Window *window = job_window(scheduler, ticket);
    if (!window) {
        return true;
    }
    JsonDocument document = {.name = key};
    Buffer *additions = &window->job.additions;
    size_t size_before = additions->size;
    bool done = json_parse(&document, span_of(json), error);
    if (done) {
        JsonWriter writer = {additions, false};
        json_write_key(&writer, key);
        json_write_raw(&writer, span_without_bom(span_of(json)).start);
        buffer_append_text(additions, ",");
        done = buffer_finish(additions, error);
    }
    if (!done) {
        additions->size = size_before;
        additions->failed = false;
    }
    json_free(&document);
    return done;
}

/* Never the id that the page holds, which may be from before this scheduler began. */
static int next_drawing_id(const Window *window) {
    int id = window->drawing_id % INT_MAX + 1;
    return id == window->page_drawing_id ? id % INT_MAX + 1 : id;
}

static bool hash_drawing(const lk_drawing *drawing, lk_drawing_label label, uint64_t *hash, lk_error *error) {
    lk_bytes json = {0};
    label.id = 1;
    bool done = lk_drawing_json(drawing, &label, &json, error);
    *hash = done ? hash_bytes(json.data, json.size, 0) : 0;
    lk_bytes_free(&json);
    return done;
}

static bool write_answer(Window *window, const lk_drawing *drawing, const lk_drawing_label *label,
                         lk_error *error) {
    lk_bytes json = {0};
    if (drawing && !lk_drawing_json(drawing, label, &json, error)) {
        return false;
    }
    Buffer *answer = &window->answer;
    const Buffer *additions = &window->job.additions;
    /* With the room taken here, sending cannot fail. */
    buffer_reserve(answer,
                   json.size + additions->size + sizeof "{\"" DRAWING_KEY "\":," + strlen(bare_updates[0]));
    buffer_append_text(answer, "{");
    if (drawing) {
        buffer_append_text(answer, "\"" DRAWING_KEY "\":");
        buffer_append(answer, json.data, json.size);
        buffer_append_text(answer, ",");
    }
    if (additions->size) {
        buffer_append(answer, additions->data, additions->size);
    }
    lk_bytes_free(&json);
    window->answer_has_drawing = drawing != NULL;
    bool done = buffer_finish(answer, error);
    if (!done) {
        buffer_free(answer);
    }
    return done;
}

static bool show(lk_scheduler *scheduler, Window *window, const lk_drawing *drawing,
                 const lk_drawing_label *label, lk_error *error) {
    lk_drawing_label chosen;
    copy_options(&chosen, sizeof chosen, label);
    chosen.size = sizeof chosen;
    uint64_t hash = 0;
    if (!hash_drawing(drawing, chosen, &hash, error)) {
        return false;
    }
    bool is_same = window->drawing_id && hash == window->drawing_hash;
    chosen.id = is_same ? window->drawing_id : next_drawing_id(window);
    if (!write_answer(window, chosen.id == window->page_drawing_id ? NULL : drawing, &chosen, error)) {
        return false;
    }
    lk_drawing_retain(drawing);
    lk_drawing_release(window->drawing);
    window->drawing = drawing;
    window->drawing_hash = hash;
    window->drawing_id = chosen.id;
    window->was_drawn_dark = window->job.lights_off;
    if (scheduler->options.reader && lk_drawing_get_info(drawing)->awaits_reading &&
        window->still_redraws < MOST_STILL_REDRAWS) {
        window->still_redraws++;
        join_list(scheduler, window, LIST_STILL);
    }
    return true;
}

bool lk_scheduler_finish(lk_scheduler *scheduler, lk_ticket ticket, const lk_drawing *drawing,
                         const lk_drawing_label *label, double now, lk_error *error) {
    set_time(scheduler, now);
    Window *window = job_window(scheduler, ticket);
    if (!window) {
        return true;
    }
    bool done = true;
    if (window->job.is_wanted) {
        done = drawing ? show(scheduler, window, drawing, label, error)
                       : write_answer(window, NULL, NULL, error);
        window->job.owes_rebuild &= !drawing;
        scheduler->totals.failed_jobs += !drawing || !done;
    }
    job_end(scheduler, window);
    return done;
}
