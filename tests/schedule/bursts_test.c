/* When one window's changes are drawn. */
#include "schedule/host.h"

static void a_lone_change_is_drawn_in_the_next_pass(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    assert_true(lk_scheduler_wake_at(host->scheduler) == INFINITY);
    change(host, 1, 0);
    assert_string_equal(tasks(host, 0, 50, 50), "");
    assert_near(lk_scheduler_wake_at(host->scheduler), 0, 0);
    assert_string_equal(pass(host, 0), "rebuild 1");
    assert_string_equal(finish(host, 1, 40, 0xff0000), "answer 1");
    assert_true(lk_scheduler_wake_at(host->scheduler) == INFINITY);
}

static void an_action_that_changes_twice_is_rebuilt_once(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    change(host, 1, 0);
    change(host, 1, 1);
    assert_string_equal(pass(host, 2), "rebuild 1");
    assert_string_equal(finish(host, 1, 40, 0xff0000), "answer 1");
    assert_string_equal(pass(host, 5000), "");
}

static void with_no_window_the_host_rebuilds_at_once(void **state) {
    Host *host = *state;
    assert_false(lk_scheduler_change(host->scheduler, 1, -200000));
    open_at_rest(host, 2);
    change(host, 2, 0);
    assert_false(lk_scheduler_close(host->scheduler, 1));
    assert_true(lk_scheduler_close(host->scheduler, 2));
    assert_false(lk_scheduler_change(host->scheduler, 1, 0));
    assert_string_equal(pass(host, 0), "");
}

static void a_change_soon_after_an_answer_waits_for_quiet(void **state) {
    Host *host = *state;
    open_at_rest(host, 2);
    change(host, 1, 0);
    change(host, 2, 0);
    pass(host, 0);
    finish(host, 1, 100, 1);
    finish(host, 2, 100, 1);
    change(host, 1, 349);
    change(host, 2, 350);
    assert_string_equal(pass(host, 350), "loader 1, rebuild 2");
    change(host, 1, 400);
    assert_near(lk_scheduler_wake_at(host->scheduler), 650, 0);
    assert_string_equal(pass(host, 649), "");
    assert_string_equal(pass(host, 650), "rebuild 1");
}

static void a_burst_that_never_stops_is_drawn_after_a_second(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    change(host, 1, 0);
    pass(host, 0);
    finish(host, 1, 50, 1);
    for (int now = 100; now < 1100; now += 4) {
        change(host, 1, now);
        assert_string_equal(pass(host, now), now == 100 ? "loader 1" : "");
    }
    change(host, 1, 1100);
    assert_string_equal(pass(host, 1100), "rebuild 1");
}

static void a_slider_dragged_for_ten_ticks_is_drawn_twice(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    change(host, 1, 0);
    assert_string_equal(pass(host, 0), "rebuild 1");
    finish(host, 1, 50, 1);
    for (int now = 50; now < 700; now += 50) {
        if (now <= 450) {
            change(host, 1, now);
        }
        assert_string_equal(pass(host, now), now == 50 ? "loader 1" : "");
    }
    assert_string_equal(pass(host, 700), "rebuild 1");
    assert_string_equal(finish(host, 1, 750, 2), "answer 1");
    assert_contains(host->update, "\"character_preview_pending\":0}");
}

static void a_change_during_a_job_waits_for_its_end(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    change(host, 1, 0);
    pass(host, 0);
    change(host, 1, 40);
    assert_string_equal(pass(host, 2000), "loader 1");
    change(host, 1, 2001);
    assert_string_equal(finish(host, 1, 2010, 1), "answer 1");
    assert_contains(host->update, "\"character_preview_pending\":1}");
    assert_string_equal(pass(host, 2010), "rebuild 1");
}

static void a_stopped_scheduler_starts_jobs_without_a_pass_or_room(void **state) {
    Host *host = *state;
    host_configure(host, (lk_scheduler_options){.overrun_burst_ms = LK_SCHEDULER_ZERO});
    open_at_rest(host, 3);
    change(host, 1, 0);
    pass(host, 0);
    change(host, 2, 30);
    assert_string_equal(tight_pass(host, 30, 0, 0), "loader 2");
    lk_scheduler_set_running(host->scheduler, false);
    change(host, 3, 31);
    assert_string_equal(tasks(host, 31, -5, -5), "rebuild 2, rebuild 3");

    lk_scheduler_set_running(host->scheduler, true);
    open_window(host, 4, 0, 200);
    assert_string_equal(tasks(host, 200, 50, 50), "");
}

static void only_going_dark_without_the_glow_draws(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    lk_scheduler_set_lights(host->scheduler, 1, true, 0);
    assert_string_equal(pass(host, 0), "draw 1 dark");
    lk_scheduler_set_lights(host->scheduler, 1, false, 1);
    lk_scheduler_set_lights(host->scheduler, 1, true, 2);
    finish(host, 1, 10, 0);
    lk_scheduler_set_lights(host->scheduler, 1, false, 1000);
    assert_string_equal(pass(host, 1000), "");
    lk_scheduler_set_lights(host->scheduler, 1, true, 2000);
    assert_string_equal(pass(host, 2000), "");

    lk_scheduler_set_lights(host->scheduler, 1, false, 3000);
    change(host, 1, 3000);
    assert_string_equal(pass(host, 3000), "rebuild 1");
    lk_scheduler_set_lights(host->scheduler, 1, true, 3030);
    finish(host, 1, 3040, 1);
    assert_string_equal(pass(host, 3280), "draw 1 dark");
}

