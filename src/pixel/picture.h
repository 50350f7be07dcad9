/* A finished picture: facings side by side, and its frames, if it moves, one below another. */
#ifndef PIXEL_PICTURE_H
#define PIXEL_PICTURE_H

#include "pixel/image.h"

#include <likeness/picture.h>

struct lk_picture {
    Image sheet; /* Straight. */
    lk_picture_info info;
    uint32_t frame_ms[];
};

/* The limit on a finished picture, which in a 32-bit process is below that on any image. */
bool picture_check_size(int64_t width, int64_t height, lk_error *error);

/* Clear. Takes the facing's size, the counts, the origin and the plays from `info`, and multiplies the
 * lengths by `scale`, where 0 means 1. */
lk_picture *picture_new(const lk_picture_info *info, int scale, lk_error *error);
Image picture_frame(const lk_picture *picture, int frame);
/* Its top left is at the origin. */
Image picture_cell(const lk_picture *picture, int frame, int facing);
/* Makes one longer frame of neighbours that are the same. */
void picture_merge_repeats(lk_picture *picture);

#endif
