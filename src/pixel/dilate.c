/* The footprint is taken as rows. Working from its narrowest row to its widest, one image widened a pixel at
 * a time serves them all, so the cost follows the radius and not its square. */
#include "pixel/dilate.h"

#include <math.h>

double dilate_cost(Footprint footprint) {
    return 4 + 4 * ceil(footprint.radius);
}

static double coverage(Footprint footprint, int x, int y) {
    double distance = footprint.square ? MAX(x, y) : sqrt((double)x * x + (double)y * y);
    if (distance <= footprint.radius + TIE) {
        return 1;
    }
    return footprint.sharp ? 0 : footprint.radius + 1 - distance;
}

/* Lays the image at (x, y) and at its mirror images in both axes. */
static void lay_mirrored(const Painter *painter, const Image *target, const Image *image, int x, int y,
                         double share) {
    Paint paint = {NULL, 0xffffff | to_byte(share) << 24, BLEND_LIGHTEN};
    for (int up = 0; up <= (y != 0); up++) {
        for (int left = 0; left <= (x != 0); left++) {
            Image moved = image_moved(*image, left ? -x : x, up ? -y : y);
            paint_image(painter, target, &moved, &paint);
        }
    }
}

bool dilate(Painter *painter, const Image *target, const Image *source, Footprint footprint) {
    Image ink = image_cropped(*source, image_ink(source));
    int reach = (int)ceil(footprint.radius);
    Image widened;
    if (!surface_take(&painter->surfaces, rect_grown(ink.area, reach, 0), &widened)) {
        return false;
    }
    int widened_by = -1;
    for (int y = reach; y >= 0 && !rect_is_empty(ink.area); y--) {
        while (coverage(footprint, widened_by + 1, y) >= 1) {
            lay_mirrored(painter, &widened, &ink, ++widened_by, 0, 1);
        }
        lay_mirrored(painter, target, &widened, 0, y, 1);
        for (int x = widened_by + 1; coverage(footprint, x, y) > 0; x++) {
            lay_mirrored(painter, target, &ink, x, y, coverage(footprint, x, y));
        }
    }
    surface_give(&painter->surfaces, &widened);
    return true;
}
