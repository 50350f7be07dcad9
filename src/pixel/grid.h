/* Pixels as floats, for filters that work in passes: each pass sums reads at fixed distances. */
#ifndef PIXEL_GRID_H
#define PIXEL_GRID_H

#include "pixel/sample.h"
#include "pixel/surface.h"

/* Premultiplied, and clear outside its area. Functions that take a pool return false when memory runs out. */
typedef struct {
    Channels *values;
    Rect area;
} Grid;

enum { GRID_SURFACES = sizeof(Channels) / sizeof(Pixel), MOST_TAPS = 40 };

/* Whole pixels to read, and how much each counts. */
typedef struct {
    int count;
    struct {
        int x, y;
        float weight;
    } taps[MOST_TAPS];
} Taps;

/* Adds a bilinear read at that distance: up to four taps, or two if it lies on an axis. */
void taps_add(Taps *taps, double x, double y, double weight);

static inline Channels *grid_at(const Grid *grid, int x, int y) {
    return grid->values + (ptrdiff_t)(y - grid->area.top) * rect_width(grid->area) + (x - grid->area.left);
}

static inline Channels grid_get(const Grid *grid, int x, int y) {
    return rect_holds(grid->area, x, y) ? *grid_at(grid, x, y) : (Channels){0};
}

/* Rounds as storing it in 8-bit channels would. */
static inline Channels in_bytes(Channels value) {
    return pixel_to_channels(channels_as_stored(value));
}

bool grid_take(SurfacePool *pool, Rect area, Grid *grid);
/* Makes a grid of the image's visible pixels. */
bool grid_read(SurfacePool *pool, const Image *image, Grid *grid);
/* Replaces the target's pixels where the two overlap. */
void grid_write(const Grid *grid, const Image *target);
void grid_give(SurfacePool *pool, Grid *grid);

/* A new grid of the taps' sums, as far as they reach within `limit`. */
bool grid_sum(SurfacePool *pool, const Grid *grid, const Taps *taps, Rect limit, Grid *sums);
/* The same in place of the grid, rounded to bytes unless it is to stay `precise`. */
bool grid_pass(SurfacePool *pool, Grid *grid, const Taps *taps, Rect limit, bool precise);

#endif
