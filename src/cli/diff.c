/* likeness diff */
#include "cli/cli.h"

#include <stdio.h>

enum { TYPES_A_LINE = 1000 };

static void show_progress(void *user, size_t done, size_t total) {
    (void)user;
    if (done % TYPES_A_LINE == 0) {
        print_message("%zu of %zu comparisons\n", done, total);
    }
}

Status run_diff(Call *call) {
    const char *folder = NULL;
    lk_diff_options order = {sizeof order, .warnings = printed_warnings(NULL), .progress = show_progress};
    const Option options[] = {
        OUTPUT_OPTION(&folder, "The folder for the pictures, index.html, index.json and index.md"),
        {"since", "REV", "Compare one checkout (default: this folder) with that git revision", OPTION_TEXT,
         &order.since, 0, 0},
        {"states-only", NULL, "Compare only the DMIs, and run none of the game's code", OPTION_FLAG,
         &order.states_only, 0, 0},
        {"all", NULL, "Compare every type, not only those that the change is seen to reach", OPTION_FLAG,
         &order.all_types, 0, 0},
        {"url", "URL", "Where the folder will be published, for index.md's pictures", OPTION_TEXT, &order.url,
         0, 0},
        {"adult-content", NULL, "Draw the game's adult types too", OPTION_FLAG, &order.allows_adult_content,
         0, 0},
        {0}};
    if (!parse_arguments(call, options, 0, 2)) {
        return call->status;
    }
    if ((call->operand_count == 2) == (order.since != NULL)) {
        return usage_error(call, "give OLD and NEW, or one checkout and --since REV");
    }
    if (!folder || !*folder || text_equal(folder, "-")) {
        return usage_error(call, "say where the report goes, with -o FOLDER");
    }
    if (order.states_only && order.all_types) {
        return usage_error(call, "--states-only compares no types, so it cannot go with --all");
    }
    const char *before = call->operand_count ? call->operands[0] : ".";
    lk_error error;
    lk_bytes summary;
    if (!lk_diff(before, order.since ? before : call->operands[1], folder, &order, &summary, &error) ||
        !print_line(&summary, &error)) {
        return conclude(false, &error);
    }
    printf("The page is %s/index.html\n", folder);
    return STATUS_DONE;
}
