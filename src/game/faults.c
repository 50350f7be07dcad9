#include "game/faults.h"

#include "base/context.h"
#include "base/util.h"

/* Every type's vars and compiled procs stay for as long as the world does. */
enum { MOST_BYTES = 1024 * 1024 * 1024 };

static bool check(const Checkout *checkout, lk_check_options chosen, lk_bytes *report, size_t *count,
                  lk_error *error) {
    CheckReport found = {.format = chosen.format};
    WorldOptions starting = {checkout, .allows_adult_content = chosen.allows_adult_content,
                             .most_bytes = MOST_BYTES};
    bool done = faults_begin(&found, (Span){chosen.baseline, chosen.baseline_size}, error);
    StartedGame *game = done ? game_start(starting, chosen.roots, chosen.root_count, error) : NULL;
    done = game && check_types(game, &chosen, &found, error) &&
           (chosen.species_report || chosen.only || check_paths(game, &found, error));
    game_release(game);
    *count = found.count;
    return faults_finish(done, &found, report, error);
}

bool lk_check_game(const char *checkout, const lk_check_options *options, lk_bytes *report, size_t *count,
                   lk_error *error) {
    lk_check_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    Checkout place;
    *count = 0;
    return checkout_find(checkout, &place, error) && check(&place, chosen, report, count, error);
}

/* The check keeps what it makes, so it starts a game of its own. */
bool check_game_of(const lk_wardrobe *wardrobe, lk_context *context, const lk_warnings *faults,
                   lk_error *error) {
    const StartedGame *game = game_of(wardrobe);
    lk_check_options options = {.allows_adult_content = game->allows_adult_content,
                                .roots = (const char *const *)context->roots.folders,
                                .root_count = context->roots.count};
    lk_bytes report = {0};
    size_t count = 0;
    bool done = check(&game->checkout, options, &report, &count, error);
    for (const char *line = report.data; done && count > 0; count--) {
        size_t length = strcspn(line, "\n");
        report_warning(faults, "%.*s", (int)length, line);
        line += length + 1;
    }
    lk_bytes_free(&report);
    return done;
}
