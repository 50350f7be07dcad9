/* Resampling and the filters' kernels, on one white pixel at the origin. */
#include "pixel/blur.h"
#include "pixel/outline.h"
#include "pixel/painter.h"
#include "pixel/streak.h"
#include "pixel/warp.h"
#include "support/tiny_dmi.h"

#include <math.h>

enum { REACH = 40, SIDE = 2 * REACH + 1 };

#define EVERYWHERE ((Rect){-FARTHEST, -FARTHEST, FARTHEST, FARTHEST})

typedef struct {
    Painter painter;
    Image dot, target;
} Stage;

static Stage *new_stage(Fixture *fixture) {
    Stage *stage = arena_array(&fixture->arena, 1, sizeof *stage);
    Pixel *pixels = arena_array(&fixture->arena, SIDE * SIDE + 2 * PIXEL_SLACK + 1, sizeof(Pixel));
    require(stage && pixels);
    pixels[0] = 0xffffffff;
    stage->painter.kernels = &portable_kernels;
    stage->dot = (Image){pixels, 1, {0, 0, 1, 1}, true};
    stage->target = (Image){pixels + 1 + PIXEL_SLACK, SIDE, {-REACH, -REACH, REACH + 1, REACH + 1}, true};
    return stage;
}

static unsigned alpha_at(const Stage *stage, int x, int y) {
    return pixel_alpha(image_get(&stage->target, x, y));
}

static void finish(Stage *stage, bool done) {
    surface_pool_free(&stage->painter.surfaces);
    assert_true(done);
}

static void half_a_pixel_is_shared_or_goes_right_and_down(void **state) {
    Fixture *fixture = *state;
    const Affine shift = {1, 0, 0.5, 0, 1, 0.5};
    Stage *smooth = new_stage(fixture);
    finish(smooth, paint_mapped(&smooth->painter, &smooth->target, &smooth->dot, PLAIN_PAINT(BLEND_OVERLAY),
                                &(Mapping){shift, smooth->dot.area, SAMPLE_FADING}));
    for (int i = 0; i < 4; i++) {
        assert_int_equal(image_get(&smooth->target, i % 2, i / 2), RGBA(64, 64, 64, 64));
    }
    /* On a tie each output pixel takes the texel to its left and above. */
    Stage *sharp = new_stage(fixture);
    finish(sharp, paint_mapped(&sharp->painter, &sharp->target, &sharp->dot, PLAIN_PAINT(BLEND_OVERLAY),
                               &(Mapping){shift, sharp->dot.area, SAMPLE_NEAREST}));
    assert_true(rect_equal(image_ink(&sharp->target), (Rect){1, 1, 2, 2}));
}

static void blur_onto_target(Stage *stage, const Image *source, double size) {
    SurfacePool *pool = &stage->painter.surfaces;
    Grid grid;
    bool done = grid_read(pool, source, &grid) && blur(pool, &grid, size, EVERYWHERE, true);
    grid_write(&grid, &stage->target);
    grid_give(pool, &grid);
    finish(stage, done);
}

static void a_small_blur_is_gaussian(void **state) {
    Stage *stage = new_stage(*state);
    blur_onto_target(stage, &stage->dot, 1.2);
    for (int i = 0; i < 11 * 11; i++) {
        int x = i % 11 - 5;
        int y = i / 11 - 5;
        assert_near(alpha_at(stage, x, y), 255 * exp(-(x * x + y * y) / (2 * 1.44)) / (2 * M_PI * 1.44),
                    0.51);
    }
}

static void a_large_blur_is_nearly_gaussian(void **state) {
    Fixture *fixture = *state;
    Stage *stage = new_stage(fixture);
    Image left_half;
    require(image_new(&left_half, 100, 200, NULL));
    memset(left_half.pixels, 255, sizeof(Pixel) * 100 * 200);
    Image placed = image_placed(left_half, -100, -100);
    blur_onto_target(stage, &placed, 10);
    image_free(&left_half);
    for (int x = -REACH; x <= REACH; x++) {
        assert_near(alpha_at(stage, x, 0), 255 * erfc((x + 0.5) / (10 * M_SQRT2)) / 2, 6);
    }
}

