/* Reading the DMI format, and choosing from what it holds. */
#include "base/bounds.h"
#include "icon/icon.h"
#include "support/raw_png.h"
#include "support/tiny_dmi.h"

#include <unistd.h>

#define ONE_PIXEL_CELLS "# BEGIN DMI\nversion = 4.0\n\twidth = 1\n\theight = 1\n"

static lk_icon *try_icon(Fixture *fixture, uint32_t width, uint32_t height, const char *description) {
    Buffer png = raw_dmi(width, height, span_of(description));
    const char *path = write_bytes(fixture, "a.dmi", png.data, png.size);
    buffer_free(&png);
    return lk_icon_read(path, &fixture->error);
}

/* On a 5x5 sheet of one-pixel cells. */
static lk_icon *icon_with(Fixture *fixture, const char *states) {
    lk_icon *icon = try_icon(fixture, 5, 5, json_of(fixture, ONE_PIXEL_CELLS "%s# END DMI\n", states));
    assert_ok(icon, fixture->error);
    return icon;
}

static unsigned cell_number(const lk_icon *icon, const IconState *state, int dir, int frame) {
    Image image = icon_image(icon, state, state_dir_index(state, dir), frame);
    return pixel_channel(image_get(&image, 0, 0), 0);
}

static const char *described(Fixture *fixture, lk_icon *icon) {
    lk_bytes json;
    assert_ok(icon && lk_icon_describe(icon, &json, &fixture->error), fixture->error);
    lk_icon_free(icon);
    return keep_bytes(fixture, &json);
}

static void cells_are_trimmed_past_colours_that_do_not_show(void **state) {
    Fixture *fixture = *state;
    enum { SIDE = 5, CELLS = SIDE * SIDE };
    /* Each cell shows its centre and one other pixel, and the last shows nothing. */
    Pixel pixels[CELLS + 1][CELLS];
    for (int i = 0; i < (CELLS + 1) * CELLS; i++) {
        bool shows = i / CELLS < CELLS && (i % CELLS == i / CELLS || i % CELLS == CELLS / 2);
        pixels[i / CELLS][i % CELLS] = RGBA(192, 192, 192, shows);
    }
    TinyState frames = {.frames = CELLS + 1, .pixels = (const Pixel *)pixels};
    lk_icon *icon = lk_icon_read(write_dmi(fixture, "a.dmi", SIDE, SIDE, &frames, 1), &fixture->error);
    assert_ok(icon, fixture->error);
    for (int cell = 0; cell < CELLS; cell++) {
        Image image = icon_image(icon, icon->states, 0, cell);
        Rect other = rect_moved((Rect){0, 0, 1, 1}, cell % SIDE, cell / SIDE);
        assert_true(rect_equal(image.area, rect_union((Rect){2, 2, 3, 3}, other)));
        for (int i = 0; i < CELLS; i++) {
            assert_int_equal(image_get(&image, i % SIDE, i / SIDE),
                             pixel_alpha(pixels[cell][i]) ? pixels[cell][i] : 0);
        }
    }
    assert_true(rect_is_empty(icon_image(icon, icon->states, 0, CELLS).area));
    lk_icon_free(icon);
}

