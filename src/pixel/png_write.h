/* Encodes straight images as PNG, with a palette whenever the colours allow it. All append to `out`. */
#ifndef PIXEL_PNG_WRITE_H
#define PIXEL_PNG_WRITE_H

#include "base/text.h"
#include "pixel/picture.h"
#include "pixel/png_sprite.h"

/* Keeps its memory from one picture to the next. A zeroed one is ready. */
typedef struct {
    struct libdeflate_compressor *deflater;
    FixedCodes codes;
    PngRows rows;
} PngEncoder;

void png_encoder_free(PngEncoder *encoder);

bool encode_png_fast(PngEncoder *encoder, const Image *image, Buffer *out, lk_error *error);
/* The same, with the text chunk that makes a PNG a DMI, unless the description is empty. */
bool encode_png_described(PngEncoder *encoder, const Image *image, Span description, Buffer *out,
                          lk_error *error);
/* Always RGBA. For an image thousands of pixels wide, it is several times faster again. */
bool encode_png_strip(const Image *image, Buffer *out, lk_error *error);
/* Slower, for a smaller file. It writes the text chunk that makes a PNG a DMI. */
bool encode_png_small(const Image *image, Span description, Buffer *out, lk_error *error);
bool encode_apng(const lk_picture *picture, Buffer *out, lk_error *error);

#endif
