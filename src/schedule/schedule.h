/* The scheduler's state. A window's state is the set of lists that it is in.
 *
 * Every timer of one kind has the same length and time never goes backwards, so each list is already in order
 * of expiry and no heap is needed. */
#ifndef SCHEDULE_SCHEDULE_H
#define SCHEDULE_SCHEDULE_H

#include "base/buffer.h"
#include "base/table.h"
#include "schedule/window_list.h"

#include <likeness/scheduler.h>

typedef enum {
    LIST_KNOWN,
    LIST_OPEN,
    LIST_BURST,    /* Since the burst's first change. */
    LIST_SETTLING, /* The same windows, since its last. */
    LIST_HELD,     /* The burst is over, but the job before it is not. */
    LIST_STARTING, /* Asked for, and not yet judged. */
    LIST_QUEUED,   /* Found no time, or no worker. */
    LIST_UNDER_WAY,
    LIST_SENDING,
    LIST_STILL, /* Drawn without an animation that was unread. */
    LIST_COUNT
} ListName;

typedef struct {
    uint32_t number;
    bool is_wanted; /* Until the window closes. */
    bool lights_off;
    bool owes_rebuild; /* Until the host reports it. */
    bool is_overrun;   /* If so, the budget was charged `charged_ms` in advance. */
    double charged_ms;
    Buffer additions; /* JSON members, each followed by a comma. */
} Job;

typedef struct Window {
    TableLink link;
    uint64_t id;
    ListNode nodes[LIST_COUNT];
    bool is_stale, lights_off;
    bool is_forgotten; /* It goes when its job ends, so that reusing the id cannot start a second one. */
    Job job;
    double quiet_until;
    int still_redraws; /* Since the last change. */

    const lk_drawing *drawing;
    bool was_drawn_dark;
    int drawing_id;
    uint64_t drawing_hash; /* With its label. It outlasts the drawing, for a window that reopens. */

    int page_drawing_id;
    bool page_shows_loader, answer_has_drawing;
    Buffer answer; /* The members to send, as in `additions` but after a brace, with room for the last. */
} Window;

typedef enum { STAGE_NONE, STAGE_QUEUE, STAGE_STARTS, STAGE_READING } Stage;

typedef struct {
    uint64_t number;
    Stage stage;
    bool has_rebuilt;
    bool stage_has_started_job;
} Pass;

typedef struct {
    uint64_t changes, jobs, rebuilds, overrun_rebuilds, overdue_rebuilds, failed_jobs, timed_out_jobs;
} Totals;

struct lk_scheduler {
    lk_scheduler_options options;
    bool is_running;
    double now;
    Table windows;
    WindowList lists[LIST_COUNT];
    Pass pass;
    double cost_ms, budget_ms, overdue_at;
    Totals totals;
    Buffer sent; /* The update that the host has borrowed. */
};

static inline bool is_in_list(const Window *window, ListName list) {
    return window->nodes[list].window != NULL;
}

static inline Window *first_in(const lk_scheduler *scheduler, ListName list) {
    return scheduler->lists[list].first ? scheduler->lists[list].first->window : NULL;
}

/* scheduler.c */

/* A window that is in the list already keeps its place. */
void join_list(lk_scheduler *scheduler, Window *window, ListName list);
void leave_list(lk_scheduler *scheduler, Window *window, ListName list);
void set_time(lk_scheduler *scheduler, double now);

/* windows.c */

Window *window_find(const lk_scheduler *scheduler, uint64_t id);
void window_free(lk_scheduler *scheduler, Window *window);
/* Asks for a drawing: in the next pass if the window is at rest, otherwise as part of a burst. */
void window_request(lk_scheduler *scheduler, Window *window);
/* Whether a job is still to start. */
bool window_is_waiting(const Window *window);

/* jobs.c */

/* Takes the window out of the queue or the starting list. */
void job_begin(lk_scheduler *scheduler, Window *window, bool is_overrun, lk_task *task);
/* May free the window. */
void job_end(lk_scheduler *scheduler, Window *window);
/* NULL if the ticket's job is over. */
Window *job_window(const lk_scheduler *scheduler, lk_ticket ticket);

/* answers.c */

void announce_wait(lk_scheduler *scheduler, Window *window);
bool take_update(lk_scheduler *scheduler, lk_task *task);

#endif