static void irregular_states_are_accepted(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"state = 'a'\n", "{'name':'a','dirs':1,'frames':1,'delay':[1],'loop':0,'rewind':false,"
                          "'movement':false,'hotspots':[]}"},
        {"state = 'a'\n\tframes = 2\n\tdelay = 1.5,0.25,7,8\n", "'frames':2,'delay':[1.5,0.25],"},
        {"state = 'a'\n\tframes = 3\n\tdelay = 4\n", "'delay':[4,1,1]"},
        {"state = 'a'\n\tframes = 2\n", "'delay':[1,1]"},
        {"state = 'a'\n\tdelay = 2,3\n\tframes = 2\n", "'delay':[2,3]"},
        {"state = 'a'\n\tloop = 65535\n\trewind = 1\n\tmovement = 1\n",
         "'loop':65535,'rewind':true,'movement':true"},
        {"state = 'a'\n\thotspot = 1,2,1\n\thotspot = 3,4,33\n", "'hotspots':[[1,2,1],[3,4,33]]"},
        {"state = 'a'\n\tdelay = 9\n\thotspot = 1,2,1\nstate = 'b'\n",
         "'b','dirs':1,'frames':1,'delay':[1],'loop':0,'rewind':false,'movement':false,'hotspots':[]"},
        {"state = 'x = y'\n", "'name':'x = y'"},
        {"state = ' a '\n", "'name':' a '"},
        {"state = 'a\\'b\\\\c\\d'\n", "'name':'a\\'b\\\\cd'"},
        {"state = '\xc3\xa9'\n", "'name':'\xc3\xa9'"},
        {"\tstate = ''\r\ndirs = 4\r\n\r\nfuture = thing\r\n", "'name':'','dirs':4"},
        {"", "'states':[]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(described(fixture, icon_with(fixture, cases[i][0])),
                        json_of(fixture, "%s", cases[i][1]));
    }
    assert_contains(
        described(fixture, try_icon(fixture, 32, 32, "# BEGIN DMI\nversion = 3.0\nstate = \"\"\n")),
        "{\"width\":32,\"height\":32,");
}

static void a_bad_description_names_the_file_and_line(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"state = a\n", "a.dmi: line 5 of the description: state must be a name in double quotes"},
        {"state = 'a'\ndirs = 3\n", "line 6 of the description: dirs must be 1, 4 or 8"},
        {"state = 'a'\nframes = 0\n", "frames must be a whole number above 0"},
        {"state = 'a'\ndelay = 1,x\n", "delay must be numbers"},
        {"state = 'a'\nhotspot = 1\n", "hotspot must be three whole numbers"},
        {"state = 'a'\nwidth = 2\n", "must come before the first state"},
        {"width = 0\n", "width must be a whole number above 0"},
        {"version = 9\n", "version must be 4.0"},
        {"state = 'a'\ndirs = 4\nstate = 'b'\n",
         "a.dmi: the 2x2 sheet is too small for its states: it holds 4 images of 1x1, and they need 5"},
        {"width = 3\nstate = 'a'\n", "it holds 0 images"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(try_icon(fixture, 2, 2, json_of(fixture, ONE_PIXEL_CELLS "%s", cases[i][0])));
        assert_error(fixture->error, LK_ERROR_INPUT, cases[i][1]);
    }
    assert_null(try_icon(fixture, 2, 2, "# BEGIN DMI\n# END DMI\n"));
    assert_error(fixture->error, LK_ERROR_INPUT, "no version line");
}

