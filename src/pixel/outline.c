#include "pixel/outline.h"

#include "pixel/color.h"

#include <math.h>

/* Steps grow by at least 1.75 times, so two ladders that reach FARTHEST fit. */
enum { MOST_PASSES = 80, PASS_COST = 24 };

typedef struct {
    double step;
    bool square;
} Pass;

typedef struct {
    int count;
    Pass passes[MOST_PASSES];
} Passes;

static void climb(Passes *passes_needed, double size, bool square) {
    double step = 1;
    while (size > step) {
        if (!square && step > 2 && 2 * step >= size) {
            step = size / 2;
        }
        passes_needed->passes[passes_needed->count++] = (Pass){step, square};
        size -= step;
        step *= square ? 2 : 1.75;
    }
    passes_needed->passes[passes_needed->count++] = (Pass){size, square};
}

static void plan(Passes *passes_needed, Outline outline) {
    double size = CLAMP(outline.size, 0, FARTHEST);
    passes_needed->count = 0;
    if (outline.sharp && !outline.square && size > 1.5) {
        double square_part = fmax(1, floor(size / 2));
        climb(passes_needed, square_part, true);
        size -= square_part;
    }
    climb(passes_needed, size, outline.square);
}

double outline_reach(Outline outline) {
    Passes passes_needed;
    plan(&passes_needed, outline);
    double reach = 0;
    for (int i = 0; i < passes_needed.count; i++) {
        reach += ceil(passes_needed.passes[i].step - TIE);
    }
    return reach;
}

double outline_cost(Outline outline) {
    Passes passes_needed;
    plan(&passes_needed, outline);
    return passes_needed.count * PASS_COST;
}

static Taps nine_points(Pass pass) {
    Taps taps = {0};
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            double distance = x && y && !pass.square ? pass.step * M_SQRT1_2 : pass.step;
            taps_add(&taps, x * distance, y * distance, 1);
        }
    }
    return taps;
}

static void fill_behind(const Grid *sums, const Grid *grid, bool sharp, Channels color) {
    for (int y = sums->area.top; y < sums->area.bottom; y++) {
        for (int x = sums->area.left; x < sums->area.right; x++) {
            Channels *out = grid_at(sums, x, y);
            Channels own = grid_get(grid, x, y);
            float sum = (*out)[ALPHA] / 255;
            float cover = sharp ? (float)(sum >= 0.75F) : MIN(sum, 1);
            *out = in_bytes(own + color * (cover * (1 - own[ALPHA] / 255)));
        }
    }
}

bool outline_draw(SurfacePool *pool, Grid *grid, Outline outline, Channels color, Rect limit) {
    Passes passes_needed;
    plan(&passes_needed, outline);
    bool done = true;
    for (int i = 0; done && i < passes_needed.count; i++) {
        Taps taps = nine_points(passes_needed.passes[i]);
        Grid sums;
        done = grid_sum(pool, grid, &taps, limit, &sums);
        fill_behind(&sums, grid, outline.sharp, color);
        grid_give(pool, grid);
        *grid = sums;
    }
    return done;
}

bool outline_spread(SurfacePool *pool, Grid *grid, Outline outline, Rect limit) {
    Passes passes_needed;
    plan(&passes_needed, outline);
    bool done = true;
    for (int i = 0; done && i < passes_needed.count; i++) {
        Taps taps = nine_points(passes_needed.passes[i]);
        done = grid_pass(pool, grid, &taps, limit, true);
        for (Channels *sum = grid->values; done && sum < grid->values + rect_area(grid->area); sum++) {
            *sum = in_bytes(*sum / MAX((*sum)[ALPHA] / 255, 1));
        }
    }
    return done;
}
