/* likeness draw */
#include "base/file.h"
#include "base/number.h"
#include "base/thread.h"
#include "cli/cli.h"
#include "pixel/color.h"

#include <math.h>
#include <stdio.h>

enum { MOST_THREADS = 256 };
#define LATEST_TIME_MS INT64_C(1000000000000000)

typedef struct {
    TextList roots, planes;
    const char *output, *batch, *background;
    int format, canvas, facing, lights;
    int64_t scale, time, bloom, fps, see_invisible, threads;
    bool animate, turntable, walking;
    int plane_numbers[MOST_REPEATS];
} DrawArguments;

static bool parse_draw_arguments(Call *call, DrawArguments *given) {
    *given = (DrawArguments){.format = UNCHOSEN, .time = UNCHOSEN, .bloom = UNCHOSEN};
    const Option options[] = {
        OUTPUT_OPTION(&given->output, "A .png, or a moving .apng, .gif or .dmi; with --batch, a folder"),
        ROOT_OPTION(&given->roots),
        {"canvas", "grow|tile", "Fit every sprite (default), or crop to the tile", OPTION_CHOICE,
         &given->canvas, 0, 0},
        FACING_OPTION(&given->facing),
        SCALE_OPTION(&given->scale),
        {"time", "MS", "One moment of the animation", OPTION_WHOLE, &given->time, 0, LATEST_TIME_MS},
        {"animate", NULL, "Make a .png an animated one", OPTION_FLAG, &given->animate, 0, 0},
        {"turntable", NULL, "Show one facing at a time, turning", OPTION_FLAG, &given->turntable, 0, 0},
        {"fps", "N", "How often animate() is sampled (default: 20)", OPTION_WHOLE, &given->fps, 1, 100},
        {"walking", NULL, "Use movement states", OPTION_FLAG, &given->walking, 0, 0},
        {"lights", "on|off|mask", "Draw it in the dark, or draw its glow mask", OPTION_CHOICE, &given->lights,
         0, 0},
        {"bloom", "0..5", "How far glow spreads in the dark (default: 2)", OPTION_WHOLE, &given->bloom, 0,
         LK_MOST_BLOOM},
        {"background", "FLOOR", "A colour, ICON.dmi:STATE, or a built-in floor such as plasteel", OPTION_TEXT,
         &given->background, 0, 0},
        {"plane", "N|all", "Show this plane in place of the root's; may repeat", OPTION_LIST, &given->planes,
         0, 0},
        {"see-invisible", "N", "Show what has up to this invisibility", OPTION_WHOLE, &given->see_invisible,
         0, 100},
        FORMAT_OPTION(&given->format),
        {"batch", "FILE", "In place of LOOK: a {\"name\", \"look\"} on each line", OPTION_TEXT, &given->batch,
         0, 0},
        {"threads", "N", "For --batch (default: one for each processor)", OPTION_WHOLE, &given->threads, 1,
         MOST_THREADS},
        {0},
    };
    if (!parse_arguments(call, options, 0, 1)) {
        return false;
    }
    if ((given->batch != NULL) == (call->operand_count == 1)) {
        call->status = usage_error(call, "give one look, or --batch FILE");
    } else if (given->time != UNCHOSEN && (given->animate || given->turntable)) {
        call->status =
            usage_error(call, "--time draws one moment, so it cannot go with --animate or --turntable");
    } else if (given->bloom != UNCHOSEN && given->lights != LK_LIGHTS_OFF) {
        lk_warnings warnings = printed_warnings(NULL);
        report_warning(&warnings, "--bloom shows only with --lights off");
    }
    return call->status == STATUS_DONE;
}

static bool choose_planes(Call *call, DrawArguments *given, lk_draw_options *options) {
    options->planes = given->plane_numbers;
    for (size_t i = 0; i < given->planes.count; i++) {
        Span word = span_of(given->planes.items[i]);
        double plane = 0;
        if (span_is(word, "all")) {
            options->all_planes = true;
        } else if (number_parse(word, &plane) && plane == floor(plane) && fabs(plane) <= INT16_MAX) {
            given->plane_numbers[options->plane_count++] = (int)plane;
        } else {
            call->status =
                usage_error(call, "--plane takes a plane's number or all, not \"%.60s\"", word.start);
            return false;
        }
    }
    return true;
}