static void other_kinds_of_file_are_named(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {{"\004DMI....", "old format"},
                                           {"GIF89a", "a GIF"},
                                           {"", "empty"},
                                           {"\x89PNG\n\x1a\n", "line endings"},
                                           {"\x89PNG\r\n", "truncated"},
                                           {"version https://git-lfs", "Git LFS"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(lk_icon_read(write_text(fixture, "b.dmi", cases[i][0]), &fixture->error));
        assert_error(fixture->error, LK_ERROR_INPUT, cases[i][1]);
        assert_contains(fixture->error.message, "b.dmi: ");
    }
}

static void a_plain_png_is_one_state(void **state) {
    Fixture *fixture = *state;
    assert_contains(described(fixture, try_icon(fixture, 3, 7, "A picture of my cat")),
                    json_of(fixture, "{'width':3,'height':7,'states':[{'name':'','dirs':1,'frames':1,"));
}

static void each_limit_is_reached_and_not_passed(void **state) {
    Fixture *fixture = *state;
    assert_contains(
        described(fixture, try_icon(fixture, 64, 64, ONE_PIXEL_CELLS "state = \"\"\nframes = 4096")), "4096");
    assert_null(try_icon(fixture, 65, 64, ONE_PIXEL_CELLS "state = \"\"\nframes = 4097"));
    assert_error(fixture->error, LK_ERROR_LIMIT, "4096 frames");

    Buffer text = {0};
    buffer_append_text(&text, ONE_PIXEL_CELLS);
    for (int i = 0; i < 16384; i++) {
        buffer_print(&text, "state = \"%d\"\n", i);
    }
    assert_contains(described(fixture, try_icon(fixture, 128, 128, text.data)), "16383");
    buffer_print(&text, "state = \"\"\n");
    assert_null(try_icon(fixture, 129, 128, text.data));
    assert_error(fixture->error, LK_ERROR_LIMIT, "16385 states is past the limit of 16384");
    buffer_free(&text);

    char *padded = text_of(fixture, "%-*s", 4 * 1024 * 1024 + 1, ONE_PIXEL_CELLS);
    assert_null(try_icon(fixture, 1, 1, padded));
    assert_error(fixture->error, LK_ERROR_LIMIT, "a.dmi: the description is past the limit of 4 MiB");
    padded[4 * MEBIBYTE] = '\0';
    assert_contains(described(fixture, try_icon(fixture, 1, 1, padded)), "[]");

    assert_null(try_icon(fixture, 1, 1, ONE_PIXEL_CELLS "width = 9000\nheight = 9000"));
    assert_error(fixture->error, LK_ERROR_LIMIT, "64 M pixels");
    require(truncate(path_of(fixture, "a.dmi"), MAX_ICON_FILE_BYTES + 1) == 0);
    assert_null(lk_icon_read(path_of(fixture, "a.dmi"), &fixture->error));
    assert_error(fixture->error, LK_ERROR_LIMIT, "320 MiB");
}

static void cells_run_along_rows_with_direction_fastest(void **state) {
    Fixture *fixture = *state;
    lk_icon *icon = try_icon(fixture, 7, 9,
                             "# BEGIN DMI\nversion = 4.0\nwidth = 2\nheight = 3\n"
                             "state = \"a\"\nstate = \"b\"\ndirs = 4\nframes = 2\n");
    assert_ok(icon, fixture->error);
    /* Three columns. Cell 1 + 4 + 2 = 7 is in row 2 and column 1, so it starts at pixel 6 * 7 + 2. */
    assert_int_equal(cell_number(icon, icon_find_state(icon, "b", false), LK_EAST, 1), 44);
    lk_icon_free(icon);
}

static void a_state_is_chosen_by_name_and_movement(void **state) {
    Fixture *fixture = *state;
    lk_icon *icon = icon_with(fixture, "state = 'walk'\nmovement = 1\nstate = 'walk'\nstate = 'walk'\n"
                                       "state = 'glide'\nmovement = 1\nstate = 'sit'\n");
    assert_int_equal(cell_number(icon, icon_find_state(icon, "walk", true), LK_SOUTH, 0), 0);
    assert_int_equal(cell_number(icon, icon_find_state(icon, "walk", false), LK_SOUTH, 0), 1);
    assert_int_equal(cell_number(icon, icon_find_state(icon, "glide", false), LK_SOUTH, 0), 3);
    assert_int_equal(cell_number(icon, icon_find_state(icon, "sit", true), LK_SOUTH, 0), 4);
    assert_null(icon_find_state(icon, "Walk", false));
    assert_null(icon_find_state(icon, "", false));
    icon_explain_missing_state(icon, "wlak", &fixture->error);
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "no state \"wlak\"; did you mean \"walk\"?");
    lk_icon_free(icon);
}

static void a_missing_direction_falls_back(void **state) {
    Fixture *fixture = *state;
    lk_icon *icon = icon_with(fixture, "state = '8'\ndirs = 8\nstate = '4'\ndirs = 4\nstate = '1'\n");
    static const int dirs[] = {2, 1, 4, 8, 6, 10, 5, 9, 0, 3, 15};
    static const unsigned of_eight[] = {0, 1, 2, 3, 4, 5, 6, 7, 0, 0, 0};
    static const unsigned of_four[] = {0, 1, 2, 3, 2, 3, 2, 3, 0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(dirs); i++) {
        assert_int_equal(cell_number(icon, &icon->states[0], dirs[i], 0), of_eight[i]);
        assert_int_equal(cell_number(icon, &icon->states[1], dirs[i], 0), 8 + of_four[i]);
        assert_int_equal(cell_number(icon, &icon->states[2], dirs[i], 0), 12);
    }
    lk_icon_free(icon);
}

