/* Who is rebuilt when ticks are short of room. */
#include "schedule/host.h"

static void change_all(Host *host, int first, int last, double now) {
    for (int window = first; window <= last; window++) {
        change(host, window, now);
    }
}

/* Of eight windows, 1 is rebuilt at time 0 and 2 to `last` are left in the queue. There is no overrun budget.
 */
static void queue_up(Host *host, int last) {
    host_configure(host, (lk_scheduler_options){.overrun_burst_ms = LK_SCHEDULER_ZERO});
    open_at_rest(host, 8);
    change_all(host, 1, last, 0);
    tight_pass(host, 0, 30, 30);
    assert_near(measure(host, LK_SCHEDULER_QUEUE_LENGTH), last - 1, 0);
}

static void a_rebuild_that_fits_goes_at_once_and_for_nothing(void **state) {
    Host *host = *state;
    open_at_rest(host, 2);
    change_all(host, 1, 2, 0);
    assert_string_equal(tight_pass(host, 0, 60, 0), "rebuild 1, rebuild 2");
    assert_near(measure(host, LK_SCHEDULER_OVERRUN_BUDGET_MS), 60, 0);
    assert_near(measure(host, LK_SCHEDULER_OVERRUN_REBUILDS), 0, 0);
}

static void those_that_do_not_fit_spend_the_budget_and_then_queue(void **state) {
    Host *host = *state;
    open_at_rest(host, 5);
    change_all(host, 1, 5, 0);
    assert_string_equal(tight_pass(host, 0, 29, 29), "rebuild 1, rebuild 2, rebuild 3, loader 4, loader 5");
    /* 60, less three rebuilds, and a tenth of their 90 ms back. */
    assert_near(measure(host, LK_SCHEDULER_OVERRUN_BUDGET_MS), -21, 1e-9);
    assert_near(measure(host, LK_SCHEDULER_OVERRUN_REBUILDS), 3, 0);
    assert_near(measure(host, LK_SCHEDULER_QUEUE_LENGTH), 2, 0);
}

static void a_debt_is_repaid_first_and_savings_are_capped(void **state) {
    Host *host = *state;
    open_at_rest(host, 3);
    host->rebuild_ms = 100;
    change(host, 1, 0);
    tight_pass(host, 0, 0, 0);
    assert_near(measure(host, LK_SCHEDULER_OVERRUN_BUDGET_MS), -30, 1e-9);
    change(host, 2, 399);
    assert_string_equal(tight_pass(host, 399, 0, 0), "loader 2");
    lk_scheduler_close(host->scheduler, 2);
    change(host, 3, 401);
    assert_string_equal(tight_pass(host, 401, 0, 0), "rebuild 3");
    pass(host, 4000);
    assert_near(measure(host, LK_SCHEDULER_OVERRUN_BUDGET_MS), 60, 0);
}

static void rebuilds_that_report_later_cannot_share_one_budget(void **state) {
    Host *host = *state;
    open_at_rest(host, 5);
    change_all(host, 1, 5, 0);
    lk_scheduler_begin_pass(host->scheduler, 0);
    for (lk_task task; lk_scheduler_next(host->scheduler, 0, 0, 0, &task);) {
    }
    assert_near(measure(host, LK_SCHEDULER_JOBS_UNDER_WAY), 2, 0);
}

static void the_cost_is_a_running_average_that_decides_what_fits(void **state) {
    Host *host = *state;
    open_at_rest(host, 3);
    host->rebuild_ms = 10;
    change(host, 1, 0);
    pass(host, 0);
    lk_scheduler_rebuilt(host->scheduler, host->tickets[1], 500, 10);
    assert_near(measure(host, LK_SCHEDULER_REBUILD_COST_MS), 26, 1e-9);
    host->rebuild_ms = -1;
    change(host, 2, 50);
    tight_pass(host, 50, 26.1, 0);
    assert_near(measure(host, LK_SCHEDULER_OVERRUN_REBUILDS), 0, 0);
    assert_near(measure(host, LK_SCHEDULER_REBUILD_COST_MS), 26, 1e-9);
    change(host, 3, 100);
    tight_pass(host, 100, 25.9, 0);
    assert_near(measure(host, LK_SCHEDULER_OVERRUN_REBUILDS), 1, 0);
}

