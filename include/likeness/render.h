/* Draws appearances as the game's client does (docs/drawing.md). */
#ifndef LIKENESS_RENDER_H
#define LIKENESS_RENDER_H

#include "appearance.h"
#include "picture.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Scratch memory for drawing. One thread at a time may use one, so give each thread its own. Keep it: a warm
 * renderer allocates nothing for a sprite. */
typedef struct lk_renderer lk_renderer;

LK_API lk_renderer *lk_renderer_new(lk_context *context, lk_error *error);
LK_API void lk_renderer_free(lk_renderer *renderer);

typedef enum lk_canvas {
    LK_CANVAS_GROW = 0, /* The tile and every sprite's rectangle, over all four facings. */
    LK_CANVAS_TILE = 1
} lk_canvas;

typedef enum lk_lights {
    LK_LIGHTS_ON = 0,
    LK_LIGHTS_OFF = 1,
    LK_GLOW_MASK = 2 /* The emissive plane itself, on the picture's canvas. */
} lk_lights;

typedef enum lk_motion {
    LK_STILL = 0,
    LK_ANIMATED = 1, /* Every frame of icons and of animate(), for as long as they take to repeat. */
    LK_TURNTABLE = 2 /* The same, one facing wide, turning as it plays. */
} lk_motion;

enum { LK_NO_BLOOM = -1, LK_MOST_BLOOM = 5 };

/* Estimated before anything is drawn. Values above the defaults of docs/limits.md count as those. */
typedef struct lk_work_limits {
    uint64_t operations, surface_bytes;
    uint64_t picture_pixels; /* Of what lk_draw gives, with all its frames. */
} lk_work_limits;

typedef struct lk_draw_options {
    size_t size;
    lk_canvas canvas;
    int facing; /* Any `dir` up to 255, such as LK_SOUTH or LK_NORTH | LK_EAST. Default: a strip of four. */
    int scale;

    lk_motion motion;
    int64_t time_ms; /* The moment of a still picture. */
    int fps;         /* How often animate() is sampled. Default: 20. */
    bool walking;    /* Use movement states. */

    int see_invisible;
    const int *planes; /* Shown in place of the root's. */
    size_t plane_count;
    bool all_planes;

    lk_lights lights;
    int bloom; /* 1 to LK_MOST_BLOOM, or LK_NO_BLOOM. Default: 2. */
    /* Unless both are 0, only the root's children whose own layer is in this range glow. */
    float lowest_glow_layer, highest_glow_layer;

    const char *background_color;
    const lk_appearance *background; /* Its tile is repeated behind the picture, over the colour. */

    lk_work_limits limits;
    lk_warnings warnings;
} lk_draw_options;

LK_API lk_picture *lk_draw(lk_renderer *renderer, const lk_appearance *look, const lk_draw_options *options,
                           lk_error *error);

/* lk_draw, then lk_picture_encode, and quicker than the two. */
LK_API bool lk_draw_encoded(lk_renderer *renderer, const lk_appearance *look, const lk_draw_options *options,
                            lk_format format, lk_bytes *out, lk_error *error);

/* The look with its overlays drawn into one floating overlay, and its underlays likewise, as BYOND saves
 * them. Their icons are inline, so they need no file. What lies on other planes is lost. */
LK_API const lk_appearance *lk_merge_overlays(lk_renderer *renderer, const lk_appearance *look,
                                              lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
