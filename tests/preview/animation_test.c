/* Regions, their timelines, the caps, and reading states in slices. */
#include "support/page.h"
#include "support/tiny_dmi.h"

enum { MOST_FRAMES = 129 };

/* Facing south, frame n is all of the colour n + 1. The other directions never change. */
static void write_blinker(Fixture *fixture, const char *name, int width, int height, int frames,
                          const char *extra) {
    Pixel fills[4 * MOST_FRAMES] = {0};
    for (int frame = 0; frame < frames; frame++) {
        fills[4 * frame] = RGB(frame + 1, 0, 0);
    }
    write_dmi(fixture, name, width, height,
              &(TinyState){.dirs = 4, .frames = frames, .extra = extra, .fills = fills}, 1);
}

static const lk_appearance *alone(Fixture *fixture, const char *icon) {
    return look(fixture, "{'icon':'%s'}", icon);
}

/* a.dmi at the tile's bottom left, and b.dmi over it, so far to the right. */
static const lk_appearance *pair(Fixture *fixture, int distance) {
    return look(fixture, "{'overlays':[{'icon':'a.dmi'},{'icon':'b.dmi','pixel_x':%d}]}", distance);
}

static const char *south_within(Fixture *fixture, const lk_appearance *look, lk_animation_caps caps) {
    Page page = page_of(fixture, look, (lk_preview_options){.caps = caps});
    return page_text(&page, "animation.facings.south");
}

static const char *south_of(Fixture *fixture, const lk_appearance *look) {
    return south_within(fixture, look, (lk_animation_caps){0});
}

static void patches_lie_side_by_side_in_their_own_image(void **state) {
    Fixture *fixture = *state;
    write_blinker(fixture, "a.dmi", 2, 1, 3, "delay = 1,2.5,0.01");
    write_blinker(fixture, "b.dmi", 1, 2, 2, "delay = 7,3");
    Page page = PLAIN_PAGE(fixture, pair(fixture, 5));
    assert_string_equal(page_text(&page, "animation"),
                        text_of(fixture,
                                "{'image':%s,'left':0,'facings':{'south':["
                                "{'box':[0,31,2,1],'steps':[[-1,100],[0,250],[2,10]]},"
                                "{'box':[5,30,1,2],'steps':[[-1,700],[4,300]]}]}}",
                                page_text(&page, "animation.image")));
    static const Pixel sheet[] = {
        RGB(2, 0, 0), RGB(2, 0, 0), RGB(3, 0, 0), RGB(3, 0, 0), RGB(2, 0, 0), 0, 0, 0, 0, RGB(2, 0, 0)};
    assert_true(rect_equal(page.patches.area, (Rect){0, 0, 5, 2}));
    assert_memory_equal(page.patches.pixels, sheet, sizeof sheet);
}

static void a_box_holds_only_the_pixels_that_change(void **state) {
    Fixture *fixture = *state;
    static const Pixel frames[] = {RGB(1, 1, 1),       RGB(2, 2, 2), RGB(3, 3, 3),
                                   RGB(4, 4, 4),       RGB(1, 1, 1), 0,
                                   RGBA(3, 3, 3, 254), RGB(4, 4, 4)};
    write_dmi(fixture, "a.dmi", 4, 1, &(TinyState){.frames = 2, .pixels = frames}, 1);
    Page page = PLAIN_PAGE(fixture, look(fixture, "{'icon':'a.dmi','pixel_x':-2,'pixel_y':33}"));
    assert_string_equal(page_text(&page, "animation.facings.west"),
                        "[{'box':[1,0,2,1],'steps':[[-1,100],[6,100]]}]");
    assert_page_shows_look(&page, 100);
}

static void repeated_frames_lengthen_a_step_and_rewinding_plays_back(void **state) {
    Fixture *fixture = *state;
    static const Pixel fills[] = {RGB(1, 0, 0), RGB(1, 0, 0), RGB(2, 0, 0), RGB(2, 0, 0), RGB(1, 0, 0)};
    write_dmi(fixture, "a.dmi", 1, 1, &(TinyState){.frames = 5, .fills = fills}, 1);
    assert_string_equal(south_of(fixture, alone(fixture, "a.dmi")),
                        "[{'box':[0,31,1,1],'steps':[[-1,200],[0,200],[1,100]]}]");
    write_blinker(fixture, "b.dmi", 1, 1, 3, "delay = 1,2,3\nrewind = 1");
    Page page = PLAIN_PAGE(fixture, alone(fixture, "b.dmi"));
    assert_contains(page_text(&page, "animation.facings"), "[[-1,100],[0,200],[1,300],[2,200]]");
    assert_int_equal(image_get(&page.patches, 2, 0), RGB(2, 0, 0));
}

