#include "base/context.h"
#include "pixel/painter.h"
#include "support/random.h"
#include "support/tiny_dmi.h"

#include <math.h>

enum { STRIDE = 80, ROWS = 9, PIXELS = STRIDE * ROWS + PIXEL_SLACK };

static const Kernels *kernels_up_to(lk_cpu level) {
    return kernels_for(cpu_level_up_to(level));
}

static Pixel premultiplied(Pixel straight) {
    Pixel pixel = straight & 0xff000000;
    for (int channel = 0; channel < 3; channel++) {
        pixel |= (pixel_channel(straight, channel) * pixel_alpha(straight) + 127) / 255 << (8 * channel);
    }
    return pixel;
}

static ColorMatrix random_matrix(Random *random, double reach) {
    ColorMatrix matrix;
    for (int i = 0; i < COLOR_NUMBERS; i++) {
        matrix.rows[i / 4][i % 4] = (float)random_real(random, -reach / 2, reach);
    }
    return matrix;
}

/* Any bits at all, since adding can leave a colour brighter than its alpha. */
static void fill(Random *random, Pixel *pixels) {
    for (int i = 0; i < PIXELS; i++) {
        pixels[i] = random_one_in(random, 9) ? (Pixel)random_bits(random) & 0x01ffffff : random_pixel(random);
    }
}

static void every_level_blends_like_the_portable_one(void **state) {
    (void)state;
    Random random = {12};
    for (int round = 0; round < 1350; round++) {
        Pixel source[PIXELS];
        Pixel before[PIXELS];
        Pixel results[3][PIXELS];
        fill(&random, source);
        fill(&random, before);
        const ColorMatrix matrix = random_matrix(&random, round % 7 ? 1 : 1e9);
        Paint paint = {NULL, random_pixel(&random), (BlendMode)(1 + round % BLEND_MULTIPLY_STRAIGHT)};
        paint.matrix = random_one_in(&random, 2) ? matrix.rows : NULL;
        paint.tint = random_one_in(&random, 4) ? NO_TINT : paint.tint;
        BlendBlock block = {.source = source + 1, .target_stride = STRIDE};
        block.width = random_int(&random, 1, STRIDE - 3);
        block.height = random_int(&random, 1, ROWS);
        block.source_stride = block.width;
        block.source_is_premultiplied = random_one_in(&random, 2);
        for (int i = 0; i < 3; i++) {
            block.target = (Pixel *)memcpy(results[i], before, sizeof before) + 3;
            const Kernels *kernels = kernels_up_to((lk_cpu)(LK_CPU_PORTABLE + i));
            if (round % 3) {
                kernels->blend(&block, &paint);
            } else {
                kernels->blend_recipe(&block, paint.tint, (IconBlend)(round % (ICON_UNDERLAY + 1)));
            }
            assert_memory_equal(results[i], results[0], sizeof before);
        }
        Rect inside = {3, 0, 3 + block.width, block.height};
        for (int i = 0; i < PIXELS; i++) {
            assert_true(results[0][i] == before[i] || rect_holds(inside, i % STRIDE, i / STRIDE));
        }
    }
}

static void every_level_unpremultiplies_every_value(void **state) {
    (void)state;
    for (int alpha = 0; alpha < 256; alpha++) {
        Pixel results[3][256 + PIXEL_SLACK];
        int count = 256 - alpha % 8;
        for (int level = 0; level < 3; level++) {
            for (int i = 0; i < 256 + PIXEL_SLACK; i++) {
                results[level][i] = RGBA(i & 255, i & 255, i & 255, alpha);
            }
            kernels_up_to((lk_cpu)(LK_CPU_PORTABLE + level))->unpremultiply(results[level], (size_t)count);
            assert_memory_equal(results[level], results[0], sizeof results[0]);
        }
        for (int i = 0; i < count; i++) {
            assert_near(pixel_channel(results[0][i], i % 3), alpha ? fmin(255.0 * i / alpha, 255) : 0, 0.501);
            assert_int_equal(pixel_alpha(results[0][i]), alpha);
        }
        assert_int_equal(results[0][count], RGBA(count & 255, count & 255, count & 255, alpha));
    }
}

static Pixel blended(Pixel source, bool is_premultiplied, Pixel target, const Paint *paint) {
    Pixel from[1 + PIXEL_SLACK] = {source};
    Pixel to[1 + PIXEL_SLACK] = {target};
    kernels_up_to(LK_CPU_BEST)->blend(&(BlendBlock){to, from, 1, 1, 1, 1, is_premultiplied}, paint);
    return to[0];
}

static double unit(Pixel pixel, int channel) {
    return pixel_channel(pixel, channel) / 255.0;
}

static double by_formula(BlendMode mode, Pixel source, Pixel target, int channel) {
    double s = unit(source, channel);
    double d = unit(target, channel);
    double sa = unit(source, ALPHA);
    double da = unit(target, ALPHA);
    double over = sa + da * (1 - sa);
    const double color_and_alpha[][2] = {
        [BLEND_OVERLAY] = {s + d * (1 - sa), over},
        [BLEND_ADD] = {s + d, over},
        [BLEND_SUBTRACT] = {d - s, da},
        [BLEND_MULTIPLY] = {s * d + d * (1 - sa), da},
        [BLEND_INSET_OVERLAY] = {s * da + d * (1 - sa), da},
        [BLEND_KEEP_INSIDE] = {d * sa, da * sa},
        [BLEND_KEEP_OUTSIDE] = {d * (1 - sa), da * (1 - sa)},
        [BLEND_UNDER] = {d + s * (1 - da), over},
        [BLEND_LIGHTEN] = {fmax(s, d), fmax(sa, da)},
    };
    return 255 * CLAMP(color_and_alpha[mode][channel == ALPHA], 0, 1);
}

