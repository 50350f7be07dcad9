/* What comes next: timers, then the queue, the drawings asked for, and animation to read. */
#include "base/util.h"
#include "schedule/schedule.h"

#include <math.h>

typedef struct {
    double tick_ms, share_ms;
} Room;

static double due_at(const lk_scheduler *scheduler, LineName line, double wait_ms) {
    const Place *first = scheduler->lines[line].first;
    return first ? first->since + wait_ms : INFINITY;
}

static double burst_settles_at(const lk_scheduler *scheduler) {
    return due_at(scheduler, LINE_SETTLING, scheduler->options.settle_ms);
}

static double burst_ends_at(const lk_scheduler *scheduler) {
    return MIN(burst_settles_at(scheduler), due_at(scheduler, LINE_BURST, scheduler->options.max_wait_ms));
}

static double job_times_out_at(const lk_scheduler *scheduler) {
    return due_at(scheduler, LINE_UNDER_WAY, scheduler->options.job_timeout_ms);
}

static void run_timers(lk_scheduler *scheduler, double now) {
    set_time(scheduler, now);
    while (job_times_out_at(scheduler) <= scheduler->now) {
        scheduler->totals.timed_out_jobs++;
        job_end(scheduler, first_in(scheduler, LINE_UNDER_WAY));
    }
    while (burst_ends_at(scheduler) <= scheduler->now) {
        bool has_settled = burst_settles_at(scheduler) == burst_ends_at(scheduler);
        Window *window = first_in(scheduler, has_settled ? LINE_SETTLING : LINE_BURST);
        leave_line(scheduler, window, LINE_SETTLING);
        leave_line(scheduler, window, LINE_BURST);
        join_line(scheduler, window, stands_in(window, LINE_UNDER_WAY) ? LINE_HELD : LINE_STARTING);
    }
}

static bool has_worker(const lk_scheduler *scheduler) {
    return scheduler->lines[LINE_UNDER_WAY].count < scheduler->options.most_jobs;
}

static bool has_unread(const lk_scheduler *scheduler) {
    return scheduler->options.reader && lk_motion_reader_count(scheduler->options.reader) > 0;
}

/* What joined during a pass waits for the next. */
static Window *first_for_pass(const lk_scheduler *scheduler, LineName line) {
    Window *window = first_in(scheduler, line);
    return window && (!scheduler->is_running || window->places[line].pass < scheduler->pass.number) ? window
                                                                                                    : NULL;
}

/* A drawing needs no room, only not to be one of a crowd. */
static bool may_draw_fresh(const lk_scheduler *scheduler, Room room) {
    return !scheduler->pass.stage_has_started_job || room.share_ms > 0;
}

static bool serve_queue(lk_scheduler *scheduler, Room room, lk_task *task) {
    Window *window = first_for_pass(scheduler, LINE_QUEUED);
    if (!window || !has_worker(scheduler) || (!window->is_stale && !may_draw_fresh(scheduler, room))) {
        return false;
    }
    if (window->is_stale &&
        scheduler->cost_ms > (scheduler->pass.has_rebuilt ? room.share_ms : room.tick_ms)) {
        if (scheduler->now < scheduler->overdue_at) {
            return false;
        }
        scheduler->totals.overdue_rebuilds++;
    }
    job_begin(scheduler, window, false, task);
    return true;
}

/* A fresh body takes nothing that the queue waits for, unless that is a worker. */
static bool must_queue(const lk_scheduler *scheduler, const Window *window, bool fits) {
    bool competes = window->is_stale || scheduler->options.most_jobs != SIZE_MAX;
    return !has_worker(scheduler) || (competes && first_in(scheduler, LINE_QUEUED)) ||
           (!fits && scheduler->budget_ms <= 0);
}

static bool serve_starts(lk_scheduler *scheduler, Room room, lk_task *task) {
    for (Window *window = NULL; (window = first_for_pass(scheduler, LINE_STARTING));) {
        bool fits = !window->is_stale || scheduler->cost_ms <= room.tick_ms;
        if (must_queue(scheduler, window, fits)) {
            leave_line(scheduler, window, LINE_STARTING);
            join_line(scheduler, window, LINE_QUEUED);
            announce_wait(scheduler, window);
        } else if (window->is_stale || may_draw_fresh(scheduler, room)) {
            job_begin(scheduler, window, !fits, task);
            return true;
        } else {
            break;
        }
    }
    return false;
}

static bool serve_reading(lk_scheduler *scheduler, Room room, lk_task *task) {
    if (has_unread(scheduler)) {
        *task = (lk_task){.kind = LK_TASK_READ};
        return room.share_ms > 0;
    }
    for (Window *window = NULL; (window = first_in(scheduler, LINE_STILL));) {
        leave_line(scheduler, window, LINE_STILL);
        if (!window_is_waiting(window)) {
            window_request(scheduler, window);
        }
    }
    return false;
}

static bool serve_pass(lk_scheduler *scheduler, Room room, lk_task *task) {
    Pass *pass = &scheduler->pass;
    if (pass->stage == STAGE_QUEUE) {
        if (serve_queue(scheduler, room, task)) {
            return true;
        }
        pass->stage = STAGE_STARTS;
        pass->stage_has_started_job = false;
    }
    if (pass->stage == STAGE_STARTS) {
        if (serve_starts(scheduler, room, task)) {
            return true;
        }
        pass->stage = STAGE_READING;
    }
    if (pass->stage == STAGE_READING && serve_reading(scheduler, room, task)) {
        return true;
    }
    pass->stage = STAGE_NONE;
    return false;
}

static bool serve_at_once(lk_scheduler *scheduler, lk_task *task) {
    Room endless = {INFINITY, INFINITY};
    return serve_queue(scheduler, endless, task) || serve_starts(scheduler, endless, task);
}

void lk_scheduler_begin_pass(lk_scheduler *scheduler, double now) {
    run_timers(scheduler, now);
    scheduler->pass = (Pass){.number = scheduler->pass.number + 1, .stage = STAGE_QUEUE};
}

bool lk_scheduler_next(lk_scheduler *scheduler, double now, double tick_left_ms, double share_left_ms,
                       lk_task *task) {
    run_timers(scheduler, now);
    Room room = {isnan(tick_left_ms) ? 0 : tick_left_ms, isnan(share_left_ms) ? 0 : share_left_ms};
    room.share_ms = MIN(room.share_ms, room.tick_ms);
    /* Updates go first, so a window's answer has left before its next job can make another. */
    return take_update(scheduler, task) ||
           (scheduler->is_running ? serve_pass(scheduler, room, task) : serve_at_once(scheduler, task)) ||
           take_update(scheduler, task);
}

double lk_scheduler_wake_at(const lk_scheduler *scheduler) {
    bool has_work = first_in(scheduler, LINE_SENDING) || first_in(scheduler, LINE_STARTING) ||
                    (first_in(scheduler, LINE_QUEUED) && has_worker(scheduler)) ||
                    (scheduler->is_running && (first_in(scheduler, LINE_STILL) || has_unread(scheduler)));
    return has_work ? scheduler->now : MIN(burst_ends_at(scheduler), job_times_out_at(scheduler));
}
