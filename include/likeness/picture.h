/* Finished pictures, still or moving, and the files they become. A picture is immutable, so threads may share
 * one, and it does not depend on what drew it. */
#ifndef LIKENESS_PICTURE_H
#define LIKENESS_PICTURE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_picture lk_picture;

typedef struct lk_picture_info {
    int width, height; /* Of one frame. */
    int facings;       /* Side by side in a frame: south, north, east, west, then any diagonals. */
    int facing_width;
    int x, y;   /* How many pixels a facing reaches left of and below the tile. */
    int frames; /* 1 for a still picture. */
    int plays;  /* 0 for ever. */
} lk_picture_info;

/* Borrowed from the picture. */
LK_API const lk_picture_info *lk_picture_get_info(const lk_picture *picture);

/* Borrowed: red, green, blue and straight alpha, a byte each, top row first, with no gaps. Clear pixels are
 * all zero. NULL if there is no such frame. */
LK_API const uint8_t *lk_picture_pixels(const lk_picture *picture, int frame);
LK_API uint32_t lk_picture_frame_ms(const lk_picture *picture, int frame);

typedef enum lk_format {
    LK_FORMAT_PNG = 0, /* Several frames are stacked, top to bottom. */
    LK_FORMAT_APNG = 1,
    LK_FORMAT_GIF =
        2, /* Alpha below a half becomes clear and the rest opaque; at most 255 colours are kept. */
    LK_FORMAT_DMI = 3 /* One state, named "", with a direction for each facing. */
} lk_format;

/* Only the decoded pixels are promised, not the bytes. In an APNG or GIF, frames that are too short for
 * browsers are merged with their neighbours. */
LK_API bool lk_picture_encode(const lk_picture *picture, lk_format format, lk_bytes *out, lk_error *error);

LK_API void lk_picture_free(lk_picture *picture);

#ifdef __cplusplus
}
#endif

#endif
