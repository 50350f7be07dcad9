/* Decides when each window's preview is rebuilt, drawn and sent (docs/scheduler.md).
 *
 * It reads no clock, does no I/O and calls nothing back. Its host reports what happened, and pulls tasks:
 *
 *     lk_scheduler_begin_pass(scheduler, now());
 *     while (lk_scheduler_next(scheduler, now(), tick_left(), share_left(), &task)) { ...do the task... }
 *     sleep_until(lk_scheduler_wake_at(scheduler));
 *
 * Times are milliseconds from any origin; one that goes backwards counts as the latest seen. Windows are
 * named by integers of the host's choosing. A call's cost does not depend on the number of windows, but for
 * the timers that it finds due. For one thread at a time. */
#ifndef LIKENESS_SCHEDULER_H
#define LIKENESS_SCHEDULER_H

#include "preview.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_scheduler lk_scheduler;

/* Zero takes an option's default, so this stands for a real zero. */
enum { LK_SCHEDULER_ZERO = -1 };

typedef struct lk_scheduler_options {
    size_t size;
    double settle_ms;      /* The quiet time after an answer, and the gap that ends a burst. Default: 250. */
    double max_wait_ms;    /* From the first change of a burst. Default: 1,000. */
    double job_timeout_ms; /* Default: 5,000. */
    double
        overrun_refill_ms; /* What rebuilds that do not fit their tick may take each second. Default: 100. */
    double overrun_burst_ms;  /* The most of that which can be saved up. Default: 60. */
    double overdue_ms;        /* The longest that the queue goes without a rebuild. Default: 500. */
    double first_cost_ms;     /* The average rebuild, before any is measured. Default: 30. */
    double cost_weight;       /* A new measurement's part in that average, up to 1. Default: 0.2. */
    size_t most_jobs;         /* Under way at once. Default: any number. */
    lk_motion_reader *reader; /* The one that the host draws with, if any. It must outlive the scheduler. */
} lk_scheduler_options;

LK_API lk_scheduler *lk_scheduler_new(const lk_scheduler_options *options, lk_error *error);
/* Releases the drawings that windows show, so call it before their context is freed. */
LK_API void lk_scheduler_free(lk_scheduler *scheduler);

/* While stopped, as during a game's startup, jobs start without a pass and without regard to room, and no
 * animation is read. A new scheduler is running. */
LK_API void lk_scheduler_set_running(lk_scheduler *scheduler, bool is_running);

/* What happens to a window. All but the first ignore an id that they do not know. */

/* The page asks for its drawing, and holds the one whose id is `have`, or 0. If that opens the window, its
 * lights are on and its body is stale. */
LK_API bool lk_scheduler_open(lk_scheduler *scheduler, uint64_t window, int have, double now,
                              lk_error *error);
/* The character changed. False if the window is not open: then a host that keeps a body rebuilds it now. */
LK_API bool lk_scheduler_change(lk_scheduler *scheduler, uint64_t window, double now);
LK_API void lk_scheduler_set_lights(lk_scheduler *scheduler, uint64_t window, bool off, double now);
/* The host rebuilt the body for reasons of its own, so the next job need not. */
LK_API void lk_scheduler_mark_fresh(lk_scheduler *scheduler, uint64_t window);
/* Lets the drawing go, but remembers its id for the next opening. True if that leaves the body stale. */
LK_API bool lk_scheduler_close(lk_scheduler *scheduler, uint64_t window);
/* Closes the window and frees all that is remembered of it. */
LK_API void lk_scheduler_forget(lk_scheduler *scheduler, uint64_t window);
/* NULL if there is none. Borrowed until the next call that names this window or its ticket. */
LK_API const lk_drawing *lk_scheduler_shown(const lk_scheduler *scheduler, uint64_t window);

/* What to do next. */

/* Names one job. `number` is from 1 to 2^24 - 1, which a DM number holds exactly. */
typedef struct lk_ticket {
    uint64_t window;
    uint32_t number;
} lk_ticket;

