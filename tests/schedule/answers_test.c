/* What is sent, what is kept, and animation that is read later. */
#include "base/pool.h"
#include "schedule/host.h"
#include "support/failing_alloc.h"

static const char NOTHING_NEW[] = "{\"character_preview_pending\":0}";

static uint64_t count(const Host *host, lk_counter counter) {
    return lk_context_count(host->fixture->context, counter);
}

static const char *redraw(Host *host, double now, const lk_appearance *appearance, lk_drawing_label label) {
    label.size = sizeof label;
    change(host, 1, now);
    pass(host, now);
    assert_string_equal(finish_as(host, 1, now, appearance, &label), "answer 1");
    return host->update;
}

static void an_answer_holds_the_drawing_and_the_flag_alone(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    size_t files = count_files(host->fixture);
    const char *update =
        redraw(host, 0, body(host, 1), (lk_drawing_label){.id = 9, .slot = 3, .species = "moth"});
    lk_drawing_label label = {sizeof label, 2, 3, "moth"};
    lk_bytes json;
    assert_true(lk_drawing_json(lk_scheduler_shown(host->scheduler, 1), &label, &json, NULL));
    assert_string_equal(update,
                        json_of(host->fixture, "{'character_preview':%s,'character_preview_pending':0}",
                                keep_bytes(host->fixture, &json)));
    assert_int_equal(count_files(host->fixture), files);
}

static void the_id_counts_up_when_anything_shown_differs(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    assert_contains(host->update, "{\"id\":1,");
    const lk_appearance *black = body(host, 0);
    assert_string_equal(redraw(host, 0, black, (lk_drawing_label){0}), NOTHING_NEW);
    assert_contains(redraw(host, 1000, black, (lk_drawing_label){.slot = 2}), "{\"id\":2,");
    assert_contains(redraw(host, 2000, black, (lk_drawing_label){.slot = 2, .species = "moth"}),
                    "{\"id\":3,");

    const char *sized = "{'icon': 'body.dmi', 'appearance_flags': 544, 'transform': [%d, 0, 0, 0, 1, 0]}";
    redraw(host, 3000, look(host->fixture, sized, 2), (lk_drawing_label){0});
    const char *name =
        text_of(host->fixture, "%s", lk_drawing_get_info(lk_scheduler_shown(host->scheduler, 1))->name);
    assert_contains(redraw(host, 4000, look(host->fixture, sized, 3), (lk_drawing_label){0}), "{\"id\":5,");
    assert_contains(host->update, name);
}

static const char *reopen(Host *host, int have, double now, int color) {
    lk_scheduler_close(host->scheduler, 1);
    open_window(host, 1, have, now);
    pass(host, now);
    finish(host, 1, now, color);
    return host->update;
}

static void an_opening_window_is_sent_only_what_it_lacks(void **state) {
    Host *host = *state;
    open_at_rest(host, 1);
    assert_string_equal(reopen(host, 1, 0, 0), NOTHING_NEW);
    assert_contains(reopen(host, 0, 1000, 0), "{\"id\":1,");
    assert_contains(reopen(host, 1, 2000, 0xff), "{\"id\":2,");
    assert_contains(reopen(host, 1, 3000, 0xff), "{\"id\":2,");
}

static void a_request_that_crosses_an_answer_is_not_sent_it_twice(void **state) {
    Host *host = *state;
    open_window(host, 1, 0, 0);
    pass(host, 0);
    const lk_drawing *drawing = drawing_of(host, body(host, 0));
    assert_true(lk_scheduler_finish(host->scheduler, host->tickets[1], drawing, NULL, 50, NULL));
    lk_drawing_release(drawing);
    open_window(host, 1, 0, 50);
    assert_string_equal(pass(host, 300), "answer 1, draw 1");
    finish(host, 1, 310, 0);
    assert_string_equal(host->update, NOTHING_NEW);
}

static void an_id_from_an_earlier_run_is_not_taken_for_ours(void **state) {
    assert_contains(reopen(*state, 1, 0, 0), "{\"id\":2,");
}

static void equal_looks_share_a_drawing_that_goes_with_the_last_window(void **state) {
    Host *host = *state;
    body(host, 0);
    body(host, 1);
    uint64_t without = count(host, LK_COUNT_INTERNED);
    open_at_rest(host, 3);
    assert_ptr_equal(lk_scheduler_shown(host->scheduler, 2), lk_scheduler_shown(host->scheduler, 3));
    assert_int_equal(count(host, LK_COUNT_INTERNED), without + 1);
    redraw(host, 0, body(host, 1), (lk_drawing_label){0});
    assert_int_equal(count(host, LK_COUNT_INTERNED), without + 2);
    redraw(host, 1000, body(host, 0), (lk_drawing_label){0});
    lk_scheduler_close(host->scheduler, 1);
    lk_scheduler_forget(host->scheduler, 2);
    assert_null(lk_scheduler_shown(host->scheduler, 1));
    assert_int_equal(count(host, LK_COUNT_INTERNED), without + 1);
    lk_scheduler_close(host->scheduler, 3);
    assert_int_equal(count(host, LK_COUNT_INTERNED), without);
}

