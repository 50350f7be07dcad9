/* The same text as a saved character, and as a change to a random one. */
#include "support/harness.h"

#include "base/hash.h"

/* What is saved must load as it was. */
static void check_save(Fixture *fixture, const lk_wardrobe *wardrobe, const lk_character *character) {
    const char *json = lk_character_json(character);
    const lk_character *again = lk_character_parse(wardrobe, json, strlen(json), NULL, &fixture->error);
    assert_ok(again, fixture->error);
    assert_string_equal(lk_character_json(again), json);
    lk_character_release(again);
}

void fuzz_case(Fixture *fixture, Span input) {
    const lk_wardrobe *wardrobe = built_in_wardrobe();
    lk_error *error = &fixture->error;
    uint64_t seed = hash_bytes(input.start, input.length, 0);

    lk_character_options options = {.size = sizeof options, .warnings = checked_warnings()};
    const lk_character *loaded = lk_character_parse(wardrobe, input.start, input.length, &options, error);
    if (!accepted(fixture, loaded)) {
        return;
    }
    check_save(fixture, wardrobe, loaded);

    const char *const locked[] = {"species", "augments", "body_markings", "loadout_list"};
    const lk_character *other = lk_character_shuffle(loaded, seed, locked, seed % 5, error);
    assert_ok(other, *error);
    const lk_character *changed = lk_character_change(other, input.start, input.length, error);
    if (accepted(fixture, changed)) {
        check_save(fixture, wardrobe, changed);
        exercise_character(fixture, changed, seed >> 8);
    }
    lk_character_release(other);
    exercise_character(fixture, loaded, seed >> 16);
}
