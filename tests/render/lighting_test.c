/* Glow, the dark, and backgrounds. */
#include "render/lighting.h"
#include "render/studio.h"

/* Masks keep a sprite's alpha and replace its colour. */
#define MASK(rgb) W ",'plane':13,'color':[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1, " rgb ",0]"
#define BLOOMS MASK("1,0,0")
#define GLOWS MASK("0,1,0")
#define BLOCKS MASK("0,0,0")
#define DARK_TAN RGB(20, 10, 4)

static void the_dark_leaves_a_tenth_of_what_does_not_glow(void **state) {
    Studio *studio = *state;
    studio->options.lights = LK_LIGHTS_OFF;
    studio->options.bloom = LK_NO_BLOOM;
    const PixelCase cases[] = {
        {"{" TAN "}", DARK_TAN},
        {"{" W ",'alpha':204}", RGBA(26, 26, 26, 204)},
        {"{" TAN ",'overlays':[{" GLOWS "}]}", RGB(200, 100, 40)},
        {"{" TAN ",'overlays':[{" BLOOMS "}]}", RGB(200, 100, 40)},
        {"{" TAN ",'overlays':[{" MASK("0,0,1") "}]}", DARK_TAN},
        {"{" TAN ",'overlays':[{" GLOWS "},{" BLOCKS "}]}", DARK_TAN},
        {"{" TAN ",'overlays':[{" BLOCKS ",'layer':1},{" GLOWS ",'layer':2}]}", RGB(200, 100, 40)},
        {"{" TAN ",'overlays':[{" TOGETHER ",'overlays':[{'overlays':[{" GLOWS "}]}]}]}", RGB(200, 100, 40)},
        /* A cover of 0.4 gives 0.4 + 0.6 x 0.1. */
        {"{" TAN ",'overlays':[{" GLOWS ",'alpha':102}]}", RGB(92, 46, 18)},
        {"{" TAN ",'overlays':[{" MASK("0.2,0.2,0") "}]}", RGB(92, 46, 18)},
        {"{" TAN ",'overlays':[{" MASK("1,1,0") ",'alpha':102}]}", RGB(92, 46, 18)},
        {"{" TAN ",'emissive_plane':5,'overlays':[{" GLOWS "}]}", DARK_TAN},
        {"{" TAN ",'emissive_plane':5,'overlays':[{" G ",'plane':5}]}", RGB(200, 100, 40)},
        {"{'overlays':[{" GLOWS "}]}", 0},
    };
    assert_pixels(studio, cases);
}

static void a_glow_that_a_filter_or_a_group_makes_counts(void **state) {
    Studio *studio = *state;
    studio->options.lights = LK_LIGHTS_OFF;
    studio->options.bloom = LK_NO_BLOOM;
    static const char *const makers[] = {
        "'color':[0,0,0, 0,0,0, 0,0,0, 0,1,0]",
        "'filters':[{'type':'color','color':[0,0,0, 0,0,0, 0,0,0, 0,1,0]}]",
        "'filters':[{'type':'layer','icon':'g.dmi','x':-15.5,'y':-15.5}]",
        "'pixel_x':1,'filters':[{'type':'outline','color':'#0f0'}]",
        "'pixel_x':1,'filters':[{'type':'drop_shadow','color':'#0f0','size':0,'x':-1,'y':0}]",
    };
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        draw(studio, "{" W ",'overlays':[{'plane':13," TOGETHER ",%s,'overlays':[{" BLOCKS "}]}]}",
             makers[i]);
        assert_pixel(studio, 0, 0, RGB(255, 255, 255));
    }
}

static void masks_are_not_loaded_unless_something_glows(void **state) {
    Studio *studio = *state;
    studio->options.lights = LK_LIGHTS_OFF;
    draw(studio, "{" TAN ",'overlays':[{'plane':13," TOGETHER ",'filters':[{'type':'outline'}],"
                 "'overlays':[{'icon':'absent.dmi','color':'#000'}]}]}");
    assert_pixel(studio, 0, 0, DARK_TAN);
}

static void bloom_lights_the_floor_by_the_players_setting(void **state) {
    Studio *studio = *state;
    static const int offsets[] = {0, 1, 1, 2, 2, 3};
    static const int paddings[] = {0, 4, 7, 11, 14, 18};
    static const double tan[] = {200, 100, 40};
    studio->options.lights = LK_LIGHTS_OFF;
    studio->options.background_color = "#fff";
    for (int bloom = 0; bloom <= LK_MOST_BLOOM; bloom++) {
        assert_int_equal(lighting_padding(bloom), paddings[bloom]);
        studio->options.bloom = bloom ? bloom : LK_NO_BLOOM;
        draw(studio, "{" TAN ",'overlays':[{" BLOOMS "},{" W ",'color':'#808080','pixel_y':2}]}");
        assert_pixel(studio, 0, 0, RGB(200, 100, 40));
        assert_canvas(studio, "32x32+0+0");
        for (int y = 1; y < 32; y++) {
            double along = 0;
            double across = 0;
            for (int i = -offsets[bloom]; bloom && i <= offsets[bloom]; i++) {
                along += gaussian(y + i, 1.2 * bloom);
                across += gaussian(i, 1.2 * bloom);
            }
            for (int c = 0; c < 3; c++) {
                double light = 0.1 + 0.95 * tan[c] / 255 * along * across;
                assert_near(pixel_channel(pixel_at(studio, 0, y), c), (y == 2 ? 128 : 255) * light, 1.5);
            }
        }
    }
}

