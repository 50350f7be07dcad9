/* The client's outline: a series of passes, each of which adds up nine points round every pixel. */
#ifndef PIXEL_OUTLINE_H
#define PIXEL_OUTLINE_H

#include "pixel/grid.h"

typedef struct {
    double size;
    bool square, sharp;
} Outline;

/* How far the surface grows on each side. */
double outline_reach(Outline outline);
/* Operations for each pixel of the grown surface. */
double outline_cost(Outline outline);

/* Puts a premultiplied colour round and behind the grid's pixels. */
bool outline_draw(SurfacePool *pool, Grid *grid, Outline outline, Channels color, Rect limit);
/* Spreads the grid's own colours instead. */
bool outline_spread(SurfacePool *pool, Grid *grid, Outline outline, Rect limit);

#endif
