#include "render/picture_options.h"

#include "appearance/constants.h"
#include "base/bounds.h"
#include "base/number.h"
#include "base/roots.h"
#include "icon/icon.h"
#include "pixel/color.h"

#include <math.h>
#include <stdio.h>

#define LATEST_TIME_MS INT64_C(1000000000000000)
#define FACING_WORDS "all|south|north|east|west|southeast|southwest|northeast|northwest"

static const char *const format_endings[] = {".png", ".apng", ".gif", ".dmi"};

void add_picture_options(Option options[MOST_OPTIONS + 1], PictureOptions *given, const char *names) {
    const Option table[] = {
        {"format", FORMAT_CHOICES, "The format, whatever the file's ending", OPTION_CHOICE, &given->format, 0,
         0},
        {"canvas", "grow|tile", "Fit every sprite (default), or crop to the tile", OPTION_CHOICE,
         &given->canvas, 0, 0},
        {"facing", FACING_WORDS, "Only this facing, by its name or its dir", OPTION_WORD, &given->facing, 0,
         0},
        {"scale", "N", "Enlarge each pixel to N by N", OPTION_WHOLE, &given->scale, 1, MAX_SCALE},
        {"motion", "still|animated|turntable", "Default: still for a PNG, and animated for the rest",
         OPTION_CHOICE, &given->motion, 0, 0},
        {"animate", NULL, "Play the animation, so that a PNG is an APNG", OPTION_FLAG, &given->animate, 0, 0},
        {"turntable", NULL, "Show one facing at a time, turning", OPTION_FLAG, &given->turntable, 0, 0},
        {"time", "MS", "One moment of the animation", OPTION_NUMBER, &given->time, 0, LATEST_TIME_MS},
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
        {"all-planes", NULL, "Show every plane", OPTION_FLAG, &given->all_planes, 0, 0},
        {"see-invisible", "N", "Show what has up to this invisibility", OPTION_WHOLE, &given->see_invisible,
         0, 100},
        {0},
    };
    options_add(options, table, names);
}

const char *format_ending(lk_format format) {
    return format_endings[format];
}

int format_of_path(const char *path) {
    for (int format = 0; format < (int)COUNT_OF(format_endings); format++) {
        if (text_ends_any_case(path, format_endings[format])) {
            return format;
        }
    }
    return UNCHOSEN;
}

static bool parse_whole(const char *word, int lowest, int highest, int *out) {
    double number = 0;
    bool is_valid = number_parse(span_of(word), &number) && number == floor(number) && number >= lowest &&
                    number <= highest;
    *out = is_valid ? (int)number : 0;
    return is_valid;
}

static bool settle_facing(const char *word, int *dir, lk_error *error) {
    *dir = 0;
    for (size_t i = 0; word && i < MOST_DIRS; i++) {
        *dir = span_is(span_of(word), dir_names[i]) ? dirs_in_file_order[i] : *dir;
    }
    return !word || *dir || span_is(span_of(word), "all") || parse_whole(word, 0, HIGHEST_DIR, dir) ||
           FAIL(error, LK_ERROR_INPUT, "facing takes " FACING_WORDS ", or a dir up to %d, not \"%.60s\"",
                HIGHEST_DIR, word);
}

static bool settle_planes(PictureOptions *given, lk_draw_options *options, lk_error *error) {
    options->planes = given->plane_numbers;
    options->plane_count = 0;
    options->all_planes = given->all_planes;
    for (size_t i = 0; i < given->planes.count; i++) {
        const char *word = given->planes.items[i];
        if (span_is(span_of(word), "all")) {
            options->all_planes = true;
        } else if (!parse_whole(word, -INT16_MAX, INT16_MAX, &given->plane_numbers[options->plane_count++])) {
            return FAIL(error, LK_ERROR_INPUT, "plane takes a plane's number or all, not \"%.60s\"", word);
        }
    }
    return true;
}

static bool settle_motion(const PictureOptions *given, lk_format format, lk_motion *motion, lk_error *error) {
    int asked = MAX(given->motion, given->animate ? LK_ANIMATED : UNCHOSEN);
    asked = given->turntable ? LK_TURNTABLE : asked;
    bool starts_still =
        format == LK_FORMAT_PNG || (format == LK_FORMAT_DMI && given->is_dmi_still) || given->time >= 0;
    *motion = (lk_motion)(asked != UNCHOSEN ? asked : (starts_still ? LK_STILL : LK_ANIMATED));
    if (given->motion == LK_STILL && *motion != LK_STILL) {
        return FAIL(error, LK_ERROR_INPUT, "motion is still, so it cannot go with animate or turntable");
    }
    return given->time <= 0 || *motion == LK_STILL ||
           FAIL(error, LK_ERROR_INPUT, "time draws one moment, so the picture cannot also move or turn");
}

bool settle_picture_options(PictureOptions *given, lk_draw_options *options, lk_format *format,
                            lk_error *error) {
    *format = given->format == UNCHOSEN ? LK_FORMAT_PNG : (lk_format)given->format;
    if (!settle_motion(given, *format, &options->motion, error) ||
        !settle_facing(given->facing, &options->facing, error) || !settle_planes(given, options, error)) {
        return false;
    }
    *format = *format == LK_FORMAT_PNG && options->motion != LK_STILL ? LK_FORMAT_APNG : *format;
    options->size = sizeof *options;
    options->canvas = (lk_canvas)given->canvas;
    options->scale = (int)given->scale;
    options->time_ms = (int64_t)MAX(given->time, 0);
    options->fps = (int)given->fps;
    options->walking = given->walking;
    options->see_invisible = (int)given->see_invisible;
    options->lights = (lk_lights)given->lights;
    options->bloom = given->bloom == 0 ? LK_NO_BLOOM : (int)MAX(given->bloom, 0);
    if (given->bloom != UNCHOSEN && given->lights != LK_LIGHTS_OFF) {
        report_warning(&options->warnings, "bloom shows only with lights off");
    }
    return true;
}

static const lk_appearance *tile_of_icon(lk_context *context, const char *text, lk_error *error) {
    char icon[PATH_SIZE];
    size_t length = strcspn(text, ":");
    (void)snprintf(icon, sizeof icon, "%.*s", (int)length, text);
    return lk_appearance_new(context, icon, text[length] ? text + length + 1 : NULL, error);
}

bool settle_background(const PictureOptions *given, lk_context *context, Floors floors,
                       lk_draw_options *options, lk_error *error) {
    const char *text = given->background;
    if (!text) {
        return true;
    }
    /* A wardrobe's floor may be named like a colour or a file, so it comes first. */
    bool asks_floors = floors.find && text[0] != '#';
    options->background = asks_floors ? floors.find(floors.user, context, text, error) : NULL;
    if (!options->background && text[0] != '#' && strpbrk(text, ".:")) {
        options->background = tile_of_icon(context, text, error);
    } else if (!options->background) {
        Pixel color = 0;
        bool has_alpha = false;
        options->background_color =
            color_parse(text, &color, &has_alpha, asks_floors ? NULL : error) ? text : NULL;
    }
    return options->background || options->background_color || FAIL_WITHIN(error, "background");
}
