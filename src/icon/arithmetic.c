#include "icon/arithmetic.h"

#include "base/util.h"
#include "pixel/color.h"

static unsigned product(unsigned a, unsigned b) {
    return (a * b + 127) / 255;
}

static Pixel multiplied(Pixel pixel, Pixel color) {
    Pixel out = 0;
    for (int i = RED; i <= ALPHA; i++) {
        out |= product(pixel_channel(pixel, i), pixel_channel(color, i)) << (8 * i);
    }
    return out;
}

/* The lower pixel's alpha has no weight in the colour, unless it is 0. */
static Pixel overlaid(Pixel lower, Pixel upper) {
    unsigned cover = pixel_alpha(upper);
    if (cover == 255 || pixel_alpha(lower) == 0) {
        return upper;
    }
    return multiplied(upper, cover * 0x010101U | 0xff000000U) +
           multiplied(lower, (255 - cover) * 0x01010101U);
}

static Pixel summed(Pixel lower, Pixel upper, int sign) {
    Pixel out = product(pixel_alpha(lower), pixel_alpha(upper)) << 24;
    for (int i = RED; i <= BLUE; i++) {
        int sum = (int)pixel_channel(lower, i) + sign * (int)pixel_channel(upper, i);
        out |= (Pixel)CLAMP(sum, 0, 255) << (8 * i);
    }
    return out;
}

static Pixel blended(Pixel lower, Pixel upper, BlendMode mode) {
    switch (mode) {
    case BLEND_ADD:
        return summed(lower, upper, 1);
    case BLEND_SUBTRACT:
        return summed(lower, upper, -1);
    case BLEND_MULTIPLY:
        return multiplied(lower, upper);
    default:
        return upper ? overlaid(lower, upper) : lower;
    }
}

void icon_blend(const Image *target, const Image *source, BlendMode mode) {
    Rect area = rect_overlap(target->area, source->area);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            Pixel *pixel = image_at(target, x, y);
            *pixel = blended(*pixel, *image_at(source, x, y), mode);
        }
    }
}

void icon_multiply(const Image *image, Pixel color) {
    for (int y = image->area.top; color != 0xffffffffU && y < image->area.bottom; y++) {
        for (int x = image->area.left; x < image->area.right; x++) {
            Pixel *pixel = image_at(image, x, y);
            *pixel = multiplied(*pixel, color);
        }
    }
}
