#include "pixel/warp.h"

#include "base/maths.h"
#include "pixel/color.h"
#include "pixel/sample.h"

#include <math.h>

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

typedef Point Pull(const void *effect, Point from_centre);

static void warp(const Image *target, const Image *source, Point centre, Pull *pull_at, const void *effect) {
    for (int y = target->area.top; y < target->area.bottom; y++) {
        for (int x = target->area.left; x < target->area.right; x++) {
            Point shift = pull_at(effect, (Point){x + 0.5 - centre.x, y + 0.5 - centre.y});
            Point from = {x + 0.5 + shift.x, y + 0.5 + shift.y};
            *image_at(target, x, y) = channels_to_pixel(sample_bilinear(source, from));
        }
    }
}

static Point ripple_pull(const void *effect, Point at) {
    const Ripple *ripple = effect;
    double distance = sqrt(at.x * at.x + at.y * at.y);
    if (distance > ripple->radius || distance == 0 || ripple->repeat == 0) {
        return (Point){0, 0};
    }
    double rings = (ripple->radius - distance) / ripple->repeat;
    double shift = ripple->size * sine_of_turns(rings) / (2.5 * ripple->falloff * rings * rings + 1);
    return (Point){at.x / distance * shift, at.y / distance * shift};
}

void warp_ripple(const Image *target, const Image *source, const Ripple *ripple) {
    warp(target, source, ripple->centre, ripple_pull, ripple);
}

static double squared_length(Point vector) {
    return vector.x * vector.x + vector.y * vector.y;
}

Point wave_amplitude(const Wave *wave) {
    double length = sqrt(squared_length(wave->period));
    if (length == 0) {
        return (Point){0, 0};
    }
    Point along = {wave->period.x / length * wave->size, wave->period.y / length * wave->size};
    return wave->sideways ? (Point){along.y, -along.x} : along;
}

static Point wave_pull(const void *effect, Point at) {
    const Wave *wave = effect;
    if (squared_length(wave->period) == 0) {
        return (Point){0, 0};
    }
    double periods = (at.x * wave->period.x + at.y * wave->period.y) / squared_length(wave->period);
    double swing = sine_of_turns(periods - wave->phase);
    Point amplitude = wave_amplitude(wave);
    return (Point){amplitude.x * swing, amplitude.y * swing};
}

void warp_wave(const Image *target, const Image *source, const Wave *wave) {
    warp(target, source, wave->centre, wave_pull, wave);
}
