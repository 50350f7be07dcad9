/* likeness draw */
#include "base/thread.h"
#include "cli/cli.h"
#include "game/checkout.h"

enum { MOST_THREADS = 256 };

static const lk_appearance *builtin_floor(const void *unused, lk_context *context, const char *id,
                                          lk_error *error) {
    (void)unused;
    lk_wardrobe *wardrobe = lk_wardrobe_load(NULL, error);
    const lk_appearance *floor = wardrobe ? lk_wardrobe_background(wardrobe, context, id, error) : NULL;
    lk_wardrobe_free(wardrobe);
    return floor;
}

static Status draw_one(lk_context *context, const char *path, const DrawCommand *settings) {
    lk_error error;
    lk_bytes file = {0};
    lk_draw_options options = settings->options;
    options.warnings = printed_warnings(input_name(path));
    const lk_appearance *look = read_look_file(context, path, &error);
    lk_renderer *renderer = look ? lk_renderer_new(context, &error) : NULL;
    bool done = renderer &&
                (lk_draw_encoded(renderer, look, &options, settings->format, &file, &error) ||
                 FAIL_WITHIN(&error, "%s", input_name(path))) &&
                write_output(settings->output, &file, &error);
    lk_bytes_free(&file);
    lk_renderer_free(renderer);
    lk_appearance_release(look);
    return conclude(done, &error);
}

static bool add_game_root(const char *game, Checkout *checkout, TextList *roots, lk_error *error) {
    if (roots->count == MOST_REPEATS) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d roots", MOST_REPEATS);
    }
    roots->items[roots->count++] = checkout->folder;
    return checkout_find(game, checkout, error);
}

Status run_draw(Call *call) {
    TextList roots = {0};
    PictureOptions given = NO_PICTURE_OPTIONS;
    const char *game = NULL;
    DrawCommand settings = {0};
    int64_t threads = (int64_t)processor_count();
    Option options[MOST_OPTIONS + 1] = {
        OUTPUT_OPTION(&settings.output, "A .png, or a moving .apng, .gif or .dmi; with --batch, a folder"),
        ROOT_OPTION(&roots),
        {"game", "CHECKOUT", "A game whose folder is a root, after any others", OPTION_TEXT, &game, 0, 0},
        {"batch", "FILE", "In place of LOOK: a {\"name\", \"look\"} on each line", OPTION_TEXT,
         &settings.input, 0, 0},
        {"threads", "N", "For --batch (default: one for each processor)", OPTION_WHOLE, &threads, 1,
         MOST_THREADS},
    };
    add_picture_options(options, &given, NULL);
    if (!parse_arguments(call, options, 0, 1)) {
        return call->status;
    }
    if ((settings.input != NULL) == (call->operand_count == 1)) {
        return usage_error(call, "give one look, or --batch FILE");
    }
    settings.threads = (size_t)threads;
    /* A folder's name does not say which format is wanted. */
    const char *path = settings.input && settings.output && *settings.output ? "-" : settings.output;
    if (!settle_picture(call, path, &given, &settings.options, &settings.format)) {
        return call->status;
    }
    lk_error error;
    Checkout checkout;
    lk_context *context =
        !game || add_game_root(game, &checkout, &roots, &error) ? open_context(&roots, &error) : NULL;
    bool done = context &&
                settle_background(&given, context, (Floors){builtin_floor, NULL}, &settings.options, &error);
    Status status = conclude(done, &error);
    if (done) {
        status =
            settings.input ? draw_batch(context, &settings) : draw_one(context, call->operands[0], &settings);
    }
    lk_appearance_release(settings.options.background);
    lk_context_free(context);
    return status;
}