static void features_add_to_the_answer_of_their_job(void **state) {
    Host *host = *state;
    lk_error error;
    open_at_rest(host, 1);
    change(host, 1, 0);
    pass(host, 0);
    lk_ticket ticket = host->tickets[1];
    assert_true(lk_scheduler_add_to_answer(host->scheduler, ticket, "skin", "\xef\xbb\xbf{\"a\": 1}", NULL));
    assert_false(lk_scheduler_add_to_answer(host->scheduler, ticket, "hair", "1, \"more\": 2", &error));
    assert_error(error, LK_ERROR_INPUT, "hair");
    assert_false(lk_scheduler_add_to_answer(host->scheduler, ticket, "hair", "", NULL));
    assert_false(lk_scheduler_add_to_answer(host->scheduler, ticket, NULL, "1", NULL));
    assert_false(lk_scheduler_add_to_answer(host->scheduler, ticket, "character_preview", "1", &error));
    assert_error(error, LK_ERROR_INPUT, "own key");
    assert_true(lk_scheduler_add_to_answer(host->scheduler, ticket, "a\"b", "true", NULL));
    finish(host, 1, 50, 0);
    assert_string_equal(
        host->update, json_of(host->fixture, "{'skin':{'a': 1},'a\\'b':true,'character_preview_pending':0}"));

    assert_true(lk_scheduler_add_to_answer(host->scheduler, ticket, "late", "1", NULL));
    assert_string_equal(redraw(host, 1000, body(host, 0), (lk_drawing_label){0}), NOTHING_NEW);
}

static const lk_appearance *blinking(Host *host, const char *file, const char *extra, Pixel last) {
    TinyState blink = {.frames = 3, .extra = extra, .fills = (Pixel[]){RGB(9, 9, 9), RGB(9, 9, 9), last}};
    write_dmi(host->fixture, file, 32, 32, &blink, 1);
    return look(host->fixture, "{'icon': '%s'}", file);
}

/* Leaves whatever the look needs read unread. */
static void show_without_room(Host *host, int window, double now, const lk_appearance *appearance) {
    open_window(host, window, 0, now);
    tight_pass(host, now, 50, 0);
    finish_as(host, window, now, appearance, NULL);
}

static void a_look_is_drawn_still_and_again_once_all_is_read(void **state) {
    Host *host = *state;
    const lk_appearance *red = blinking(host, "red.dmi", NULL, RGB(255, 0, 0));
    show_without_room(host, 1, 0, red);
    assert_null(strstr(host->update, "\"animation\""));
    show_without_room(host, 2, 50, red);
    show_without_room(host, 3, 100, blinking(host, "blue.dmi", NULL, RGB(0, 0, 255)));
    show_without_room(host, 4, 150, body(host, 0));
    assert_int_equal(lk_motion_reader_count(host->reader), 2);
    assert_near(measure(host, LK_SCHEDULER_AWAITING_READING), 3, 0);
    lk_scheduler_close(host->scheduler, 2);

    assert_string_equal(tight_pass(host, 1000, 50, 0), "");
    change(host, 4, 1050);
    assert_string_equal(tight_pass(host, 1050, 50, 37), "rebuild 4, read, read, read, read");
    const lk_drawing *oldest = drawing_of(host, red);
    assert_true(lk_drawing_get_info(oldest)->has_animation);
    lk_drawing_release(oldest);
    assert_string_equal(tight_pass(host, 1100, 50, 50), "read, read");
    assert_string_equal(pass(host, 1150), "draw 1, draw 3");
    finish_as(host, 1, 1160, red, NULL);
    assert_contains(host->update, "\"animation\"");
    assert_near(measure(host, LK_SCHEDULER_AWAITING_READING), 0, 0);
}

static void what_cannot_be_played_stays_still(void **state) {
    Host *host = *state;
    static const Pixel two[] = {RGB(1, 1, 1), RGB(2, 2, 2)};
    write_dmi(host->fixture, "large.dmi", 97, 96, &(TinyState){.frames = 2, .fills = two}, 1);
    const lk_appearance *looks[] = {blinking(host, "same.dmi", NULL, RGB(9, 9, 9)),
                                    blinking(host, "twice.dmi", "loop = 2", RGB(255, 0, 0)),
                                    look(host->fixture, "{'icon': 'large.dmi'}")};
    for (int i = 0; i < (int)COUNT_OF(looks); i++) {
        show_without_room(host, i, 2000.0 * i, looks[i]);
        pass(host, 2000.0 * i + 500);
        pass(host, 2000.0 * i + 550);
        finish_as(host, i, 2000.0 * i + 600, looks[i], NULL);
        assert_false(lk_drawing_get_info(lk_scheduler_shown(host->scheduler, (uint64_t)i))->has_animation);
        assert_true(lk_scheduler_wake_at(host->scheduler) == INFINITY);
    }
}

static void shrink_the_cache(Host *host, size_t budget) {
    host_disconnect(host);
    fixture_new_context(host->fixture, (lk_context_options){.memory_budget = budget});
    host_connect(host);
}

