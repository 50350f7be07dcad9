/* Filters that pull each pixel from somewhere else. Sources are premultiplied; all of the target is written.
 */
#ifndef PIXEL_WARP_H
#define PIXEL_WARP_H

#include "pixel/image.h"

typedef struct {
    int x, y;
} Shift;

/* Where one straight pixel of a displacement map pulls from. It is whole pixels, so that a map's 127 and 128
 * both leave a row exactly as it is. */
Shift displacement_of(Pixel map, double size);
void warp_displace(const Image *target, const Image *source, const Image *map, double size);

/* How far to pull from, for the pixel whose centre is at a point. */
typedef Point Pull(const void *effect, Point at);
/* Reads between pixels. If there are `edges`, the pixels along them repeat outwards. */
void warp(const Image *target, const Image *source, const Rect *edges, Pull *pull_at, const void *effect);

#endif
