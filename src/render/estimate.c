/* Estimates a drawing's cost by following the raster's steps with rectangles in place of pixels, so that too
 * much work is refused before it starts. */
#include "render/filters.h"
#include "render/raster.h"

/* The least that any step counts for, which also bounds the estimate itself. */
enum { STEP_COST = 200, RESAMPLING_COST = 12, EDGE_COST = 40 };

static double area_of(Rect rect) {
    return (double)rect_area(rect);
}

static bool estimate_surface(lk_renderer *renderer, Rect area, const Item *first, double times,
                             double *held) {
    *held += area_of(area) * sizeof(Pixel);
    return job_check_surfaces(renderer, *held) && job_spend(renderer, times * area_of(area)) &&
           estimate_items(renderer, area, first, times, *held);
}

static bool estimate_stage(lk_renderer *renderer, const Stage *stage, double times, double held) {
    const FilterKind *kind = stage_kind(stage);
    const Item *slate = stage->second.slate;
    Rect worked = rect_union(
        stage->out, stage->filter->type == FILTER_DROP_SHADOW ? stage_spread(stage, stage->in) : stage->in);
    double area = area_of(worked) + area_of(stage->second.bounds);
    return (!slate || estimate_surface(renderer, slate->placed, slate, times, &held)) &&
           job_check_surfaces(renderer, held + area * kind->surfaces * sizeof(Pixel)) &&
           job_spend(renderer, times * (STEP_COST + area) * kind->cost(stage));
}

static bool estimate_item(lk_renderer *renderer, Rect target, const Item *item, double times, double held) {
    double touched = area_of(rect_overlap(item->reach, target));
    if (touched == 0) {
        return true;
    }
    if (item->kind != SPRITE || item->source.slate) {
        const Item *first = item->kind == SPRITE ? item->source.slate : item->members.first;
        if (!estimate_surface(renderer, item_need(item, target), first, times, &held)) {
            return false;
        }
    }
    for (size_t i = 0; i < item->stage_count; i++) {
        if (!estimate_stage(renderer, &item->stages[i], times, held)) {
            return false;
        }
    }
    if (item->is_simple || (affine_is_whole_shift(&item->placement) && !paint_reveals_clear(&item->paint))) {
        return job_spend(renderer, times * touched);
    }
    double filtered = item->stage_count ? area_of(item->filtered) : 0;
    double edge_cost = item_shows_its_edge(item) ? (double)item->node->node_count * EDGE_COST : 0;
    return job_check_surfaces(renderer, held + (filtered + touched) * sizeof(Pixel)) &&
           job_spend(renderer, times * (edge_cost + RESAMPLING_COST * touched));
}

bool estimate_items(lk_renderer *renderer, Rect target, const Item *first, double times, double held_bytes) {
    for (const Item *item = first; item; item = item->next) {
        if (!job_spend(renderer, times * STEP_COST) ||
            !estimate_item(renderer, target, item, times, held_bytes)) {
            return false;
        }
    }
    return true;
}
