#include "pixel/picture.h"

#include "base/bounds.h"

#include <stdlib.h>

bool picture_check_size(int64_t width, int64_t height, lk_error *error) {
    const int64_t limit = MAX_PICTURE_PIXELS;
    return image_check_size(width, height, error) &&
           (width * height <= limit ||
            FAIL(error, LK_ERROR_LIMIT, "the picture would pass the limit of %d M pixels",
                 (int)(limit >> 20)));
}

lk_picture *picture_new(const lk_picture_info *info, int scale, lk_error *error) {
    if (scale < 0 || scale > MAX_SCALE) {
        error_set(error, LK_ERROR_LIMIT, "a scale of %d is outside the limits of 1 to %d", scale, MAX_SCALE);
        return NULL;
    }
    scale = MAX(scale, 1);
    Image sheet;
    int64_t width = (int64_t)info->facing_width * info->facings * scale;
    int64_t height = (int64_t)info->height * info->frames * scale;
    if (!picture_check_size(width, height, error) || !image_new(&sheet, width, height, error)) {
        return NULL;
    }
    lk_picture *picture = calloc(1, sizeof *picture + (size_t)info->frames * sizeof(uint32_t));
    if (!picture) {
        image_free(&sheet);
        error_set_memory(error);
        return NULL;
    }
    picture->sheet = sheet;
    picture->info = *info;
    picture->info.width = rect_width(sheet.area);
    picture->info.facing_width *= scale;
    picture->info.height *= scale;
    picture->info.x *= scale;
    picture->info.y *= scale;
    return picture;
}

Image picture_frame(const lk_picture *picture, int frame) {
    int height = picture->info.height;
    Rect area = {0, frame * height, picture->info.width, (frame + 1) * height};
    return image_placed(image_cropped(picture->sheet, area), 0, 0);
}

Image picture_cell(const lk_picture *picture, int frame, int facing) {
    int width = picture->info.facing_width;
    Rect area = {facing * width, 0, (facing + 1) * width, picture->info.height};
    return image_placed(image_cropped(picture_frame(picture, frame), area), 0, 0);
}

void picture_merge_repeats(lk_picture *picture) {
    int last = 0;
    for (int frame = 1; frame < picture->info.frames; frame++) {
        Image kept = picture_frame(picture, last);
        Image next = picture_frame(picture, frame);
        if (image_same_pixels(&kept, &next)) {
            picture->frame_ms[last] += picture->frame_ms[frame];
        } else if (++last < frame) {
            kept = picture_frame(picture, last);
            image_copy(&kept, &next);
            picture->frame_ms[last] = picture->frame_ms[frame];
        }
    }
    picture->info.frames = last + 1;
    picture->sheet.area.bottom = picture->info.frames * picture->info.height;
}

const lk_picture_info *lk_picture_get_info(const lk_picture *picture) {
    return &picture->info;
}

static bool has_frame(const lk_picture *picture, int frame) {
    return frame >= 0 && frame < picture->info.frames;
}

const uint8_t *lk_picture_pixels(const lk_picture *picture, int frame) {
    return has_frame(picture, frame) ? (const uint8_t *)picture_frame(picture, frame).pixels : NULL;
}

uint32_t lk_picture_frame_ms(const lk_picture *picture, int frame) {
    return has_frame(picture, frame) ? picture->frame_ms[frame] : 0;
}

void lk_picture_free(lk_picture *picture) {
    if (picture) {
        image_free(&picture->sheet);
        free(picture);
    }
}
