#include "pixel/image.h"

#include "base/bounds.h"

#include <inttypes.h>
#include <stdlib.h>

bool image_check_size(int64_t width, int64_t height, lk_error *error) {
    return (width <= MAX_IMAGE_PIXELS && height <= MAX_IMAGE_PIXELS && width * height <= MAX_IMAGE_PIXELS) ||
           FAIL(error, LK_ERROR_LIMIT, "an image of %" PRId64 "x%" PRId64 " is past the limit of 64 M pixels",
                width, height);
}

bool image_new(Image *image, int64_t width, int64_t height, lk_error *error) {
    *image = (Image){0};
    if (!image_check_size(width, height, error)) {
        return false;
    }
    Pixel *pixels = calloc((size_t)(width * height) + PIXEL_SLACK, sizeof(Pixel));
    *image = (Image){pixels, (int)width, {0, 0, (int)width, (int)height}, false};
    return pixels || FAIL_MEMORY(error);
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

void image_copy(const Image *target, const Image *source) {
    Rect both = rect_overlap(target->area, source->area);
    for (int y = both.top; y < both.bottom; y++) {
        memcpy(image_at(target, both.left, y), image_at(source, both.left, y),
               (size_t)rect_width(both) * sizeof(Pixel));
    }
}

void image_zero_clear(const Image *image) {
    int width = rect_width(image->area);
    for (int y = image->area.top; y < image->area.bottom; y++) {
        Pixel *row = image_at(image, image->area.left, y);
        for (int x = 0; x < width; x++) {
            row[x] = pixel_alpha(row[x]) ? row[x] : 0;
        }
    }
}

bool image_same_pixels(const Image *a, const Image *b) {
    for (ptrdiff_t row = 0; row < rect_height(a->area); row++) {
        if (memcmp(a->pixels + row * a->stride, b->pixels + row * b->stride,
                   (size_t)rect_width(a->area) * sizeof(Pixel)) != 0) {
            return false;
        }
    }
    return true;
}

static bool is_blank(const Pixel *pixels, int count) {
    Pixel bits = 0;
    for (int i = 0; i < count; i++) {
        bits |= pixels[i];
    }
    return bits == 0;
}

/* Blank rows go first, a vector at a time. The rest are searched only outside the box so far. */
Rect image_ink(const Image *image) {
    Rect area = image->area;
    int width = rect_width(area);
    while (area.top < area.bottom && is_blank(image_at(image, area.left, area.top), width)) {
        area.top++;
    }
    while (area.top < area.bottom && is_blank(image_at(image, area.left, area.bottom - 1), width)) {
        area.bottom--;
    }
    int first = width;
    int end = 0;
    for (int y = area.top; y < area.bottom; y++) {
        const Pixel *row = image_at(image, area.left, y);
        if (!is_blank(row, first)) {
            for (first = 0; row[first] == 0;) {
                first++;
            }
        }
        if (!is_blank(row + end, width - end)) {
            for (end = width; row[end - 1] == 0;) {
                end--;
            }
        }
    }
    return first < end ? (Rect){area.left + first, area.top, area.left + end, area.bottom} : (Rect){0};
}

void image_enlarge(const Image *target, const Image *source, int scale) {
    int width = rect_width(source->area);
    for (int y = source->area.top; y < source->area.bottom; y++) {
        const Pixel *from = image_at(source, source->area.left, y);
        Pixel *first = image_at(target, source->area.left * scale, y * scale);
        Pixel *to = first;
        for (int x = 0; x < width; x++) {
            for (int copy = 0; copy < scale; copy++) {
                *to++ = from[x];
            }
        }
        for (ptrdiff_t copy = 1; copy < scale; copy++) {
            memcpy(first + copy * target->stride, first, (size_t)(to - first) * sizeof(Pixel));
        }
    }
}
