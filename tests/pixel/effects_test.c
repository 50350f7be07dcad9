/* Resampling and the filters' kernels, on one white pixel at the origin. */
#include "pixel/blur.h"
#include "pixel/dilate.h"
#include "pixel/warp.h"
#include "support/tiny_dmi.h"

#include <math.h>

enum { REACH = 40, SIDE = 2 * REACH + 1 };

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
                                &shift, false));
    for (int i = 0; i < 4; i++) {
        assert_int_equal(image_get(&smooth->target, i % 2, i / 2), RGBA(64, 64, 64, 64));
    }
    /* On a tie each output pixel takes the texel to its left and above. */
    Stage *sharp = new_stage(fixture);
    finish(sharp, paint_mapped(&sharp->painter, &sharp->target, &sharp->dot, PLAIN_PAINT(BLEND_OVERLAY),
                               &shift, true));
    assert_true(rect_equal(image_ink(&sharp->target), (Rect){1, 1, 2, 2}));
}

static void a_small_blur_is_gaussian(void **state) {
    Stage *stage = new_stage(*state);
    finish(stage, blur(&stage->painter, &stage->target, &stage->dot, 1.2));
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
    finish(stage, blur(&stage->painter, &stage->target, &placed, 10));
    image_free(&left_half);
    for (int x = -REACH; x <= REACH; x++) {
        assert_near(alpha_at(stage, x, 0), 255 * erfc((x + 0.5) / (10 * M_SQRT2)) / 2, 6);
    }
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

static void a_dot_grows_into_its_footprint(void **state) {
    Fixture *fixture = *state;
    for (int round = 0; round < 32; round++) {
        Footprint footprint = {(round >> 2) * 0.75, round & 1, round & 2};
        Stage *stage = new_stage(fixture);
        finish(stage, dilate(&stage->painter, &stage->target, &stage->dot, footprint));
        for (int i = 0; i < 17 * 17; i++) {
            int x = i % 17 - 8;
            int y = i / 17 - 8;
            double beyond = (footprint.square ? fmax(abs(x), abs(y)) : hypot(x, y)) - footprint.radius;
            double share = footprint.sharp ? beyond <= 0 : CLAMP(1 - beyond, 0, 1);
            assert_near(alpha_at(stage, x, y), 255 * share, 0.51);
        }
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
        FIXTURE_TEST(a_streak_is_gaussian_along_its_line),
        FIXTURE_TEST(a_dot_grows_into_its_footprint),
        FIXTURE_TEST(high_red_moves_left_and_high_green_moves_up),
        cmocka_unit_test(absurd_maps_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