static void a_drawing_that_always_awaits_reading_is_not_redrawn_for_ever(void **state) {
    Host *host = *state;
    const lk_drawing *still = drawing_of(host, blinking(host, "red.dmi", NULL, RGB(255, 0, 0)));
    open_window(host, 1, 0, 0);
    for (int now = 0; now < 20000; now += 500) {
        pass(host, now);
        assert_true(lk_scheduler_finish(host->scheduler, host->tickets[1], still, NULL, now, NULL));
    }
    lk_drawing_release(still);
    assert_near(measure(host, LK_SCHEDULER_JOBS), 4, 0);
}

typedef struct {
    lk_context *context;
    const lk_appearance *look;
    const lk_drawing *drawing;
} WorkItem;

static void draw_on_a_thread(void *argument, size_t worker) {
    (void)worker;
    WorkItem *work_item = argument;
    lk_renderer *renderer = lk_renderer_new(work_item->context, NULL);
    work_item->drawing = renderer ? lk_preview(renderer, work_item->look, NULL, NULL) : NULL;
    lk_renderer_free(renderer);
}

static void jobs_on_threads_are_whole_while_the_cache_evicts(void **state) {
    Host *host = *state;
    enum { WINDOWS = 8, ROUNDS = 15, BUDGET = 1 };
    shrink_the_cache(host, BUDGET);
    open_at_rest(host, WINDOWS);
    for (int round = 0; round < ROUNDS; round++) {
        WorkItem work_items[WINDOWS + 1];
        Pool *pool = pool_new(3, WINDOWS, NULL);
        require(pool);
        for (int window = 1; window <= WINDOWS; window++) {
            change(host, window, round * 1000.0);
            work_items[window] = (WorkItem){host->fixture->context, body(host, round * 256 + window), NULL};
            pool_submit(pool, draw_on_a_thread, &work_items[window]);
        }
        pass(host, round * 1000.0);
        /* Another user of the same cache. */
        lk_drawing_release(drawing_of(host, body(host, 0xffffff)));
        pool_free(pool);
        for (int window = 1; window <= WINDOWS; window++) {
            assert_true(lk_scheduler_finish(host->scheduler, host->tickets[window],
                                            work_items[window].drawing, NULL, round * 1000.0, NULL));
            const lk_drawing *expected = drawing_of(host, work_items[window].look);
            assert_ptr_equal(lk_scheduler_shown(host->scheduler, (uint64_t)window), expected);
            lk_drawing_release(expected);
            lk_drawing_release(work_items[window].drawing);
        }
        assert_in_range(count(host, LK_COUNT_CACHE_BYTES), 0, BUDGET);
    }
}

/* Whatever fails, a job that began is answered, in whole JSON. */
static bool serve_one_window(void *drawing, lk_error *error) {
    lk_scheduler *scheduler = lk_scheduler_new(NULL, error);
    bool done = scheduler && lk_scheduler_open(scheduler, 7, 0, 0, error);
    if (done) {
        lk_task task;
        lk_scheduler_begin_pass(scheduler, 0);
        assert_true(lk_scheduler_next(scheduler, 0, 50, 50, &task));
        bool is_added = lk_scheduler_add_to_answer(scheduler, task.ticket, "skin", "[1]", error);
        bool is_shown = lk_scheduler_finish(scheduler, task.ticket, drawing, NULL, 1, error);
        assert_true(lk_scheduler_next(scheduler, 1, 50, 50, &task));
        assert_int_equal(lk_scheduler_shown(scheduler, 7) != NULL, is_shown);
        assert_int_equal(strstr(task.update, "\"image\"") != NULL, is_shown);
        assert_int_equal(strstr(task.update, "skin") != NULL, is_shown && is_added);
        assert_contains(task.update, "\"character_preview_pending\":0}");
        done = is_added && is_shown;
    }
    lk_scheduler_free(scheduler);
    return done;
}

static void any_allocation_may_fail(void **state) {
    Host *host = *state;
    const lk_drawing *drawing = drawing_of(host, body(host, 0));
    assert_survives_allocation_failures(serve_one_window, (void *)drawing);
    lk_drawing_release(drawing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(an_answer_holds_the_drawing_and_the_flag_alone),
        HOST_TEST(the_id_counts_up_when_anything_shown_differs),
        HOST_TEST(an_opening_window_is_sent_only_what_it_lacks),
        HOST_TEST(a_request_that_crosses_an_answer_is_not_sent_it_twice),
        HOST_TEST(an_id_from_an_earlier_run_is_not_taken_for_ours),
        HOST_TEST(equal_looks_share_a_drawing_that_goes_with_the_last_window),
        HOST_TEST(features_add_to_the_answer_of_their_job),
        HOST_TEST(a_look_is_drawn_still_and_again_once_all_is_read),
        HOST_TEST(what_cannot_be_played_stays_still),
        HOST_TEST(a_drawing_that_always_awaits_reading_is_not_redrawn_for_ever),
        HOST_TEST(jobs_on_threads_are_whole_while_the_cache_evicts),
        HOST_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