static void the_queue_is_served_in_order_and_nothing_jumps_it(void **state) {
    Host *host = *state;
    queue_up(host, 3);
    change(host, 4, 50);
    assert_string_equal(tight_pass(host, 50, 100, 40), "rebuild 2, loader 4");
    assert_string_equal(pass(host, 100), "rebuild 3, rebuild 4");
}

static void the_first_rebuild_may_take_the_tick_and_later_ones_the_share(void **state) {
    Host *host = *state;
    queue_up(host, 6);
    assert_string_equal(tight_pass(host, 50, 29, 29), "");
    assert_string_equal(tight_pass(host, 100, 200, 1), "rebuild 2");
    assert_string_equal(tight_pass(host, 150, 200, 60), "rebuild 3, rebuild 4");
    assert_string_equal(tight_pass(host, 250, 59, 200), "rebuild 5");
}

static void queued_rebuilds_leave_the_budget_alone(void **state) {
    Host *host = *state;
    open_at_rest(host, 4);
    change_all(host, 1, 4, 0);
    tight_pass(host, 0, 0, 0);
    assert_string_equal(tight_pass(host, 570, 0, 0), "rebuild 4");
    assert_near(measure(host, LK_SCHEDULER_OVERRUN_BUDGET_MS), 30, 1e-9);
}

static void changes_made_in_the_queue_go_into_one_rebuild(void **state) {
    Host *host = *state;
    queue_up(host, 3);
    change(host, 2, 40);
    change(host, 2, 45);
    assert_string_equal(pass(host, 50), "rebuild 2, rebuild 3");
    assert_string_equal(finish(host, 2, 120, 1), "answer 2");
    assert_contains(host->update, "\"character_preview_pending\":0}");
    assert_string_equal(pass(host, 2000), "");
}

static void a_burst_is_admitted_like_a_lone_change(void **state) {
    Host *host = *state;
    queue_up(host, 2);
    change(host, 1, 40);
    finish(host, 1, 50, 1);
    assert_string_equal(tight_pass(host, 290, 0, 0), "");
    assert_near(measure(host, LK_SCHEDULER_QUEUE_LENGTH), 2, 0);
    assert_string_equal(pass(host, 300), "rebuild 2, rebuild 1");
}

static void with_no_room_at_all_the_queue_moves_twice_a_second(void **state) {
    Host *host = *state;
    queue_up(host, 8);
    for (int now = 50; now <= 3500; now += 50) {
        const char *expected = now % 500 ? "" : text_of(host->fixture, "rebuild %d", 1 + now / 500);
        assert_string_equal(tight_pass(host, now, -10, -10), expected);
    }
    assert_near(measure(host, LK_SCHEDULER_OVERDUE_REBUILDS), 7, 0);
}

static void a_crowd_of_drawings_does_not_starve_the_queue_or_take_the_tick(void **state) {
    Host *host = *state;
    queue_up(host, 2);
    host->draw_ms = 3;
    for (int window = 3; window <= 8; window++) {
        lk_scheduler_set_lights(host->scheduler, (uint64_t)window, true, 450);
    }
    assert_string_equal(tight_pass(host, 450, 5, 5), "draw 3 dark, draw 4 dark");
    assert_string_equal(tight_pass(host, 500, 0, 0), "rebuild 2, draw 5 dark");
}

static void what_joins_during_a_pass_waits_for_the_next(void **state) {
    Host *host = *state;
    open_at_rest(host, 2);
    change(host, 1, 0);
    lk_scheduler_begin_pass(host->scheduler, 0);
    change(host, 2, 0);
    assert_string_equal(tasks(host, 0, 500, 500), "rebuild 1");
    assert_string_equal(pass(host, 50), "rebuild 2");
}

