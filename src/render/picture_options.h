/* The one table of picture options, for the command line, HTTP and a game (docs/drawing.md). */
#ifndef RENDER_PICTURE_OPTIONS_H
#define RENDER_PICTURE_OPTIONS_H

#include "base/options.h"

#include <likeness/render.h>

#define FORMAT_CHOICES "png|apng|gif|dmi"

/* Start from NO_PICTURE_OPTIONS. What is set before they are read is a default. */
typedef struct {
    int format, canvas, motion, lights;
    const char *facing, *background;
    int64_t scale, fps, bloom, see_invisible;
    double time;
    bool animate, turntable, walking, all_planes;
    TextList planes;

    bool is_dmi_still; /* A DMI is still unless an option asks for motion. */
    int plane_numbers[MOST_REPEATS];
} PictureOptions;

#define NO_PICTURE_OPTIONS                                                                                   \
    ((PictureOptions){.format = UNCHOSEN, .motion = UNCHOSEN, .bloom = UNCHOSEN, .time = UNCHOSEN})

/* `names` are as for options_add. */
void add_picture_options(Option options[MOST_OPTIONS + 1], PictureOptions *given, const char *names);

const char *format_ending(lk_format format);
/* The format that a file's ending stands for, or UNCHOSEN. */
int format_of_path(const char *path);

/* Turns what was given into what the renderer takes, but for the background. `options` comes with its limits
 * and warnings, and borrows from `given`. A message begins with an option's name. */
bool settle_picture_options(PictureOptions *given, lk_draw_options *options, lk_format *format,
                            lk_error *error);

/* A wardrobe's floor, by its id. */
typedef struct {
    const lk_appearance *(*find)(const void *user, lk_context *context, const char *id, lk_error *error);
    const void *user;
} Floors;

/* `floors` may be zeroed. Release the `background` of the options afterwards. */
bool settle_background(const PictureOptions *given, lk_context *context, Floors floors,
                       lk_draw_options *options, lk_error *error);

#endif