typedef enum lk_task_kind {
    LK_TASK_DRAW = 1, /* Start a job on the character as it is now, and end it with lk_scheduler_finish. */
    LK_TASK_SEND = 2, /* Send `update` to the window. */
    LK_TASK_READ = 3  /* Call lk_motion_reader_step once. */
} lk_task_kind;

typedef struct lk_task {
    lk_task_kind kind;
    lk_ticket ticket;   /* To send, only its window is set. */
    bool rebuild;       /* The job begins by rebuilding the body, and reports that to lk_scheduler_rebuilt. */
    bool lights_off;    /* For the job's lk_preview_options. */
    const char *update; /* A JSON object for the page to merge. Borrowed until the next task is asked for. */
    size_t update_size;
} lk_task;

/* A pass gives queued rebuilds, then the drawings asked for before it began, then animation to read. Begin
 * one each tick, or each time round an event loop, after the actions have run. */
LK_API void lk_scheduler_begin_pass(lk_scheduler *scheduler, double now);

/* False when the pass is over; between passes there are only updates to send. It never fails.
 * `tick_left_ms` is the time until the tick's limit, and `share_left_ms` what is left of the scheduler's part
 * of that; either may be negative. A host with no ticks passes INFINITY, and sets `most_jobs`. */
LK_API bool lk_scheduler_next(lk_scheduler *scheduler, double now, double tick_left_ms, double share_left_ms,
                              lk_task *task);

/* When the next pass is wanted, unless something happens first: a time already reached, a later one, or
 * INFINITY. */
LK_API double lk_scheduler_wake_at(const lk_scheduler *scheduler);

/* How a job went. These do nothing, and succeed, once it has timed out or been finished. */

/* A negative cost means that it could not be measured. */
LK_API void lk_scheduler_rebuilt(lk_scheduler *scheduler, lk_ticket ticket, double cost_ms, double now);
/* Adds a member to the job's answer, such as something read from the rebuilt body. `json` is one value. */
LK_API bool lk_scheduler_add_to_answer(lk_scheduler *scheduler, lk_ticket ticket, const char *key,
                                       const char *json, lk_error *error);
/* Ends the job, even if its window has closed; the answer is the next task. The label's id is ignored.
 * A NULL `drawing` means that the job failed, which leaves the old one up. So does running out of memory
 * here. */
LK_API bool lk_scheduler_finish(lk_scheduler *scheduler, lk_ticket ticket, const lk_drawing *drawing,
                                const lk_drawing_label *label, double now, lk_error *error);

typedef enum lk_scheduler_metric {
    /* At this moment. */
    LK_SCHEDULER_WINDOWS = 0, /* Remembered, whether open or not. */
    LK_SCHEDULER_OPEN_WINDOWS = 1,
    LK_SCHEDULER_SETTLING = 2, /* Windows whose burst has not ended. */
    LK_SCHEDULER_QUEUE_LENGTH = 3,
    LK_SCHEDULER_JOBS_UNDER_WAY = 4,
    LK_SCHEDULER_AWAITING_READING = 5, /* Windows drawn still for now. */
    LK_SCHEDULER_REBUILD_COST_MS = 6,
    LK_SCHEDULER_OVERRUN_BUDGET_MS = 7, /* Negative while it is in debt. */
    /* Since the start. */
    LK_SCHEDULER_CHANGES = 8,
    LK_SCHEDULER_JOBS = 9,
    LK_SCHEDULER_REBUILDS = 10,
    LK_SCHEDULER_OVERRUN_REBUILDS = 11, /* Paid for from the budget. */
    LK_SCHEDULER_OVERDUE_REBUILDS = 12, /* Taken from the queue without room. */
    LK_SCHEDULER_FAILED_JOBS = 13,
    LK_SCHEDULER_TIMED_OUT_JOBS = 14
} lk_scheduler_metric;

/* As of the latest time that the scheduler was told. */
LK_API double lk_scheduler_measure(const lk_scheduler *scheduler, lk_scheduler_metric metric);

#ifdef __cplusplus
}
#endif

#endif
