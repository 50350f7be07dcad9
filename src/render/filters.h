/* BYOND's filters, as they apply to an item. */
#ifndef RENDER_FILTERS_H
#define RENDER_FILTERS_H

#include "appearance/fields.h"
#include "pixel/painter.h"
#include "render/item.h"

/* `in` is premultiplied and `out` is clear. `second` is the filter's own image, if it takes one. */
typedef struct {
    Painter *painter;
    const AppliedFilter *applied;
    const Image *in, *second, *out;
} FilterRun;

typedef struct {
    /* Sets the areas `out` and, if the filter paints on clear pixels, `made`. If it is NULL, `out` is
     * `spread` of `in`. */
    void (*measure)(AppliedFilter *applied);
    /* The output area that the input in `box` can affect. NULL for a filter that moves no pixels. */
    Rect (*spread)(const AppliedFilter *applied, Rect box);
    /* Operations for each pixel that is filtered. */
    double (*cost)(const AppliedFilter *applied);
    /* False when memory runs out. */
    bool (*run)(const FilterRun *run);
    int surfaces; /* How many surfaces of the filtered size it holds at once. */
} FilterKind;

extern const FilterKind alpha_filter, color_filter, layer_filter, rays_filter;
extern const FilterKind outline_filter, drop_shadow_filter, blur_filter, bloom_filter;
extern const FilterKind displace_filter;
extern const FilterKind path_blur_filter; /* motion_blur, angular_blur and radial_blur. */
extern const FilterKind wave_and_ripple_filter;

const FilterKind *filter_kind(const AppliedFilter *applied);
bool filter_takes_image(const Filter *filter);
/* Whether it is a wave or ripple that the client leaves out. */
bool filter_is_skipped(const Filter *filter);
/* Adds a wave or ripple to `joined`, if the client draws them in one pass. Returns whether it did. */
bool filter_join(AppliedFilter *applied, const Filter *filter);
void filter_measure(AppliedFilter *applied);
Rect filter_spread(const AppliedFilter *applied, Rect box);
/* The output area that `box` of the filter's own image can affect. */
Rect filter_second_spread(const AppliedFilter *applied, Rect box);

#endif