static bool make_order(Call *call, DrawArguments *given, DrawOrder *order) {
    *order = (DrawOrder){.input = given->batch,
                         .output = given->output,
                         .threads = given->threads ? (size_t)given->threads : processor_count()};
    if (!choose_format(call, given->batch && given->output && *given->output ? "-" : given->output,
                       given->format, &order->format)) {
        return false;
    }
    if (order->format == LK_FORMAT_PNG && (given->animate || given->turntable)) {
        order->format = LK_FORMAT_APNG;
    }
    lk_motion motion = order->format == LK_FORMAT_PNG || given->time != UNCHOSEN ? LK_STILL : LK_ANIMATED;
    order->options = (lk_draw_options){.size = sizeof order->options,
                                       .canvas = (lk_canvas)given->canvas,
                                       .facing = chosen_dir(given->facing),
                                       .scale = (int)given->scale,
                                       .motion = given->turntable ? LK_TURNTABLE : motion,
                                       .time_ms = MAX(given->time, 0),
                                       .fps = (int)given->fps,
                                       .walking = given->walking,
                                       .see_invisible = (int)given->see_invisible,
                                       .lights = (lk_lights)given->lights,
                                       .bloom = given->bloom == 0 ? LK_NO_BLOOM : (int)MAX(given->bloom, 0)};
    return choose_planes(call, given, &order->options);
}

static bool choose_background(lk_context *context, const char *floor, lk_draw_options *options,
                              lk_error *error) {
    Pixel color = 0;
    bool has_alpha = false;
    if (!floor || floor[0] == '#' || color_parse(floor, &color, &has_alpha, NULL)) {
        options->background_color = floor;
        return !floor || color_parse(floor, &color, &has_alpha, error) || FAIL_WITHIN(error, "--background");
    }
    const char *colon = strchr(floor, ':');
    if (!colon && !strchr(floor, '.')) {
        lk_wardrobe *wardrobe = lk_wardrobe_load(NULL, error);
        options->background = wardrobe ? lk_wardrobe_background(wardrobe, context, floor, error) : NULL;
        lk_wardrobe_free(wardrobe);
        return options->background || FAIL_WITHIN(error, "--background");
    }
    char icon[PATH_SIZE];
    (void)snprintf(icon, sizeof icon, "%.*s", (int)strcspn(floor, ":"), floor);
    options->background = lk_appearance_new(context, icon, colon ? colon + 1 : NULL, error);
    return options->background != NULL;
}

static Status draw_one(lk_context *context, const char *path, const DrawOrder *order) {
    lk_error error;
    lk_bytes file = {0};
    lk_draw_options options = order->options;
    options.warnings = printed_warnings(input_name(path));
    const lk_appearance *look = read_look_file(context, path, &error);
    lk_renderer *renderer = look ? lk_renderer_new(context, &error) : NULL;
    bool done = renderer &&
                (lk_draw_encoded(renderer, look, &options, order->format, &file, &error) ||
                 FAIL_WITHIN(&error, "%s", input_name(path))) &&
                write_output(order->output, &file, &error);
    lk_bytes_free(&file);
    lk_renderer_free(renderer);
    lk_appearance_release(look);
    return conclude(done, &error);
}

Status run_draw(Call *call) {
    DrawArguments given;
    DrawOrder order;
    if (!parse_draw_arguments(call, &given) || !make_order(call, &given, &order)) {
        return call->status;
    }
    lk_error error;
    lk_context *context = open_context(&given.roots, &error);
    Status status =
        conclude(context && choose_background(context, given.background, &order.options, &error), &error);
    if (status == STATUS_DONE) {
        status = given.batch ? draw_batch(context, &order) : draw_one(context, call->operands[0], &order);
    }
    lk_appearance_release(order.options.background);
    lk_context_free(context);
    return status;
}
