#include "base/text.h"
#include "pixel/color.h"
#include "support/random.h"
#include "support/tiny_dmi.h"

static void every_spelling_of_a_colour_is_read(void **state) {
    (void)state;
    static const struct {
        const char *text;
        Pixel color;
        bool has_alpha;
    } cases[] = {
        {"#1aF", RGB(0x11, 0xaa, 0xff), false},
        {"#1af8", RGBA(0x11, 0xaa, 0xff, 0x88), true},
        {"#0102Fe", RGB(1, 2, 254), false},
        {"#010203ff", RGB(1, 2, 3), true},
        {"green", RGB(0, 192, 0), false},
        {"GOLD", RGB(128, 128, 0), false},
        {"lime", RGB(0, 255, 0), false},
        {"silver", RGB(192, 192, 192), false},
        {"transparent", 0, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Pixel color = 1;
        bool has_alpha = !cases[i].has_alpha;
        assert_true(color_parse(cases[i].text, &color, &has_alpha, NULL));
        assert_int_equal(color, cases[i].color);
        assert_int_equal(has_alpha, cases[i].has_alpha);
    }
}

static void any_byte_in_six_digits_is_judged_alone(void **state) {
    (void)state;
    for (int place = 0; place < 6; place++) {
        for (int byte = 1; byte < 256; byte++) {
            char text[] = "#ffffff";
            text[1 + place] = (char)byte;
            int value = hex_digit_value((char)byte);
            Pixel color = 0;
            assert_int_equal(color_parse(text, &color, &(bool){false}, NULL), value >= 0);
            assert_true(value < 0 || ~color == (Pixel)(15 - value) << 4 * (place ^ 1));
        }
    }
}

static void other_text_is_no_colour(void **state) {
    (void)state;
    static const char *const cases[] = {"",           "#",    "#12",    "#12345", "#1234567",
                                        "#123456789", "#12g", "123456", "purpel"};
    lk_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(color_parse(cases[i], &(Pixel){0}, &(bool){false}, &error));
        assert_error(error, LK_ERROR_INPUT, "is not a colour");
    }
    assert_contains(error.message, "did you mean \"purple\"?");
}

static void matrices_compose_in_order(void **state) {
    (void)state;
    const ColorMatrix red_to_green = {{{0, 1, 0, 0}, {0}, {0}, {0, 0, 0, 1}, {0.5F, 0, 0, 0}}};
    const ColorMatrix dim = {
        {{0.5F, 0, 0, 0}, {0, 0.25F, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {0, 0, 0.125F, 0}}};
    const ColorMatrix expected = {{{0, 0.25F, 0, 0}, {0}, {0}, {0, 0, 0, 1}, {0.25F, 0, 0.125F, 0}}};
    ColorMatrix both = color_then(&red_to_green, &dim);
    assert_true(color_equal(&both, &expected));
}

static void each_space_spells_known_colours(void **state) {
    (void)state;
    static const double expected[][3] = {
        [SPACE_RGB] = {0.2, 0.4, 0.8},
        [SPACE_HSV] = {220.0 / 360, 0.75, 0.8},
        [SPACE_HSL] = {220.0 / 360, 0.6, 0.5},
        [SPACE_HCY] = {220.0 / 360, 0.6, 0.299 * 0.2 + 0.587 * 0.4 + 0.114 * 0.8},
    };
    for (ColorSpace space = SPACE_RGB; space <= SPACE_HCY; space++) {
        double color[3] = {0.2, 0.4, 0.8};
        color_to_space(color, space);
        for (int i = 0; i < 3; i++) {
            assert_near(color[i], expected[space][i], 1e-12);
        }
    }
}

static void any_colour_comes_back_from_any_space(void **state) {
    (void)state;
    Random random = {15};
    for (int round = 0; round < 3000; round++) {
        double color[3];
        double back[3];
        for (int i = 0; i < 3; i++) {
            back[i] = color[i] = random_int(&random, 0, 6) / 6.0;
        }
        color_to_space(back, (ColorSpace)(1 + round % 3));
        color_from_space(back, (ColorSpace)(1 + round % 3));
        for (int i = 0; i < 3; i++) {
            assert_near(back[i], color[i], 1e-12);
        }
    }
}

static void hue_wraps_in_a_matrix(void **state) {
    (void)state;
    Pixel pixels[] = {RGB(255, 0, 0), RGBA(0, 0, 128, 128), 0};
    ColorMatrix third_of_a_turn = COLOR_WHITE;
    third_of_a_turn.rows[CONSTANT][0] = 1.0F / 3;
    image_recolor_in_space(&(Image){pixels, 3, {0, 0, 3, 1}, true}, &third_of_a_turn, SPACE_HSL);
    assert_memory_equal(pixels, ((Pixel[]){RGB(0, 255, 0), RGBA(128, 0, 0, 128), 0}), sizeof pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_colour_is_read),
        cmocka_unit_test(any_byte_in_six_digits_is_judged_alone),
        cmocka_unit_test(other_text_is_no_colour),
        cmocka_unit_test(matrices_compose_in_order),
        cmocka_unit_test(each_space_spells_known_colours),
        cmocka_unit_test(any_colour_comes_back_from_any_space),
        cmocka_unit_test(hue_wraps_in_a_matrix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
