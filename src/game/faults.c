#include "game/faults.h"

#include "base/util.h"

/* Every type's vars and compiled procs stay for as long as the world does. */
enum { MOST_BYTES = 1024 * 1024 * 1024 };

bool lk_check_game(const char *checkout, const lk_check_options *options, lk_bytes *report, size_t *count,
                   lk_error *error) {
    lk_check_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    CheckReport found = {.format = chosen.format};
    Checkout place;
    WorldOptions starting = {&place, .allows_adult_content = chosen.allows_adult_content,
                             .most_bytes = MOST_BYTES};
    bool done = faults_begin(&found, (Span){chosen.baseline, chosen.baseline_size}, error) &&
                checkout_find(checkout, &place, error);
    StartedGame *game = done ? game_start(starting, chosen.roots, chosen.root_count, error) : NULL;
    done = game && check_types(game, &chosen, &found, error) &&
           (chosen.species_report || chosen.only || check_paths(game, &found, error));
    game_release(game);
    *count = found.count;
    return faults_finish(done, &found, report, error);
}
