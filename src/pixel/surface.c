#include "pixel/surface.h"

#include <stdlib.h>

/* Spares lie outside the memory budget, so only small ones are kept. */
enum { SMALLEST_BYTES = 16 * 1024, LARGEST_KEPT_BYTES = 256 * 1024 };

struct SpareMemory {
    size_t capacity;
    _Alignas(8) char bytes[];
};

void *scratch_take(SurfacePool *pool, uint64_t size) {
    SpareMemory **best = NULL;
    for (SpareMemory **spare = pool->spares; spare < pool->spares + MOST_SPARES; spare++) {
        if (*spare && (*spare)->capacity >= size && (!best || (*spare)->capacity < (*best)->capacity)) {
            best = spare;
        }
    }
    if (best) {
        SpareMemory *taken = *best;
        *best = NULL;
        return memset(taken->bytes, 0, (size_t)size);
    }
    size_t capacity = MAX((size_t)size, SMALLEST_BYTES);
    SpareMemory *fresh = size < SIZE_MAX / 2 ? calloc(1, sizeof *fresh + capacity) : NULL;
    if (!fresh) {
        return NULL;
    }
    fresh->capacity = capacity;
    return fresh->bytes;
}

void scratch_give(SurfacePool *pool, void *memory) {
    if (!memory) {
        return;
    }
    SpareMemory *given = (SpareMemory *)((char *)memory - offsetof(SpareMemory, bytes));
    SpareMemory **smallest = pool->spares;
    for (SpareMemory **spare = pool->spares; *smallest && spare < pool->spares + MOST_SPARES; spare++) {
        if (!*spare || (*spare)->capacity < (*smallest)->capacity) {
            smallest = spare;
        }
    }
    if (given->capacity > LARGEST_KEPT_BYTES || (*smallest && (*smallest)->capacity >= given->capacity)) {
        free(given);
        return;
    }
    free(*smallest);
    *smallest = given;
}

bool surface_take(SurfacePool *pool, Rect area, Image *surface) {
    area = rect_is_empty(area) ? (Rect){0} : area;
    Pixel *pixels = scratch_take(pool, (uint64_t)(rect_area(area) + PIXEL_SLACK) * sizeof(Pixel));
    *surface = (Image){pixels, rect_width(area), pixels ? area : (Rect){0}, true};
    return pixels != NULL;
}

void surface_give(SurfacePool *pool, Image *surface) {
    scratch_give(pool, surface->pixels);
    *surface = (Image){0};
}

void surface_pool_free(SurfacePool *pool) {
    for (size_t i = 0; i < MOST_SPARES; i++) {
        free(pool->spares[i]);
    }
    *pool = (SurfacePool){0};
}