static void a_window_opens_with_its_lights_on(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    lk_scheduler_set_lights(host->scheduler, 1, true, 0);
    open_window(host, 1, 1, 0);
    assert_string_equal(pass(host, 0), "draw 1 dark");
    finish(host, 1, 10, 0);
    lk_scheduler_close(host->scheduler, 1);
    open_window(host, 1, 1, 1000);
    assert_string_equal(pass(host, 1000), "rebuild 1");
}

static void a_job_that_times_out_is_answered_and_not_tried_again(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    const lk_drawing *old = lk_scheduler_shown(host->scheduler, 1);
    change(host, 1, 0);
    pass(host, 0);
    assert_near(lk_scheduler_wake_at(host->scheduler), 5000, 0);
    assert_string_equal(pass(host, 4999), "");
    assert_string_equal(pass(host, 5000), "answer 1");
    assert_string_equal(host->update, "{\"character_preview_pending\":0}");
    assert_string_equal(pass(host, 9000), "");
    assert_near(measure(host, LK_SCHEDULER_TIMED_OUT_JOBS), 1, 0);

    lk_ticket late = host->tickets[1];
    change(host, 1, 9000);
    pass(host, 9000);
    host->tickets[1] = late;
    assert_string_equal(finish(host, 1, 9050, 1), "");
    assert_ptr_equal(lk_scheduler_shown(host->scheduler, 1), old);
}

static void a_rebuild_that_failed_is_owed_to_the_next_request(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    change(host, 1, 0);
    lk_task task;
    lk_scheduler_begin_pass(host->scheduler, 0);
    assert_true(lk_scheduler_next(host->scheduler, 0, 50, 50, &task));
    host->tickets[1] = task.ticket;
    assert_string_equal(finish_as(host, 1, 10, NULL, NULL), "answer 1");
    assert_string_equal(host->update, "{\"character_preview_pending\":0}");
    assert_non_null(lk_scheduler_shown(host->scheduler, 1));
    assert_near(measure(host, LK_SCHEDULER_FAILED_JOBS), 1, 0);
    assert_string_equal(pass(host, 1000), "");
    open_window(host, 1, 1, 1000);
    assert_string_equal(pass(host, 1000), "rebuild 1");
}

static void the_waits_are_options(void **state) {
    Host *host = *state;
    host->rebuild_ms = 0;
    host_configure(host, (lk_scheduler_options){.settle_ms = 16, .max_wait_ms = 20, .job_timeout_ms = 100});
    open_at_rest(host, 1);
    change(host, 1, 0);
    pass(host, 0);
    assert_near(lk_scheduler_wake_at(host->scheduler), 100, 0);
    finish(host, 1, 1, 1);
    change(host, 1, 8);
    pass(host, 8);
    assert_near(lk_scheduler_wake_at(host->scheduler), 24, 0);
    change(host, 1, 16);
    assert_near(lk_scheduler_wake_at(host->scheduler), 28, 0);

    host_configure(host, (lk_scheduler_options){.settle_ms = LK_SCHEDULER_ZERO});
    open_window(host, 1, 0, 0);
    pass(host, 0);
    finish(host, 1, 1, 1);
    change(host, 1, 1);
    assert_string_equal(pass(host, 1), "rebuild 1");
}

static void time_never_goes_backwards(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    change(host, 1, 1000);
    pass(host, 1000);
    finish(host, 1, 1050, 1);
    change(host, 1, 0);
    assert_string_equal(pass(host, NAN), "loader 1");
    assert_string_equal(pass(host, INFINITY), "");
    assert_near(lk_scheduler_wake_at(host->scheduler), 1300, 0);
}

static void options_that_make_no_sense_are_named(void **state) {
    (void)state;
    const struct {
        lk_scheduler_options options;
        const char *fragment;
    } cases[] = {{{.settle_ms = -2}, "settle_ms"},
                 {{.max_wait_ms = NAN}, "max_wait_ms"},
                 {{.overdue_ms = INFINITY}, "overdue_ms"},
                 {{.cost_weight = 1.5}, "cost_weight"},
                 {{.job_timeout_ms = LK_SCHEDULER_ZERO}, "job_timeout_ms"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lk_scheduler_options options = cases[i].options;
        options.size = sizeof options;
        lk_error error;
        assert_null(lk_scheduler_new(&options, &error));
        assert_error(error, LK_ERROR_INPUT, cases[i].fragment);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_lone_change_is_drawn_in_the_next_pass),
        HOST_TEST(an_action_that_changes_twice_is_rebuilt_once),
        HOST_TEST(with_no_window_the_host_rebuilds_at_once),
        HOST_TEST(a_change_soon_after_an_answer_waits_for_quiet),
        HOST_TEST(a_burst_that_never_stops_is_drawn_after_a_second),
        HOST_TEST(a_slider_dragged_for_ten_ticks_is_drawn_twice),
        HOST_TEST(a_change_during_a_job_waits_for_its_end),
        HOST_TEST(a_stopped_scheduler_starts_jobs_without_a_pass_or_room),
        HOST_TEST(only_going_dark_without_the_glow_draws),
        HOST_TEST(a_window_opens_with_its_lights_on),
        HOST_TEST(a_job_that_times_out_is_answered_and_not_tried_again),
        HOST_TEST(a_rebuild_that_failed_is_owed_to_the_next_request),
        HOST_TEST(the_waits_are_options),
        HOST_TEST(time_never_goes_backwards),
        HOST_TEST(options_that_make_no_sense_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
