#include "base/util.h"
#include "pixel/picture.h"
#include "spriter/lettering.h"
#include "support/command.h"
#include "support/failing_alloc.h"
#include "support/tiny_dmi.h"
#include "support/wardrobe_fixture.h"

#include <likeness/likeness.h>

static const Pixel sides[] = {RGB(255, 0, 0), RGB(0, 255, 0), RGB(0, 0, 255), RGB(255, 255, 0)};

/* Three species, of which two have a head for a hat that fills 40 by 32 pixels. */
static WardrobeFixture *with_crew(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    const TinyState hat = {.name = "box", .dirs = 4, .fills = sides};
    write_dmi(fixture, "hat.dmi", 40, 32, &hat, 1);
    write_pixel_icon(fixture, "limb.dmi", RGB(9, 9, 9));
    const char *path = write_text(
        fixture, "crew.json",
        json_of(fixture,
                "{'wardrobe':1,'include':['builtin/rules.json'],"
                "'limbs':[{'id':'l','icon':'limb.dmi','state':''}],"
                "'species':[{'id':'a','limbs':['l']},{'id':'b','limbs':['l'],'traits':['odd']},"
                "{'id':'c','limbs':['l']}],"
                "'clothing':[{'id':'box','name':'Crate','slot':'head','icon':'hat.dmi','needs':['!odd']},"
                "{'id':'boz','slot':'head','icon':'hat.dmi'},"
                "{'id':'lost','slot':'head','icon':'lost.dmi'}],"
                "'hair':[{'id':'bob','name':'Crate','icon':'hat.dmi','state':'box'}],"
                "'held':[{'id':'box','icon':'limb.dmi','state':''}]}"));
    assert_ok(try_load(test, (lk_wardrobe_options){.files = &path, .file_count = 1}), fixture->error);
    return test;
}

static lk_picture *try_lineup(WardrobeFixture *test, lk_lineup_options options, lk_error *error) {
    options.size = sizeof options;
    return lk_lineup(test->renderer, test->wardrobe, &options, error);
}

static size_t count_color(const Image *image, Pixel color) {
    size_t count = 0;
    for (int y = image->area.top; y < image->area.bottom; y++) {
        for (int x = image->area.left; x < image->area.right; x++) {
            count += image_get(image, x, y) == color;
        }
    }
    return count;
}

/* Frees the picture. */
static void assert_wearers(WardrobeFixture *test, lk_picture *picture, size_t wearers, size_t scale) {
    assert_ok(picture, test->fixture->error);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        assert_int_equal(count_color(&picture->sheet, sides[i]), wearers * 40 * 32 * scale * scale);
    }
    lk_picture_free(picture);
}

static void each_species_that_can_wears_it_in_four_facings(void **state) {
    WardrobeFixture *test = with_crew(state);
    lk_error *error = &test->fixture->error;
    assert_wearers(test, try_lineup(test, (lk_lineup_options){.id = "BOX"}, error), 2, 3);
    assert_wearers(
        test,
        try_lineup(test, (lk_lineup_options){.id = "Crate", .kind = "hair", .scale = 1, .columns = 9}, error),
        3, 1);
    lk_trial trial = {"head", "hat.dmi", "box", NULL};
    assert_wearers(
        test, try_lineup(test, (lk_lineup_options){.trials = &trial, .trial_count = 1, .scale = 2}, error), 3,
        2);
}

static void a_missing_state_is_told_once(void **state) {
    WardrobeFixture *test = with_crew(state);
    WarningLog log = {0};
    lk_lineup_options options = {.id = "boz", .warnings = warnings_into(&log)};
    assert_wearers(test, try_lineup(test, options, &test->fixture->error), 0, 3);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "did you mean \"box\"");
}

static void mistakes_are_named(void **state) {
    static const struct {
        lk_lineup_options options;
        const char *message;
    } cases[] = {
        {{.id = "Crate"}, "is both hair and clothing"},
        {{.id = "crat"}, "did you mean \"Crate\""},
        {{.id = "lost"}, "lost.dmi"},
        {{.id = "a", .kind = "species"}, "no kind of thing to wear"},
        {{.id = "box", .scale = 17}, "1 to 16"},
        {{0}, "needs an entry's id"},
    };
    WardrobeFixture *test = with_crew(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(try_lineup(test, cases[i].options, &test->fixture->error));
        assert_contains(test->fixture->error.message, cases[i].message);
    }
}

