/* Looks: read, saved, grouped, drawn and previewed. */
#include "support/harness.h"

#include "base/hash.h"
#include "support/random.h"

static void check_round_trip(Fixture *fixture, const lk_appearance *look) {
    const char *json = saved(fixture, look);
    const lk_appearance *again =
        lk_appearance_parse(fixture->context, json, strlen(json), NULL, &fixture->error);
    assert_ok(again, fixture->error);
    assert_same_look(fixture, again, look);
    lk_appearance_release(again);
}

static void derive(Fixture *fixture, const lk_appearance *look, Random *random) {
    lk_error *error = &fixture->error;
    const lk_appearance *derived = NULL;
    int kind = random_int(random, 0, 4);
    if (kind == 0) {
        derived = lk_appearance_at(look, random_real(random, 0, 3000), error);
    } else if (kind == 1) {
        derived = lk_appearance_settled(look, error);
    } else if (kind == 2) {
        derived = lk_appearance_shift_planes(look, random_int(random, -200, 200), error);
    } else {
        derived = lk_emissive_group(look, kind == 3 ? LK_PASS_WORN : LK_PASS_BODY, error);
    }
    accepted(fixture, derived);
    lk_appearance_release(derived);
}

static void draw(Fixture *fixture, lk_renderer *renderer, const lk_appearance *look, Random *random) {
    lk_draw_options options = {.size = sizeof options, .limits = FUZZ_LIMITS, .warnings = checked_warnings()};
    options.canvas = (lk_canvas)random_int(random, 0, 1);
    options.facing = random_one_in(random, 4) ? 0 : 1 << random_int(random, 0, 3);
    options.motion = random_one_in(random, 4) ? (lk_motion)random_int(random, 1, 2) : LK_STILL;
    options.time_ms = random_int(random, 0, 1500);
    options.fps = 3;
    options.walking = random_one_in(random, 4);
    options.all_planes = random_one_in(random, 4);
    options.lights = random_one_in(random, 3) ? (lk_lights)random_int(random, 1, 2) : LK_LIGHTS_ON;
    lk_format format = random_one_in(random, 8) ? (lk_format)random_int(random, 1, 3) : LK_FORMAT_PNG;
    lk_bytes file = {0};
    accepted(fixture, lk_draw_encoded(renderer, look, &options, format, &file, &fixture->error));
    lk_bytes_free(&file);
}

static void preview(Fixture *fixture, lk_renderer *renderer, const lk_appearance *look, Random *random) {
    lk_preview_options options = {.size = sizeof options,
                                  .lights_off = random_one_in(random, 2),
                                  .limits = FUZZ_LIMITS,
                                  .warnings = checked_warnings()};
    const lk_drawing *drawing = lk_preview(renderer, look, &options, &fixture->error);
    if (accepted(fixture, drawing)) {
        lk_bytes json;
        assert_ok(lk_drawing_json(drawing, NULL, &json, &fixture->error), fixture->error);
        take_json(fixture, &json);
    }
    lk_drawing_release(drawing);
}

void fuzz_case(Fixture *fixture, Span input) {
    lk_parse_options options = {.size = sizeof options, .warnings = checked_warnings()};
    const lk_appearance *look =
        lk_appearance_parse(fixture->context, input.start, input.length, &options, &fixture->error);
    if (!accepted(fixture, look)) {
        return;
    }
    Random random = {hash_bytes(input.start, input.length, 0)};
    lk_renderer *renderer = lk_renderer_new(fixture->context, &fixture->error);
    require(renderer);
    check_round_trip(fixture, look);
    derive(fixture, look, &random);
    draw(fixture, renderer, look, &random);
    if (random_one_in(&random, 2)) {
        preview(fixture, renderer, look, &random);
    }
    lk_renderer_free(renderer);
    lk_appearance_release(look);
}
