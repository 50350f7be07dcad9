/* Height and body size: sent beside the picture when the page can apply them, and drawn in when not. */
#include "support/page.h"
#include "support/random.h"
#include "support/tiny_dmi.h"

#define WHOLE_BODY "'icon':'body.dmi','appearance_flags':'KEEP_TOGETHER|PIXEL_SCALE'"
#define MAP_WITH(name, rest) "{'type':'displace','icon':'" name ".dmi'," rest "}"
#define MAP(name) MAP_WITH(name, "'size':1")
#define SHORT "'filters':[" MAP("shorten_legs") "]"

#define FROM_ABOVE RGB(128, 0, 0)
#define FROM_BELOW RGB(127, 255, 0)

enum { SIDE = 32, WIDE = 48 };

static void write_map(Fixture *fixture, const char *name, Rect size, Rect part, Pixel pull) {
    Pixel pixels[WIDE * WIDE];
    for (int i = 0; i < rect_area(size); i++) {
        pixels[i] = rect_holds(part, i % size.right, i / size.right) ? pull : 0;
    }
    write_icon(fixture, name, size.right, size.bottom, pixels);
}

static void write_tile_map(Fixture *fixture, const char *name, int rows, Pixel pull) {
    write_map(fixture, name, (Rect){0, 0, SIDE, SIDE}, (Rect){0, 0, SIDE, rows}, pull);
}

/* Each pixel of the body has its own place as its colour. */
static void write_icons(Fixture *fixture) {
    Pixel pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = RGB(i % SIDE, i / SIDE, 200);
    }
    write_icon(fixture, "body.dmi", SIDE, SIDE, pixels);
    write_tile_map(fixture, "shorten_torso.dmi", 16, FROM_ABOVE);
    write_tile_map(fixture, "shorten_legs.dmi", 27, FROM_ABOVE);
    write_tile_map(fixture, "lengthen_torso.dmi", 16, FROM_BELOW);
    write_tile_map(fixture, "lengthen_legs.dmi", 26, FROM_BELOW);
}

static Page check(Fixture *fixture, const char *vars, const char *rows, const char *transform) {
    Page page = PLAIN_PAGE(fixture, look(fixture, "{" WHOLE_BODY ",%s}", vars));
    assert_string_equal(
        text_of(fixture, "%s: %s %s", vars, page_text(&page, "rows"), page_text(&page, "transform")),
        text_of(fixture, "%s: %s %s", vars, rows, transform));
    assert_page_shows_look(&page, 0);
    return page;
}

static void the_games_heights_become_rows(void **state) {
    Fixture *fixture = *state;
    write_icons(fixture);
    Page page = check(fixture, SHORT, "[[0,1,-1],[1,26,0]]", "");
    assert_int_equal(image_get(&page.strip, 5, 9), RGB(5, 9, 200));
    check(fixture, "'filters':[" MAP("lengthen_legs") "]", "[[0,26,1]]", "");
    /* The last map is looked up first: row 16 comes from 15 by the legs, and that from 14 by the torso. */
    check(fixture, "'filters':[" MAP("shorten_torso") "," MAP("shorten_legs") "]",
          "[[0,2,-1],[2,15,0],[17,10,16]]", "");
    check(fixture, "'filters':[" MAP("lengthen_torso") "," MAP("lengthen_legs") "]", "[[0,15,2],[15,11,16]]",
          "");
    check(fixture,
          "'filters':[" MAP_WITH("shorten_torso", "'size':2") "," MAP_WITH("shorten_legs", "'size':3") "]",
          "[[0,5,-1],[5,14,0],[19,8,16]]", "");
}

static void rows_count_from_the_top_of_the_frame(void **state) {
    Fixture *fixture = *state;
    write_icons(fixture);
    check(fixture, SHORT ",'overlays':[{'icon':'body.dmi','pixel_x':-6,'pixel_y':4}]", "[[4,27,3]]", "");
    check(fixture, "'filters':[" MAP_WITH("shorten_torso", "'size':1,'y':-4") "]", "[[4,16,3]]", "");
    /* A taller map lifts the head out of the tile, so the frame gains a row for it. */
    write_map(fixture, "tall.dmi", (Rect){0, 0, SIDE, WIDE}, (Rect){0, 0, SIDE, 8 + 26}, FROM_BELOW);
    Page page = check(fixture, "'filters':[" MAP("tall") "]", "[[0,27,1]]", "");
    assert_string_equal(page_text(&page, "height"), "33");
}

