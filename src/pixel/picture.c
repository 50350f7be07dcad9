#include "pixel/picture.h"

#include "base/bounds.h"

#include <stdlib.h>

enum { LONGEST_STRETCHED_MS = 10 };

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

/* The last frames are too short to show by themselves. */
static void show_tail(const lk_picture *picture, ShownFrame *shown, int *count, uint32_t ms,
                      uint32_t shortest) {
    int last = picture->info.frames - 1;
    bool comes_to_rest = picture->info.plays > 0;
    if (*count == 0) {
        shown[(*count)++] = (ShownFrame){last, ms};
        return;
    }
    /* What is left on the screen must be the true end, so it borrows the time that it lacks. */
    ShownFrame *before = &shown[*count - 1];
    before->ms += ms;
    if (comes_to_rest && before->ms >= 2 * shortest) {
        before->ms -= shortest;
        shown[(*count)++] = (ShownFrame){last, shortest};
    }
}

ShownFrame *picture_frames_to_show(const lk_picture *picture, uint32_t unit_ms, int *count) {
    const uint32_t shortest = (LONGEST_STRETCHED_MS / unit_ms + 1) * unit_ms;
    const int frames = picture->info.frames;
    ShownFrame *shown = calloc((size_t)frames, sizeof *shown);
    uint64_t end_ms = 0;
    uint64_t shown_ms = 0;
    *count = 0;
    for (int frame = 0, longest = 0; shown && frame < frames; frame++) {
        /* Each ends on the unit nearest its true end, so rounding never adds up. */
        end_ms += picture->frame_ms[frame];
        uint32_t ms = (uint32_t)((end_ms + unit_ms / 2) / unit_ms * unit_ms - shown_ms);
        longest = picture->frame_ms[frame] > picture->frame_ms[longest] ? frame : longest;
        if (ms >= shortest) {
            shown[(*count)++] = (ShownFrame){longest, ms};
            shown_ms += ms;
            longest = frame + 1;
        } else if (frame == frames - 1) {
            show_tail(picture, shown, count, ms, shortest);
        }
    }
    if (shown && picture->info.plays > 0) {
        shown[*count - 1].frame = frames - 1;
    }
    return shown;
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
