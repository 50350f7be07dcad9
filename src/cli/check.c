/* likeness wardrobe check */
#include "cli/wardrobe.h"

#include <stdio.h>

static void print_fault(void *unused, const char *message) {
    (void)unused;
    puts(message);
}

static bool checks_whole_game(const WardrobeChoice *choice) {
    return choice->game && choice->files.count == 0;
}

static bool check_wardrobe(const WardrobeChoice *choice, size_t *count, lk_error *error) {
    OpenWardrobe open;
    bool done = open_wardrobe(choice, &open, error);
    for (size_t i = 0; done && open.game && lk_game_omission(open.game, i); i++) {
        lk_error line;
        error_set(&line, LK_OK, "left out: %s", lk_game_omission(open.game, i));
        puts(line.message);
    }
    /* A game that has no wardrobe still has sprites. */
    done = checks_whole_game(choice) ||
           (done &&
            lk_wardrobe_check(open.wardrobe, open.context, &(lk_warnings){print_fault, NULL}, count, error));
    close_wardrobe(&open);
    return done;
}

static bool check_game(const WardrobeChoice *choice, lk_check_options settings, const char *baseline,
                       size_t *count, lk_error *error) {
    Buffer known = {0};
    lk_bytes report = {0};
    bool done = !baseline || (read_input(baseline, &known, error) && buffer_finish(&known, error));
    settings.baseline = known.data;
    settings.baseline_size = known.size;
    settings.roots = choice->roots.items;
    settings.root_count = choice->roots.count;
    settings.allows_adult_content = choice->allows_adult_content;
    done = done && lk_check_game(choice->game, &settings, &report, count, error) &&
           write_output("-", &report, error);
    lk_bytes_free(&report);
    buffer_free(&known);
    return done;
}

static Status sum_up(size_t count, const lk_check_options *settings, bool has_baseline) {
    if (settings->species_report) {
        return STATUS_DONE;
    }
    if (count == 0 && settings->format != LK_CHECK_JSON) {
        puts(has_baseline ? "There are no new faults." : "Nothing is missing.");
    }
    (void)fflush(stdout);
    lk_error error;
    error_set(&error, LK_ERROR_NOT_FOUND, "%zu %s%s missing or faulty", count, has_baseline ? "more " : "",
              count == 1 ? "file or state is" : "files or states are");
    return conclude(count == 0, &error);
}

Status run_wardrobe_check(Call *call) {
    WardrobeChoice choice = {0};
    lk_check_options settings = {.size = sizeof settings};
    const char *baseline = NULL;
    bool as_json = false;
    bool for_github = false;
    const Option options[] = {
        WARDROBE_OPTIONS(&choice),
        {"baseline", "FILE", "With --game: only the faults that FILE lacks", OPTION_TEXT, &baseline, 0, 0},
        {"json", NULL, "With --game: as JSON, which is what a baseline holds", OPTION_FLAG, &as_json, 0, 0},
        {"github", NULL, "With --game: as GitHub's annotations", OPTION_FLAG, &for_github, 0, 0},
        {"only", "TYPE", "With --game: only this type and those below it", OPTION_TEXT, &settings.only, 0, 0},
        {"species-report", NULL, "With --game: list the clothing that lacks a sprite for some body",
         OPTION_FLAG, &settings.species_report, 0, 0},
        {0}};
    if (!parse_arguments(call, options, 0, 0)) {
        return call->status;
    }
    bool is_plain = !baseline && !as_json && !for_github && !settings.only && !settings.species_report;
    if (!is_plain && !checks_whole_game(&choice)) {
        return usage_error(call, "--baseline, --json, --github, --only and --species-report need --game "
                                 "CHECKOUT, and take no --wardrobe");
    }
    if (as_json && for_github) {
        return usage_error(call, "choose one of --json and --github");
    }
    settings.format = as_json ? LK_CHECK_JSON : for_github ? LK_CHECK_GITHUB : LK_CHECK_TEXT;
    lk_error error;
    size_t count = 0;
    bool done = !is_plain || check_wardrobe(&choice, &count, &error);
    (void)fflush(stdout);
    done = done && (!checks_whole_game(&choice) || check_game(&choice, settings, baseline, &count, &error));
    return done ? sum_up(count, &settings, baseline != NULL) : conclude(false, &error);
}
