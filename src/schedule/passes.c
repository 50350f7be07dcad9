/* What comes next: timers, then the queue, the drawings asked for, and animation to read. */
#include "base/util.h"
#include "schedule/schedule.h"

#include <math.h>

typedef struct {
    double tick_ms, share_ms;
} TimeLeft;

static double due_at(const lk_scheduler *scheduler, ListName list, double wait_ms) {
    const ListNode *first = scheduler->lists[list].first;
    return first ? first->since + wait_ms : INFINITY;
}

static double burst_settles_at(const lk_scheduler *scheduler) {
    return due_at(scheduler, LIST_SETTLING, scheduler->options.settle_ms);
}

static double burst_ends_at(const lk_scheduler *scheduler) {
    return MIN(burst_settles_at(scheduler), due_at(scheduler, LIST_BURST, scheduler->options.max_wait_ms));
}

static double job_times_out_at(const lk_scheduler *scheduler) {
    return due_at(scheduler, LIST_UNDER_WAY, scheduler->options.job_timeout_ms);
}

static void run_timers(lk_scheduler *scheduler, double now) {
    set_time(scheduler, now);
    while (job_times_out_at(scheduler) <= scheduler->now) {
        scheduler->totals.timed_out_jobs++;
        job_end(scheduler, first_in(scheduler, LIST_UNDER_WAY));
    }
    while (burst_ends_at(scheduler) <= scheduler->now) {
        bool has_settled = burst_settles_at(scheduler) == burst_ends_at(scheduler);
        Window *window = first_in(scheduler, has_settled ? LIST_SETTLING : LIST_BURST);
        leave_list(scheduler, window, LIST_SETTLING);
        leave_list(scheduler, window, LIST_BURST);
        join_list(scheduler, window, is_in_list(window, LIST_UNDER_WAY) ? LIST_HELD : LIST_STARTING);
    }
}

static bool has_worker(const lk_scheduler *scheduler) {
    return scheduler->lists[LIST_UNDER_WAY].count < scheduler->options.most_jobs;
}

static bool has_unread(const lk_scheduler *scheduler) {
    return scheduler->options.reader && lk_motion_reader_count(scheduler->options.reader) > 0;
}

/* What joined during a pass waits for the next. */
static Window *first_for_pass(const lk_scheduler *scheduler, ListName list) {
    Window *window = first_in(scheduler, list);
    return window && (!scheduler->is_running || window->nodes[list].pass < scheduler->pass.number) ? window
                                                                                                   : NULL;
}

/* A drawing that needs no rebuild may start if it is the stage's first, or if some of the share is left. */
static bool may_draw_fresh(const lk_scheduler *scheduler, TimeLeft time_left) {
    return !scheduler->pass.stage_has_started_job || time_left.share_ms > 0;
}

static bool serve_queue(lk_scheduler *scheduler, TimeLeft time_left, lk_task *task) {
    Window *window = first_for_pass(scheduler, LIST_QUEUED);
    if (!window || !has_worker(scheduler) || (!window->is_stale && !may_draw_fresh(scheduler, time_left))) {
        return false;
    }
    if (window->is_stale &&
        scheduler->cost_ms > (scheduler->pass.has_rebuilt ? time_left.share_ms : time_left.tick_ms)) {
        if (scheduler->now < scheduler->overdue_at) {
            return false;
        }
        scheduler->totals.overdue_rebuilds++;
    }
    job_begin(scheduler, window, false, task);
    return true;
}

/* A window that needs no rebuild may pass the queue, unless the queue is waiting for a worker. */
static bool must_queue(const lk_scheduler *scheduler, const Window *window, bool fits) {
    bool competes = window->is_stale || scheduler->options.most_jobs != SIZE_MAX;
    return !has_worker(scheduler) || (competes && first_in(scheduler, LIST_QUEUED)) ||
           (!fits && scheduler->budget_ms <= 0);
}

static bool serve_starts(lk_scheduler *scheduler, TimeLeft time_left, lk_task *task) {
    for (Window *window = NULL; (window = first_for_pass(scheduler, LIST_STARTING));) {
        bool fits = !window->is_stale || scheduler->cost_ms <= time_left.tick_ms;
        if (must_queue(scheduler, window, fits)) {
            leave_list(scheduler, window, LIST_STARTING);
            join_list(scheduler, window, LIST_QUEUED);
            announce_wait(scheduler, window);
        } else if (window->is_stale || may_draw_fresh(scheduler, time_left)) {
            job_begin(scheduler, window, !fits, task);
            return true;
        } else {
            break;
        }
    }
    return false;
}

static bool serve_reading(lk_scheduler *scheduler, TimeLeft time_left, lk_task *task) {
    if (has_unread(scheduler)) {
        *task = (lk_task){.kind = LK_TASK_READ};
        return time_left.share_ms > 0;
    }
    for (Window *window = NULL; (window = first_in(scheduler, LIST_STILL));) {
        leave_list(scheduler, window, LIST_STILL);
        if (!window_is_waiting(window)) {
            window_request(scheduler, window);
        }
    }
    return false;
}

static bool serve_pass(lk_scheduler *scheduler, TimeLeft time_left, lk_task *task) {
    Pass *pass = &scheduler->pass;
    if (pass->stage == STAGE_QUEUE) {
        if (serve_queue(scheduler, time_left, task)) {
            return true;
        }
        pass->stage = STAGE_STARTS;
        pass->stage_has_started_job = false;
    }
    if (pass->stage == STAGE_STARTS) {
        if (serve_starts(scheduler, time_left, task)) {
            return true;
        }
        pass->stage = STAGE_READING;
    }
    if (pass->stage == STAGE_READING && serve_reading(scheduler, time_left, task)) {
        return true;
    }
    pass->stage = STAGE_NONE;
    return false;
}

static bool serve_at_once(lk_scheduler *scheduler, lk_task *task) {
    TimeLeft endless = {INFINITY, INFINITY};
    return serve_queue(scheduler, endless, task) || serve_starts(scheduler, endless, task);
}

void lk_scheduler_begin_pass(lk_scheduler *scheduler, double now) {
    run_timers(scheduler, now);
    scheduler->pass = (Pass){.number = scheduler->pass.number + 1, .stage = STAGE_QUEUE};
}

bool lk_scheduler_next(lk_scheduler *scheduler, double now, double tick_left_ms, double share_left_ms,
                       lk_task *task) {
    run_timers(scheduler, now);
    TimeLeft time_left = {isnan(tick_left_ms) ? 0 : tick_left_ms, isnan(share_left_ms) ? 0 : share_left_ms};
    time_left.share_ms = MIN(time_left.share_ms, time_left.tick_ms);
    /* Updates go first, so a window's answer has left before its next job can make another. */
    return take_update(scheduler, task) ||
           (scheduler->is_running ? serve_pass(scheduler, time_left, task)
                                  : serve_at_once(scheduler, task)) ||
           take_update(scheduler, task);
}

double lk_scheduler_wake_at(const lk_scheduler *scheduler) {
    bool has_work = first_in(scheduler, LIST_SENDING) || first_in(scheduler, LIST_STARTING) ||
                    (first_in(scheduler, LIST_QUEUED) && has_worker(scheduler)) ||
                    (scheduler->is_running && (first_in(scheduler, LIST_STILL) || has_unread(scheduler)));
    return has_work ? scheduler->now : MIN(burst_ends_at(scheduler), job_times_out_at(scheduler));
}
