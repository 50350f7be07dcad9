/* The vars that pass from a parent to its children and add up on the way. */
#ifndef RENDER_STYLE_H
#define RENDER_STYLE_H

#include "appearance/appearance.h"
#include "base/arena.h"

typedef struct {
    const ColorMatrix *color; /* NULL is white. */
    const Affine *transform;  /* With y up. NULL is the identity. */
    double alpha;             /* It follows the colour. */
    Point offset;             /* With y up. */
    int blend_mode;           /* 0 until something sets it. */
    int resets;               /* The RESET flags met so far: what lies further out no longer counts. */
    bool nearest;             /* Never inherited. */
} Style;

#define PLAIN_STYLE ((Style){.alpha = 1})

/* A node's own. It borrows from the node. */
Style style_of(const lk_appearance *node);
/* Adds what `style` takes from further out. False when memory runs out. */
bool style_inherit(Style *style, const Style *outer, Arena *arena);

/* Entries that are all but whole become whole, so that a quarter turn moves pixels exactly. */
Affine transform_snapped(const Affine *transform);
/* A transform as it moves pixels, whose y runs down. */
Affine transform_in_pixels(const Affine *transform, Point pivot);

#endif