static void vast_wearers_are_refused_before_all_are_drawn(void **state) {
    WardrobeFixture *test = *state;
    write_filled_icon(test->fixture, "vast.dmi", 1500, 1500, 0);
    lk_trial trial = {.slot = "head", .icon = "vast.dmi"};
    assert_null(
        try_lineup(test, (lk_lineup_options){.trials = &trial, .trial_count = 1}, &test->fixture->error));
    assert_error(test->fixture->error, LK_ERROR_LIMIT, "32 M pixels in all");
}

static void assert_written_as(const char *text, const char *plain) {
    Pixel pixels[2][6 * LETTER_PITCH * LETTER_HEIGHT] = {{0}};
    Image images[2];
    for (int i = 0; i < 2; i++) {
        images[i] = (Image){pixels[i], 6 * LETTER_PITCH, {0, 0, 6 * LETTER_PITCH, LETTER_HEIGHT}, false};
        write_label(&images[i], i ? plain : text, 1, 1);
    }
    assert_true(count_color(&images[0], 1) > 0);
    assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
}

static void labels_fit_and_take_any_text(void **state) {
    (void)state;
    assert_written_as("Naïve", "NAIVE");
    assert_written_as("a☃\xff~", "A???");
    assert_written_as("lizard", "LIZARD");
    assert_written_as("lizards", "LIZ...");
}

static void the_command_draws_an_entry_or_a_file(void **state) {
    WardrobeFixture *test = with_crew(state);
    Fixture *fixture = test->fixture;
    assert_status(CLI(fixture, "lineup", "box", "--wardrobe=crew.json", "-o", "entry.png"), 0);
    assert_status(CLI(fixture, "lineup", path_of(fixture, "hat.dmi"), "--slot=head", "--state=box",
                      "--scale=1", "--wardrobe=crew.json", "-o", "file.png"),
                  0);
    for (int i = 0; i < 2; i++) {
        lk_icon *icon = lk_icon_read(path_of(fixture, i ? "file.png" : "entry.png"), &fixture->error);
        assert_ok(icon, fixture->error);
        assert_wearers(test, lk_icon_extract(icon, NULL, &fixture->error), i ? 3 : 2, i ? 1 : 3);
        lk_icon_free(icon);
    }
    assert_refused(CLI(fixture, "lineup", "box"), 2, "-o OUT");
    assert_refused(CLI(fixture, "lineup", "hat.dmi", "-o", "x.png"), 2, "--slot SLOT");
    assert_refused(CLI(fixture, "lineup", "hat.dmi", "--slot=head", "--state=bx", "-o", "x.png"), 1,
                   "\"box\"");
}

static void species_can_be_chosen_and_look_alikes_left_out(void **state) {
    WardrobeFixture *test = with_crew(state);
    Fixture *fixture = test->fixture;
    lk_lineup_options some = {.id = "bob", .species = (const char *[]){"C", "a"}, .species_count = 2};
    assert_wearers(test, try_lineup(test, some, &fixture->error), 2, 3);
    some.distinct = true;
    assert_wearers(test, try_lineup(test, some, &fixture->error), 1, 3);
    assert_refused(CLI(fixture, "lineup", "scarf", "--species=humn", "-o", "x.png"), 1, "\"human\"");

    Outcome all = CLI(fixture, "lineup", "scarf", "--species=human", "--species=moth", "-o", "-");
    Outcome unlike =
        CLI(fixture, "lineup", "scarf", "--species=human", "--species=moth", "--distinct", "-o", "-");
    assert_int_equal(assert_status(unlike, 0).output_size, all.output_size);
    assert_memory_equal(unlike.output, all.output, all.output_size);
}

static bool attempt_lineup(void *test, lk_error *error) {
    lk_picture *picture = try_lineup(test, (lk_lineup_options){.id = "box", .scale = 1}, error);
    lk_picture_free(picture);
    return picture != NULL;
}

static void running_out_of_memory_is_an_error(void **state) {
    assert_survives_allocation_failures(attempt_lineup, with_crew(state));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(each_species_that_can_wears_it_in_four_facings),
        WARDROBE_TEST(a_missing_state_is_told_once),
        WARDROBE_TEST(mistakes_are_named),
        WARDROBE_TEST(vast_wearers_are_refused_before_all_are_drawn),
        cmocka_unit_test(labels_fit_and_take_any_text),
        WARDROBE_TEST(the_command_draws_an_entry_or_a_file),
        WARDROBE_TEST(species_can_be_chosen_and_look_alikes_left_out),
        WARDROBE_TEST(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
