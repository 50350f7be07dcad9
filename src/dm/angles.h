/* DM's trigonometry, in degrees. Constants and running code share it, so that both give the same bits. */
#ifndef DM_ANGLES_H
#define DM_ANGLES_H

#include "base/maths.h"

#include <math.h>

static inline double dm_degrees_towards(double x, double y) {
    return turns_towards(x, y) * 360;
}

static inline double dm_sin(double degrees) {
    return sine_of_turns(degrees / 360);
}

static inline double dm_cos(double degrees) {
    return cosine_of_turns(degrees / 360);
}

static inline double dm_tan(double degrees) {
    return dm_sin(degrees) / dm_cos(degrees);
}

static inline double dm_arcsin(double x) {
    return fabs(x) <= 1 ? dm_degrees_towards(sqrt(1 - x * x), x) : 0;
}

static inline double dm_arccos(double x) {
    return fabs(x) <= 1 ? dm_degrees_towards(x, sqrt(1 - x * x)) : 0;
}

static inline double dm_arctan(double x) {
    return dm_degrees_towards(1, x);
}

#endif