static void some_states_are_drawn_still(void **state) {
    Fixture *fixture = *state;
    static const Pixel same[] = {RGB(1, 0, 0), RGB(1, 0, 0)};
    write_dmi(fixture, "unchanging.dmi", 1, 1, &(TinyState){.frames = 2, .fills = same}, 1);
    write_blinker(fixture, "single.dmi", 1, 1, 1, NULL);
    write_blinker(fixture, "counted.dmi", 1, 1, 2, "loop = 3");
    write_blinker(fixture, "long.dmi", 1, 1, 129, NULL);
    write_blinker(fixture, "large.dmi", 97, 96, 2, NULL);
    static const char *const still[] = {"unchanging.dmi", "single.dmi", "counted.dmi", "long.dmi",
                                        "large.dmi"};
    for (size_t i = 0; i < COUNT_OF(still); i++) {
        assert_null(strstr(PLAIN_PAGE(fixture, alone(fixture, still[i])).text, "\"animation\""));
    }
    assert_contains(south_within(fixture, alone(fixture, "long.dmi"), (lk_animation_caps){.frames = 129}),
                    "steps");
    write_blinker(fixture, "longest.dmi", 1, 1, 128, NULL);
    write_blinker(fixture, "largest.dmi", 96, 96, 2, NULL);
    assert_contains(south_of(fixture, alone(fixture, "longest.dmi")), "steps");
    assert_contains(south_of(fixture, alone(fixture, "largest.dmi")), "steps");
    Page held = page_of(fixture, alone(fixture, "longest.dmi"), (lk_preview_options){.still = true});
    assert_string_equal(page_text(&held, "animation"), "");
}

static void a_still_state_stays_still_inside_a_patch(void **state) {
    Fixture *fixture = *state;
    write_blinker(fixture, "a.dmi", 2, 1, 2, NULL);
    write_blinker(fixture, "b.dmi", 1, 1, 2, "loop = 1");
    Page page = PLAIN_PAGE(fixture, pair(fixture, 1));
    assert_int_equal(image_get(&page.patches, 0, 0), RGB(2, 0, 0));
    assert_int_equal(image_get(&page.patches, 1, 0), RGB(1, 0, 0));
}

static void boxes_merge_when_they_share_a_pixel(void **state) {
    Fixture *fixture = *state;
    write_blinker(fixture, "a.dmi", 2, 1, 2, NULL);
    write_blinker(fixture, "b.dmi", 2, 1, 2, "delay = 1.5,1.5");
    assert_string_equal(south_of(fixture, pair(fixture, 2)),
                        "[{'box':[0,31,2,1],'steps':[[-1,100],[0,100]]},"
                        "{'box':[2,31,2,1],'steps':[[-1,150],[2,150]]}]");
    assert_string_equal(south_of(fixture, pair(fixture, 1)),
                        "[{'box':[0,31,3,1],'steps':[[-1,100],[0,50],[3,50],[6,100],[9,100],[12,50],[15,50],"
                        "[18,100]]}]");
}

static void a_merged_box_swallows_what_it_then_covers(void **state) {
    Fixture *fixture = *state;
    write_blinker(fixture, "dot.dmi", 1, 1, 2, NULL);
    write_blinker(fixture, "row.dmi", 5, 1, 2, NULL);
    write_blinker(fixture, "column.dmi", 1, 5, 2, NULL);
    assert_string_equal(
        south_of(fixture, look(fixture, "{'overlays':[{'icon':'dot.dmi','pixel_x':3,"
                                        "'pixel_y':3},{'icon':'row.dmi'},{'icon':'column.dmi'}]}")),
        "[{'box':[0,27,5,5],'steps':[[-1,100],[0,100]]}]");
}

static void a_period_past_the_cap_is_the_longest_loop(void **state) {
    Fixture *fixture = *state;
    write_blinker(fixture, "a.dmi", 1, 1, 2, "delay = 35,35");
    write_blinker(fixture, "b.dmi", 1, 1, 2, "delay = 45,45");
    assert_string_equal(south_of(fixture, pair(fixture, 0)),
                        "[{'box':[0,31,1,1],'steps':[[-1,3500],[0,1000],[1,2500],[2,2000]]}]");
    /* 17 changes of one and 13 of the other, one of them together, fall within 63 seconds. */
    assert_contains(south_within(fixture, pair(fixture, 0), (lk_animation_caps){.period_ms = 63000}),
                    "[28,3500]]");
    write_blinker(fixture, "slow.dmi", 1, 1, 2, "delay = 300,1");
    assert_contains(south_of(fixture, alone(fixture, "slow.dmi")), "[[-1,30000],[0,100]]");
}

