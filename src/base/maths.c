#include "base/maths.h"

#include <math.h>

static const double radians_per_turn = 6.283185307179586;

double sine_of_turns(double turns) {
    double near_zero = turns - floor(turns + 0.5);
    if (fabs(near_zero) > 0.25) {
        near_zero = copysign(0.5, near_zero) - near_zero;
    }
    if (fabs(near_zero) == 0.25) {
        return copysign(1, near_zero);
    }
    double x = near_zero * radians_per_turn;
    double series = 1;
    for (int n = 20; n >= 2; n -= 2) {
        series = 1 - series * x * x / (n * (n + 1));
    }
    return x * series;
}

double cosine_of_turns(double turns) {
    return sine_of_turns(turns + 0.25);
}

/* For slopes of 0 to 1. Halving the angle twice makes the series short. */
static double arctangent_turns(double slope) {
    slope /= 1 + sqrt(1 + slope * slope);
    slope /= 1 + sqrt(1 + slope * slope);
    double series = 0;
    for (int n = 21; n >= 1; n -= 2) {
        series = 1.0 / n - series * slope * slope;
    }
    return 4 * slope * series / radians_per_turn;
}

double turns_towards(double x, double y) {
    if (x == 0 && y == 0) {
        return 0;
    }
    double turns = fabs(y) <= fabs(x) ? arctangent_turns(fabs(y / x)) : 0.25 - arctangent_turns(fabs(x / y));
    turns = x < 0 ? 0.5 - turns : turns;
    return y < 0 ? -turns : turns;
}

double decay(double power) {
    static const double log_of_two = 0.6931471805599453;
    if (power < -700) {
        return 0;
    }
    double halvings = floor(power / log_of_two + 0.5);
    double rest = power - halvings * log_of_two;
    double series = 1;
    for (int n = 14; n >= 1; n--) {
        series = 1 + series * rest / n;
    }
    return ldexp(series, (int)halvings);
}
