/* Bad options, too much work, and too little memory. */
#include "base/text.h"
#include "render/studio.h"
#include "support/failing_alloc.h"

static void bad_options_are_named(void **state) {
    Studio *studio = *state;
    static const struct {
        lk_draw_options options;
        lk_status status;
        const char *fragment;
    } cases[] = {
        {{.facing = -1}, LK_ERROR_INPUT, "facing is -1"},
        {{.facing = 256}, LK_ERROR_INPUT, "facing is 256"},
        {{.bloom = 6}, LK_ERROR_INPUT, "bloom is 6"},
        {{.fps = 101}, LK_ERROR_INPUT, "fps is 101"},
        {{.time_ms = -1}, LK_ERROR_INPUT, "the time"},
        {{.canvas = 2}, LK_ERROR_INPUT, "canvas"},
        {{.lights = 3}, LK_ERROR_INPUT, "lights"},
        {{.motion = 3}, LK_ERROR_INPUT, "motion"},
        {{.scale = -1}, LK_ERROR_LIMIT, "a scale of -1"},
        {{.scale = INT32_MAX}, LK_ERROR_LIMIT, "a scale of"},
        {{.scale = 256}, LK_ERROR_LIMIT, "32768x8192"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        studio->options = cases[i].options;
        studio->options.size = sizeof studio->options;
        assert_refused(studio, cases[i].status, cases[i].fragment, "{" R "}");
    }
    studio->picture = lk_draw(studio->renderer, look(studio->fixture, "{" WAYS "}"), NULL, NULL);
    require(studio->picture);
    assert_letters(studio, "rgbw");
}

static void a_facing_is_at_most_4096_a_side(void **state) {
    Studio *studio = *state;
    draw(studio, "{" R ",'pixel_x':4095}");
    assert_canvas(studio, "4096x32+0+0");
    assert_refused(studio, LK_ERROR_LIMIT, "4097x32 is past the limit of 4096x4096",
                   "{" R ",'pixel_x':4096}");
    assert_refused(studio, LK_ERROR_LIMIT, "32x4097", "{" R ",'pixel_y':-4065}");
    assert_refused(studio, LK_ERROR_LIMIT, "4096x4096", "{" R ",'transform':[1,0,1e9,0,1,0]}");
    assert_refused(studio, LK_ERROR_LIMIT, "4096x4096",
                   "{" R ",'animate':[{'time':1,'pixel_x':1}],'pixel_x':9000}");
    studio->options.canvas = LK_CANVAS_TILE;
    draw(studio, "{" R "," FLAGS("PIXEL_SCALE") ",'transform':[1e9,0,0,0,1e9,0]}");
    assert_pixel(studio, 31, 31, RGB(255, 0, 0));
}

static const char *nested(Studio *studio, const char *vars, int levels) {
    const char *json = "{" QUAD "}";
    for (int level = 1; level < levels; level++) {
        json = text_of(studio->fixture, "{%s,'overlays':[%s]}", vars, json);
    }
    return json;
}

static void numbers_that_overflow_make_no_nan(void **state) {
    Studio *studio = *state;
    static const char *const vars[] = {
        "'transform':[1e9,-1e9,1e9,1e9,1e9,-1e9]",
        "'transform':[1e9,-1e9,1e9,1e9,1e9,-1e9]," TOGETHER,
        "'transform':[1e-30,0,0,0,1e-30,0]",
        "'transform':[0.001,0,0,0,1e9,0]," TOGETHER,
        "'color':[1e9,-1e9,1e9,-1e9,1e9,1e9,1e9,1e9,-1e9]",
        "'pixel_x':32767,'pixel_w':32767," TOGETHER,
    };
    studio->options.facing = LK_SOUTH;
    for (size_t i = 0; i < 2 * COUNT_OF(vars); i++) {
        studio->options.canvas = (lk_canvas)(i % 2);
        if (!try_draw(studio, nested(studio, vars[i / 2], 60))) {
            assert_error(studio->fixture->error, LK_ERROR_LIMIT, "limit");
        }
    }
    assert_null(try_look(studio->fixture, "{'transform':[NaN,0,0,0,1,0]}"));
    assert_null(try_look(studio->fixture, "{'filters':[{'type':'blur','size':1e999}]}"));
    draw_json(studio, nested(studio, TOGETHER, 128));
    assert_art(studio, "rg/bw", 0, 0);
}

#define BIG "{" R ",'transform':[300,0,0,0,300,0]}"

static void work_is_refused_before_it_starts(void **state) {
    Studio *studio = *state;
    /* A limit above the default counts as the default. */
    studio->options.limits = (lk_work_limits){UINT64_MAX, UINT64_MAX, UINT64_MAX};
    assert_refused(studio, LK_ERROR_LIMIT, "2000000000 pixel operations",
                   "{" R ",'filters':[{'type':'outline','size':1200}]}");
    studio->options.canvas = LK_CANVAS_TILE;
    assert_refused(studio, LK_ERROR_LIMIT, "MiB of surfaces",
                   "{" R ",'filters':[{'type':'outline','size':3000}]}");

    studio->options.canvas = LK_CANVAS_GROW;
    studio->options.limits = (lk_work_limits){.operations = 100000};
    draw(studio, "{" R "}");
    assert_refused(studio, LK_ERROR_LIMIT, "100000 pixel operations", BIG);
    studio->options.limits = (lk_work_limits){.surface_bytes = 100000};
    draw(studio, "{" R "}");
    assert_refused(studio, LK_ERROR_LIMIT, "100000 bytes of surfaces", BIG);
    studio->options.limits = (lk_work_limits){.picture_pixels = 64 * 64};
    studio->options.facing = LK_SOUTH;
    studio->options.scale = 2;
    draw(studio, "{" R "}");
    studio->options.scale = 3;
    assert_refused(studio, LK_ERROR_LIMIT, "4096 pixels", "{" R "}");
}

static void enlarging_counts_as_work(void **state) {
    Studio *studio = *state;
    studio->options.limits.operations = 100000;
    studio->options.scale = 8;
    assert_refused(studio, LK_ERROR_LIMIT, "operations", "{" R "}");
}

/* The least limit under which the look is drawn, to within a tenth. */
static double work_of(Studio *studio, const char *json) {
    studio->options.limits.operations = 1000;
    while (!try_draw(studio, json)) {
        assert_error(studio->fixture->error, LK_ERROR_LIMIT, "operations");
        studio->options.limits.operations += studio->options.limits.operations / 10;
    }
    return (double)studio->options.limits.operations;
}

#define COSTLY "{" R ",'filters':[{'type':'outline','size':12}]}"

static void one_facing_costs_what_that_facing_draws(void **state) {
    Studio *studio = *state;
    studio->options.facing = LK_EAST;
    double alone = work_of(studio, COSTLY);
    assert_near(work_of(studio, "{'facings':{'east':" COSTLY "}}") / alone, 1, 0.15);
    assert_true(work_of(studio, "{'facings':{'west':" COSTLY "}}") < alone / 4);
}

static void an_animation_is_at_most_4096_frames(void **state) {
    Studio *studio = *state;
    studio->options.motion = LK_ANIMATED;
    assert_refused(studio, LK_ERROR_LIMIT, "4096 frames", "{" R ",'animate':[{'time':1e6,'alpha':0}]}");
}

static size_t count_allocations(Studio *studio, int sprites) {
    const char *list = "{}";
    for (int i = 0; i < sprites; i++) {
        list = text_of(studio->fixture, "%s,{" QUAD ",'pixel_x':%d,'color':'#ff8','layer':%d}", list, i % 30,
                       -i);
    }
    const lk_appearance *crowd = look(studio->fixture, "{'color':'#8ff'," TOGETHER ",'overlays':[%s]}", list);
    for (int warming = 0; warming < 3; warming++) {
        lk_picture_free(lk_draw(studio->renderer, crowd, NULL, NULL));
    }
    for (size_t count = 0;; count++) {
        fail_allocation_after(count, false);
        lk_picture_free(lk_draw(studio->renderer, crowd, NULL, NULL));
        if (!stop_failing_allocations()) {
            return count;
        }
    }
}

static void a_warm_renderer_allocates_only_the_picture(void **state) {
    assert_int_equal(count_allocations(*state, 1), 2);
    assert_int_equal(count_allocations(*state, 300), 2);
}

typedef struct {
    Studio *studio;
    const lk_appearance *look;
    Span expected;
} Trial;

static bool draw_with_new_renderer(void *state, lk_error *error) {
    Trial *trial = state;
    Studio *studio = trial->studio;
    lk_bytes file = {0};
    lk_renderer *renderer = lk_renderer_new(studio->fixture->context, error);
    bool done =
        renderer && lk_draw_encoded(renderer, trial->look, &studio->options, LK_FORMAT_PNG, &file, error);
    if (done && !trial->expected.start) {
        trial->expected = (Span){arena_text(&studio->fixture->arena, file.data, file.size), file.size};
    } else if (done) {
        assert_int_equal(file.size, trial->expected.length);
        assert_memory_equal(file.data, trial->expected.start, file.size);
    }
    lk_bytes_free(&file);
    lk_renderer_free(renderer);
    return done;
}

static void check_without_memory(Studio *studio, const char *json) {
    Trial trial = {studio, look(studio->fixture, "%s", json), {0}};
    assert_ok(draw_with_new_renderer(&trial, &studio->fixture->error), studio->fixture->error);
    assert_survives_allocation_failures(draw_with_new_renderer, &trial);
}

static void every_allocation_may_fail(void **state) {
    Studio *studio = *state;
    studio->options.facing = LK_SOUTH;
    /* A renderer recycles surfaces, so each filter gets a new one to itself. */
    static const char *const filters[] = {
        "'alpha','render_source':'*a'",
        "'displace','render_source':'*a'",
        "'color','color':[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1, 0,0,0,0.5]",
        "'layer','icon':'quad.dmi','transform':[2,0,0,0,2,0]",
        "'outline'",
        "'drop_shadow','offset':1,'x':0.5",
        "'drop_shadow','size':-1",
        "'blur'",
        "'bloom','offset':1",
        "'motion_blur','x':1",
        "'rays','size':3",
        "'wave','x':3",
    };
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        check_without_memory(studio, text_of(studio->fixture,
                                             "{" QUAD ",'filters':[{'type':%s}],'overlays':[{" R
                                             ",'render_target':'*a'}]}",
                                             filters[i]));
    }
    studio->options.lights = LK_LIGHTS_OFF;
    studio->options.motion = LK_ANIMATED;
    studio->options.scale = 2;
    studio->options.fps = 5;
    studio->options.background = look(studio->fixture, "{" TAN "}");
    const char *crowd = "{" BLINK ",'layer':-1}";
    for (int i = 0; i < 40; i++) {
        crowd = text_of(studio->fixture,
                        "%s,{" R ",'layer':-2,'plane':%d,'color':'#fe8','transform':[1,0,1,0,1,0]," APART "}",
                        crowd, i % 2 * 13);
    }
    check_without_memory(studio, text_of(studio->fixture,
                                         "{" TOGETHER ",'color':'#fef','transform':[1.5,0,0,0,1,0],"
                                         "'animate':[{'time':1,'alpha':200}],'overlays':[%s]}",
                                         crowd));
}

