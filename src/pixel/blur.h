/* The client's blur: a Gaussian whose sigma is `size`, in coarser passes above 6. */
#ifndef PIXEL_BLUR_H
#define PIXEL_BLUR_H

#include "pixel/grid.h"

/* How far the surface grows on each side. */
double blur_reach(double size);
/* Operations for each pixel of the grown surface. */
double blur_cost(double size);
/* Each pass rounds to 8-bit channels, unless `precise` is set. */
bool blur(SurfacePool *pool, Grid *grid, double size, Rect limit, bool precise);

#endif