static void thinning_is_even_and_keeps_the_length(void **state) {
    Fixture *fixture = *state;
    write_blinker(fixture, "a.dmi", 1, 1, 8, "delay = 1,2,3,4,5,6,7,8");
    Page page = page_of(fixture, alone(fixture, "a.dmi"), (lk_preview_options){.caps.patches = 3});
    assert_contains(page_text(&page, "animation.facings"), "[[-1,100],[0,500],[1,900],[2,2100]]");
    static const Pixel firsts[] = {RGB(2, 0, 0), RGB(4, 0, 0), RGB(6, 0, 0)};
    assert_memory_equal(page.patches.pixels, firsts, sizeof firsts);
}

static void the_usual_caps_are_32_patches_and_16384_pixels(void **state) {
    Fixture *fixture = *state;
    write_blinker(fixture, "small.dmi", 1, 1, 60, NULL);
    write_blinker(fixture, "large.dmi", 32, 32, 60, NULL);
    assert_int_equal(rect_area(PLAIN_PAGE(fixture, alone(fixture, "small.dmi")).patches.area), 32);
    assert_int_equal(rect_area(PLAIN_PAGE(fixture, alone(fixture, "large.dmi")).patches.area), 16384);
    Page shared = PLAIN_PAGE(fixture, look(fixture, "{'overlays':[{'icon':'small.dmi','dir':'SOUTH'}]}"));
    assert_int_equal(rect_area(shared.patches.area), 32);
    assert_contains(page_text(&shared, "animation.facings.west"), "[[-1,100],[24,700],");
}

static WarningLog warnings_of(Fixture *fixture, const lk_appearance *moving) {
    WarningLog log = {0};
    page_of(fixture, moving, (lk_preview_options){.warnings = warnings_into(&log)});
    return log;
}

static void motion_that_is_left_out_gives_a_warning(void **state) {
    Fixture *fixture = *state;
    static const struct {
        int side, frames;
        const char *extra, *warning;
    } cases[] = {{128, 2, NULL, "its frames of 128x128 are past the cap of 9216 pixels"},
                 {1, 129, NULL, "its 129 frames are past the cap of 128"},
                 {1, 2, "loop = 3", "does not loop for ever"},
                 {32, 20, NULL, "keeps 17 of the 20 steps"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = text_of(fixture, "%zu.dmi", i);
        write_blinker(fixture, name, cases[i].side, cases[i].side, cases[i].frames, cases[i].extra);
        WarningLog log = warnings_of(fixture, alone(fixture, name));
        assert_contains(log.text, cases[i].warning);
        assert_int_equal(log.count, 1);
    }
    write_blinker(fixture, "a.dmi", 1, 1, 2, "delay = 35,35");
    write_blinker(fixture, "b.dmi", 1, 1, 2, "delay = 45,45");
    WarningLog log = warnings_of(fixture, pair(fixture, 0));
    assert_contains(log.text, "cuts the loop");
    log = warnings_of(fixture, look(fixture, "{'animate':[{'alpha':0,'time':1}]}"));
    assert_contains(log.text, "only as it starts");
    assert_int_equal(warnings_of(fixture, pair(fixture, 1)).count, 0);
}

static void the_cheapest_region_is_served_first(void **state) {
    Fixture *fixture = *state;
    write_blinker(fixture, "a.dmi", 4, 1, 7, NULL);
    write_blinker(fixture, "b.dmi", 1, 1, 2, NULL);
    /* The second needs one of its two, which leaves three for the first. */
    const char *both = "[{'box':[0,31,4,1],'steps':[[-1,100],[0,200],[4,200],[8,200]]},"
                       "{'box':[9,31,1,1],'steps':[[-1,100],[12,100]]}]";
    assert_string_equal(south_within(fixture, pair(fixture, 9), (lk_animation_caps){.patches = 4}), both);
    assert_string_equal(south_within(fixture, pair(fixture, 9), (lk_animation_caps){.pixels = 16}), both);
    assert_string_equal(south_within(fixture, pair(fixture, 9), (lk_animation_caps){.pixels = 4}),
                        "[{'box':[9,31,1,1],'steps':[[-1,100],[0,100]]}]");
    Page none = page_of(fixture, alone(fixture, "a.dmi"), (lk_preview_options){.caps.pixels = 3});
    assert_string_equal(page_text(&none, "animation"), "");
}

static void a_crowd_of_regions_becomes_one(void **state) {
    Fixture *fixture = *state;
    write_blinker(fixture, "a.dmi", 1, 1, 2, NULL);
    const char *crowd = "{}";
    for (int i = 0; i < 400; i++) {
        crowd = text_of(fixture, "%s,{'icon':'a.dmi','pixel_x':%d,'pixel_y':%d}", crowd, i % 20, i / 20);
    }
    assert_string_equal(south_of(fixture, look(fixture, "{'overlays':[%s]}", crowd)),
                        "[{'box':[0,12,20,20],'steps':[[-1,100],[0,100]]}]");
}

static lk_preview_options with_reader(Fixture *fixture) {
    lk_preview_options options = {.reader = lk_motion_reader_new(fixture->context, &fixture->error)};
    assert_ok(options.reader, fixture->error);
    return options;
}

static void states_are_read_a_frame_at_a_time_oldest_first(void **state) {
    Fixture *fixture = *state;
    write_blinker(fixture, "a.dmi", 1, 1, 2, NULL);
    write_blinker(fixture, "b.dmi", 1, 1, 3, NULL);
    lk_preview_options options = with_reader(fixture);
    const lk_appearance *both = pair(fixture, 5);
    const char *still = page_of(fixture, both, (lk_preview_options){.still = true}).text;
    assert_false(lk_motion_reader_step(options.reader));
    assert_true(page_of(fixture, alone(fixture, "b.dmi"), options).awaits_reading);

    static const bool finishes[] = {false, false, true, false, true};
    for (size_t i = 0; i < COUNT_OF(finishes); i++) {
        Page waiting = page_of(fixture, both, options);
        assert_true(waiting.awaits_reading);
        assert_string_equal(waiting.text, still);
        assert_int_equal(lk_motion_reader_count(options.reader), i < 3 ? 2 : 1);
        assert_int_equal(page_of(fixture, alone(fixture, "b.dmi"), options).awaits_reading, i < 3);
        assert_int_equal(lk_motion_reader_step(options.reader), finishes[i]);
    }
    uint64_t loads = lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS);
    Page moving = page_of(fixture, both, options);
    assert_false(moving.awaits_reading);
    assert_int_equal(lk_motion_reader_count(options.reader), 0);
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS), loads);
    assert_page_shows_look(&moving, 500);
    lk_motion_reader_free(options.reader);

    fixture_new_context(fixture, (lk_context_options){0});
    assert_string_equal(PLAIN_PAGE(fixture, pair(fixture, 5)).text, moving.text);
}