static void maps_that_move_nothing_give_no_rows(void **state) {
    Fixture *fixture = *state;
    write_icons(fixture);
    write_tile_map(fixture, "level.dmi", SIDE, RGB(127, 128, 0));
    assert_string_equal(check(fixture, "'filters':[" MAP("level") "]", "", "").text,
                        check(fixture, "'filters':[]", "", "").text);
}

static void height_that_rows_cannot_tell_is_drawn_in(void **state) {
    Fixture *fixture = *state;
    write_icons(fixture);
    Rect tile = {0, 0, SIDE, SIDE};
    write_map(fixture, "left_half.dmi", tile, (Rect){0, 0, 16, 27}, FROM_ABOVE);
    write_map(fixture, "one_column.dmi", tile, (Rect){5, 0, 6, 27}, FROM_ABOVE);
    write_map(fixture, "narrow.dmi", (Rect){0, 0, 16, SIDE}, tile, FROM_ABOVE);
    write_map(fixture, "wide.dmi", (Rect){0, 0, WIDE, SIDE}, (Rect){0, 0, WIDE, 27}, FROM_ABOVE);
    write_tile_map(fixture, "sideways.dmi", 27, RGB(255, 0, 0));
    write_tile_map(fixture, "weak.dmi", 27, RGB(128, 40, 0));
    static const Pixel pulls[] = {FROM_ABOVE, FROM_ABOVE, FROM_BELOW, FROM_ABOVE};
    write_dmi(fixture, "turning.dmi", SIDE, SIDE, &(TinyState){.dirs = 4, .fills = pulls}, 1);
    static const char *const cases[] = {
        "'filters':[" MAP("left_half") "]",
        "'filters':[" MAP("one_column") "]",
        "'filters':[" MAP("narrow") "]",
        "'filters':[" MAP("sideways") "]",
        "'filters':[" MAP("weak") "]",
        "'filters':[{'type':'displace','icon':'turning.dmi','icon_state':''}]",
        "'filters':[" MAP_WITH("shorten_legs", "'size':1.5") "]",
        "'filters':[" MAP_WITH("shorten_legs", "'size':1,'x':1") "]",
        "'filters':[" MAP("shorten_legs") "," MAP("sideways") "]",
        "'filters':[" MAP("shorten_legs") ",{'type':'outline','size':1}]",
        /* It would move a wing, which lies outside the tile's columns. */
        "'filters':[" MAP("wide") "],'overlays':[{'icon':'body.dmi','pixel_x':5}]",
        /* On one part only, as a taur's upper body has it. */
        "'overlays':[{'icon':'body.dmi'," SHORT "}]",
        SHORT ",'overlays':[{'icon':'body.dmi','pixel_y':-20,'appearance_flags':'KEEP_APART'}]",
        SHORT ",'appearance_flags':0",
        SHORT ",'pixel_x':3",
        /* A smoothed part, whose edge passes the body's bounds. */
        SHORT ",'appearance_flags':'KEEP_TOGETHER','icon':null,"
              "'overlays':[{'icon':'body.dmi','transform':[0.5,0,0.25,0,0.5,0.25]}]",
        SHORT ",'facings':{'east':{" WHOLE_BODY "}}",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check(fixture, cases[i], "", "");
    }
    Page page = check(fixture, cases[0], "", "");
    assert_int_equal(image_get(&page.strip, 15, 9), RGB(15, 8, 200));
    assert_int_equal(image_get(&page.strip, 16, 9), RGB(16, 9, 200));
}

