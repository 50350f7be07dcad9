/* Compresses a spritesheet's one long row of sprites. libdeflate hashes every byte, clear ones too, and takes
 * longer over such a sheet than drawing it did. This matches whole pixels and passes over runs. */
#ifndef PIXEL_PNG_STRIP_H
#define PIXEL_PNG_STRIP_H

#include "base/buffer.h"
#include "pixel/image.h"

/* Deflate's window. In a wider image no match could reach the row above, so none is lost by not looking
 * there. */
enum { STRIP_WINDOW_PIXELS = 8192 };

/* Appends the zlib stream of the image's unfiltered RGBA scanlines. */
void strip_compress(const Image *image, Buffer *out);

#endif
