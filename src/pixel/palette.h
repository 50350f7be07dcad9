/* Straight images as indices into at most 256 colours. */
#ifndef PIXEL_PALETTE_H
#define PIXEL_PALETTE_H

#include "pixel/image.h"

enum { PALETTE_COLORS = 256, PALETTE_BUCKETS = 1024 };

/* A zeroed palette is empty. */
typedef struct {
    Pixel colors[PALETTE_COLORS];
    int count;
    uint16_t buckets[PALETTE_BUCKETS]; /* A hash table of index + 1. */
} Palette;

/* The colour's index, adding it if it is new, or -1 if the palette is full. */
int palette_index(Palette *palette, Pixel color);
/* Writes a row of indices every `stride` bytes, adding colours as they come. False if there are too many. */
bool palette_index_image(Palette *palette, const Image *image, uint8_t *indices, size_t stride);

/* Changes an image of opaque and clear pixels as little as it can, so that it has at most 255 opaque colours.
 * False when memory runs out. */
bool image_reduce_colors(const Image *image);

#endif
