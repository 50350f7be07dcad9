/* Encodes a picture as GIF. */
#ifndef PIXEL_GIF_WRITE_H
#define PIXEL_GIF_WRITE_H

#include "base/buffer.h"
#include "pixel/picture.h"

static inline Pixel gif_pixel(Pixel pixel) {
    return pixel_alpha(pixel) >= 128 ? pixel | 0xff000000 : 0;
}

bool encode_gif(const lk_picture *picture, Buffer *out, lk_error *error);

#endif
