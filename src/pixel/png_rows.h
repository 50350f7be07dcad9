/* An image as a PNG's scanlines, before compression. */
#ifndef PIXEL_PNG_ROWS_H
#define PIXEL_PNG_ROWS_H

#include "base/buffer.h"
#include "pixel/palette.h"

enum { FILTER_NONE, FILTER_LEFT, FILTER_ABOVE, FILTER_AVERAGE, FILTER_PAETH, FILTER_COUNT };

/* Check `bytes.failed` after filling it. */
typedef struct {
    Buffer bytes;
    size_t stride; /* A filter byte, then the pixels. */
    int width, height;
    int depth; /* Bits in an index, or 0 for RGBA. */
    Palette palette;
} PngRows;

/* Eight-bit indices if the colours allow it, else RGBA. No filters. */
void png_rows_plain(PngRows *rows, const Image *image);
/* RGBA, with whichever filter suits each row. */
void png_rows_filtered(PngRows *rows, const Image *image);
/* Shrinks eight-bit indices: as few bits as the palette needs, and its translucent colours first. */
void png_rows_pack(PngRows *rows);

#endif
