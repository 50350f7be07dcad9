/* Puts one image on another. */
#ifndef PIXEL_PAINTER_H
#define PIXEL_PAINTER_H

#include "pixel/color.h"
#include "pixel/kernels.h"
#include "pixel/surface.h"

/* One thread's kernels and scratch memory. Functions that take one return false only when memory runs out. */
typedef struct {
    const Kernels *kernels;
    SurfacePool surfaces;
} Painter;

typedef enum {
    SAMPLE_FADING, /* Bilinear, towards clear black at the edge. */
    SAMPLE_HARD,   /* Bilinear. The edge's pixels repeat, and nothing is drawn beyond it. */
    SAMPLE_NEAREST
} Sampling;

typedef struct {
    Affine map;
    /* The source with its clear margins: where a hard edge lies, and what a colour can make visible. */
    Rect whole;
    Sampling sampling;
} Mapping;

#define PLAIN_PAINT(blend_mode) (&(Paint){NULL, 0xffffffff, blend_mode})

/* The level must be one that this processor has. */
const Kernels *kernels_for(lk_cpu level);

/* Both images must hold the area. */
static inline BlendBlock block_between(const Image *target, const Image *source, Rect area) {
    return (BlendBlock){image_at(target, area.left, area.top),
                        image_at(source, area.left, area.top),
                        target->stride,
                        source->stride,
                        rect_width(area),
                        rect_height(area),
                        source->premultiplied};
}

/* The paint borrows `color`. */
Paint paint_from(const ColorMatrix *color, double alpha, BlendMode mode);
/* Whether it gives clear pixels some alpha. */
bool paint_reveals_clear(const Paint *paint);

/* Blends where the two overlap. The target is premultiplied. */
static inline void paint_image(const Painter *painter, const Image *target, const Image *source,
                               const Paint *paint) {
    Rect both = rect_overlap(target->area, source->area);
    if (!rect_is_empty(both)) {
        BlendBlock block = block_between(target, source, both);
        painter->kernels->blend(&block, paint);
    }
}

/* A new surface of `area` with the source on it. */
bool paint_on_surface(Painter *painter, Rect area, const Image *source, const Paint *paint, Image *surface);
/* Resamples the source as it is stored, straight or premultiplied, then colours and blends it. */
bool paint_mapped(Painter *painter, const Image *target, const Image *source, const Paint *paint,
                  const Mapping *mapping);
/* The target area that paint_mapped can change with this source. */
Rect mapped_reach(Rect source, const Affine *map, bool nearest);
/* The source area that paint_mapped reads to fill `target`. */
Rect mapped_need(Rect target, const Affine *map);

/* Turns a whole premultiplied image, not a cropped view, into straight colour. */
void straighten(const Painter *painter, Image *image);

#endif
