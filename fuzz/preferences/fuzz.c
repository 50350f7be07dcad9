/* The preferences that a game exports for a player. */
#include "support/harness.h"

void fuzz_case(Fixture *fixture, Span input) {
    lk_character_options options = {.size = sizeof options, .warnings = checked_warnings()};
    lk_bytes list;
    if (accepted(fixture, lk_import_preferences(built_in_wardrobe(), input.start, input.length, &options,
                                                &list, &fixture->error))) {
        take_json(fixture, &list);
    }
}
