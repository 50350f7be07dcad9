/* Every form of colour, and every blend mode. */
#include "render/studio.h"

#define TINTED(color) "{" TAN ",'color':" color "}"

static void a_string_multiplies_and_its_alpha_digits_set_alpha(void **state) {
    const PixelCase cases[] = {
        {TINTED("null"), RGB(200, 100, 40)},
        {TINTED("'#80ff40'"), RGB(100, 100, 10)},
        {TINTED("'#f30'"), RGB(200, 20, 0)},
        {TINTED("'#f30c'"), RGBA(200, 20, 0, 204)},
        {TINTED("'#ff330099'"), RGBA(200, 20, 0, 153)},
        {TINTED("'#ffffff99','alpha':51"), RGBA(200, 100, 40, 153)},
        {TINTED("'#ffffff','alpha':153"), RGBA(200, 100, 40, 153)},
        {"{" W ",'color':'Green'}", RGB(0, 192, 0)},
        {"{" W ",'color':'gold'}", RGB(128, 128, 0)},
        {TINTED("'transparent'"), 0},
    };
    assert_pixels(*state, cases);
}

static void each_row_of_a_matrix_is_what_one_input_gives(void **state) {
    const PixelCase cases[] = {
        {TINTED("[0,1,0, 0,0,1, 1,0,0]"), RGB(40, 200, 100)},
        {TINTED("[0,1,0, 0,0,1, 1,0,0, 0.2]"), RGB(91, 200, 100)},
        {TINTED("[-1,0,0, 0,-1,0, 0,0,-1, 1,1,1]"), RGB(55, 155, 215)},
        {TINTED("[2,0,0, 0,2,0, 0,0,-1]"), RGB(255, 200, 0)},
        {TINTED("[1,0,0,1, 0,1,0,0, 0,0,1,0, 0,0,0.2,0]"), RGBA(200, 100, 91, 200)},
        {TINTED("[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1, 0,0.2]"), RGB(200, 151, 40)},
        {TINTED("[0.5,0,0,0, 0.5,0,0,0, 0,1,0,0, 0,0,0,1, 0,0,0.4,-0.2]"), RGBA(150, 40, 102, 204)},
        {TINTED("['#0f0','#00f','#f00']"), RGB(40, 200, 100)},
        {TINTED("[null,'#000',null,'#000000cc']"), RGBA(200, 0, 40, 204)},
        {TINTED("[null,null,null,null,'#003300']"), RGB(200, 151, 40)},
    };
    assert_pixels(*state, cases);
}

#define FADING "[0,1,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,0.8]"

static void alpha_takes_the_place_of_a_matrixs_own(void **state) {
    const PixelCase cases[] = {
        {TINTED(FADING), RGBA(100, 200, 40, 204)},
        {TINTED(FADING ",'alpha':204"), RGBA(100, 200, 40, 204)},
        {TINTED(FADING ",'alpha':200"), RGBA(100, 200, 40, 200)},
    };
    assert_pixels(*state, cases);
}

#define INVERTED "'color':[-1,0,0, 0,-1,0, 0,0,-1, 1,1,1]"
#define OPAQUE_BLUE "'color':[1,0,0,0, 0,1,0,0, 0,0,0,0, 0,0,0,0, 0,0,1,1]"

static void a_matrix_sees_straight_colour_and_clear_pixels(void **state) {
    Studio *studio = *state;
    draw(studio, "{" INVERTED "," TOGETHER ",'overlays':[{" TAN ",'alpha':204}]}");
    assert_pixel_near(studio, 0, 0, RGBA(55, 155, 215, 204));
    write_art(studio, "speck.dmi", "k./..");
    const ArtCase cases[] = {
        ART("{'icon':'speck.dmi'," INVERTED "}", "w./.."),
        ART("{'icon':'speck.dmi'," OPAQUE_BLUE "}", "bb/bb"),
        /* A group's surface is the union of its members' pixels. */
        ART("{" OPAQUE_BLUE "," TOGETHER ",'overlays':[{" B "},{" B ",'pixel_x':2,'pixel_y':1}]}", "bbb/bbb"),
    };
    assert_arts(studio, cases);
}

static double blended(int mode, double s, double s_alpha, double d, double d_alpha) {
    const double by_mode[] = {s + d * (1 - s_alpha), s + d, d - s, s * d + d * (1 - s_alpha),
                              s * d_alpha + d * (1 - s_alpha)};
    return CLAMP(by_mode[MAX(mode, 1) - 1], 0, 1);
}

static void each_blend_mode_follows_its_formula(void **state) {
    Studio *studio = *state;
    static const double source[] = {51, 153, 255};
    static const double below[] = {200, 100, 40};
    static const double alphas[] = {0, 0.4, 1};
    for (int i = 0; i < 6 * 3 * 3; i++) {
        int mode = i / 9;
        double s_alpha = alphas[i % 3];
        double d_alpha = alphas[i / 3 % 3];
        draw(studio,
             "{" TOGETHER ",'overlays':[{" TAN ",'alpha':%g},{" W
             ",'color':'#39f','alpha':%g,'blend_mode':%d}]}",
             255 * d_alpha, 255 * s_alpha, mode);
        double alpha = mode <= 2 ? s_alpha + d_alpha * (1 - s_alpha) : d_alpha;
        assert_alpha(studio, 0, 0, alpha);
        for (int c = 0; c < 3; c++) {
            /* A plain icon multiplies by its straight colour. */
            double exact = blended(mode, source[c] / 255 * (mode == 4 ? s_alpha > 0 : s_alpha), s_alpha,
                                   below[c] / 255 * d_alpha, d_alpha);
            assert_near(pixel_channel(pixel_at(studio, 0, 0), c) * alpha, 255 * MIN(exact, alpha), 1.5);
        }
    }
}

static void a_blend_acts_on_all_of_the_current_surface(void **state) {
    const ArtCase cases[] = {
        ART("{'overlays':[{" W "},{" W ",'pixel_y':1},{" QUAD ",'blend_mode':4}]}", "r/b"),
        ART("{" TOGETHER ",'overlays':[{" R "},{" R ",'pixel_y':1},{" QUAD ",'blend_mode':5}]}", "r/b"),
        ART("{" W ",'overlays':[{" TOGETHER ",'overlays':[{" R ",'blend_mode':4}]}]}", "w"),
        ART("{" W ",'overlays':[{" TOGETHER ",'overlays':[{" R ",'blend_mode':5}]}]}", "w"),
        ART("{" G ",'overlays':[{" TOGETHER ",'overlays':[{" R ",'blend_mode':2}]}]}", "r"),
        ART("{" G ",'overlays':[{" TOGETHER ",'overlays':[{" R ",'blend_mode':2," APART "}]}]}", "y"),
    };
    assert_arts(*state, cases);
}

static void colour_comes_after_filters(void **state) {
    Studio *studio = *state;
    draw(studio, "{" R ",'color':'#ff0','filters':[{'type':'outline','color':'#0ff','flags':1}]}");
    assert_art(studio, ".g./grg/.g.", -1, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_string_multiplies_and_its_alpha_digits_set_alpha),
        STUDIO_TEST(each_row_of_a_matrix_is_what_one_input_gives),
        STUDIO_TEST(alpha_takes_the_place_of_a_matrixs_own),
        STUDIO_TEST(a_matrix_sees_straight_colour_and_clear_pixels),
        STUDIO_TEST(each_blend_mode_follows_its_formula),
        STUDIO_TEST(a_blend_acts_on_all_of_the_current_surface),
        STUDIO_TEST(colour_comes_after_filters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
