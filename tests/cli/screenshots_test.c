#include "icon/icon.h"
#include "support/command.h"
#include "support/outpost.h"
#include "support/tiny_dmi.h"

#define COMMITTED "code/modules/unit_tests/screenshots"
#define RED "screenshot_colours_red.png"
#define LAMP "screenshot_colours__obj_lamp.png"
#define LIT "lamp_lit.png"

static Fixture *with_pictures(void **state) {
    Fixture *fixture = outpost(state);
    write_filled_icon(fixture, COMMITTED "/" RED, 2, 2, RGB(255, 0, 0));
    write_filled_icon(fixture, COMMITTED "/" LAMP, 2, 2, RGB(32, 32, 32));
    write_filled_icon(fixture, COMMITTED "/" LIT, 2, 2, RGB(255, 255, 0));
    return fixture;
}

static Pixel colour_of(Fixture *fixture, const char *name) {
    lk_icon *icon = lk_icon_read(path_of(fixture, name), &fixture->error);
    assert_ok(icon, fixture->error);
    Image image = icon_image(icon, &icon->states[0], 0, 0);
    Pixel colour = image_get(&image, 1, 1);
    lk_icon_free(icon);
    return colour;
}

static void every_test_that_takes_a_picture_runs(void **state) {
    Fixture *fixture = with_pictures(state);
    Outcome outcome = assert_status(CLI(fixture, "screenshots", "--game", "."), 0);
    assert_string_equal(outcome.output, "3 the same, 0 different, 0 new; the pictures are in screenshots\n");
    assert_string_equal(outcome.messages, "");
    assert_int_equal(colour_of(fixture, "screenshots/" RED), RGB(255, 0, 0));
    assert_int_equal(colour_of(fixture, "screenshots/" LIT), RGB(255, 255, 0));
}

static void each_kind_of_difference_is_listed(void **state) {
    Fixture *fixture = with_pictures(state);
    write_icon(fixture, COMMITTED "/" RED, 2, 2,
               (Pixel[]){RGB(255, 0, 0), RGB(252, 0, 0), RGB(255, 40, 0), RGB(253, 2, 0)});
    write_filled_icon(fixture, COMMITTED "/" LAMP, 2, 3, RGB(32, 32, 32));
    write_dmi(fixture, COMMITTED "/" LIT, 2, 2, &(TinyState){.frames = 2, .fills = (Pixel[]){0, 0}}, 1);
    Outcome outcome = assert_status(CLI(fixture, "screenshots", "--game", ".", "-o", "made"), 1);
    assert_contains(outcome.output, RED ": 2 pixels differ, by up to 40\n");
    assert_contains(outcome.output, LAMP ": the size is 2x2, not 2x3\n");
    assert_contains(outcome.output, LIT ": the directions and frames of \"\" are 1 and 1, not 1 and 2\n");
    assert_contains(outcome.output, "0 the same, 3 different");
}

static void renewing_rewrites_only_what_changed(void **state) {
    Fixture *fixture = outpost(state);
    write_filled_icon(fixture, COMMITTED "/" RED, 2, 2, RGB(255, 0, 0));
    write_text(fixture, COMMITTED "/" LAMP, "a conflict marker");
    size_t size = 0;
    const char *red = read_bytes(fixture, COMMITTED "/" RED, &size);
    Outcome outcome = assert_status(CLI(fixture, "screenshots", "--game", ".", "-o", COMMITTED), 1);
    assert_contains(outcome.output, LIT ": new\n");
    assert_contains(outcome.output, "1 the same, 1 different, 1 new");
    assert_memory_equal(read_bytes(fixture, COMMITTED "/" RED, NULL), red, size);
    assert_status(CLI(fixture, "screenshots", "--game", "."), 0);
}

