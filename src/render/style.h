/* The vars that pass from a parent to its children and add up on the way. */
#ifndef RENDER_STYLE_H
#define RENDER_STYLE_H

#include "appearance/appearance.h"
#include "base/arena.h"

typedef struct {
    const ColorMatrix *color; /* NULL is white. */
    const Affine *transform;  /* With y up. NULL is the identity. */
    double alpha;             /* Applied after the colour. */
    Point offset;             /* With y up. */
    int blend_mode;           /* 0 until something sets it. */
    int resets;               /* The RESET flags met so far: they shut out the ancestors' values. */
    bool nearest;             /* Never inherited. */
} Style;

#define PLAIN_STYLE ((Style){.alpha = 1})

/* A node's style before it inherits anything. It points into the node. */
Style style_of(const lk_appearance *node);
/* Adds what `style` inherits from `outer`. False when memory runs out. */
bool style_inherit(Style *style, const Style *outer, Arena *arena);

/* Rounds entries that are nearly whole numbers, so that a quarter turn moves pixels exactly. */
Affine transform_snapped(const Affine *transform);
/* Converts a transform to pixel coordinates, where y runs down. */
Affine transform_in_pixels(const Affine *transform, Point pivot);

#endif
