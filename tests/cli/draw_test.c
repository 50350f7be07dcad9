/* likeness draw, one look at a time. */
#include "support/command.h"
#include "support/page.h"
#include "support/raw_png.h"
#include "support/tiny_dmi.h"

#define BLOOMS "'plane':13,'color':[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1, 1,0,0,0]"

/* Draws look.json to standard output. */
#define DRAWN(fixture, ...) printed_png(fixture, CLI(fixture, "draw", "look.json", "-o", "-", __VA_ARGS__))

/* South, north, east and west, in each of two frames. */
static const Pixel fills[] = {RGB(100, 0, 0), RGB(110, 0, 0), RGB(120, 0, 0), RGB(130, 0, 0),
                              RGB(0, 100, 0), RGB(0, 110, 0), RGB(0, 120, 0), RGB(0, 130, 0)};

static void write_look(Fixture *fixture, const char *more_vars) {
    const TinyState states[] = {{.dirs = 4, .frames = 2, .extra = "delay = 1,2", .fills = fills},
                                {.extra = "movement = 1", .fills = &fills[7]}};
    write_dmi(fixture, "dot.dmi", 1, 1, states, 2);
    write_text(fixture, "look.json", json_of(fixture, "{'icon':'dot.dmi'%s}", more_vars));
}

static Image printed_png(Fixture *fixture, Outcome outcome) {
    assert_string_equal(assert_status(outcome, 0).messages, "");
    return decoded_png(fixture, outcome.output, outcome.output_size);
}

static Pixel pixel_of(Image image, int x, int y) {
    return image_get(&image, x, y);
}

#define assert_size(image, width, height) assert_true(rect_equal((image).area, (Rect){0, 0, width, height}))

static void the_strip_is_south_north_east_west(void **state) {
    Fixture *fixture = *state;
    write_look(fixture, "");
    Outcome outcome = assert_status(CLI(fixture, "draw", "look.json", "-o", "out.png"), 0);
    assert_int_equal(outcome.output_size + strlen(outcome.messages), 0);
    Image strip = png_file(fixture, "out.png");
    assert_size(strip, 128, 32);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(pixel_of(strip, 32 * i, 31), fills[i]);
    }
    assert_int_equal(count_files(fixture), 3);

    const char *as_windows_saves_it = "\xef\xbb\xbf{\r\n\"icon\": \".\\\\DOT.dmi\"\r\n}\r\n";
    Image piped = printed_png(fixture, CLI_FED(fixture, as_windows_saves_it, "draw", "-", "-o", "-"));
    assert_true(image_same_pixels(&piped, &strip));
}

static void the_first_root_that_has_the_icon_wins(void **state) {
    Fixture *fixture = *state;
    write_look(fixture, ",'overlays':[{'icon':'other.dmi','pixel_x':1}]");
    write_pixel_icon(fixture, "first/dot.dmi", RGB(1, 1, 1));
    write_pixel_icon(fixture, "second/dot.dmi", RGB(2, 2, 2));
    write_pixel_icon(fixture, "second/other.dmi", RGB(3, 3, 3));
    Image strip = DRAWN(fixture, "--root", "first", "--root=second/");
    assert_int_equal(pixel_of(strip, 0, 31), RGB(1, 1, 1));
    assert_int_equal(pixel_of(strip, 1, 31), RGB(3, 3, 3));
}

static void canvas_facing_and_scale_shape_the_picture(void **state) {
    Fixture *fixture = *state;
    write_look(fixture, ",'facings':{'west':{'icon':'dot.dmi','pixel_x':-3,'pixel_y':-2}}");
    assert_size(DRAWN(fixture, "--canvas", "grow"), 4 * 35, 34);
    assert_size(DRAWN(fixture, "--canvas", "tile"), 128, 32);
    Image east = DRAWN(fixture, "--facing", "EAST", "--scale", "3");
    assert_size(east, 3 * 35, 3 * 34);
    assert_true(rect_equal(image_ink(&east), (Rect){9, 93, 12, 96}));
    assert_int_equal(pixel_of(east, 11, 95), fills[2]);
}

static void time_and_walking_choose_the_frame(void **state) {
    Fixture *fixture = *state;
    write_look(fixture, "");
    assert_int_equal(pixel_of(DRAWN(fixture, "--time", "99"), 0, 31), fills[0]);
    assert_int_equal(pixel_of(DRAWN(fixture, "--time", "100"), 0, 31), fills[4]);
    assert_int_equal(pixel_of(DRAWN(fixture, "--time", "300"), 0, 31), fills[0]);
    assert_int_equal(pixel_of(DRAWN(fixture, "--walking"), 0, 31), fills[7]);
}

static void the_dark_leaves_a_tenth_and_what_glows(void **state) {
    Fixture *fixture = *state;
    write_look(fixture, ",'overlays':[{'icon':'dot.dmi','pixel_x':1},{'icon':'dot.dmi'," BLOOMS "}]");
    Image dark = DRAWN(fixture, "--lights", "off", "--bloom", "0");
    assert_int_equal(pixel_of(dark, 0, 31), fills[0]);
    assert_int_equal(pixel_of(dark, 1, 31), RGB(10, 0, 0));
    assert_in_range(pixel_channel(pixel_of(DRAWN(fixture, "--lights", "off"), 1, 31), 0), 11, 99);
    Image mask = DRAWN(fixture, "--lights", "mask");
    assert_int_equal(pixel_of(mask, 0, 31), RGB(255, 0, 0));
    assert_int_equal(pixel_of(mask, 1, 31), 0);
    assert_contains(assert_status(CLI(fixture, "draw", "look.json", "-o", "-", "--bloom", "3"), 0).messages,
                    "warning: bloom shows only with lights off");
}

