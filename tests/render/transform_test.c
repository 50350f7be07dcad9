/* Transforms, and the canvas that grows to hold them. */
#include "render/studio.h"
#include "support/random.h"

#define CRISP FLAGS("PIXEL_SCALE")
#define QUARTER_TURN "'transform':[0,1,0,-1,0,0]"
#define DOUBLED "'transform':[2,0,0,0,2,0]"

static void an_icon_turns_about_its_own_centre(void **state) {
    Studio *studio = *state;
    write_art(studio, "bar.dmi", "rgb");
    const ArtCase cases[] = {
        ART("{" QUAD "," QUARTER_TURN "}", "br/wg"),
        ART("{" QUAD ",'transform':[-0.00000004,1,0,-1,-0.00000004,0]}", "br/wg"),
        ART("{" QUAD ",'transform':[-1,0,0,0,1,0]}", "gr/wb"),
        ART("{" QUAD ",'transform':[1,0,0,0,-1,0]}", "bw/rg"),
        ART("{" QUAD ",'transform':[1,2,0,0,1,0]," CRISP ",'pixel_x':1}", "..rg/bw.."),
        ART_AT("{" QUAD ",'transform':[1,0,3,0,1,-5]}", "rg/bw", 3, -5),
        ART_AT("{'icon':'bar.dmi'," QUARTER_TURN "}", "r/g/b", 1, -1),
        ART_AT("{" QUAD "," DOUBLED "," CRISP "}", "rrgg/rrgg/bbww/bbww", -1, -1),
        /* Its own offsets come afterwards. */
        ART_AT("{" QUAD "," QUARTER_TURN ",'pixel_x':5,'icon_w':1}", "br/wg", 4, 0),
        ART("{" QUAD ",'transform':[0,0,0,0,0,0]}", "."),
        ART("{" QUAD ",'transform':[1,1,0,1,1,0]}", "."),
    };
    assert_arts(studio, cases);
}

static void an_ungrouped_child_multiplies_matrices_and_keeps_its_offset(void **state) {
    const ArtCase cases[] = {
        ART_AT("{" QUARTER_TURN ",'overlays':[{" QUAD ",'pixel_x':5}]}", "br/wg", 5, 0),
        ART_AT("{" QUARTER_TURN ",'overlays':[{" R ",'transform':[1,0,3,0,1,0]}]}", "r", 0, -3),
        ART_AT("{'transform':[1,0,3,0,1,0],'overlays':[{" QUAD "," QUARTER_TURN "}]}", "br/wg", 3, 0),
        ART("{" QUARTER_TURN ",'overlays':[{" FLAGS("RESET_TRANSFORM") ",'overlays':[{" QUAD "}]}]}",
            "rg/bw"),
        ART_AT("{" DOUBLED ",'overlays':[{" QUAD "," CRISP "}]}", "rrgg/rrgg/bbww/bbww", -1, -1),
    };
    assert_arts(*state, cases);
}

static void a_group_turns_about_its_owners_icon_or_the_tile(void **state) {
    const ArtCase cases[] = {
        ART_AT("{" R "," QUARTER_TURN "," TOGETHER ",'overlays':[{" G ",'pixel_x':2}]}", "r/./g", 0, -2),
        ART_AT("{" QUARTER_TURN "," TOGETHER ",'overlays':[{" R "}]}", "r", 0, 31),
        ART_AT("{" R "," QUARTER_TURN "," TOGETHER ",'pixel_x':4,'overlays':[{" G ",'pixel_y':1}]}", "rg", 4,
               0),
        /* The filter's layer goes to the right, and is then turned. */
        ART_AT("{" R "," QUARTER_TURN ",'filters':[{'type':'layer'," G ",'x':1}]}", "r/g", 0, -1),
    };
    assert_arts(*state, cases);
}

static void smooth_sampling_is_bilinear_on_straight_colour(void **state) {
    Studio *studio = *state;
    write_art(studio, "pair.dmi", "rb");
    draw(studio, "{'icon':'pair.dmi','transform':[1,0,0.25,0,1,0]}");
    assert_pixel(studio, 0, 0, RGBA(191, 0, 0, 191));
    assert_pixel(studio, 1, 0, RGB(64, 0, 191));
    assert_pixel(studio, 2, 0, RGBA(0, 0, 64, 64));

    /* Output centres fall a quarter of a texel from the input's. */
    draw(studio, "{" QUAD "," DOUBLED ",'pixel_x':8,'pixel_y':8}");
    assert_pixel_near(studio, 8, 9, RGB(159, 64, 64));
    assert_pixel_near(studio, 7, 10, RGBA(143, 0, 0, 143));
    assert_pixel_near(studio, 6, 10, RGBA(48, 0, 0, 48));

    /* PIXEL_SCALE is never inherited. */
    draw(studio, "{" CRISP ",'overlays':[{" R ",'transform':[1,0,0.25,0,1,0]}]}");
    assert_pixel(studio, 0, 0, RGBA(191, 0, 0, 191));
}

