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
extern const FilterKind displace_filter, streak_filter, ripple_filter, wave_filter;

const FilterKind *stage_kind(const Stage *stage);
bool filter_takes_image(const Filter *filter);
void stage_measure(Stage *stage);
Rect stage_spread(const Stage *stage, Rect box);
/* The same for pixels of its second image. */
Rect stage_second_spread(const Stage *stage, Rect box);

/* How far bloom reaches. */
int bloom_padding(double size, double offset);
/* Grows and blurs premultiplied light onto a clear target. */
bool bloom_spread(Painter *painter, const Image *target, const Image *light, double size, double offset);
#define BLOOM_GAIN 0.95

/* As paint_mapped, but a colour that makes clear pixels visible does so all over `whole`. */
bool paint_whole(Painter *painter, const Image *target, const Image *source, Rect whole, const Paint *paint,
                 const Affine *map, bool nearest);

#endif