static void a_reading_outlasts_a_budget_too_small_for_its_icon(void **state) {
    Fixture *fixture = *state;
    fixture_new_context(fixture, (lk_context_options){.memory_budget = 1});
    write_blinker(fixture, "a.dmi", 1, 1, 2, NULL);
    write_blinker(fixture, "b.dmi", 1, 1, 3, NULL);
    lk_preview_options options = with_reader(fixture);
    assert_true(page_of(fixture, alone(fixture, "a.dmi"), options).awaits_reading);
    assert_false(lk_motion_reader_step(options.reader));
    assert_true(lk_motion_reader_step(options.reader));
    assert_false(page_of(fixture, alone(fixture, "a.dmi"), options).awaits_reading);

    /* A changed file is read anew, and a reader may be freed in the middle of one. */
    write_blinker(fixture, "a.dmi", 1, 1, 4, NULL);
    assert_true(page_of(fixture, alone(fixture, "a.dmi"), options).awaits_reading);
    assert_false(lk_motion_reader_step(options.reader));
    lk_motion_reader_free(options.reader);
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_ENTRIES), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(patches_lie_side_by_side_in_their_own_image),
        FIXTURE_TEST(a_box_holds_only_the_pixels_that_change),
        FIXTURE_TEST(repeated_frames_lengthen_a_step_and_rewinding_plays_back),
        FIXTURE_TEST(some_states_are_drawn_still),
        FIXTURE_TEST(a_still_state_stays_still_inside_a_patch),
        FIXTURE_TEST(boxes_merge_when_they_share_a_pixel),
        FIXTURE_TEST(a_merged_box_swallows_what_it_then_covers),
        FIXTURE_TEST(a_period_past_the_cap_is_the_longest_loop),
        FIXTURE_TEST(thinning_is_even_and_keeps_the_length),
        FIXTURE_TEST(the_usual_caps_are_32_patches_and_16384_pixels),
        FIXTURE_TEST(motion_that_is_left_out_gives_a_warning),
        FIXTURE_TEST(the_cheapest_region_is_served_first),
        FIXTURE_TEST(a_crowd_of_regions_becomes_one),
        FIXTURE_TEST(states_are_read_a_frame_at_a_time_oldest_first),
        FIXTURE_TEST(a_reading_outlasts_a_budget_too_small_for_its_icon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