static void a_blur_reaches_as_far_as_its_last_pair(void **state) {
    (void)state;
    /* Size 7 is passes of sqrt(13) and 6. Size 10 is one of 6, stretched by 10 / 7, and then one of 5. */
    static const double reaches[][2] = {{0, 0},  {0.2, 0},     {1, 4},       {2, 6},
                                        {6, 18}, {7, 12 + 18}, {10, 25 + 14}};
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        assert_near(blur_reach(reaches[i][0]), reaches[i][1], 0);
    }
    assert_near(blur_reach(1e9), blur_reach(100), 0);
}

static void a_streak_is_gaussian_along_its_line(void **state) {
    Stage *stage = new_stage(*state);
    Streak streak;
    streak_straight(&streak, (Point){2, 0});
    streak_draw(&streak, &stage->target, &stage->dot);
    for (int x = -8; x <= 8; x++) {
        assert_near(alpha_at(stage, x, 0), 255 * exp(-x * x / 8.0) / sqrt(8 * M_PI), 0.6);
        assert_int_equal(alpha_at(stage, x, 1), 0);
    }
}

static void an_outline_grows_by_each_step_of_its_ladder(void **state) {
    /* Round, size 4 is 1, 1.75 and 1.25, and size 7 ends in two of 2.125. Sharp, size 5 is 1, 1 and 1, 1.75,
     * 0.25. */
    static const struct {
        Outline outline;
        int reach;
    } cases[] = {{{0, false, false}, 0}, {{2, false, false}, 2}, {{4, false, false}, 5},
                 {{7, false, false}, 9}, {{7, true, false}, 7},  {{5, false, true}, 6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Stage *stage = new_stage(*state);
        SurfacePool *pool = &stage->painter.surfaces;
        Grid grid;
        bool done = grid_read(pool, &stage->dot, &grid) &&
                    outline_draw(pool, &grid, cases[i].outline, (Channels){0, 0, 0, 255}, EVERYWHERE);
        Rect area = grid.area;
        grid_give(pool, &grid);
        finish(stage, done);
        assert_near(outline_reach(cases[i].outline), cases[i].reach, 0);
        assert_true(rect_equal(area, rect_grown(stage->dot.area, cases[i].reach, cases[i].reach)));
    }
}

static void high_red_moves_left_and_high_green_moves_up(void **state) {
    Fixture *fixture = *state;
    static const struct {
        Pixel map;
        int x, y;
    } cases[] = {{RGB(255, 128, 0), -4, 0}, {RGB(128, 255, 0), 0, -4},       {RGB(0, 0, 0), 4, 4},
                 {RGB(127, 128, 0), 0, 0},  {RGBA(255, 128, 0, 128), -2, 0}, {0, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Stage *stage = new_stage(fixture);
        Image map = new_stage(fixture)->target;
        for (int at = 0; at < SIDE * SIDE; at++) {
            map.pixels[at] = cases[i].map;
        }
        warp_displace(&stage->target, &stage->dot, &map, 4);
        assert_true(
            rect_equal(image_ink(&stage->target), rect_moved(stage->dot.area, cases[i].x, cases[i].y)));
    }
}

static void absurd_maps_stay_finite(void **state) {
    (void)state;
    Affine map = {1e9, 0, 1e9, 0, -1e9, 0};
    for (int i = 0; i < 10; i++) {
        map = affine_then(&map, &map);
    }
    assert_true(isfinite(map.a) && isfinite(map.c));
    assert_true(rect_width(rect_mapped((Rect){-1, -1, 1, 1}, &map)) >= FARTHEST);
    assert_false(rect_is_empty(rect_mapped((Rect){0, 0, 1, 1}, &(Affine){1, 0, 1e9, 0, 1, 0})));
    assert_false(affine_invert(&(Affine){1, 2, 0, 2, 4, 0}, &map));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(half_a_pixel_is_shared_or_goes_right_and_down),
        FIXTURE_TEST(a_small_blur_is_gaussian),
        FIXTURE_TEST(a_large_blur_is_nearly_gaussian),
        cmocka_unit_test(a_blur_reaches_as_far_as_its_last_pair),
        FIXTURE_TEST(a_streak_is_gaussian_along_its_line),
        FIXTURE_TEST(an_outline_grows_by_each_step_of_its_ladder),
        FIXTURE_TEST(high_red_moves_left_and_high_green_moves_up),
        cmocka_unit_test(absurd_maps_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
