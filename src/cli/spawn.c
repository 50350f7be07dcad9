/* likeness spawn, and likeness gallery */
#include "cli/cli.h"

#include <stdio.h>

/* How often progress is shown: on a terminal, where each line replaces the last; and in a log. */
enum { TERMINAL_STEPS = 200, LOG_STEPS = 10, FEWEST_FOR_LOG = 100 };

typedef struct {
    const char *checkout;
    TextList vars;
    bool logs;
    lk_spawn_options options;
} SpawnCommand;

static void print_log(void *user, const char *line) {
    (void)user;
    print_message("%s\n", line);
}

/* `options` gains those that both commands take. */
static bool parse_command(Call *call, Option options[MOST_OPTIONS + 1], SpawnCommand *settings) {
    lk_spawn_options *spawn = &settings->options;
    const Option shared[] = {
        {"game", "CHECKOUT", "The game whose type it is", OPTION_TEXT, &settings->checkout, 0, 0},
        {"var", "NAME=VALUE", "Set a var before New(); may repeat", OPTION_LIST, &settings->vars, 0, 0},
        {"worn", NULL, "Show a human who wears or holds the item", OPTION_FLAG, &spawn->worn, 0, 0},
        {"species", "ID", "Of a human, or of whoever wears it", OPTION_TEXT, &spawn->species, 0, 0},
        {"adult-content", NULL, "Allow the game's adult content", OPTION_FLAG, &spawn->allows_adult_content,
         0, 0},
        {"log", NULL, "Print the game's run-time errors and its world.log", OPTION_FLAG, &settings->logs, 0,
         0},
        {0}};
    options_add(options, shared, NULL);
    if (!parse_arguments(call, options, 1, 1)) {
        return false;
    }
    if (!settings->checkout) {
        call->status = usage_error(call, "say whose type it is, with --game CHECKOUT");
    }
    spawn->size = sizeof *spawn;
    spawn->vars = settings->vars.items;
    spawn->var_count = settings->vars.count;
    spawn->warnings = printed_warnings(call->operands[0]);
    spawn->log.report = settings->logs ? print_log : NULL;
    return call->status == STATUS_DONE;
}

Status run_spawn(Call *call) {
    SpawnCommand settings = {0};
    Option options[MOST_OPTIONS + 1] = {0};
    if (!parse_command(call, options, &settings)) {
        return call->status;
    }
    lk_error error;
    lk_bytes look;
    return conclude(lk_spawn(settings.checkout, call->operands[0], &settings.options, &look, &error) &&
                        print_line(&look, &error),
                    &error);
}

typedef struct {
    bool is_terminal;
    size_t drawn, declared, failed, left_out;
} Tally;

static bool show_progress(void *user, const lk_gallery_progress *progress, lk_error *error) {
    (void)error;
    Tally *tally = user;
    tally->drawn += !progress->failure && !progress->is_left_out;
    tally->declared += progress->is_declared;
    tally->failed += progress->failure != NULL;
    tally->left_out += progress->is_left_out;
    if (tally->is_terminal && (progress->failure || progress->done == progress->total)) {
        print_message("\033[K");
    }
    if (progress->failure) {
        lk_error line;
        error_set(&line, LK_ERROR_INPUT, "%s: %s", progress->type, progress->failure);
        conclude(false, &line);
    }
    size_t step = tally->is_terminal ? progress->total / TERMINAL_STEPS + 1
                                     : MAX(progress->total / LOG_STEPS + 1, FEWEST_FOR_LOG);
    if (progress->done % step == 0 && progress->done < progress->total) {
        print_message("%zu of %zu types%c", progress->done, progress->total,
                      tally->is_terminal ? '\r' : '\n');
    }
    return true;
}

static void print_tally(const Tally *tally, const char *folder) {
    printf("%zu drawn", tally->drawn);
    if (tally->declared) {
        printf(" (%zu only as declared)", tally->declared);
    }
    if (tally->failed) {
        printf(", %zu failed", tally->failed);
    }
    if (tally->left_out) {
        printf(", %zu left out as adult content", tally->left_out);
    }
    printf("; the page is %s/index.html\n", folder);
}

Status run_gallery(Call *call) {
    SpawnCommand settings = {0};
    const char *folder = NULL;
    PictureOptions given = NO_PICTURE_OPTIONS;
    bool is_still = false;
    bool is_gif = false;
    Option options[MOST_OPTIONS + 1] = {
        OUTPUT_OPTION(&folder, "The folder for the pictures, index.json and index.html"),
        {"still", NULL, "Draw only the first frame of what moves", OPTION_FLAG, &is_still, 0, 0},
        {"gif", NULL, "Write GIF in place of PNG and APNG", OPTION_FLAG, &is_gif, 0, 0}};
    add_picture_options(options, &given, "canvas facing scale");
    if (!parse_command(call, options, &settings)) {
        return call->status;
    }
    if (!folder || !*folder || text_equal(folder, "-")) {
        return usage_error(call, "say where the gallery goes, with -o FOLDER");
    }
    lk_draw_options draw = {0};
    Tally tally = {.is_terminal = stream_is_terminal(stderr)};
    lk_gallery_options gallery = {sizeof gallery, &settings.options, &draw, .progress = show_progress,
                                  .user = &tally};
    given.format = is_gif ? LK_FORMAT_GIF : LK_FORMAT_PNG;
    given.motion = is_still ? LK_STILL : LK_ANIMATED;
    if (!settle_picture(call, "-", &given, &draw, &gallery.format)) {
        return call->status;
    }
    gallery.all_facings = given.facing && !draw.facing;
    lk_error error;
    if (!lk_gallery(settings.checkout, call->operands[0], folder, &gallery, &error)) {
        return conclude(false, &error);
    }
    print_tally(&tally, folder);
    return tally.failed ? STATUS_FAILED : STATUS_DONE;
}
