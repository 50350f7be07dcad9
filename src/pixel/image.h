/* Images that have a position. "Straight" pixels are those that are not premultiplied by their alpha, and an
 * image's "ink" is the box round its pixels that are not all zero. */
#ifndef PIXEL_IMAGE_H
#define PIXEL_IMAGE_H

#include "base/error.h"
#include "pixel/geometry.h"

/* Red in the low byte and alpha in the high one, which is RGBA order in memory. */
typedef uint32_t Pixel;
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels are packed for little-endian processors");

/* Every pixel buffer has this many spare pixels at its end, so kernels can end a row with a whole vector. */
enum { PIXEL_SLACK = 8 };

/* A view: copying or cropping one copies no pixels. Outside its area an image is clear. */
typedef struct {
    Pixel *pixels; /* The area's top left. */
    int stride;
    Rect area;
    bool premultiplied;
} Image;

static inline unsigned pixel_channel(Pixel pixel, int channel) {
    return pixel >> (8 * channel) & 255;
}

static inline unsigned pixel_alpha(Pixel pixel) {
    return pixel >> 24;
}

static inline Pixel *image_at(const Image *image, int x, int y) {
    return image->pixels + (ptrdiff_t)(y - image->area.top) * image->stride + (x - image->area.left);
}

static inline Pixel image_get(const Image *image, int x, int y) {
    return rect_holds(image->area, x, y) ? *image_at(image, x, y) : 0;
}

static inline Image image_moved(Image image, int x, int y) {
    image.area = rect_moved(image.area, x, y);
    return image;
}

/* The same pixels, with their top left at (left, top). */
static inline Image image_placed(Image image, int left, int top) {
    return image_moved(image, left - image.area.left, top - image.area.top);
}

static inline Image image_cropped(Image image, Rect rect) {
    Rect area = rect_overlap(image.area, rect);
    if (!rect_is_empty(area)) {
        image.pixels = image_at(&image, area.left, area.top);
    }
    image.area = area;
    return image;
}

bool image_check_size(int64_t width, int64_t height, lk_error *error);
/* Clear, straight pixels with their top left at the origin, within the limit on any one image. */
bool image_new(Image *image, int64_t width, int64_t height, lk_error *error);
void image_free(Image *image);

/* Copies the pixels where the two overlap, as they are. */
void image_copy(const Image *target, const Image *source);
/* Makes every pixel without alpha all zero. */
void image_zero_clear(const Image *image);
/* Whether two images of one size hold the same pixels. */
bool image_same_pixels(const Image *a, const Image *b);
/* The box round every pixel that is not all zero. */
Rect image_ink(const Image *image);
/* Copies the source as square blocks to where its area, times `scale`, lies. The target must hold all of
 * that. */
void image_enlarge(const Image *target, const Image *source, int scale);

#endif