static void body_size_is_sent_as_a_transform(void **state) {
    Fixture *fixture = *state;
    write_icons(fixture);
    Page page = check(fixture, "'transform':[1.5,0,0,0,1.5,8]", "", "[1.5,0,0,0,1.5,8]");
    assert_contains(page_text(&page, ""), "'width':32,'height':32,'x':0,'y':0");
    check(fixture, "'transform':[0.8,0,0,0,0.8,-3.2]," SHORT, "[[0,1,-1],[1,26,0]]", "[0.8,0,0,0,0.8,-3.2]");
    check(fixture, "'transform':[0.00001,1,0,-0.99995,-0.00001,2.0002]", "", "[0,1,0,-1,0,2.0002]");
    check(fixture, "'transform':[1.00005,0,0,0,1,-0.00005]", "", "");
    check(fixture, "'transform':[1,1,0,1,1,0]", "", "[1,1,0,1,1,0]");
}

static void a_size_that_the_page_would_draw_otherwise_is_drawn_in(void **state) {
    Fixture *fixture = *state;
    write_icons(fixture);
    write_filled_icon(fixture, "large.dmi", WIDE, WIDE, RGB(1, 2, 3));
    static const char *const cases[] = {"'appearance_flags':'KEEP_TOGETHER'",
                                        "'appearance_flags':'PIXEL_SCALE'", "'icon':'large.dmi'",
                                        "'pixel_y':2", ("'facings':{'north':{" WHOLE_BODY "}}")};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check(fixture, text_of(fixture, "'transform':[1.5,0,0,0,1.5,8]," SHORT ",%s", cases[i]), "", "");
    }
}

static void glow_takes_the_same_rows_and_size(void **state) {
    Fixture *fixture = *state;
    write_icons(fixture);
    const lk_appearance *body =
        look(fixture, "{" WHOLE_BODY "," SHORT ",'transform':[1.25,0,0,0,1.25,4],'overlays':"
                      "[{'icon':'body.dmi','plane':13,'appearance_flags':'KEEP_APART'}]}");
    Page page = page_of(fixture, body, (lk_preview_options){.lights_off = true});
    assert_string_equal(page_text(&page, "rows"), "[[0,1,-1],[1,26,0]]");
    assert_int_equal(image_get(&page.strip, 128 + 5, 9), RGB(5, 9, 200));
    assert_page_shows_glow(&page);
}

static const char *random_map(Fixture *fixture, Random *random) {
    static const char *const maps[] = {"shorten_torso", "shorten_legs", "lengthen_torso", "lengthen_legs"};
    const char *name = RANDOM_ITEM(random, maps);
    int size = random_int(random, -1, 3);
    return text_of(fixture, MAP_WITH("%s", "'size':%d,'y':%d"), name, size, random_int(random, -6, 6));
}

static void the_page_shows_what_is_drawn_at_any_height_and_size(void **state) {
    Fixture *fixture = *state;
    write_icons(fixture);
    Random random = {7};
    int with_rows = 0;
    for (int round = 0; round < 60; round++) {
        const char *first = random_map(fixture, &random);
        const char *second = random_map(fixture, &random);
        double size = random_int(&random, 16, 30) / 20.0;
        double lean = random_one_in(&random, 3) ? random_int(&random, -4, 4) / 4.0 : 0;
        int x = random_int(&random, -9, 9);
        int y = random_int(&random, -9, 9);
        Page page = PLAIN_PAGE(
            fixture,
            look(fixture,
                 "{" WHOLE_BODY ",'alpha':%d,'filters':[%s,%s],'transform':[%g,%g,0,%g,%g,%g],"
                 "'overlays':[{'icon':'body.dmi','alpha':99,'pixel_x':%d,'pixel_y':%d}]}",
                 round % 4 ? 255 : 150, first, second, size, lean, -lean, size, 16 * (size - 1), x, y));
        with_rows += *page_text(&page, "rows") != '\0';
        assert_page_shows_look(&page, 0);
    }
    assert_in_range(with_rows, 50, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_games_heights_become_rows),
        FIXTURE_TEST(rows_count_from_the_top_of_the_frame),
        FIXTURE_TEST(maps_that_move_nothing_give_no_rows),
        FIXTURE_TEST(height_that_rows_cannot_tell_is_drawn_in),
        FIXTURE_TEST(body_size_is_sent_as_a_transform),
        FIXTURE_TEST(a_size_that_the_page_would_draw_otherwise_is_drawn_in),
        FIXTURE_TEST(glow_takes_the_same_rows_and_size),
        FIXTURE_TEST(the_page_shows_what_is_drawn_at_any_height_and_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
