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

typedef struct {
    int frame;
    uint32_t ms;
} ShownFrame;

/* The frames for a file that counts time in `unit_ms`. Browsers show a frame of 10 ms or less for 100, so
 * such frames are merged with their neighbours, and the whole keeps its length. NULL when memory runs out. */
ShownFrame *picture_frames_to_show(const lk_picture *picture, uint32_t unit_ms, int *count);

#endif
