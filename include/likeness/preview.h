/* The drawing that a page shows: four facings in one strip, with their glow, height, size and animation
 * beside them (docs/preview.md). */
#ifndef LIKENESS_PREVIEW_H
#define LIKENESS_PREVIEW_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A queue of animated states to read in spare time, for a host that cannot wait for them. What has been read
 * is kept in the context's cache. Any number of threads may share one. */
typedef struct lk_motion_reader lk_motion_reader;

LK_API lk_motion_reader *lk_motion_reader_new(lk_context *context, lk_error *error);
LK_API void lk_motion_reader_free(lk_motion_reader *reader);
/* How many states wait. */
LK_API size_t lk_motion_reader_count(lk_motion_reader *reader);
/* Reads one frame of the state that has waited longest. True if that finished it. */
LK_API bool lk_motion_reader_step(lk_motion_reader *reader);

typedef struct lk_animation_caps {
    int patches;      /* Over all four facings. Default: 32. */
    int pixels;       /* In all patches. Default: 16,384. */
    int period_ms;    /* Of loops that are merged. Default: 20,000. */
    int frames;       /* A state with more is drawn still. Default: 128. */
    int frame_pixels; /* So is a larger one. Default: 9,216. */
} lk_animation_caps;

typedef struct lk_preview_options {
    size_t size;
    bool lights_off;                             /* Adds the glow, if anything glows. */
    float lowest_glow_layer, highest_glow_layer; /* As in lk_draw_options. */
    bool still;                                  /* Leaves the animation out. */
    lk_animation_caps caps;
    lk_motion_reader *reader; /* Unread states are queued there. Without one they are read at once. */
    lk_work_limits limits;
    lk_warnings warnings;
} lk_preview_options;

/* Immutable and reference counted. Within one context, equal drawings are the same pointer. */
typedef struct lk_drawing lk_drawing;

LK_API const lk_drawing *lk_preview(lk_renderer *renderer, const lk_appearance *look,
                                    const lk_preview_options *options, lk_error *error);
/* Returns its argument. */
LK_API const lk_drawing *lk_drawing_retain(const lk_drawing *drawing);
LK_API void lk_drawing_release(const lk_drawing *drawing);

typedef struct lk_drawing_info {
    const char *name;  /* "preview_" and 32 hex digits. Equal pictures have one name, whatever their rows. */
    int width, height; /* Of one frame. */
    int x, y;          /* How many pixels a frame reaches left of and below the tile. */
    bool has_glow, has_animation;
    bool awaits_reading; /* It is still because a state is queued. Draw it again once that is read. */
} lk_drawing_info;

/* Borrowed from the drawing. */
LK_API const lk_drawing_info *lk_drawing_get_info(const lk_drawing *drawing);

typedef struct lk_drawing_label {
    size_t size;
    int id, slot;        /* Default: 1. */
    const char *species; /* Default: null. */
} lk_drawing_label;

/* The wire format. */
LK_API bool lk_drawing_json(const lk_drawing *drawing, const lk_drawing_label *label, lk_bytes *out,
                            lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