static void each_mode_follows_its_formula(void **state) {
    (void)state;
    Random random = {13};
    for (int round = 0; round < 9000; round++) {
        BlendMode mode = (BlendMode)(1 + round % BLEND_LIGHTEN);
        Pixel straight = random_pixel(&random);
        Pixel source = premultiplied(straight);
        Pixel target = premultiplied(random_pixel(&random));
        Pixel result = blended(source, true, target, PLAIN_PAINT(mode));
        assert_int_equal(blended(straight, false, target, PLAIN_PAINT(mode)), result);
        for (int channel = 0; channel < 4; channel++) {
            /* At most two products, each rounded. */
            assert_near(pixel_channel(result, channel), by_formula(mode, source, target, channel), 1);
        }
    }
}

static void a_tint_is_an_exactly_rounded_product(void **state) {
    (void)state;
    for (unsigned a = 0; a < 256; a++) {
        for (unsigned b = 0; b < 256; b++) {
            unsigned product = (a * b + 127) / 255;
            assert_int_equal(blended(RGB(a, 255, a), false, 0, &(Paint){NULL, RGB(b, b, 255), BLEND_OVERLAY}),
                             RGB(product, b, a));
        }
    }
}

static void a_matrix_works_on_straight_colour(void **state) {
    (void)state;
    Random random = {14};
    for (int round = 0; round < 3000; round++) {
        const ColorMatrix matrix = random_matrix(&random, 1);
        bool is_premultiplied = round % 2;
        Pixel source = is_premultiplied ? premultiplied(random_pixel(&random)) : random_pixel(&random);
        double divisor = is_premultiplied && source ? unit(source, ALPHA) : 1;
        double in[5] = {unit(source, RED) / divisor, unit(source, GREEN) / divisor,
                        unit(source, BLUE) / divisor, unit(source, ALPHA), 1};
        double out[4] = {0};
        for (int i = 0; i < COLOR_NUMBERS; i++) {
            out[i % 4] += in[i / 4] * matrix.rows[i / 4][i % 4];
        }
        Pixel result = blended(source, is_premultiplied, 0, &(Paint){matrix.rows, 0xffffffff, BLEND_OVERLAY});
        for (int channel = 0; channel < 4; channel++) {
            double alpha = channel == ALPHA ? 1 : CLAMP(out[ALPHA], 0, 1);
            assert_near(pixel_channel(result, channel), 255 * CLAMP(out[channel], 0, 1) * alpha, 1.5);
        }
    }
}

/* Solid pixels and matrices that only fill take short cuts. On a clear target, laying under is the long way.
 */
static void short_cuts_change_no_pixel(void **state) {
    (void)state;
    Random random = {15};
    for (int round = 0; round < 300; round++) {
        Pixel source[PIXELS];
        Pixel results[2][PIXELS] = {{0}};
        fill(&random, source);
        for (int i = 0; i < PIXELS; i++) {
            source[i] = i % 40 == 0 ? source[i] : source[i] % 3 ? source[i] | 0xff000000 : 0;
        }
        ColorMatrix filling = COLOR_DIAGONAL(0, 0, 0, 1);
        memcpy(filling.rows[CONSTANT], random_matrix(&random, 2).rows, 3 * sizeof(float));
        const ColorMatrix *matrix = &filling;
        Paint paint = {round % 2 ? matrix->rows : NULL, random_pixel(&random), BLEND_OVERLAY};
        BlendBlock block = {results[0], source, STRIDE, STRIDE, STRIDE - 3, ROWS, random_one_in(&random, 2)};
        const Kernels *kernels = kernels_up_to((lk_cpu)(LK_CPU_PORTABLE + round % 3));
        kernels->blend(&block, &paint);
        block.target = results[1];
        paint.mode = BLEND_UNDER;
        kernels->blend(&block, &paint);
        assert_memory_equal(results[0], results[1], sizeof results[0]);
    }
}

static void every_level_weighs_in_the_order_of_the_taps(void **state) {
    (void)state;
    enum { COUNT = 70, TAPS = 9, STEP = 4 };
    Random random = {16};
    float in[COUNT + TAPS * STEP + FLOAT_SLACK];
    for (size_t i = 0; i < COUNT_OF(in); i++) {
        in[i] = (float)random_real(&random, 0, 255);
    }
    const float *weights = in + COUNT;
    for (int level = 0; level < 3; level++) {
        float out[COUNT + FLOAT_SLACK];
        kernels_up_to((lk_cpu)(LK_CPU_PORTABLE + level))->weigh(out, COUNT, in, STEP, weights, TAPS);
        for (int i = 0; i < COUNT; i++) {
            float sum = 0;
            for (int tap = 0; tap < TAPS; tap++) {
                sum += in[i + tap * STEP] * weights[tap];
            }
            assert_true(out[i] == sum);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_blends_like_the_portable_one),
        cmocka_unit_test(every_level_unpremultiplies_every_value),
        cmocka_unit_test(each_mode_follows_its_formula),
        cmocka_unit_test(a_tint_is_an_exactly_rounded_product),
        cmocka_unit_test(a_matrix_works_on_straight_colour),
        cmocka_unit_test(short_cuts_change_no_pixel),
        cmocka_unit_test(every_level_weighs_in_the_order_of_the_taps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
