#include "support/harness.h"

#include "base/json.h"
#include "support/random.h"
#include "support/tiny_dmi.h"

static void *lasting;

static void clean_up(void) {
    require(fixture_teardown(&lasting) == 0);
}

static void set_up(void) {
    fixture_setup(&lasting);
    require(atexit(clean_up) == 0);
    Pixel pixels[8 * 5 * 3];
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = random_pixel(&random);
    }
    const TinyState states[] = {
        {.pixels = pixels},
        {.name = "turn", .dirs = 8, .pixels = pixels},
        {.name = "blink", .frames = 3, .extra = "delay = 1,2,0.5\nrewind = 1", .pixels = pixels},
        {.name = "walk", .dirs = 4, .pixels = pixels},
        {.name = "walk", .dirs = 4, .frames = 2, .extra = "movement = 1\nloop = 2", .pixels = pixels},
    };
    write_dmi(lasting, "a.dmi", 5, 3, states, COUNT_OF(states));
    write_dmi(lasting, "b.dmi", 2, 7, states, COUNT_OF(states));
    write_text(lasting, "a.json",
               json_of(lasting, "{'cap':[{'type':'icon_state','icon_state':'blink','blend_mode':'overlay',"
                                "'color_ids':[1]}]}"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!lasting) {
        set_up();
    }
    const Fixture *shared = lasting;
    Fixture fixture = {.folder = shared->folder, .context = shared->context};
    fuzz_case(&fixture, (Span){(const char *)data, size});
    require(fixture.kept.size == 0);
    arena_free(&fixture.arena);
    return 0;
}

static void check_line(void *user, const char *message) {
    (void)user;
    require(message[0]);
    for (const char *at = message; *at; at++) {
        if ((unsigned char)*at < ' ') {
            fail_at(__FILE__, __LINE__, "a control character in <%s>", message);
        }
    }
}

bool accepted(Fixture *fixture, bool done) {
    if (!done) {
        lk_status status = fixture->error.status;
        assert_ok(status == LK_ERROR_INPUT || status == LK_ERROR_NOT_FOUND || status == LK_ERROR_LIMIT,
                  fixture->error);
        check_line(NULL, fixture->error.message);
    }
    fixture->error.status = LK_OK;
    return done;
}

lk_warnings checked_warnings(void) {
    return (lk_warnings){check_line, NULL};
}

void take_json(Fixture *fixture, lk_bytes *bytes) {
    JsonDocument document = {0};
    assert_ok(json_parse(&document, (Span){bytes->data, bytes->size}, &fixture->error), fixture->error);
    json_free(&document);
    lk_bytes_free(bytes);
}

const lk_wardrobe *built_in_wardrobe(void) {
    static const lk_wardrobe *wardrobe;
    lk_error error;
    wardrobe = wardrobe ? wardrobe : lk_wardrobe_load(NULL, &error);
    assert_ok(wardrobe, error);
    return wardrobe;
}

void exercise_character(Fixture *fixture, const lk_character *character, uint64_t seed) {
    static const char *const parts[] = {NULL, NULL, NULL, NULL, "Left Arm", "Right Leg", "head"};
    lk_error *error = &fixture->error;
    lk_bytes json;
    assert_ok(lk_character_describe(character, &json, error), *error);
    take_json(fixture, &json);

    lk_renderer *renderer = lk_renderer_new(fixture->context, error);
    require(renderer);
    lk_dress_options dressing = {.size = sizeof dressing,
                                 .outfit = (lk_outfit)(seed % 5),
                                 .only = parts[seed % COUNT_OF(parts)],
                                 .warnings = checked_warnings()};
    const lk_appearance *dressed = lk_dress(fixture->context, character, &dressing, error);
    if (accepted(fixture, dressed)) {
        lk_draw_options drawing = {.size = sizeof drawing, .facing = LK_EAST, .limits = FUZZ_LIMITS};
        lk_picture *picture = lk_draw(renderer, dressed, &drawing, error);
        accepted(fixture, picture);
        lk_picture_free(picture);
    }
    if (seed % 8 == 0 && accepted(fixture, lk_character_regions(renderer, character, &json, error))) {
        take_json(fixture, &json);
    }
    lk_appearance_release(dressed);
    lk_renderer_free(renderer);
    lk_character_release(character);
}
