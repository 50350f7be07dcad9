/* likeness screenshots */
#include "base/file.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/cli.h"
#include "icon/compare.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *folder, *baseline;
    size_t counts[LK_SCREENSHOT_NEW + 1], in_baseline, failures;
} Tally;

static void print_log(void *user, const char *line) {
    (void)user;
    print_message("%s\n", line);
}

static void print_failure(void *tally, const char *line) {
    ((Tally *)tally)->failures++;
    print_message("likeness: %s\n", line);
}

/* So that renewing the committed pictures touches only those that changed. */
static bool is_there_already(const char *path, const lk_screenshot *shot) {
    FileStamp target;
    FileStamp committed;
    return shot->verdict == LK_SCREENSHOT_SAME && file_stamp(path, &target) &&
           file_stamp(shot->committed, &committed) && memcmp(&target, &committed, sizeof target) == 0;
}

static bool is_in_baseline(const char *baseline, const lk_screenshot *shot) {
    Buffer path = {0};
    lk_error ignored;
    buffer_print(&path, "%s/%s", baseline, shot->name);
    lk_icon *known = buffer_finish(&path, &ignored) ? lk_icon_read(path.data, &ignored) : NULL;
    lk_icon *made = known ? lk_icon_decode(shot->file, shot->file_size, &ignored) : NULL;
    bool is_known = made && icons_match(made, known, &ignored);
    lk_icon_free(made);
    lk_icon_free(known);
    buffer_free(&path);
    return is_known;
}

static bool save(void *user, const lk_screenshot *shot, lk_error *error) {
    Tally *tally = user;
    if (shot->verdict == LK_SCREENSHOT_SAME) {
        tally->counts[shot->verdict]++;
    } else if (tally->baseline && is_in_baseline(tally->baseline, shot)) {
        tally->in_baseline++;
    } else {
        tally->counts[shot->verdict]++;
        lk_error line;
        error_set(&line, LK_OK, "%s: %s", shot->name,
                  shot->verdict == LK_SCREENSHOT_NEW ? "new" : shot->difference);
        puts(line.message);
    }
    Buffer path = {0};
    buffer_print(&path, "%s/%s", tally->folder, shot->name);
    bool done = buffer_finish(&path, error) && (is_there_already(path.data, shot) ||
                                                file_publish(path.data, shot->file, shot->file_size, error) ||
                                                FAIL_WITHIN(error, "%s", path.data));
    buffer_free(&path);
    return done;
}

Status run_screenshots(Call *call) {
    const char *checkout = NULL;
    bool logs = false;
    Tally tally = {.folder = "screenshots"};
    lk_screenshot_options order = {sizeof order, .take = save, .user = &tally,
                                   .failures = {print_failure, &tally}};
    const Option options[] = {
        {"game", "CHECKOUT", "The game whose tests to run", OPTION_TEXT, &checkout, 0, 0},
        OUTPUT_OPTION(&tally.folder, "The folder for the pictures (default: screenshots)"),
        {"only", "TEXT", "Run only the tests with this in their names", OPTION_TEXT, &order.only, 0, 0},
        {"baseline", "FOLDER", "Also accept the pictures that an earlier run wrote there", OPTION_TEXT,
         &tally.baseline, 0, 0},
        {"log", NULL, "Print the game's run-time errors and its world.log", OPTION_FLAG, &logs, 0, 0},
        {0}};
    if (!parse_arguments(call, options, 0, 0)) {
        return call->status;
    }
    if (!checkout) {
        return usage_error(call, "say whose tests to run, with --game CHECKOUT");
    }
    if (!*tally.folder || text_equal(tally.folder, "-")) {
        return usage_error(call, "-o needs a folder");
    }
    order.log.report = logs ? print_log : NULL;
    lk_error error;
    if (tally.baseline && path_kind(tally.baseline) != PATH_FOLDER) {
        error_set(&error, LK_ERROR_NOT_FOUND,
                  "%s: a baseline is the folder that an earlier run wrote, and this is no folder",
                  tally.baseline);
        return conclude(false, &error);
    }
    if (!lk_take_screenshots(checkout, &order, &error)) {
        return conclude(false, &error);
    }
    const size_t *counts = tally.counts;
    printf("%zu the same, ", counts[LK_SCREENSHOT_SAME]);
    if (tally.baseline) {
        printf("%zu as in the baseline, ", tally.in_baseline);
    }
    printf("%zu different, %zu new; the pictures are in %s\n", counts[LK_SCREENSHOT_DIFFERENT],
           counts[LK_SCREENSHOT_NEW], tally.folder);
    return counts[LK_SCREENSHOT_DIFFERENT] + counts[LK_SCREENSHOT_NEW] + tally.failures ? STATUS_FAILED
                                                                                        : STATUS_DONE;
}
