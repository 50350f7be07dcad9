#include "support/failing_alloc.h"
#include "support/fixture.h"

#include <likeness/bindings.h>
#include <string.h>

static const lk_draw_options *parse(Fixture *fixture, const lk_wardrobe *wardrobe, const char *text,
                                    const lk_warnings *warnings, lk_format *format) {
    const char *json = json_of(fixture, "%s", text);
    return lk_draw_options_parse(fixture->context, wardrobe, json, strlen(json), warnings, format,
                                 &fixture->error);
}

static void options_outlast_their_text(void **state) {
    Fixture *fixture = *state;
    char json[] = "{\"turntable\": true, \"plane\": [3, -4], \"background\": \"#123456\"}";
    lk_format format = LK_FORMAT_PNG;
    const lk_draw_options *options =
        lk_draw_options_parse(fixture->context, NULL, json, strlen(json), NULL, &format, &fixture->error);
    assert_ok(options, fixture->error);
    memset(json, 0, sizeof json);
    assert_true(format == LK_FORMAT_APNG && options->motion == LK_TURNTABLE);
    assert_true(options->plane_count == 2 && options->planes[1] == -4);
    assert_string_equal(options->background_color, "#123456");
    lk_draw_options_free(options);
}

static void floors_are_the_wardrobes(void **state) {
    Fixture *fixture = *state;
    lk_format format = LK_FORMAT_PNG;
    lk_wardrobe *wardrobe = lk_wardrobe_load(NULL, NULL);
    const lk_draw_options *options = parse(fixture, wardrobe, "{'background': 'plasteel'}", NULL, &format);
    assert_ok(options && options->background, fixture->error);
    lk_draw_options_free(options);
    lk_wardrobe_free(wardrobe);
    assert_null(parse(fixture, NULL, "{'background': 'plasteel'}", NULL, &format));
    assert_error(fixture->error, LK_ERROR_INPUT, "not a colour");
}

static void warnings_are_collected_as_lines(void **state) {
    lk_bytes lines = {0};
    lk_warnings warnings = {lk_collect_warning, &lines};
    lk_collect_warning(&lines, "first");
    lk_draw_options_free(parse(*state, NULL, "{'bloom': 1}", &warnings, &(lk_format){0}));
    assert_int_equal(lines.size, strlen(lines.data));
    assert_string_equal(keep_bytes(*state, &lines), "first\nbloom shows only with lights off\n");
}

static bool parse_both(void *context, lk_error *error) {
    static const char json[] = "{\"lights\": \"off\"}";
    const lk_draw_options *draw =
        lk_draw_options_parse(context, NULL, json, strlen(json), NULL, &(lk_format){0}, error);
    const lk_preview_options *preview =
        draw ? lk_preview_options_parse(json, strlen(json), NULL, error) : NULL;
    bool done = preview && preview->lights_off && draw->lights == LK_LIGHTS_OFF;
    lk_preview_options_free(preview);
    lk_draw_options_free(draw);
    return done;
}

static void running_out_of_memory_is_an_error(void **state) {
    assert_survives_allocation_failures(parse_both, ((Fixture *)*state)->context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(options_outlast_their_text), FIXTURE_TEST(floors_are_the_wardrobes),
        FIXTURE_TEST(warnings_are_collected_as_lines), FIXTURE_TEST(running_out_of_memory_is_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
