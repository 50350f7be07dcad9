/* Wardrobes: loaded, listed, checked and worn. */
#include "support/harness.h"

#include "base/hash.h"

static void use(Fixture *fixture, const lk_wardrobe *wardrobe, uint64_t seed) {
    lk_error *error = &fixture->error;
    lk_bytes json;
    assert_ok((seed % 2 ? lk_wardrobe_list : lk_wardrobe_catalogue)(wardrobe, &json, error), *error);
    take_json(fixture, &json);

    const lk_character *character = lk_character_random(wardrobe, seed, error);
    if (accepted(fixture, character)) {
        exercise_character(fixture, character, seed >> 8);
    }
    const lk_appearance *tile = lk_wardrobe_background(wardrobe, fixture->context, NULL, error);
    accepted(fixture, tile);
    lk_appearance_release(tile);

    lk_warnings faults = checked_warnings();
    size_t count = 0;
    if (seed % 3 == 0) {
        accepted(fixture, lk_wardrobe_check(wardrobe, fixture->context, &faults, &count, error));
    }
    lk_bytes png;
    if (seed % 7 == 0 && accepted(fixture, lk_wardrobe_sheet(wardrobe, fixture->context, (lk_sheet)(seed % 2),
                                                             &png, &json, error))) {
        take_json(fixture, &json);
        lk_bytes_free(&png);
    }
}

void fuzz_case(Fixture *fixture, Span input) {
    lk_wardrobe_options options = {.size = sizeof options,
                                   .json = input.start,
                                   .json_size = input.length,
                                   .warnings = checked_warnings()};
    lk_wardrobe *wardrobe = lk_wardrobe_load(&options, &fixture->error);
    if (accepted(fixture, wardrobe)) {
        use(fixture, wardrobe, hash_bytes(input.start, input.length, 0));
    }
    lk_wardrobe_free(wardrobe);
}
