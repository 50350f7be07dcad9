/* Grows shapes: each channel becomes its maximum over a footprint. Sources are premultiplied; targets start
 * clear. */
#ifndef PIXEL_DILATE_H
#define PIXEL_DILATE_H

#include "pixel/painter.h"

typedef struct {
    double radius;
    bool square; /* Otherwise a disc. */
    bool sharp;  /* Otherwise pixels up to one past the radius count in part. */
} Footprint;

/* Operations for each pixel of the grown area. */
double dilate_cost(Footprint footprint);
bool dilate(Painter *painter, const Image *target, const Image *source, Footprint footprint);

#endif
