/* The scheduler's options, time, lists and metrics. */
#include "base/util.h"
#include "schedule/schedule.h"

#include <math.h>
#include <stdlib.h>

static bool fill_option(double *value, double usual, const char *name, lk_error *error) {
    if (!isfinite(*value) || (*value < 0 && *value != LK_SCHEDULER_ZERO)) {
        return FAIL(error, LK_ERROR_INPUT, "the scheduler's %s must be finite and not below zero", name);
    }
    *value = *value == 0 ? usual : MAX(*value, 0);
    return true;
}

static bool fill_options(lk_scheduler_options *options, lk_error *error) {
    options->most_jobs = options->most_jobs ? options->most_jobs : SIZE_MAX;
    return fill_option(&options->settle_ms, 250, "settle_ms", error) &&
           fill_option(&options->max_wait_ms, 1000, "max_wait_ms", error) &&
           fill_option(&options->job_timeout_ms, 5000, "job_timeout_ms", error) &&
           fill_option(&options->overrun_refill_ms, 100, "overrun_refill_ms", error) &&
           fill_option(&options->overrun_burst_ms, 60, "overrun_burst_ms", error) &&
           fill_option(&options->overdue_ms, 500, "overdue_ms", error) &&
           fill_option(&options->first_cost_ms, 30, "first_cost_ms", error) &&
           fill_option(&options->cost_weight, 0.2, "cost_weight", error) &&
           (options->cost_weight <= 1 ||
            FAIL(error, LK_ERROR_INPUT, "the scheduler's cost_weight is above 1")) &&
           (options->job_timeout_ms > 0 ||
            FAIL(error, LK_ERROR_INPUT, "the scheduler's job_timeout_ms is zero, so no job could finish"));
}

lk_scheduler *lk_scheduler_new(const lk_scheduler_options *options, lk_error *error) {
    lk_scheduler_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    if (!fill_options(&chosen, error)) {
        return NULL;
    }
    lk_scheduler *scheduler = malloc(sizeof *scheduler);
    if (!scheduler) {
        error_set_memory(error);
        return NULL;
    }
    *scheduler = (lk_scheduler){.options = chosen,
                                .is_running = true,
                                .now = -INFINITY,
                                .cost_ms = chosen.first_cost_ms,
                                .budget_ms = chosen.overrun_burst_ms,
                                .overdue_at = -INFINITY};
    return scheduler;
}

void lk_scheduler_free(lk_scheduler *scheduler) {
    if (scheduler) {
        for (Window *window = NULL; (window = first_in(scheduler, LIST_KNOWN));) {
            window_free(scheduler, window);
        }
        table_free(&scheduler->windows);
        buffer_free(&scheduler->sent);
        free(scheduler);
    }
}

void lk_scheduler_set_running(lk_scheduler *scheduler, bool is_running) {
    scheduler->is_running = is_running;
    scheduler->pass.stage = STAGE_NONE;
}

void set_time(lk_scheduler *scheduler, double now) {
    if (!isfinite(now) || now <= scheduler->now) {
        return;
    }
    if (isfinite(scheduler->now)) {
        double refill = (now - scheduler->now) * scheduler->options.overrun_refill_ms / 1000;
        scheduler->budget_ms = MIN(scheduler->budget_ms + refill, scheduler->options.overrun_burst_ms);
    }
    scheduler->now = now;
}

void join_list(lk_scheduler *scheduler, Window *window, ListName list) {
    if (!is_in_list(window, list)) {
        window->nodes[list] =
            (ListNode){.window = window, .since = scheduler->now, .pass = scheduler->pass.number};
        window_list_append(&scheduler->lists[list], &window->nodes[list]);
    }
}

void leave_list(lk_scheduler *scheduler, Window *window, ListName list) {
    if (is_in_list(window, list)) {
        window_list_remove(&scheduler->lists[list], &window->nodes[list]);
        window->nodes[list].window = NULL;
    }
}

double lk_scheduler_measure(const lk_scheduler *scheduler, lk_scheduler_metric metric) {
    const WindowList *lists = scheduler->lists;
    const Totals *totals = &scheduler->totals;
    const double values[] = {
        [LK_SCHEDULER_WINDOWS] = (double)lists[LIST_KNOWN].count,
        [LK_SCHEDULER_OPEN_WINDOWS] = (double)lists[LIST_OPEN].count,
        [LK_SCHEDULER_SETTLING] = (double)lists[LIST_SETTLING].count,
        [LK_SCHEDULER_QUEUE_LENGTH] = (double)lists[LIST_QUEUED].count,
        [LK_SCHEDULER_JOBS_UNDER_WAY] = (double)lists[LIST_UNDER_WAY].count,
        [LK_SCHEDULER_AWAITING_READING] = (double)lists[LIST_STILL].count,
        [LK_SCHEDULER_REBUILD_COST_MS] = scheduler->cost_ms,
        [LK_SCHEDULER_OVERRUN_BUDGET_MS] = scheduler->budget_ms,
        [LK_SCHEDULER_CHANGES] = (double)totals->changes,
        [LK_SCHEDULER_JOBS] = (double)totals->jobs,
        [LK_SCHEDULER_REBUILDS] = (double)totals->rebuilds,
        [LK_SCHEDULER_OVERRUN_REBUILDS] = (double)totals->overrun_rebuilds,
        [LK_SCHEDULER_OVERDUE_REBUILDS] = (double)totals->overdue_rebuilds,
        [LK_SCHEDULER_FAILED_JOBS] = (double)totals->failed_jobs,
        [LK_SCHEDULER_TIMED_OUT_JOBS] = (double)totals->timed_out_jobs,
    };
    return (size_t)metric < COUNT_OF(values) ? values[metric] : 0;
}