static bool merge_with_new_renderer(void *state, lk_error *error) {
    const Trial *trial = state;
    lk_renderer *renderer = lk_renderer_new(trial->studio->fixture->context, error);
    const lk_appearance *merged = renderer ? lk_merge_overlays(renderer, trial->look, error) : NULL;
    lk_appearance_release(merged);
    lk_renderer_free(renderer);
    return merged != NULL;
}

static void merging_survives_lack_of_memory(void **state) {
    Studio *studio = *state;
    Trial trial = {
        studio,
        look(studio->fixture, "{'underlays':[{" R "}],'facings':{'east':{'overlays':[{" BLINK "}]}}}"),
        {0}};
    assert_survives_allocation_failures(merge_with_new_renderer, &trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(bad_options_are_named),
        STUDIO_TEST(a_facing_is_at_most_4096_a_side),
        STUDIO_TEST(numbers_that_overflow_make_no_nan),
        STUDIO_TEST(work_is_refused_before_it_starts),
        STUDIO_TEST(enlarging_counts_as_work),
        STUDIO_TEST(one_facing_costs_what_that_facing_draws),
        STUDIO_TEST(an_animation_is_at_most_4096_frames),
        STUDIO_TEST(a_warm_renderer_allocates_only_the_picture),
        STUDIO_TEST(every_allocation_may_fail),
        STUDIO_TEST(merging_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