static void frames_play_by_their_delays(void **state) {
    Fixture *fixture = *state;
    /* The frame, from 1, at each 100 ms. */
    static const char *const cases[][2] = {{"", "1223122312231"},
                                           {"rewind = 1", "1223221223221"},
                                           {"loop = 2", "1223122333333"},
                                           {"rewind = 1\nloop = 1", "1223221111111"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lk_icon *icon =
            icon_with(fixture, text_of(fixture, "state = ''\nframes = 3\ndelay = 1,2,1\n%s\n", cases[i][0]));
        for (int64_t ms = 0; ms < 1300; ms++) {
            assert_int_equal(state_frame_at(icon->states, ms), cases[i][1][ms / 100] - '1');
        }
        lk_icon_free(icon);
    }
    lk_icon *icon = icon_with(fixture, "state = ''\nframes = 4\ndelay = 0.29,1.15,0,-1\n");
    assert_memory_equal(icon->states->step_ends_ms, ((int64_t[]){29, 144, 154, 164}), 4 * sizeof(int64_t));
    lk_icon_free(icon);
}

static void a_state_is_extracted_as_a_picture(void **state) {
    Fixture *fixture = *state;
    lk_icon *icon = icon_with(fixture, "state = 'a'\ndirs = 4\nframes = 3\ndelay = 1,2,3\nrewind = 1\n");
    lk_extract_options options = {.size = sizeof options, .state = "a", .as_played = true, .scale = 2};
    lk_picture *picture = lk_icon_extract(icon, &options, &fixture->error);
    assert_ok(picture, fixture->error);
    assert_memory_equal(lk_picture_get_info(picture), (&(lk_picture_info){8, 2, 4, 2, 0, 0, 4, 0}),
                        sizeof(lk_picture_info));
    assert_int_equal(lk_picture_frame_ms(picture, 3), 200);
    assert_int_equal(lk_picture_pixels(picture, 3)[15 * 4], 7);
    assert_null(lk_picture_pixels(picture, 4));
    lk_picture_free(picture);

    options = (lk_extract_options){.size = sizeof options, .state = "a", .dir = LK_EAST, .frame = 3};
    picture = lk_icon_extract(icon, &options, &fixture->error);
    assert_int_equal(lk_picture_pixels(picture, 0)[0], 10);
    lk_picture_free(picture);
    options.scale = 257;
    assert_null(lk_icon_extract(icon, &options, &fixture->error));
    assert_error(fixture->error, LK_ERROR_LIMIT, "1 to 256");
    options.frame = 4;
    assert_null(lk_icon_extract(icon, &options, &fixture->error));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "no frame 4; it has 3");
    assert_null(lk_icon_extract(icon, NULL, &fixture->error));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "no state \"\"");
    lk_icon_free(icon);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(irregular_states_are_accepted),
        FIXTURE_TEST(cells_are_trimmed_past_colours_that_do_not_show),
        FIXTURE_TEST(a_bad_description_names_the_file_and_line),
        FIXTURE_TEST(other_kinds_of_file_are_named),
        FIXTURE_TEST(a_plain_png_is_one_state),
        FIXTURE_TEST(each_limit_is_reached_and_not_passed),
        FIXTURE_TEST(cells_run_along_rows_with_direction_fastest),
        FIXTURE_TEST(a_state_is_chosen_by_name_and_movement),
        FIXTURE_TEST(a_missing_direction_falls_back),
        FIXTURE_TEST(frames_play_by_their_delays),
        FIXTURE_TEST(a_state_is_extracted_as_a_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