static void options_show_what_is_hidden(void **state) {
    Fixture *fixture = *state;
    write_look(fixture, ",'overlays':[{'icon':'dot.dmi','pixel_x':1,'plane':-4}],"
                        "'vis_contents':[{'icon':'dot.dmi','pixel_x':2,'invisibility':5}]");
    static const struct {
        const char *option;
        int left, right;
    } cases[] = {{"--see-invisible=4", 0, 1},
                 {"--see-invisible=5", 0, 3},
                 {"--plane=-4", 1, 2},
                 {"--plane=all", 0, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Image south = DRAWN(fixture, "--facing=south", cases[i].option);
        assert_true(rect_equal(image_ink(&south), (Rect){cases[i].left, 31, cases[i].right, 32}));
    }
    assert_int_equal(pixel_of(DRAWN(fixture, "--background", "#123456"), 9, 9), RGB(0x12, 0x34, 0x56));
}

/* 0 for a still PNG. */
static uint32_t frames_printed(Outcome outcome) {
    assert_status(outcome, 0);
    Span control = find_chunk((Span){outcome.output, outcome.output_size}, "acTL", 0);
    return control.start ? read_big_endian(control.start, 4) : 0;
}

static void the_ending_or_an_option_picks_the_format(void **state) {
    Fixture *fixture = *state;
    write_look(fixture, "");
    assert_status(CLI(fixture, "draw", "look.json", "-o", "out.GIF"), 0);
    assert_memory_equal(read_bytes(fixture, "out.GIF", NULL), "GIF89a", 6);
    assert_status(CLI(fixture, "draw", "look.json", "-o", "out.dmi"), 0);
    assert_contains(CLI(fixture, "icon", "info", "out.dmi", "--json").output,
                    json_of(fixture, "'dirs':4,'frames':2,'delay':[1,2]"));
    assert_int_equal(frames_printed(CLI(fixture, "draw", "look.json", "-o-")), 0);
    assert_int_equal(frames_printed(CLI(fixture, "draw", "look.json", "-o-", "--animate")), 2);
    assert_int_equal(frames_printed(CLI(fixture, "draw", "look.json", "-o-", "--format=apng")), 2);

    write_dmi(fixture, "dot.dmi", 1, 1, &(TinyState){.dirs = 4, .fills = fills}, 1);
    Outcome turning = CLI(fixture, "draw", "look.json", "-o-", "--turntable");
    assert_int_equal(frames_printed(turning), 4);
    assert_size(printed_png(fixture, turning), 32, 32);

    write_text(fixture, "look.json",
               json_of(fixture, "{'icon':'dot.dmi','animate':[{'pixel_x':20,'time':10,'loop':-1}]}"));
    assert_int_equal(frames_printed(CLI(fixture, "draw", "look.json", "-o-", "--animate", "--fps=5")), 5);
}

static void a_missing_state_or_unknown_key_only_warns(void **state) {
    Fixture *fixture = *state;
    write_dmi(fixture, "hats.dmi", 1, 1, (TinyState[]){{.fills = fills}, {"beret", .fills = &fills[1]}}, 2);
    write_text(fixture, "look.json", json_of(fixture, "{'icon':'hats.dmi','icon_state':'berret','alhpa':9}"));
    const char *messages = assert_status(CLI(fixture, "draw", "look.json", "-o", "out.png"), 0).messages;
    assert_contains(messages, "warning: look.json: hats.dmi: no state \"berret\"; did you mean \"beret\"?");
    assert_contains(messages, "did you mean \"alpha\"?");
    assert_int_equal(pixel_of(png_file(fixture, "out.png"), 0, 31), fills[0]);
}

static void a_picture_is_not_printed_on_a_terminal(void **state) {
    Fixture *fixture = *state;
    Outcome outcome =
        CLI_WITH(fixture, ((Streams){.input = "{}", .on_terminal = true}), "draw", "-", "-o", "-");
    assert_refused(outcome, 1, "standard output is a terminal");
    assert_null(strstr(outcome.messages, "PNG"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_strip_is_south_north_east_west),
        FIXTURE_TEST(the_first_root_that_has_the_icon_wins),
        FIXTURE_TEST(canvas_facing_and_scale_shape_the_picture),
        FIXTURE_TEST(time_and_walking_choose_the_frame),
        FIXTURE_TEST(the_dark_leaves_a_tenth_and_what_glows),
        FIXTURE_TEST(options_show_what_is_hidden),
        FIXTURE_TEST(the_ending_or_an_option_picks_the_format),
        FIXTURE_TEST(a_missing_state_or_unknown_key_only_warns),
        FIXTURE_TEST(a_picture_is_not_printed_on_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
