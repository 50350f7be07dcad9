/* Compresses a small picture that is mostly clear. libdeflate hashes every byte of every run and builds a
 * code for each file, which takes longer than drawing did. This passes over runs and uses the fixed code, for
 * a file about a quarter larger. */
#ifndef PIXEL_PNG_SPRITE_H
#define PIXEL_PNG_SPRITE_H

#include "pixel/deflate_codes.h"
#include "pixel/png_rows.h"

/* Four facings of 96x96. Past that, the bytes matter more than the microseconds. */
enum { MOST_SPRITE_PIXELS = 4 * 96 * 96 };

/* Appends the zlib stream of rows that are eight-bit indices or RGBA. */
void sprite_compress(const PngRows *rows, const FixedCodes *codes, Buffer *out);

#endif
