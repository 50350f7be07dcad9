/* Encodes a picture as GIF. */
#ifndef PIXEL_GIF_WRITE_H
#define PIXEL_GIF_WRITE_H

#include "base/buffer.h"
#include "pixel/picture.h"

bool encode_gif(const lk_picture *picture, Buffer *out, lk_error *error);

#endif
