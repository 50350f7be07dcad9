/* DM's bits and angles, which are in degrees. Constants and running code share these, so that both agree. */
#ifndef DM_NUMBERS_H
#define DM_NUMBERS_H

#include "base/maths.h"

#include <math.h>
#include <stdint.h>

/* Bitwise operators keep as many bits as a float can. */
enum { DM_BIT_COUNT = 24, DM_ALL_BITS = (1 << DM_BIT_COUNT) - 1 };

/* Toward zero, and clamped. */
static inline int32_t dm_whole(float number) {
    if (number > -2147483648.0F && number < 2147483648.0F) {
        return (int32_t)number;
    }
    if (number > 0) {
        return INT32_MAX;
    }
    return number < 0 ? -INT32_MAX : 0;
}

static inline uint32_t dm_bits(float number) {
    return (uint32_t)dm_whole(number) & DM_ALL_BITS;
}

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
