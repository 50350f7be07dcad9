/* The light round what glows in the dark. It is a fitted formula, and not the client's bloom filter. */
#ifndef PIXEL_HALO_H
#define PIXEL_HALO_H

#include "pixel/painter.h"

enum { LARGEST_HALO = 5 };

/* How far a halo reaches, in pixels. */
int halo_reach(int size);
/* Grows premultiplied light by a square, and blurs it onto a clear target. `size` is 1 to LARGEST_HALO. */
bool halo_draw(Painter *painter, const Image *target, const Image *light, int size);

#endif
