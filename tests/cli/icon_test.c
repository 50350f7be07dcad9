/* likeness icon info, copy and extract */
#include "support/command.h"
#include "support/page.h"
#include "support/tiny_dmi.h"

static const Pixel fills[] = {RGB(1, 0, 0), RGB(2, 0, 0), RGB(3, 0, 0), RGB(4, 0, 0),
                              RGB(5, 0, 0), RGB(6, 0, 0), RGB(7, 0, 0), RGB(8, 0, 0)};

static void write_hats(Fixture *fixture) {
    const TinyState states[] = {{"fez", 4, 2, "delay = 1,2.5\nloop = 3\nrewind = 1", NULL, fills},
                                {"fez", 1, 1, "movement = 1", NULL, &fills[7]},
                                {"cap\033[2J", .fills = fills}};
    write_dmi(fixture, "hats.dmi", 1, 1, states, COUNT_OF(states));
}

static void info_lists_the_states_in_file_order(void **state) {
    Fixture *fixture = *state;
    write_hats(fixture);
    assert_string_equal(assert_status(CLI(fixture, "icon", "info", "hats.dmi"), 0).output,
                        "1x1, 3 states\n"
                        "dirs frames  name\n"
                        "   4      2  \"fez\", plays 3 times, rewinds\n"
                        "   1      1  \"fez\", while moving\n"
                        "   1      1  \"cap\\u001b[2J\"\n");
    assert_contains(assert_status(CLI(fixture, "icon", "info", "hats.dmi", "--json"), 0).output,
                    json_of(fixture, "{'width':1,'height':1,'states':[{'name':'fez','dirs':4,'frames':2,"
                                     "'delay':[1,2.5],'loop':3,'rewind':true,'movement':false,"));
}

static void copy_keeps_every_property_and_pixel(void **state) {
    Fixture *fixture = *state;
    write_hats(fixture);
    const char *facts = CLI(fixture, "icon", "info", "hats.dmi", "--json").output;
    assert_status(CLI(fixture, "icon", "copy", "hats.dmi", "copy.dmi"), 0);
    assert_status(CLI(fixture, "icon", "copy", "copy.dmi", "copy.dmi"), 0);
    Outcome printed = assert_status(CLI(fixture, "icon", "copy", "copy.dmi", "-"), 0);
    assert_int_equal(count_files(fixture), 2);
    write_bytes(fixture, "last.dmi", printed.output, printed.output_size);
    assert_string_equal(assert_status(CLI(fixture, "icon", "info", "last.dmi", "--json"), 0).output, facts);
    assert_status(CLI(fixture, "icon", "extract", "last.dmi", "fez", "-o", "fez.png"), 0);
    assert_memory_equal(png_file(fixture, "fez.png").pixels, fills, sizeof fills);
}

static void extract_takes_a_facing_a_frame_or_the_movement(void **state) {
    Fixture *fixture = *state;
    write_hats(fixture);
    assert_status(CLI(fixture, "icon", "extract", "hats.dmi", "--state=fez", "--facing=east", "--frame=2",
                      "--scale=3", "-o", "fez.png"),
                  0);
    Image one = png_file(fixture, "fez.png");
    assert_true(rect_equal(one.area, (Rect){0, 0, 3, 3}));
    assert_int_equal(image_get(&one, 2, 2), fills[6]);
    assert_status(CLI(fixture, "icon", "extract", "hats.dmi", "fez", "--walking", "-o", "fez.png"), 0);
    assert_int_equal(png_file(fixture, "fez.png").pixels[0], fills[7]);
    Outcome gif = CLI(fixture, "icon", "extract", "hats.dmi", "fez", "--format=gif", "-o-");
    assert_memory_equal(assert_status(gif, 0).output, "GIF89a", 6);
}

static void refusals_say_what_to_do(void **state) {
    Fixture *fixture = *state;
    write_hats(fixture);
    assert_refused(CLI(fixture, "icon", "extract", "hats.dmi", "fes", "-o", "a.png"), 1,
                   "hats.dmi: no state \"fes\"; did you mean \"fez\"?");
    assert_refused(CLI(fixture, "icon", "extract", "hats.dmi", "-o", "a.png"), 1,
                   "hats.dmi: it has no unnamed state; name one");
    assert_refused(CLI(fixture, "icon", "extract", "hats.dmi", "fez", "--frame=3", "-o", "a.png"), 1,
                   "has no frame 3; it has 2");
    assert_refused(CLI(fixture, "icon", "extract", "hats.dmi", "fez", "-o", "./hats.dmi"), 2,
                   "other states would be lost");
    assert_refused(CLI_FED(fixture, "text", "icon", "info", "-"), 1, "standard input: not a PNG");
    assert_contains(CLI(fixture, "icon", "info", "hats.dmi").output, "3 states");
    assert_int_equal(count_files(fixture), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(info_lists_the_states_in_file_order),
        FIXTURE_TEST(copy_keeps_every_property_and_pixel),
        FIXTURE_TEST(extract_takes_a_facing_a_frame_or_the_movement),
        FIXTURE_TEST(refusals_say_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