static void a_body_that_is_fresh_by_its_turn_is_only_drawn(void **state) {
    Host *host = *state;
    queue_up(host, 3);
    lk_scheduler_mark_fresh(host->scheduler, 2);
    assert_string_equal(tight_pass(host, 50, 30, 0), "draw 2, rebuild 3");
}

static void a_window_that_goes_leaves_the_queue(void **state) {
    Host *host = *state;
    queue_up(host, 5);
    lk_scheduler_forget(host->scheduler, 3);
    lk_scheduler_close(host->scheduler, 5);
    assert_string_equal(pass(host, 50), "rebuild 2, rebuild 4");
    assert_near(measure(host, LK_SCHEDULER_WINDOWS), 7, 0);
    assert_near(measure(host, LK_SCHEDULER_OPEN_WINDOWS), 6, 0);
}

static void a_host_without_ticks_is_limited_by_its_workers(void **state) {
    Host *host = *state;
    host->rebuild_ms = 0;
    host_configure(host, (lk_scheduler_options){.most_jobs = 2});
    open_at_rest(host, 4);
    change_all(host, 1, 3, 0);
    assert_string_equal(pass(host, 0), "rebuild 1, rebuild 2, loader 3");
    assert_near(lk_scheduler_wake_at(host->scheduler), 5000, 0);

    lk_scheduler_forget(host->scheduler, 2);
    assert_string_equal(pass(host, 1), "");
    lk_scheduler_set_lights(host->scheduler, 4, true, 1);
    assert_string_equal(finish(host, 2, 2, 1), "");
    assert_near(lk_scheduler_wake_at(host->scheduler), 2, 0);
    assert_string_equal(pass(host, 2), "rebuild 3, loader 4");
}

static void the_budget_and_the_average_are_options(void **state) {
    Host *host = *state;
    host_configure(host, (lk_scheduler_options){.overrun_refill_ms = 10,
                                                .overrun_burst_ms = 5,
                                                .overdue_ms = 80,
                                                .first_cost_ms = 10,
                                                .cost_weight = 0.5});
    open_window(host, 1, 0, 0);
    open_window(host, 2, 0, 0);
    assert_string_equal(tight_pass(host, 0, 9, 9), "rebuild 1, loader 2");
    assert_near(measure(host, LK_SCHEDULER_REBUILD_COST_MS), 20, 1e-9);
    assert_near(measure(host, LK_SCHEDULER_OVERRUN_BUDGET_MS), -24.7, 1e-9);
    assert_string_equal(tight_pass(host, 79, 0, 0), "");
    assert_string_equal(tight_pass(host, 80, 0, 0), "rebuild 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_rebuild_that_fits_goes_at_once_and_for_nothing),
        HOST_TEST(those_that_do_not_fit_spend_the_budget_and_then_queue),
        HOST_TEST(a_debt_is_repaid_first_and_savings_are_capped),
        HOST_TEST(rebuilds_that_report_later_cannot_share_one_budget),
        HOST_TEST(the_cost_is_a_running_average_that_decides_what_fits),
        HOST_TEST(the_queue_is_served_in_order_and_nothing_jumps_it),
        HOST_TEST(the_first_rebuild_may_take_the_tick_and_later_ones_the_share),
        HOST_TEST(queued_rebuilds_leave_the_budget_alone),
        HOST_TEST(changes_made_in_the_queue_go_into_one_rebuild),
        HOST_TEST(a_burst_is_admitted_like_a_lone_change),
        HOST_TEST(with_no_room_at_all_the_queue_moves_twice_a_second),
        HOST_TEST(a_crowd_of_drawings_does_not_starve_the_queue_or_take_the_tick),
        HOST_TEST(what_joins_during_a_pass_waits_for_the_next),
        HOST_TEST(a_body_that_is_fresh_by_its_turn_is_only_drawn),
        HOST_TEST(a_window_that_goes_leaves_the_queue),
        HOST_TEST(a_host_without_ticks_is_limited_by_its_workers),
        HOST_TEST(the_budget_and_the_average_are_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
