#include "pixel/rays.h"

#include "base/maths.h"
#include "pixel/color.h"

#include <math.h>

enum { TIME_PERIOD = 1000, KNOTS_PER_DENSITY = 4, MOST_KNOTS = 1 << 16 };

static double knot_strength(uint32_t knot, uint32_t moment) {
    uint64_t mixed = ((uint64_t)moment << 32 | knot) + 1;
    for (int round = 0; round < 3; round++) {
        mixed *= UINT64_C(0x9e3779b97f4a7c15);
        mixed ^= mixed >> 29;
    }
    return (double)(int32_t)(mixed >> 40) / (1 << 24);
}

static double smoothly_between(double from, double to, double part) {
    return from + (to - from) * part * part * (3 - 2 * part);
}

/* Value noise that wraps round the circle and in time. Both positions are in turns. */
static double strength_at(double angle, uint32_t knots, double time) {
    double place = (angle - floor(angle)) * knots;
    double moment = (time - floor(time)) * TIME_PERIOD;
    double at_moment[2];
    for (uint32_t later = 0; later < 2; later++) {
        uint32_t when = ((uint32_t)moment + later) % TIME_PERIOD;
        at_moment[later] =
            smoothly_between(knot_strength((uint32_t)place % knots, when),
                             knot_strength(((uint32_t)place + 1) % knots, when), place - floor(place));
    }
    return smoothly_between(at_moment[0], at_moment[1], moment - floor(moment));
}

static double alpha_at(const Rays *rays, Point at) {
    double distance = sqrt(at.x * at.x + at.y * at.y);
    if (distance >= rays->length || rays->threshold >= 1) {
        return 0;
    }
    uint32_t knots = (uint32_t)CLAMP(to_pixel(rays->density * KNOTS_PER_DENSITY), 1, MOST_KNOTS);
    double strength = strength_at(turns_towards(at.x, at.y), knots, rays->time / TIME_PERIOD);
    strength = (strength - rays->threshold) / (1 - rays->threshold);
    double factor = CLAMP(rays->factor, 0, 1);
    double length = rays->length * (1 - factor + factor * strength);
    return strength > 0 && distance < length ? strength * (1 - distance / length) : 0;
}

void rays_draw(const Image *target, const Rays *rays) {
    for (int y = target->area.top; y < target->area.bottom; y++) {
        for (int x = target->area.left; x < target->area.right; x++) {
            Point at = {x + 0.5 - rays->centre.x, y + 0.5 - rays->centre.y};
            *image_at(target, x, y) = to_byte(alpha_at(rays, at)) * 0x01010101U;
        }
    }
}
