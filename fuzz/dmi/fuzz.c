/* A DMI's description, over a sheet of 12x8. What loads must be the same icon once it is written and read. */
#include "support/harness.h"

#include "support/raw_png.h"

static char *described(Fixture *fixture, const lk_icon *icon) {
    lk_bytes json;
    assert_ok(lk_icon_describe(icon, &json, &fixture->error), fixture->error);
    char *text = text_of(fixture, "%s", json.data);
    take_json(fixture, &json);
    return text;
}

static void extract(Fixture *fixture, const lk_icon *icon, size_t choice) {
    const lk_icon_state *state =
        lk_icon_get_state(icon, choice % MAX(lk_icon_get_info(icon)->state_count, 1));
    lk_extract_options options = {.size = sizeof options,
                                  .state = state ? state->name : NULL,
                                  .movement = choice % 3 == 0,
                                  .as_played = true};
    lk_picture *picture = lk_icon_extract(icon, &options, &fixture->error);
    lk_bytes file = {0};
    if (accepted(fixture, picture)) {
        accepted(fixture, lk_picture_encode(picture, (lk_format)(choice % 4), &file, &fixture->error));
    }
    lk_bytes_free(&file);
    lk_picture_free(picture);
}

void fuzz_case(Fixture *fixture, Span input) {
    lk_error *error = &fixture->error;
    Buffer file = raw_dmi(12, 8, input);
    lk_icon *icon = lk_icon_decode(file.data, file.size, error);
    buffer_free(&file);
    if (!accepted(fixture, icon)) {
        return;
    }
    extract(fixture, icon, input.length);
    lk_bytes copy;
    if (accepted(fixture, lk_icon_encode(icon, &copy, error))) {
        lk_icon *again = lk_icon_decode(copy.data, copy.size, error);
        assert_ok(again, *error);
        assert_string_equal(described(fixture, again), described(fixture, icon));
        lk_icon_free(again);
        lk_bytes_free(&copy);
    }
    lk_icon_free(icon);
}
