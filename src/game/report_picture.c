#include "game/report_picture.h"

#include "base/error.h"
#include "base/util.h"

/* Loops of unlike lengths can take minutes to repeat together. */
enum { MOST_MOVING_PIXELS = 4 << 20 };

lk_picture *report_picture_draw(lk_renderer *renderer, const lk_appearance *look, lk_draw_options options,
                                lk_error *error) {
    lk_draw_options moving = options;
    if (!moving.limits.picture_pixels && moving.motion != LK_STILL) {
        moving.limits.picture_pixels = (uint64_t)MOST_MOVING_PIXELS * (uint64_t)MAX(moving.scale, 1);
    }
    lk_error failure;
    lk_picture *picture = lk_draw(renderer, look, &moving, &failure);
    if (picture) {
        return picture;
    }
    if (failure.status != LK_ERROR_LIMIT || options.motion == LK_STILL) {
        error_set(error, failure.status, "%s", failure.message);
        return NULL;
    }
    report_warning(&options.warnings, "it is drawn still: %s", failure.message);
    options.motion = LK_STILL;
    return lk_draw(renderer, look, &options, error);
}

bool report_picture_is_blank(const lk_picture *picture) {
    const lk_picture_info *info = lk_picture_get_info(picture);
    size_t size = (size_t)info->width * (size_t)info->height * 4;
    for (int frame = 0; frame < info->frames; frame++) {
        const uint8_t *pixels = lk_picture_pixels(picture, frame);
        if (pixels[0] || memcmp(pixels, pixels + 1, size - 1) != 0) {
            return false;
        }
    }
    return true;
}
