/* Waves and ripples. Consecutive filters of one type are drawn together, with their shifts added. */
#include "base/maths.h"
#include "pixel/warp.h"
#include "render/filters.h"

#include <math.h>

enum { MOST_GROWTH = 32 };
#define TOO_SMALL 0.001F

typedef struct {
    const AppliedFilter *applied;
    Point stretch; /* The surface's growth shortens a wave's period. */
    Point amplitudes[MOST_JOINED];
} Waves;

static double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

bool filter_is_skipped(const Filter *filter) {
    if (filter->type == FILTER_WAVE) {
        return fabsf(filter->size) < TOO_SMALL || length_of(filter->x, filter->y) < TOO_SMALL;
    }
    return filter->type == FILTER_RIPPLE &&
           (fabsf(filter->size) <= TOO_SMALL || fabsf(filter->repeat) <= TOO_SMALL || filter->falloff < 0);
}

bool filter_join(AppliedFilter *applied, const Filter *filter) {
    int may_differ = filter->type == FILTER_WAVE ? WAVE_SIDEWAYS : 0;
    bool joins = (filter->type == FILTER_WAVE || filter->type == FILTER_RIPPLE) &&
                 filter->type == applied->filter->type && applied->joined_count < MOST_JOINED &&
                 ((filter->flags ^ applied->filter->flags) & ~may_differ) == 0;
    if (joins) {
        applied->joined[applied->joined_count++] = filter;
        filter_measure(applied);
    }
    return joins;
}

/* The shift at a crest, with y down. For a ripple, the most that it can be each way. */
static Point amplitude_of(const Filter *filter) {
    if (filter->type == FILTER_RIPPLE) {
        return (Point){filter->size, filter->size};
    }
    double scale = filter->size / length_of(filter->x, filter->y);
    Point along = {filter->x * scale, -filter->y * scale};
    return filter->flags & WAVE_SIDEWAYS ? (Point){-along.y, along.x} : along;
}

static Point farthest_shift(const AppliedFilter *applied) {
    Point sum = {0, 0};
    for (int i = 0; i < applied->joined_count; i++) {
        Point amplitude = amplitude_of(applied->joined[i]);
        sum = (Point){sum.x + fabs(amplitude.x), sum.y + fabs(amplitude.y)};
    }
    return sum;
}

static void measure_waves(AppliedFilter *applied) {
    Point shift = applied->filter->flags & WAVE_BOUNDED ? (Point){0, 0} : farthest_shift(applied);
    applied->out = rect_grown(applied->in, fmin(shift.x, MOST_GROWTH), fmin(shift.y, MOST_GROWTH));
}

static Rect spread_waves(const AppliedFilter *applied, Rect box) {
    Point shift = farthest_shift(applied);
    return rect_grown(box, shift.x, shift.y);
}

static double waves_cost(const AppliedFilter *applied) {
    return 15 + 35 * applied->joined_count;
}

static Point wave_pull(const void *effect, Point at) {
    const Waves *waves = effect;
    const AppliedFilter *applied = waves->applied;
    Point place = {(at.x - applied->middle.x) * waves->stretch.x,
                   (at.y - applied->middle.y) * waves->stretch.y};
    Point shift = {0, 0};
    for (int i = 0; i < applied->joined_count; i++) {
        Point period = {applied->joined[i]->x, -applied->joined[i]->y};
        double periods =
            (place.x * period.x + place.y * period.y) / (period.x * period.x + period.y * period.y);
        double swing = sine_of_turns(periods + applied->joined[i]->offset);
        shift = (Point){shift.x + waves->amplitudes[i].x * swing, shift.y + waves->amplitudes[i].y * swing};
    }
    return shift;
}

static Point ripple_pull(const void *effect, Point at) {
    const AppliedFilter *applied = ((const Waves *)effect)->applied;
    Point shift = {0, 0};
    for (int i = 0; i < applied->joined_count; i++) {
        const Filter *ripple = applied->joined[i];
        Point outwards = {at.x - applied->middle.x - ripple->x, at.y - applied->middle.y + ripple->y};
        double distance = length_of(outwards.x, outwards.y);
        double rings = (ripple->radius - distance) / ripple->repeat;
        if (rings > 0 && distance > 0) {
            double pull = ripple->size * sine_of_turns(rings) / (2.5 * ripple->falloff * rings * rings + 1);
            shift = (Point){shift.x + outwards.x / distance * pull, shift.y + outwards.y / distance * pull};
        }
    }
    return shift;
}

static bool run_waves(const FilterRun *run) {
    const AppliedFilter *applied = run->applied;
    Waves waves = {.applied = applied, .stretch = {1, 1}};
    /* A plane's surface is the whole view, beside which its growth is next to nothing. */
    if (!applied->on_plane_master && !rect_is_empty(applied->in)) {
        waves.stretch = (Point){(double)rect_width(applied->out) / rect_width(applied->in),
                                (double)rect_height(applied->out) / rect_height(applied->in)};
    }
    for (int i = 0; i < applied->joined_count; i++) {
        waves.amplitudes[i] = amplitude_of(applied->joined[i]);
    }
    warp(run->out, run->in, applied->filter->flags & WAVE_BOUNDED ? &applied->in : NULL,
         applied->filter->type == FILTER_WAVE ? wave_pull : ripple_pull, &waves);
    return true;
}

const FilterKind wave_and_ripple_filter = {measure_waves, spread_waves, waves_cost, run_waves, 2};
