/* BYOND's easing curves. Each is defined by its "out" form. */
#include "appearance/constants.h"
#include "base/maths.h"
#include "base/util.h"

#include <likeness/animate.h>
#include <math.h>

static double bounce_out(double t) {
    static const struct {
        double until, middle, low;
    } hops[] = {{1, 0, 0}, {2, 1.5, 3.0 / 4}, {2.5, 2.25, 15.0 / 16}, {INFINITY, 2.625, 63.0 / 64}};
    double b = 2.75 * t;
    size_t hop = 0;
    while (b >= hops[hop].until) {
        hop++;
    }
    return (b - hops[hop].middle) * (b - hops[hop].middle) + hops[hop].low;
}

static double ease_out(int curve, double t, bool is_first_half) {
    double u = 1 - t;
    double overshoot = is_first_half ? 2.59491 : 1.70158;
    switch (curve) {
    case SINE_EASING:
        return sine_of_turns(t / 4);
    case CIRCULAR_EASING:
        return sqrt(1 - u * u);
    case CUBIC_EASING:
        return 1 - u * u * u;
    case BOUNCE_EASING:
        return bounce_out(t);
    case ELASTIC_EASING:
        return 1 - decay(-10 * t * M_LN2) * cosine_of_turns(t / 0.3);
    case BACK_EASING:
        return 1 - u * u * ((overshoot + 1) * u - overshoot);
    case QUAD_EASING:
        return 1 - u * u;
    case JUMP_EASING:
        return t > 0;
    default:
        return t;
    }
}

double lk_ease(int easing, double part) {
    double t = part > 0 ? MIN(part, 1) : 0;
    int curve = easing & ~(EASE_IN | EASE_OUT);
    int form = easing & (EASE_IN | EASE_OUT);
    if (curve == LINEAR_EASING) {
        return t;
    }
    if (form == EASE_OUT ||
        (!form && (curve == BOUNCE_EASING || curve == ELASTIC_EASING || curve == JUMP_EASING))) {
        return ease_out(curve, t, false);
    }
    if (form == EASE_IN) {
        return 1 - ease_out(curve, 1 - t, false);
    }
    if (curve == JUMP_EASING) {
        return t > 0.5;
    }
    return t <= 0.5 ? (1 - ease_out(curve, 1 - 2 * t, true)) / 2
                    : (1 + ease_out(curve, 2 * t - 1, false)) / 2;
}
