/* Rays of light from a point. BYOND's noise is unpublished, so these have its parameters but their own
 * pattern. */
#ifndef PIXEL_RAYS_H
#define PIXEL_RAYS_H

#include "pixel/image.h"

typedef struct {
    Point centre;
    double length, density, threshold;
    double factor; /* 0 makes all rays equally long, 1 as long as they are strong. */
    double time;   /* The pattern repeats every 1000. */
} Rays;

/* Writes premultiplied white over all of the target. */
void rays_draw(const Image *target, const Rays *rays);

#endif
