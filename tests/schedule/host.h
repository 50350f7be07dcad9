/* A host on a simulated clock that words its tasks, so that a test can compare a whole pass with one string:
 *     "rebuild 1"  a job that rebuilds       "loader 1"  the pending flag, alone
 *     "draw 1"     one that does not         "answer 1"  any other update
 *     "read"       a frame was read          " dark" follows a job with the lights off */
#ifndef SCHEDULE_HOST_H
#define SCHEDULE_HOST_H

#include "base/util.h"
#include "support/tiny_dmi.h"

#include <likeness/scheduler.h>
#include <math.h>

enum { HOST_WINDOWS = 16 };

typedef struct {
    Fixture *fixture;
    lk_renderer *renderer;
    lk_motion_reader *reader;
    lk_scheduler *scheduler;
    double rebuild_ms, draw_ms, read_ms; /* What tasks take out of a tick. */
    lk_ticket tickets[HOST_WINDOWS];
    const char *update; /* The latest. */
} Host;

static inline void host_configure(Host *host, lk_scheduler_options options) {
    options.size = sizeof options;
    options.reader = host->reader;
    lk_scheduler_free(host->scheduler);
    host->scheduler = lk_scheduler_new(&options, &host->fixture->error);
    assert_ok(host->scheduler, host->fixture->error);
}

static inline void host_connect(Host *host) {
    host->renderer = lk_renderer_new(host->fixture->context, NULL);
    host->reader = lk_motion_reader_new(host->fixture->context, NULL);
    require(host->renderer && host->reader);
    host_configure(host, (lk_scheduler_options){0});
}

static inline void host_disconnect(Host *host) {
    lk_scheduler_free(host->scheduler);
    lk_motion_reader_free(host->reader);
    lk_renderer_free(host->renderer);
    host->scheduler = NULL;
}

static inline int host_setup(void **state) {
    int status = fixture_setup(state);
    Host *host = malloc(sizeof *host);
    require(host);
    *host = (Host){.fixture = *state, .rebuild_ms = 30, .read_ms = 2};
    write_filled_icon(host->fixture, "body.dmi", 32, 32, RGB(255, 255, 255));
    host_connect(host);
    *state = host;
    return status;
}

/* The fixture then fails the test if any drawing is left. */
static inline int host_teardown(void **state) {
    Host *host = *state;
    host_disconnect(host);
    *state = host->fixture;
    free(host);
    return fixture_teardown(state);
}

#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, host_setup, host_teardown)

/* Returns the time that the task took. */
static inline double host_do(Host *host, const lk_task *task, double now, const char **wording) {
    int window = (int)task->ticket.window;
    if (task->kind == LK_TASK_READ) {
        lk_motion_reader_step(host->reader);
        *wording = "read";
        return host->read_ms;
    }
    if (task->kind == LK_TASK_SEND) {
        assert_int_equal(strlen(task->update), task->update_size);
        host->update = text_of(host->fixture, "%s", task->update);
        bool is_loader = strcmp(task->update, "{\"character_preview_pending\":1}") == 0;
        *wording = text_of(host->fixture, "%s %d", is_loader ? "loader" : "answer", window);
        return 0;
    }
    host->tickets[window] = task->ticket;
    *wording = text_of(host->fixture, "%s %d%s", task->rebuild ? "rebuild" : "draw", window,
                       task->lights_off ? " dark" : "");
    if (task->rebuild) {
        lk_scheduler_rebuilt(host->scheduler, task->ticket, host->rebuild_ms, now + host->rebuild_ms);
    }
    return (task->rebuild ? host->rebuild_ms : 0) + host->draw_ms;
}

static inline const char *tasks(Host *host, double now, double tick_left, double share_left) {
    const char *all = "";
    const char *wording = "";
    double used = 0;
    for (lk_task task;
         lk_scheduler_next(host->scheduler, now + used, tick_left - used, share_left - used, &task);) {
        used += host_do(host, &task, now + used, &wording);
        all = text_of(host->fixture, "%s%s%s", all, *all ? ", " : "", wording);
    }
    return all;
}

static inline const char *tight_pass(Host *host, double now, double tick_left, double share_left) {
    lk_scheduler_begin_pass(host->scheduler, now);
    return tasks(host, now, tick_left, share_left);
}

static inline const char *pass(Host *host, double now) {
    return tight_pass(host, now, INFINITY, INFINITY);
}

static inline const lk_drawing *drawing_of(Host *host, const lk_appearance *appearance) {
    lk_preview_options options = {.size = sizeof options, .reader = host->reader};
    const lk_drawing *drawing = lk_preview(host->renderer, appearance, &options, &host->fixture->error);
    assert_ok(drawing, host->fixture->error);
    return drawing;
}

static inline const lk_appearance *body(Host *host, int color) {
    return look(host->fixture, "{'icon': 'body.dmi', 'color': '#%06x'}", (unsigned)color);
}

/* Returns the tasks that follow at once. */
static inline const char *finish_as(Host *host, int window, double now, const lk_appearance *appearance,
                                    const lk_drawing_label *label) {
    const lk_drawing *drawing = appearance ? drawing_of(host, appearance) : NULL;
    lk_error error;
    assert_ok(lk_scheduler_finish(host->scheduler, host->tickets[window], drawing, label, now, &error),
              error);
    lk_drawing_release(drawing);
    return tasks(host, now, INFINITY, INFINITY);
}

static inline const char *finish(Host *host, int window, double now, int color) {
    return finish_as(host, window, now, body(host, color), NULL);
}

static inline void open_window(Host *host, int window, int have, double now) {
    assert_true(lk_scheduler_open(host->scheduler, (uint64_t)window, have, now, NULL));
}

static inline void change(Host *host, int window, double now) {
    assert_true(lk_scheduler_change(host->scheduler, (uint64_t)window, now));
}

/* Windows 1 to `count` show a black body, and have long been at rest by time 0. */
static inline void open_at_rest(Host *host, int count) {
    for (int window = 1; window <= count; window++) {
        double then = -100000 + 100.0 * window;
        open_window(host, window, 0, then);
        pass(host, then);
        finish(host, window, then, 0);
    }
}

static inline double measure(const Host *host, lk_scheduler_metric metric) {
    return lk_scheduler_measure(host->scheduler, metric);
}

#endif
