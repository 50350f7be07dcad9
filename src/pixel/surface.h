/* Scratch images, recycled so that a warm renderer allocates none. A zeroed pool is empty. */
#ifndef PIXEL_SURFACE_H
#define PIXEL_SURFACE_H

#include "pixel/image.h"

typedef struct SpareMemory SpareMemory;

enum { MOST_SPARES = 8 };

typedef struct {
    SpareMemory *spares[MOST_SPARES];
} SurfacePool;

/* Zeroed memory, aligned for any scalar, or NULL. */
void *scratch_take(SurfacePool *pool, uint64_t size);
/* Accepts NULL. */
void scratch_give(SurfacePool *pool, void *memory);

/* A clear, premultiplied image. False when memory runs out, and then there is nothing to give back. */
bool surface_take(SurfacePool *pool, Rect area, Image *surface);
void surface_give(SurfacePool *pool, Image *surface);

void surface_pool_free(SurfacePool *pool);

#endif
