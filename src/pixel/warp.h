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

typedef struct {
    Point centre;
    double size, repeat, radius, falloff;
} Ripple;

void warp_ripple(const Image *target, const Image *source, const Ripple *ripple);

typedef struct {
    Point centre, period;
    double size, phase;
    bool sideways;
} Wave;

/* The shift at a crest. */
Point wave_amplitude(const Wave *wave);
void warp_wave(const Image *target, const Image *source, const Wave *wave);

#endif
