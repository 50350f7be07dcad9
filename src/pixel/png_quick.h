/* Unpacks the two kinds of PNG that nearly every DMI is, several times faster than libpng can with zlib. */
#ifndef PIXEL_PNG_QUICK_H
#define PIXEL_PNG_QUICK_H

#include "base/text.h"
#include "pixel/image.h"

/* Not interlaced, and within the limit on an image. */
typedef struct {
    int width, height;
    int index_bits;       /* 0 for 8-bit RGBA. */
    const Pixel *palette; /* 256 colours. */
} PngLayout;

/* `chunks` runs from the first IDAT to the end of the file. False for anything unusual or damaged, which is
 * then libpng's to read or explain. */
bool png_unpack_quickly(Span chunks, const PngLayout *layout, Image *image);

#endif
