/* Waves and ripples. Neighbours of one type add their shifts in one pass. */
#include "base/maths.h"
#include "pixel/warp.h"
#include "render/filters.h"

#include <math.h>

enum { MOST_GROWTH = 32 };
#define TOO_SMALL 0.001F

typedef struct {
    const Stage *stage;
    Point stretch; /* The surface's growth shortens a wave's period. */
    Point amplitudes[MOST_JOINED];
} Sway;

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

bool stage_join(Stage *stage, const Filter *filter) {
    int may_differ = filter->type == FILTER_WAVE ? WAVE_SIDEWAYS : 0;
    bool joins = (filter->type == FILTER_WAVE || filter->type == FILTER_RIPPLE) &&
                 filter->type == stage->filter->type && stage->joined_count < MOST_JOINED &&
                 ((filter->flags ^ stage->filter->flags) & ~may_differ) == 0;
    if (joins) {
        stage->joined[stage->joined_count++] = filter;
        stage_measure(stage);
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

static Point farthest_shift(const Stage *stage) {
    Point sum = {0, 0};
    for (int i = 0; i < stage->joined_count; i++) {
        Point amplitude = amplitude_of(stage->joined[i]);
        sum = (Point){sum.x + fabs(amplitude.x), sum.y + fabs(amplitude.y)};
    }
    return sum;
}

static void measure_sway(Stage *stage) {
    Point shift = stage->filter->flags & WAVE_BOUNDED ? (Point){0, 0} : farthest_shift(stage);
    stage->out = rect_grown(stage->in, fmin(shift.x, MOST_GROWTH), fmin(shift.y, MOST_GROWTH));
}

static Rect spread_sway(const Stage *stage, Rect box) {
    Point shift = farthest_shift(stage);
    return rect_grown(box, shift.x, shift.y);
}

static double sway_cost(const Stage *stage) {
    return 15 + 35 * stage->joined_count;
}

static Point wave_pull(const void *effect, Point at) {
    const Sway *sway = effect;
    const Stage *stage = sway->stage;
    Point place = {(at.x - stage->middle.x) * sway->stretch.x, (at.y - stage->middle.y) * sway->stretch.y};
    Point shift = {0, 0};
    for (int i = 0; i < stage->joined_count; i++) {
        Point period = {stage->joined[i]->x, -stage->joined[i]->y};
        double periods =
            (place.x * period.x + place.y * period.y) / (period.x * period.x + period.y * period.y);
        double swing = sine_of_turns(periods + stage->joined[i]->offset);
        shift = (Point){shift.x + sway->amplitudes[i].x * swing, shift.y + sway->amplitudes[i].y * swing};
    }
    return shift;
}

static Point ripple_pull(const void *effect, Point at) {
    const Stage *stage = ((const Sway *)effect)->stage;
    Point shift = {0, 0};
    for (int i = 0; i < stage->joined_count; i++) {
        const Filter *ripple = stage->joined[i];
        Point outwards = {at.x - stage->middle.x - ripple->x, at.y - stage->middle.y + ripple->y};
        double distance = length_of(outwards.x, outwards.y);
        double rings = (ripple->radius - distance) / ripple->repeat;
        if (rings > 0 && distance > 0) {
            double pull = ripple->size * sine_of_turns(rings) / (2.5 * ripple->falloff * rings * rings + 1);
            shift = (Point){shift.x + outwards.x / distance * pull, shift.y + outwards.y / distance * pull};
        }
    }
    return shift;
}

static bool run_sway(const FilterRun *run) {
    const Stage *stage = run->stage;
    Sway sway = {.stage = stage, .stretch = {1, 1}};
    /* A plane's surface is the whole view, beside which its growth is next to nothing. */
    if (!stage->on_plane_master && !rect_is_empty(stage->in)) {
        sway.stretch = (Point){(double)rect_width(stage->out) / rect_width(stage->in),
                               (double)rect_height(stage->out) / rect_height(stage->in)};
    }
    for (int i = 0; i < stage->joined_count; i++) {
        sway.amplitudes[i] = amplitude_of(stage->joined[i]);
    }
    warp(run->out, run->in, stage->filter->flags & WAVE_BOUNDED ? &stage->in : NULL,
         stage->filter->type == FILTER_WAVE ? wave_pull : ripple_pull, &sway);
    return true;
}

const FilterKind sway_filter = {measure_sway, spread_sway, sway_cost, run_sway, 2};
