/* The table of picture options, read from JSON as a game gives them. */
#include "base/util.h"
#include "render/picture_options.h"
#include "support/fixture.h"

typedef struct {
    PictureOptions given;
    lk_draw_options options;
    lk_format format;
} Settled;

static bool settle(Fixture *fixture, const char *json, Settled *settled) {
    *settled = (Settled){NO_PICTURE_OPTIONS, .options.warnings = warnings_into(&fixture->warnings)};
    Option table[MOST_OPTIONS + 1] = {{0}};
    JsonDocument document = {0};
    add_picture_options(table, &settled->given, NULL);
    bool done = options_read_json(table, &document, span_of(json_of(fixture, "%s", json)), &fixture->error) &&
                settle_picture_options(&settled->given, &settled->options, &settled->format, &fixture->error);
    json_free(&document);
    return done;
}

static void each_spelling_means_the_same(void **state) {
    static const char *const spellings[] = {
        "{'facing':5,'animate':1,'all_planes':1,'see_invisible':9,'plane':[1,-2],'time':0}",
        "{'Facing':'NorthEast','motion':'animated','plane':['1','all','-2'],'see-invisible':'9','fps':null}",
        "{'facing':'5','format':'apng','all-planes':true,'see_invisible':9,'plane':1,'plane':-2}"};
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Settled settled;
        assert_ok(settle(fixture, spellings[i], &settled), fixture->error);
        assert_int_equal(settled.options.facing, LK_NORTH | LK_EAST);
        assert_true(settled.format == LK_FORMAT_APNG && settled.options.motion == LK_ANIMATED);
        assert_true(settled.options.all_planes && settled.options.see_invisible == 9);
        assert_int_equal(settled.options.plane_count, 2);
        assert_memory_equal(settled.options.planes, ((int[]){1, -2}), 2 * sizeof(int));
    }
    assert_int_equal(fixture->warnings.count, 0);
}

static void nothing_given_is_ignored(void **state) {
    static const char *const cases[][2] = {{"{'see_invisble':1}", "did you mean \"see_invisible\""},
                                           {"{'nothing':null}", "no option \"nothing\""},
                                           {"{'facing':256}", "a dir up to 255"},
                                           {"{'plane':[[1]]}", "expected text or a number"},
                                           {"{'plane':1.5}", "a plane's number"},
                                           {"{'scale':true}", "a whole number"},
                                           {"{'background':5}", "expected text"},
                                           {"{'time':5,'animate':1}", "one moment"},
                                           {"{'motion':'still','turntable':1}", "motion is still"},
                                           {"[1]", "expected an object"}};
    Fixture *fixture = *state;
    Settled settled;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(settle(fixture, cases[i][0], &settled));
        assert_error(fixture->error, LK_ERROR_INPUT, cases[i][1]);
    }
    assert_true(settle(fixture, "{'bloom':3}", &settled));
    assert_contains(fixture->warnings.text, "bloom shows only with lights off");
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(each_spelling_means_the_same),
                                       FIXTURE_TEST(nothing_given_is_ignored)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
