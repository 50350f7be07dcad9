#include "pixel/warp.h"

#include "pixel/color.h"
#include "pixel/sample.h"

static int pull(unsigned byte, double strength) {
    double distance = CLAMP(((double)byte - 128) / 127, -1, 1) * strength;
    return distance < 0 ? -to_pixel(-distance) : to_pixel(distance);
}

Shift displacement_of(Pixel map, double size) {
    double strength = size * pixel_alpha(map) / 255;
    return (Shift){pull(pixel_channel(map, RED), strength), pull(pixel_channel(map, GREEN), strength)};
}

void warp_displace(const Image *target, const Image *source, const Image *map, double size) {
    Pixel last = 0;
    Shift shift = {0, 0};
    for (int y = target->area.top; y < target->area.bottom; y++) {
        for (int x = target->area.left; x < target->area.right; x++) {
            Pixel here = image_get(map, x, y);
            if (here != last) {
                last = here;
                shift = displacement_of(here, size);
            }
            *image_at(target, x, y) = image_get(source, x + shift.x, y + shift.y);
        }
    }
}

void warp(const Image *target, const Image *source, const Rect *edges, Pull *pull_at, const void *effect) {
    for (int y = target->area.top; y < target->area.bottom; y++) {
        for (int x = target->area.left; x < target->area.right; x++) {
            Point shift = pull_at(effect, (Point){x + 0.5, y + 0.5});
            Point from = {x + 0.5 + shift.x, y + 0.5 + shift.y};
            *image_at(target, x, y) =
                channels_as_stored(sample_bilinear(source, edges ? within_edges(from, *edges) : from));
        }
    }
}
