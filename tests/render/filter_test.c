/* The fourteen filters, each against its formula. */
#include "render/studio.h"

#define FILTERED(vars, filter) "{" vars ",'filters':[{'type':" filter "}]}"

static void alpha_cuts_by_a_centred_mask(void **state) {
    Studio *studio = *state;
    write_art(studio, "mask.dmi", "k./.y");
    write_art(studio, "frame.dmi", "kkkk/k.kk/kkkk/kkkk");
    const ArtCase cases[] = {
        ART(FILTERED(QUAD, "'alpha','icon':'mask.dmi'"), "r./.w"),
        ART(FILTERED(QUAD, "'alpha','icon':'frame.dmi'"), ".g/bw"),
        ART(FILTERED(QUAD, "'alpha','icon':'mask.dmi','flags':'MASK_INVERSE'"), ".g/b."),
        ART(FILTERED(QUAD, "'alpha','icon':'mask.dmi','x':1"), ".g/.."),
        ART(FILTERED(QUAD, "'alpha','icon':'mask.dmi','y':1"), ".g/.."),
        ART(FILTERED(QUAD, "'alpha','icon':'mask.dmi','x':1,'flags':1"), "r./bw"),
        ART(FILTERED(QUAD, "'alpha','icon':'mask.dmi','x':1,'flags':'MASK_SWAP'"), ".k/.."),
        ART(FILTERED(QUAD, "'alpha','icon':'mask.dmi','x':1,'flags':3"), "..y"),
        /* It is centred on the surface, which holds all of a group and a shadow's growth. */
        ART(FILTERED(R "," TOGETHER ",'overlays':[{" G ",'pixel_x':2}]", "'alpha'," W ",'x':1"), "..g"),
        ART(FILTERED(R, "'drop_shadow','x':2,'y':0,'size':0,'color':'#00f'},{'type':'alpha'," W ",'x':1"),
            "..b"),
    };
    assert_arts(studio, cases);
    draw(studio, FILTERED(R, "'alpha'," W ",'x':0.25"));
    assert_pixel(studio, 0, 0, RGBA(255, 0, 0, 191));
    write_pixel_icon(studio->fixture, "veil.dmi", RGBA(9, 9, 9, 51));
    draw(studio, FILTERED(R, "'alpha','icon':'veil.dmi'"));
    assert_pixel(studio, 0, 0, RGBA(255, 0, 0, 51));
    draw(studio, FILTERED(R, "'alpha','icon':'veil.dmi','flags':1"));
    assert_pixel(studio, 0, 0, RGBA(255, 0, 0, 204));
}

static void a_filters_icon_follows_the_facing_and_the_time(void **state) {
    Studio *studio = *state;
    draw(studio, FILTERED(TAN, "'layer'," WAYS));
    assert_letters(studio, "rgbw");
    studio->options.time_ms = 100;
    draw(studio, FILTERED(TAN, "'layer'," BLINK));
    assert_letters(studio, "gggg");
    draw(studio, FILTERED(R, "'alpha'"));
    assert_letters(studio, "rrrr");
    assert_contains(studio->warnings.text, "\"alpha\" has no icon or render_source");
}

