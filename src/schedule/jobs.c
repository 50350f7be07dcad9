/* A job from start to end, and what its rebuild does to the average cost and the overrun budget. */
#include "base/util.h"
#include "schedule/schedule.h"

#include <math.h>

enum { MOST_TICKETS = (1 << 24) - 1 };

void job_begin(lk_scheduler *scheduler, Window *window, bool is_overrun, lk_task *task) {
    Job *job = &window->job;
    *job = (Job){.number = (uint32_t)(scheduler->totals.jobs++ % MOST_TICKETS) + 1,
                 .is_wanted = true,
                 .lights_off = window->lights_off,
                 .owes_rebuild = window->is_stale,
                 .is_overrun = is_overrun,
                 .charged_ms = is_overrun ? scheduler->cost_ms : 0};
    if (job->owes_rebuild) {
        /* Charged now, or rebuilds that report later could all spend the same budget. */
        scheduler->budget_ms -= job->charged_ms;
        scheduler->overdue_at = scheduler->now + scheduler->options.overdue_ms;
        scheduler->pass.has_rebuilt = true;
        scheduler->totals.rebuilds++;
        scheduler->totals.overrun_rebuilds += is_overrun;
    }
    scheduler->pass.stage_has_started_job = true;
    window->is_stale = false;
    leave_list(scheduler, window, LIST_STARTING);
    leave_list(scheduler, window, LIST_QUEUED);
    leave_list(scheduler, window, LIST_STILL);
    join_list(scheduler, window, LIST_UNDER_WAY);
    *task = (lk_task){.kind = LK_TASK_DRAW,
                      .ticket = {window->id, job->number},
                      .rebuild = job->owes_rebuild,
                      .lights_off = job->lights_off};
}

Window *job_window(const lk_scheduler *scheduler, lk_ticket ticket) {
    Window *window = window_find(scheduler, ticket.window);
    return window && is_in_list(window, LIST_UNDER_WAY) && window->job.number == ticket.number ? window
                                                                                               : NULL;
}

void lk_scheduler_rebuilt(lk_scheduler *scheduler, lk_ticket ticket, double cost_ms, double now) {
    Window *window = job_window(scheduler, ticket);
    if (window && window->job.owes_rebuild) {
        Job *job = &window->job;
        job->owes_rebuild = false;
        if (isfinite(cost_ms) && cost_ms >= 0) {
            scheduler->cost_ms += scheduler->options.cost_weight * (cost_ms - scheduler->cost_ms);
            double refund = job->is_overrun ? job->charged_ms - cost_ms : 0;
            scheduler->budget_ms = MIN(scheduler->budget_ms + refund, scheduler->options.overrun_burst_ms);
        }
    }
    set_time(scheduler, now);
}

void job_end(lk_scheduler *scheduler, Window *window) {
    if (window->is_forgotten) {
        window_free(scheduler, window);
        return;
    }
    leave_list(scheduler, window, LIST_UNDER_WAY);
    buffer_free(&window->job.additions);
    if (window->job.is_wanted) {
        window->is_stale |= window->job.owes_rebuild;
        window->quiet_until = scheduler->now + scheduler->options.settle_ms;
        join_list(scheduler, window, LIST_SENDING);
    }
    if (is_in_list(window, LIST_HELD)) {
        leave_list(scheduler, window, LIST_HELD);
        join_list(scheduler, window, LIST_STARTING);
    }
}
