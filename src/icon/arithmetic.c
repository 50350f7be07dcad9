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

static Pixel united(Pixel lower, Pixel upper) {
    if (pixel_alpha(lower) == 0 || pixel_alpha(upper) == 0) {
        return pixel_alpha(lower) ? lower : upper;
    }
    return (summed(lower, upper, 1) & 0xffffffU) | (overlaid(lower, upper) & 0xff000000U);
}

static inline Pixel blended(Pixel lower, Pixel upper, IconBlend mode) {
    switch (mode) {
    case ICON_OVERLAY:
        return upper ? overlaid(lower, upper) : lower;
    case ICON_UNDERLAY:
        return lower ? overlaid(upper, lower) : upper; // NOLINT(readability-suspicious-call-argument)
    case ICON_MULTIPLY:
        return lower ? multiplied(lower, upper) : 0;
    case ICON_OR:
        return united(lower, upper);
    default:
        return summed(lower, upper, mode == ICON_SUBTRACT ? -1 : 1);
    }
}

void icon_blend(const Image *target, const Image *source, IconBlend mode) {
    Rect area = rect_overlap(target->area, source->area);
    int width = rect_width(area);
    for (int y = area.top; y < area.bottom; y++) {
        Pixel *to = image_at(target, area.left, y);
        const Pixel *from = image_at(source, area.left, y);
        for (int x = 0; x < width; x++) {
            to[x] = blended(to[x], from[x], mode);
        }
    }
}

void icon_blend_color(const Image *image, Pixel color, IconBlend mode) {
    if (mode == ICON_MULTIPLY && color == 0xffffffffU) {
        return;
    }
    int width = rect_width(image->area);
    for (int y = image->area.top; y < image->area.bottom; y++) {
        Pixel *row = image_at(image, image->area.left, y);
        for (int x = 0; x < width; x++) {
            row[x] = blended(row[x], color, mode);
        }
    }
}
