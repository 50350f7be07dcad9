/* Opening a game while memory runs out. */
#include "base/split_mix.h"
#include "support/failing_alloc.h"
#include "support/outpost.h"

#include <likeness/likeness.h>

/* True if an allocation was failed. */
static bool open_and_dress(const Fixture *fixture, size_t successes, bool for_good) {
    lk_error error = {0};
    fail_allocation_after(successes, for_good);
    lk_game *game = lk_game_open(fixture->folder, &error);
    lk_wardrobe *wardrobe = game ? lk_game_wardrobe(game, NULL, &error) : NULL;
    const lk_character *character = wardrobe ? lk_character_new(wardrobe, &error) : NULL;
    const lk_appearance *look =
        character ? lk_dress(lk_game_context(wardrobe), character, NULL, &error) : NULL;
    bool has_failed = stop_failing_allocations();
    if (!look && (!has_failed || error.status != LK_ERROR_MEMORY)) {
        fail_msg("allocation %zu: status %d: %s", successes, (int)error.status, error.message);
    }
    lk_appearance_release(look);
    lk_character_release(character);
    lk_wardrobe_free(wardrobe);
    lk_game_free(game);
    return has_failed;
}

/* There are too many to fail each in turn. So it fails each of the first, and then ever fewer, to the end. */
static void opening_survives_failed_allocations(void **state) {
    Fixture *fixture = outpost(state);
    uint64_t seed = 1;
    size_t failures = 0;
    for (size_t successes = 0; open_and_dress(fixture, successes, failures % 2); failures++) {
        successes += 1 + split_mix_next(&seed) % (1 + successes / 8);
    }
    assert_in_range(failures, 80, 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(opening_survives_failed_allocations)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