static void displace_pulls_by_the_maps_red_and_green(void **state) {
    Studio *studio = *state;
    static const struct {
        Pixel map;
        int size, x, y;
    } cases[] = {
        {RGB(255, 128, 0), 3, -3, 0}, {RGB(0, 128, 0), 3, 3, 0},       {RGB(128, 255, 0), 2, 0, 2},
        {RGB(127, 0, 0), 2, 0, -2},   {RGB(127, 128, 255), 4, 0, 0},   {RGB(192, 64, 0), 4, -2, -2},
        {RGB(255, 128, 0), -3, 3, 0}, {RGBA(0, 255, 0, 128), 4, 2, 2}, {0, 4, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_filled_icon(studio->fixture, text_of(studio->fixture, "map%zu.dmi", i), 10, 10, cases[i].map);
        draw(studio, FILTERED(QUAD, "'displace','icon':'map%zu.dmi','size':%d"), i, cases[i].size);
        assert_art(studio, "rg/bw", cases[i].x, cases[i].y);
    }
    draw(studio, FILTERED(QUAD, "'displace','icon':'map0.dmi','flags':'FILTER_OVERLAY'"));
    assert_art(studio, "rgg/bww", -1, 0);
    /* Outside the map nothing moves. */
    write_filled_icon(studio->fixture, "small.dmi", 2, 2, RGB(128, 255, 0));
    draw(studio, FILTERED(QUAD, "'displace','icon':'small.dmi','x':1"));
    assert_art(studio, "rw/b.", 0, 0);
    assert_string_equal(studio->warnings.text, "");
    draw(studio, FILTERED(QUAD, "'displace'," R));
    assert_contains(studio->warnings.text,
                    "r.dmi: a displacement map of 1x1 is smaller than its sprite of 2x2");
}

#define THIRD_OF_A_TURN "[1,0,0, 0,1,0, 0,0,1, 0.333333,0,0]"

static void color_works_in_each_space(void **state) {
    const PixelCase cases[] = {
        {FILTERED(TAN, "'color','color':[0,1,0, 0,0,1, 1,0,0]"), RGB(40, 200, 100)},
        {FILTERED(TAN, "'color','space':1,'color':" THIRD_OF_A_TURN), RGB(40, 200, 100)},
        {FILTERED(TAN, "'color','space':2,'color':" THIRD_OF_A_TURN), RGB(40, 200, 100)},
        {FILTERED(B, "'color','space':1,'color':[1,0,0, 0,1,0, 0,0,1, 0.5,0,0]"), RGB(255, 255, 0)},
        /* With no saturation, what is left is the value, the lightness or the luma. */
        {FILTERED(TAN, "'color','space':1,'color':[1,0,0, 0,0,0, 0,0,1]"), RGB(200, 200, 200)},
        {FILTERED(TAN, "'color','space':2,'color':[1,0,0, 0,0,0, 0,0,1]"), RGB(120, 120, 120)},
        {FILTERED(TAN, "'color','space':3,'color':[1,0,0, 0,0,0, 0,0,1]"), RGB(123, 123, 123)},
        {FILTERED("'icon':'clear.dmi'", "'color','color':[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0, 0,1,0,1]"),
         RGB(0, 255, 0)},
        {FILTERED("'icon':'clear.dmi'",
                  "'color','space':1,'color':[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0, 0,1,1,1]"),
         RGB(255, 0, 0)},
    };
    write_art(*state, "clear.dmi", ".");
    assert_pixels(*state, cases);
}

static void layer_adds_a_second_image(void **state) {
    Studio *studio = *state;
    const ArtCase cases[] = {
        ART(FILTERED(R, "'layer'," G), "g"),
        ART(FILTERED(R, "'layer'," G ",'flags':'FILTER_UNDERLAY'"), "r"),
        ART_AT(FILTERED(R, "'layer'," G ",'x':-1,'y':2"), "g./../.r", -1, 0),
        ART(FILTERED(R, "'layer'," W ",'color':'#00f'"), "b"),
        ART(FILTERED(R, "'layer'," G ",'blend_mode':2"), "y"),
        ART(FILTERED(QUAD, "'layer'," QUAD ",'transform':[0,1,0,-1,0,0]"), "br/wg"),
        /* The mode is that of whichever is on top. */
        ART(FILTERED(W, "'layer'," B ",'blend_mode':3"), "y"),
        ART(FILTERED(B, "'layer'," W ",'blend_mode':3,'flags':2"), "y"),
    };
    assert_arts(studio, cases);
    draw(studio, FILTERED(R "," FLAGS("PIXEL_SCALE"), "'layer'," B ",'transform':[1,0,0.25,0,1,0]"));
    assert_pixel(studio, 0, 0, RGB(64, 0, 143));
    assert_pixel(studio, 1, 0, RGBA(0, 0, 64, 64));
}

static void outline_grows_the_shape_behind_it(void **state) {
    Studio *studio = *state;
    const ArtCase cases[] = {
        ART_AT(FILTERED(R, "'outline','flags':'OUTLINE_SHARP'"), ".k./krk/.k.", -1, -1),
        ART_AT(FILTERED(R, "'outline','flags':'OUTLINE_SQUARE','color':'#0f0'"), "ggg/grg/ggg", -1, -1),
        ART_AT(FILTERED(R, "'outline','flags':1,'size':2"), ".kkk./kkkkk/kkrkk/kkkkk/.kkk.", -2, -2),
        ART(FILTERED(R, "'outline','size':0"), "r"),
        ART(FILTERED(R, "'outline','size':-3"), "r"),
        /* Each filter works on the last one's output. */
        ART_AT(FILTERED(R, "'outline','flags':2},{'type':'outline','flags':2,'color':'#00f'"),
               "bbbbb/bkkkb/bkrkb/bkkkb/bbbbb", -2, -2),
    };
    assert_arts(studio, cases);
    draw(studio, FILTERED(R, "'outline','color':'#0000ff99'"));
    assert_pixel(studio, 1, 0, RGBA(0, 0, 255, 153));
    assert_alpha(studio, 1, 1, 0.6 * 0.5);
    /* Alphas are summed, so a faint shape is filled from behind, even at size 0. */
    write_pixel_icon(studio->fixture, "faint.dmi", RGBA(255, 0, 0, 51));
    draw(studio, FILTERED("'icon':'faint.dmi'", "'outline','size':0,'color':'#00f'"));
    assert_pixel(studio, 0, 0, RGB(51, 0, 204));
}

static void drop_shadow_is_the_grown_blurred_and_shifted_shape(void **state) {
    Studio *studio = *state;
    write_art(studio, "block.dmi", "www/www/www");
    const ArtCase cases[] = {
        ART_AT(FILTERED(R, "'drop_shadow','size':0,'color':'#00f'"), "r./.b", 0, -1),
        ART(FILTERED(R, "'drop_shadow','size':0,'color':'#00f','x':2,'y':0,'offset':-1"), "r.b"),
        ART(FILTERED("'icon':'block.dmi'", "'drop_shadow','size':-0.01,'color':'#000'"), "kkk/kww/kww"),
    };
    assert_arts(studio, cases);
    draw(studio, FILTERED(R, "'drop_shadow','size':0,'offset':1,'x':5,'y':2"));
    assert_pixel(studio, 6, 2, RGBA(0, 0, 0, 128));
    assert_pixel(studio, 7, 2, 0);
    draw(studio, FILTERED(R, "'drop_shadow','size':0,'x':1.5,'y':0,'color':'#fff'"));
    assert_pixel_near(studio, 2, 0, RGBA(128, 128, 128, 128));
    draw(studio, FILTERED(R, "'drop_shadow'"));
    assert_pixel(studio, 0, 0, RGB(255, 0, 0));
    for (int x = 0; x < 6; x++) {
        assert_alpha(studio, 1 + x, -1, gaussian(x, 1) * gaussian(0, 1) * 128 / 255);
    }
}

/* The share of a blur that comes from the columns from `first` to `last` away. */
static double gaussian_span(int first, int last, double size) {
    double sum = 0;
    for (int i = first; i <= last; i++) {
        sum += gaussian(i, size);
    }
    return sum;
}

static void blur_is_gaussian_and_adds_in_quadrature(void **state) {
    Studio *studio = *state;
    write_filled_icon(studio->fixture, "slab.dmi", 9, 9, RGB(255, 0, 0));
    static const struct {
        const char *sizes;
        double size, slack;
    } cases[] = {{"1", 1, 1}, {"2.5", 2.5, 1.5}, {"3},{'type':'blur','size':4", 5, 1.5}, {"8", 8, 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draw(studio, FILTERED("'icon':'slab.dmi'", "'blur','size':%s"), cases[i].sizes);
        for (int x = -30; x < 40; x++) {
            double share = gaussian_span(x - 8, x, cases[i].size) * gaussian_span(-4, 4, cases[i].size);
            assert_near(pixel_alpha(pixel_at(studio, x, 4)), 255 * share, cases[i].slack);
            assert_near(pixel_alpha(pixel_at(studio, 4, x)), 255 * share, cases[i].slack);
        }
        assert_int_equal(pixel_at(studio, -1, 4) & 0xffffff, 255);
    }
    draw(studio, FILTERED(QUAD, "'blur','size':0"));
    assert_art(studio, "rg/bw", 0, 0);
}

static void bloom_adds_the_bright_pixels_within_the_surface(void **state) {
    Studio *studio = *state;
    write_art(studio, "spark.dmi", "r.");
    const ArtCase cases[] = {
        ART(FILTERED("'icon':'spark.dmi'", "'bloom','size':0,'offset':1"), "rr"),
        ART(FILTERED("'icon':'spark.dmi'", "'bloom','size':0,'offset':1,'threshold':'#f00'"), "r"),
        ART(FILTERED("'icon':'spark.dmi'", "'bloom','size':0,'offset':1,'alpha':0"), "r"),
        ART(FILTERED("'icon':'spark.dmi'", "'bloom','size':0"), "r"),
    };
    assert_arts(studio, cases);
    draw(studio, FILTERED(FLAGS("PLANE_MASTER") ",'overlays':[{" R "}]", "'bloom','size':1"));
    assert_alpha(studio, 1, 0, gaussian(1, 1) * gaussian(0, 1));
}

static void motion_blur_is_gaussian_along_its_vector(void **state) {
    Studio *studio = *state;
    for (int upright = 0; upright <= 1; upright++) {
        draw(studio, FILTERED(R, "'motion_blur','%c':2"), "xy"[upright]);
        for (int along = -9; along <= 9; along++) {
            assert_alpha(studio, upright ? 0 : along, upright ? along : 0, gaussian(along, 2));
        }
        assert_pixel(studio, upright, !upright, 0);
    }
    draw(studio, FILTERED(R, "'motion_blur','x':2,'y':2"));
    assert_true(pixel_at(studio, 3, 3) && pixel_at(studio, -3, -3));
    assert_false(pixel_at(studio, 3, -3) || pixel_at(studio, -3, 3));
}

static void angular_blur_is_gaussian_along_circles(void **state) {
    Studio *studio = *state;
    /* 200 pixels from the centre, one degree is 3.49 pixels of a nearly straight arc. */
    write_art(studio, "dash.dmi", "rrr");
    draw(studio, FILTERED("'icon':'dash.dmi'", "'angular_blur','x':-200,'size':1"));
    for (int y = -9; y <= 9; y++) {
        assert_alpha(studio, 1, y, gaussian(y, 200 * M_PI / 180));
    }
    assert_pixel(studio, 4, 0, 0);
}

static void radial_blur_is_gaussian_along_the_radius(void **state) {
    Studio *studio = *state;
    write_art(studio, "post.dmi", "r/r/r");
    draw(studio, FILTERED("'icon':'post.dmi'", "'radial_blur','x':-400,'size':0.005"));
    for (int x = -7; x <= 7; x++) {
        assert_alpha(studio, x, 1, gaussian(x, 400 * 0.005));
    }
    assert_pixel(studio, 0, 4, 0);
}

#define RAYS(arguments) FILTERED(R, "'rays','color':'#00f'," arguments)

/* The noise is our own, so each ray's strength is read from a drawing with no threshold. */
static void rays_fall_off_linearly_from_a_remapped_strength(void **state) {
    Studio *studio = *state;
    static const int ways[][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    int lit = 0;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        int x = ways[i][0];
        int y = ways[i][1];
        double step = hypot(x, y) / 20;
        draw(studio, RAYS("'size':20,'threshold':0"));
        double strength = pixel_alpha(pixel_at(studio, x, y)) / 255.0 / (1 - step);
        assert_alpha(studio, 9 * x, 9 * y, strength * (1 - 9 * step));
        assert_pixel(studio, 20 * x, 20 * y, 0);
        draw(studio, RAYS("'size':20,'threshold':0.25,'offset':1000"));
        assert_alpha(studio, 4 * x, 4 * y, fmax(strength - 0.25, 0) / 0.75 * (1 - 4 * step));
        draw(studio, RAYS("'size':20,'threshold':0,'factor':1"));
        assert_alpha(studio, 4 * x, 4 * y, fmax(strength - 4 * step, 0));
        lit += strength > 0.5;
    }
    assert_in_range(lit, 2, 7);
    assert_canvas(studio, "52x52+20+20");
}

static int count_rays(Studio *studio, int density) {
    draw(studio, RAYS("'size':60,'density':%d"), density);
    int count = 0;
    for (int x = -30; x < 30; x++) {
        count += !pixel_at(studio, x, 30) && pixel_at(studio, x + 1, 30);
    }
    return count;
}

static void rays_have_a_density_and_a_side(void **state) {
    Studio *studio = *state;
    assert_true(count_rays(studio, 30) > 2 * count_rays(studio, 5));
    /* So low a threshold makes every ray full strength, so a pixel that is 5 away has half of it. */
    static const Pixel by_flags[] = {RGBA(0, 0, 255, 128), RGB(127, 0, 128), RGB(255, 0, 0), RGB(255, 0, 0)};
    for (int flags = 0; flags < 4; flags++) {
        draw(studio, RAYS("'size':10,'x':3,'y':4,'threshold':-100000,'flags':%d"), flags);
        assert_pixel_near(studio, 0, 0, by_flags[flags]);
        assert_pixel_near(studio, 3, 4, RGB(0, 0, 255));
    }
    /* Of a matrix only the diagonal counts, and it may pass 1. */
    draw(studio, FILTERED(R, "'rays','size':10,'x':3,'y':4,'threshold':-100000,'flags':0,"
                             "'color':[0,0,1,0, 0,1,0,0, 0,0,0,0, 0,0,0,1.5]"));
    assert_pixel_near(studio, 0, 0, RGBA(0, 255, 0, 191));
    draw(studio, FILTERED(FLAGS("PLANE_MASTER") ",'overlays':[{" R ",'pixel_x':16,'pixel_y':16}]",
                          "'rays','color':'#00f','x':0.5,'y':0.5,'threshold':-100000"));
    assert_pixel_near(studio, 16, 16, RGB(0, 0, 255));
}

/* 21x21, with ten times its x as red and its y as green, so a pixel's colour tells where it came from. */
static void write_ramp(Studio *studio) {
    Pixel ramp[21 * 21];
    for (int i = 0; i < 21 * 21; i++) {
        ramp[i] = RGB(i % 21 * 10, (20 - i / 21) * 10, 0);
    }
    write_icon(studio->fixture, "ramp.dmi", 21, 21, ramp);
}

static void check_pulled(Studio *studio, int x, int y, double by_x, double by_y) {
    assert_pixel_near(studio, x, y, RGB(lround((x + by_x) * 10), lround((y + by_y) * 10), 0));
}

static void ripple_shifts_along_the_radius(void **state) {
    Studio *studio = *state;
    write_ramp(studio);
    draw(studio,
         FILTERED("'icon':'ramp.dmi'", "'ripple','x':1,'y':-2,'size':2,'radius':7,'repeat':5,'falloff':0.5"));
    for (int i = 0; i < 15 * 15; i++) {
        int x = 3 + i % 15;
        int y = 3 + i / 15;
        double distance = fmax(hypot(x - 11, y - 8), 1e-9);
        double q = (7 - distance) / 5;
        double shift = q < 0 ? 0 : 2 * sin(2 * M_PI * q) / (2.5 * 0.5 * q * q + 1);
        check_pulled(studio, x, y, shift * (x - 11) / distance, shift * (y - 8) / distance);
    }
    assert_canvas(studio, "34x34+2+2");
    draw(studio, FILTERED("'icon':'ramp.dmi'", "'ripple','size':2,'radius':30,'flags':'WAVE_BOUNDED'"));
    assert_canvas(studio, "32x32+0+0");
}

static void wave_shifts_along_its_vector_or_across(void **state) {
    Studio *studio = *state;
    write_ramp(studio);
    for (int sideways = 0; sideways <= 1; sideways++) {
        draw(studio, FILTERED("'icon':'ramp.dmi'", "'wave','x':6,'y':8,'size':2,'offset':0.1,'flags':%d"),
             sideways);
        for (int i = 0; i < 15 * 15; i++) {
            int x = 3 + i % 15;
            int y = 3 + i / 15;
            /* The surface grows from 21 to 25 pixels, which shortens the period. */
            double shift = 2 * sin(2 * M_PI * (((x - 10) * 6 + (y - 10) * 8) / 100.0 * 25 / 21 + 0.1));
            check_pulled(studio, x, y, shift * (sideways ? 0.8 : 0.6), shift * (sideways ? -0.6 : 0.8));
        }
        assert_canvas(studio, "34x34+2+2");
    }
    draw(studio, FILTERED("'icon':'ramp.dmi'", "'wave','x':6,'size':2,'flags':'WAVE_BOUNDED'"));
    assert_canvas(studio, "32x32+0+0");
    draw(studio, FILTERED(QUAD, "'wave'"));
    assert_art(studio, "rg/bw", 0, 0);
}

static void at_most_ten_waves_share_a_pass(void **state) {
    Studio *studio = *state;
    const char *waves = "'wave','x':9,'size':0.25";
    for (int count = 2; count <= 11; count++) {
        waves = text_of(studio->fixture,
                        "%s},{'type':'ripple','falloff':-1},{'type':'wave','x':9,'size':0.25", waves);
        draw(studio, FILTERED(QUAD, "%s"), waves);
        assert_int_equal(studio->picture->info.x, count <= 10 ? (count + 3) / 4 : 3 + 1);
    }
}

/* Apart from the other absurd arguments, since the largest blur is too slow to try on every canvas. */
static void absurd_blurs_are_drawn(void **state) {
    Studio *studio = *state;
    studio->options.facing = LK_SOUTH;
    studio->options.canvas = LK_CANVAS_GROW;
    assert_true(try_draw(studio, FILTERED(QUAD, "'blur','size':-1e9")));
    assert_true(try_draw(studio, FILTERED(QUAD, "'blur','size':1e-30")));
    studio->options.canvas = LK_CANVAS_TILE;
    assert_true(try_draw(studio, FILTERED(QUAD, "'drop_shadow','size':1e9")));
    assert_true(try_draw(studio, FILTERED(QUAD, "'drop_shadow','size':-1e9")));
    assert_true(try_draw(studio, FILTERED(QUAD, "'drop_shadow','size':1e-30")));
}

static void absurd_arguments_are_drawn_or_refused(void **state) {
    Studio *studio = *state;
    /* Each filter, then the argument that is made absurd, and whether that is sure to be too much. */
    static const struct {
        const char *filter;
        bool is_refused;
    } cases[] = {
        {"'alpha'," W ",'x'", false},
        {"'displace'," R ",'size'", false},
        {"'layer'," W ",'y'", true},
        {"'outline','size'", false},
        {"'drop_shadow','offset'", false},
        {"'drop_shadow','size':-1,'x'", true},
        {"'bloom','size'", false},
        {"'bloom','offset'", false},
        {"'motion_blur','x'", true},
        {"'angular_blur','size'", false},
        {"'angular_blur','x'", true},
        {"'radial_blur','size'", true},
        {"'rays','size'", false},
        {"'rays','density':1e9,'offset'", false},
        {"'rays','threshold'", false},
        {"'ripple','radius':9,'size'", false},
        {"'ripple','radius':9,'flags':2,'size'", false},
        {"'ripple','radius'", false},
        {"'wave','x':3,'size'", false},
        {"'wave','x':3,'flags':2,'size'", false},
        {"'wave','x'", false},
    };
    static const char *const values[] = {"1e9", "-1e9", "1e-30"};
    studio->options.facing = LK_SOUTH;
    for (size_t i = 0; i < COUNT_OF(cases) * 6; i++) {
        studio->options.canvas = (lk_canvas)(i % 2);
        size_t value = i / 2 % 3;
        const char *json =
            text_of(studio->fixture, FILTERED(QUAD, "%s:%s"), cases[i / 6].filter, values[value]);
        if (try_draw(studio, json)) {
            assert_false(value < 2 && cases[i / 6].is_refused);
        } else {
            assert_true(value < 2);
            assert_error(studio->fixture->error, LK_ERROR_LIMIT, "limit");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(alpha_cuts_by_a_centred_mask),
        STUDIO_TEST(a_filters_icon_follows_the_facing_and_the_time),
        STUDIO_TEST(displace_pulls_by_the_maps_red_and_green),
        STUDIO_TEST(color_works_in_each_space),
        STUDIO_TEST(layer_adds_a_second_image),
        STUDIO_TEST(outline_grows_the_shape_behind_it),
        STUDIO_TEST(drop_shadow_is_the_grown_blurred_and_shifted_shape),
        STUDIO_TEST(blur_is_gaussian_and_adds_in_quadrature),
        STUDIO_TEST(bloom_adds_the_bright_pixels_within_the_surface),
        STUDIO_TEST(motion_blur_is_gaussian_along_its_vector),
        STUDIO_TEST(angular_blur_is_gaussian_along_circles),
        STUDIO_TEST(radial_blur_is_gaussian_along_the_radius),
        STUDIO_TEST(rays_fall_off_linearly_from_a_remapped_strength),
        STUDIO_TEST(rays_have_a_density_and_a_side),
        STUDIO_TEST(ripple_shifts_along_the_radius),
        STUDIO_TEST(wave_shifts_along_its_vector_or_across),
        STUDIO_TEST(at_most_ten_waves_share_a_pass),
        STUDIO_TEST(absurd_blurs_are_drawn),
        STUDIO_TEST(absurd_arguments_are_drawn_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
