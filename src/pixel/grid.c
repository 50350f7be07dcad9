#include "pixel/grid.h"

static void add_tap(Taps *taps, int x, int y, float weight) {
    int i = 0;
    while (i < taps->count && (taps->taps[i].x != x || taps->taps[i].y != y)) {
        i++;
    }
    if (weight > 0) {
        taps->taps[i].weight = weight + (i < taps->count ? taps->taps[i].weight : 0);
        taps->taps[i].x = x;
        taps->taps[i].y = y;
        taps->count = MAX(taps->count, i + 1);
    }
}

void taps_add(Taps *taps, double x, double y, double weight) {
    Between across = between_pixels(CLAMP(x, -FARTHEST, FARTHEST));
    Between down = between_pixels(CLAMP(y, -FARTHEST, FARTHEST));
    for (int corner = 0; corner < 4; corner++) {
        float share = (corner & 1 ? across.part : 1 - across.part) * (corner & 2 ? down.part : 1 - down.part);
        add_tap(taps, across.first + (corner & 1), down.first + corner / 2, share * (float)weight);
    }
}

bool grid_take(SurfacePool *pool, Rect area, Grid *grid) {
    grid->values = scratch_take(pool, (uint64_t)rect_area(area) * sizeof(Channels));
    grid->area = grid->values && !rect_is_empty(area) ? area : (Rect){0};
    return grid->values != NULL;
}

bool grid_read(SurfacePool *pool, const Image *image, Grid *grid) {
    bool done = grid_take(pool, image_ink(image), grid);
    for (int y = grid->area.top; y < grid->area.bottom; y++) {
        for (int x = grid->area.left; x < grid->area.right; x++) {
            *grid_at(grid, x, y) = pixel_to_channels(*image_at(image, x, y));
        }
    }
    return done;
}

void grid_write(const Grid *grid, const Image *target) {
    Rect both = rect_overlap(grid->area, target->area);
    for (int y = both.top; y < both.bottom; y++) {
        for (int x = both.left; x < both.right; x++) {
            *image_at(target, x, y) = channels_as_stored(*grid_at(grid, x, y));
        }
    }
}

void grid_give(SurfacePool *pool, Grid *grid) {
    scratch_give(pool, grid->values);
    *grid = (Grid){0};
}

static Rect reached_by(const Grid *grid, const Taps *taps, int index) {
    return rect_moved(grid->area, -taps->taps[index].x, -taps->taps[index].y);
}

bool grid_sum(SurfacePool *pool, const Grid *grid, const Taps *taps, Rect limit, Grid *sums) {
    Rect area = {0};
    for (int i = 0; i < taps->count; i++) {
        area = rect_union(area, reached_by(grid, taps, i));
    }
    bool done = grid_take(pool, rect_overlap(area, limit), sums);
    for (int y = sums->area.top; y < sums->area.bottom; y++) {
        for (int i = 0; i < taps->count; i++) {
            Rect row =
                rect_overlap(reached_by(grid, taps, i), (Rect){sums->area.left, y, sums->area.right, y + 1});
            if (rect_is_empty(row)) {
                continue;
            }
            const Channels *in = grid_at(grid, row.left + taps->taps[i].x, y + taps->taps[i].y);
            Channels *out = grid_at(sums, row.left, y);
            float weight = taps->taps[i].weight;
            for (int x = 0; x < rect_width(row); x++) {
                out[x] += in[x] * weight;
            }
        }
    }
    return done;
}

bool grid_pass(SurfacePool *pool, Grid *grid, const Taps *taps, Rect limit, bool precise) {
    Grid sums;
    bool done = grid_sum(pool, grid, taps, limit, &sums);
    for (int64_t i = 0, count = precise ? 0 : rect_area(sums.area); i < count; i++) {
        sums.values[i] = in_bytes(sums.values[i]);
    }
    grid_give(pool, grid);
    *grid = sums;
    return done;
}