static void a_tie_takes_the_texel_to_the_left_and_above(void **state) {
    const ArtCase cases[] = {
        ART("{" QUAD "," CRISP ",'transform':[0.5,0,0.5,0,0.5,0.5]}", ".r/.."),
        ART_AT("{" R "," CRISP ",'transform':[1,0,0.5,0,1,0.5]}", "r", 1, 0),
    };
    assert_arts(*state, cases);
}

static Pixel coordinates_as_color(int column, int row) {
    return rect_holds((Rect){0, 0, 32, 32}, column, row) ? RGB(column, row, 0) : 0;
}

static void check_nearest(Studio *studio, Affine m) {
    draw(studio, "{'icon':'grid.dmi'," CRISP ",'transform':[%g,%g,%g,%g,%g,%g]}", m.a, m.b, m.c, m.d, m.e,
         m.f);
    double determinant = m.a * m.e - m.b * m.d;
    for (int j = -40; j < 72; j++) {
        for (int i = -40; i < 72; i++) {
            double u = i + 0.5 - 16 - m.c;
            double v = 16 - (j + 0.5) - m.f;
            int column = (int)floor(16 + (m.e * u - m.b * v) / determinant - 1e-6);
            int row = (int)floor(16 - (m.a * v - m.d * u) / determinant - 1e-6);
            assert_pixel(studio, i, 31 - j, coordinates_as_color(column, row));
        }
    }
}

static void nearest_sampling_follows_the_inverse_matrix(void **state) {
    Studio *studio = *state;
    Pixel grid[32 * 32];
    for (int i = 0; i < 32 * 32; i++) {
        grid[i] = coordinates_as_color(i % 32, i / 32);
    }
    write_icon(studio->fixture, "grid.dmi", 32, 32, grid);
    studio->options.facing = LK_SOUTH;
    /* Body sizes, which keep the feet on the floor. */
    for (int eighths = 6; eighths <= 16; eighths++) {
        double size = eighths / 8.0;
        check_nearest(studio, (Affine){size, 0, 0, 0, size, 16 * (size - 1)});
    }
    Random random = {8};
    for (int i = 0; i < 10; i++) {
        double cosine = random_int(&random, 1, 12) / 8.0;
        double sine = random_int(&random, -12, 12) / 8.0;
        check_nearest(studio, (Affine){cosine, sine, random_int(&random, -9, 9) / 4.0, -sine, cosine,
                                       random_int(&random, -9, 9) / 4.0});
    }
}

static void the_canvas_holds_the_tile_and_every_rectangle(void **state) {
    Studio *studio = *state;
    write_filled_icon(studio->fixture, "wide.dmi", 48, 40, 0);
    write_filled_icon(studio->fixture, "tile.dmi", 32, 32, RGB(1, 2, 3));
    static const char *const cases[][2] = {
        {"{}", "32x32+0+0"},
        {"{'icon':'wide.dmi'}", "48x40+0+0"},
        {"{'icon':'wide.dmi','pixel_x':-8,'pixel_y':-10}", "48x42+8+10"},
        {"{'overlays':[{" R ",'pixel_x':40},{" R ",'pixel_y':-3}]}", "41x35+0+3"},
        {"{'pixel_x':99}", "32x32+0+0"},
        {"{'overlays':[{" R ",'pixel_x':40,'plane':13}]}", "32x32+0+0"},
        {"{'icon':'tile.dmi','transform':[1.5,0,0,0,1.5,8]}", "48x48+8+0"},
        /* Half its diagonal is 22.6. */
        {"{'icon':'tile.dmi','transform':[0.7071,0.7071,0,-0.7071,0.7071,0]}", "46x46+7+7"},
        {"{'icon':'tile.dmi','filters':[{'type':'outline','size':2}]}", "36x36+2+2"},
        {"{'facings':{'north':{" R ",'pixel_x':-4},'west':{" R ",'pixel_y':35}}}", "36x36+4+0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        studio->options.canvas = LK_CANVAS_GROW;
        studio->options.facing = 0;
        draw_json(studio, cases[i][0]);
        assert_canvas(studio, cases[i][1]);
        assert_int_equal(studio->picture->info.width, 4 * studio->picture->info.facing_width);
        studio->options.facing = LK_EAST;
        draw_json(studio, cases[i][0]);
        assert_canvas(studio, cases[i][1]);
        assert_int_equal(studio->picture->info.facings, 1);
        studio->options.canvas = LK_CANVAS_TILE;
        draw_json(studio, cases[i][0]);
        assert_canvas(studio, "32x32+0+0");
    }
    draw(studio, "{" QUAD ",'pixel_x':-1,'pixel_y':-1}");
    assert_art(studio, "g", 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(an_icon_turns_about_its_own_centre),
        STUDIO_TEST(an_ungrouped_child_multiplies_matrices_and_keeps_its_offset),
        STUDIO_TEST(a_group_turns_about_its_owners_icon_or_the_tile),
        STUDIO_TEST(smooth_sampling_is_bilinear_on_straight_colour),
        STUDIO_TEST(a_tie_takes_the_texel_to_the_left_and_above),
        STUDIO_TEST(nearest_sampling_follows_the_inverse_matrix),
        STUDIO_TEST(the_canvas_holds_the_tile_and_every_rectangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