static void only_red_blooms_and_it_reaches_in_from_outside_the_tile(void **state) {
    Studio *studio = *state;
    studio->options.lights = LK_LIGHTS_OFF;
    studio->options.canvas = LK_CANVAS_TILE;
    const char *lamp = "{" TAN ",'overlays':[{" W ",'pixel_x':-1,'overlays':[{%s}]}]}";
    draw(studio, lamp, GLOWS);
    assert_pixel(studio, 0, 0, DARK_TAN);
    draw(studio, lamp, BLOOMS);
    double share =
        (gaussian(0, 2.4) + gaussian(1, 2.4) + gaussian(2, 2.4)) * (gaussian(0, 2.4) + 2 * gaussian(1, 2.4));
    assert_near(pixel_channel(pixel_at(studio, 0, 0), 0), 200 * (0.1 + 0.95 * share), 1.5);
    assert_pixel(studio, 1, 0, 0);
}

static void the_mask_follows_the_roots_height_and_size(void **state) {
    Studio *studio = *state;
    studio->options.lights = LK_GLOW_MASK;
    write_filled_icon(studio->fixture, "up.dmi", 9, 9, RGB(128, 255, 0));
    const ArtCase cases[] = {
        ART("{" W ",'overlays':[{" BLOCKS "},{" GLOWS ",'pixel_x':1}]}", "kg"),
        ART("{" W ",'overlays':[{" BLOCKS "}]}", "k"),
        ART_AT(
            "{" W "," TOGETHER
            ",'filters':[{'type':'displace','icon':'up.dmi','size':2},{'type':'outline'}],'overlays':[{" GLOWS
            "}]}",
            "g", 0, 2),
        ART_AT("{" W "," TOGETHER ",'transform':[0,-1,0,1,0,0],'pixel_x':4,'overlays':[{" GLOWS
               ",'pixel_x':3}]}",
               "g", 4, 3),
    };
    assert_arts(studio, cases);
    studio->options.lowest_glow_layer = -9;
    studio->options.highest_glow_layer = -5;
    draw(studio, "{'overlays':[{" GLOWS ",'layer':-10},{'layer':-9,'pixel_x':1,'overlays':[{" GLOWS "}]},"
                 "{" GLOWS ",'layer':-4,'pixel_x':2}]}");
    assert_art(studio, ".g", 0, 0);
}

static void a_background_is_tiled_beneath_the_finished_picture(void **state) {
    Studio *studio = *state;
    studio->options.background_color = "#00f";
    studio->options.background = look(studio->fixture, "{" G ",'pixel_x':1,'plane':-7}");
    draw(studio, "{'overlays':[{" R ",'alpha':102},{" R ",'pixel_x':-40,'pixel_y':-40},"
                 "{" R ",'pixel_x':2,'blend_mode':4}]}");
    assert_pixel(studio, 0, 0, RGB(102, 0, 153));
    assert_pixel(studio, 1, 0, RGB(0, 255, 0));
    assert_pixel(studio, -31, -32, RGB(0, 255, 0));
    assert_pixel(studio, 2, 0, RGB(0, 0, 255));
    assert_pixel(studio, 31, 31, RGB(0, 0, 255));

    studio->options.lights = LK_LIGHTS_OFF;
    draw(studio, "{}");
    assert_pixel_near(studio, 1, 0, RGB(0, 26, 0));
    studio->options.background_color = "bleu";
    assert_refused(studio, LK_ERROR_INPUT, "the background", "{}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_dark_leaves_a_tenth_of_what_does_not_glow),
        STUDIO_TEST(a_glow_that_a_filter_or_a_group_makes_counts),
        STUDIO_TEST(masks_are_not_loaded_unless_something_glows),
        STUDIO_TEST(bloom_lights_the_floor_by_the_players_setting),
        STUDIO_TEST(only_red_blooms_and_it_reaches_in_from_outside_the_tile),
        STUDIO_TEST(the_mask_follows_the_roots_height_and_size),
        STUDIO_TEST(a_background_is_tiled_beneath_the_finished_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