static void a_baseline_excuses_only_the_differences_that_it_has(void **state) {
    Fixture *fixture = outpost(state);
    write_filled_icon(fixture, COMMITTED "/" RED, 2, 2, RGB(255, 0, 0));
    write_filled_icon(fixture, COMMITTED "/" LAMP, 2, 2, RGB(99, 0, 0));
    assert_status(CLI(fixture, "screenshots", "--game", ".", "-o", "old"), 1);
    Outcome outcome = assert_status(CLI(fixture, "screenshots", "--game", ".", "--baseline", "old"), 0);
    assert_string_equal(
        outcome.output,
        "1 the same, 2 as in the baseline, 0 different, 0 new; the pictures are in screenshots\n");
    write_filled_icon(fixture, "old/" LAMP, 2, 2, RGB(0, 99, 0));
    outcome = assert_status(CLI(fixture, "screenshots", "--game", ".", "--baseline", "old"), 1);
    assert_contains(outcome.output, LAMP ": 4 pixels differ");
    assert_contains(outcome.output, "1 as in the baseline, 1 different");
    assert_refused(CLI(fixture, "screenshots", "--game", ".", "--baseline", "odl"), 1, "odl: a baseline is");
}

static void a_failing_test_is_reported_and_the_rest_run(void **state) {
    Fixture *fixture = with_pictures(state);
    write_text(fixture, "likeness_adapter.dm",
               "/datum/unit_test/broken/Run()\n\ttest_screenshot(\"hat\", hatt)\n"
               "/datum/unit_test/crashing/Run()\n\tvar/obj/hat\n\ttest_screenshot(\"hat\", hat.icon)\n"
               "/datum/unit_test/failing/Run()\n\ttest_screenshot(\"hat\", 1)\n");
    Outcome outcome = assert_status(CLI(fixture, "screenshots", "--game", "."), 1);
    assert_contains(outcome.output, "3 the same");
    assert_contains(outcome.messages, "/datum/unit_test/broken: ");
    assert_contains(outcome.messages, "likeness_adapter.dm:2");
    assert_contains(outcome.messages, "/datum/unit_test/crashing: likeness_adapter.dm:5");
    assert_contains(outcome.messages, "hat is not an icon");
}

static void tests_can_be_chosen_and_errors_shown(void **state) {
    Fixture *fixture = with_pictures(state);
    Outcome outcome = assert_status(CLI(fixture, "screenshots", "--game", ".", "--only", "lamp", "--log"), 0);
    assert_contains(outcome.output, "1 the same");
    assert_contains(outcome.messages, "the overflow job is missing");
    assert_refused(CLI(fixture, "screenshots", "--game", ".", "--only", "hats"), 1, "no screenshot test has");
    assert_refused(CLI(fixture, "screenshots"), 2, "--game");
}

static void another_family_names_its_pictures_within_the_checkout(void **state) {
    Fixture *fixture = *state;
    write_filled_icon(fixture, "cow.png", 2, 2, RGB(9, 9, 9));
    write_text(fixture, "farm.dme", "/datum/herd/proc/check()\n\tsnap()\n/proc/snap()\n");
    write_text(
        fixture, "likeness_adapter.dm",
        "/datum/likeness_adapter\n\tstart()\n\t\treturn TRUE\n\tscreenshot_proc()\n\t\treturn \"snap\"\n"
        "\ttake_screenshots(test)\n"
        "\t\treturn list(\"pictures\" = list(\"cow.png\" = icon('cow.png'), \"../out.png\" = "
        "icon('cow.png')))\n");
    Outcome outcome = assert_status(CLI(fixture, "screenshots", "--game", "."), 1);
    assert_contains(outcome.output, "1 the same, 0 different, 0 new");
    assert_contains(outcome.messages, "/datum/herd: \"../out.png\" is no path of a PNG in the checkout");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_test_that_takes_a_picture_runs),
        FIXTURE_TEST(each_kind_of_difference_is_listed),
        FIXTURE_TEST(renewing_rewrites_only_what_changed),
        FIXTURE_TEST(a_baseline_excuses_only_the_differences_that_it_has),
        FIXTURE_TEST(a_failing_test_is_reported_and_the_rest_run),
        FIXTURE_TEST(tests_can_be_chosen_and_errors_shown),
        FIXTURE_TEST(another_family_names_its_pictures_within_the_checkout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
