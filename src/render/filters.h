/* BYOND's filters, as stages of an item. */
#ifndef RENDER_FILTERS_H
#define RENDER_FILTERS_H

#include "appearance/fields.h"
#include "pixel/painter.h"
#include "render/item.h"

/* `in` is premultiplied and `out` is clear. `second` is the filter's own image, if it takes one. */
typedef struct {
    Painter *painter;
    const Stage *stage;
    const Image *in, *second, *out;
} FilterRun;

typedef struct {
    /* Sets `out`, and `made` if there is any. NULL if `out` is the spread of `in`. */
    void (*measure)(Stage *stage);
    /* All that the pixels of `box` have a say in. NULL for a filter that moves none. */
    Rect (*spread)(const Stage *stage, Rect box);
    /* Operations for each pixel of the stage. */
    double (*cost)(const Stage *stage);
    /* False when memory runs out. */
    bool (*run)(const FilterRun *run);
    int surfaces; /* How many of the stage's size it holds at once. */
} FilterKind;

extern const FilterKind alpha_filter, color_filter, layer_filter, rays_filter;
extern const FilterKind outline_filter, drop_shadow_filter, blur_filter, bloom_filter;
extern const FilterKind displace_filter, streak_filter, sway_filter;

const FilterKind *stage_kind(const Stage *stage);
bool filter_takes_image(const Filter *filter);
/* A wave or ripple that the client leaves out. */
bool filter_is_skipped(const Filter *filter);
/* False unless the filter shares the stage's pass. */
bool stage_join(Stage *stage, const Filter *filter);
void stage_measure(Stage *stage);
Rect stage_spread(const Stage *stage, Rect box);
/* The same for pixels of its second image. */
Rect stage_second_spread(const Stage *stage, Rect box);

#endif
