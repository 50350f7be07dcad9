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

static bool estimate_filter(lk_renderer *renderer, const AppliedFilter *applied, double times, double held) {
    const FilterKind *kind = filter_kind(applied);
    const Item *rendered_target = applied->second.rendered_target;
    Rect worked = rect_union(applied->out, applied->filter->type == FILTER_DROP_SHADOW
                                               ? filter_spread(applied, applied->in)
                                               : applied->in);
    double area = area_of(worked) + area_of(applied->second.bounds);
    return (!rendered_target ||
            estimate_surface(renderer, rendered_target->placed, rendered_target, times, &held)) &&
           job_check_surfaces(renderer, held + area * kind->surfaces * sizeof(Pixel)) &&
           job_spend(renderer, times * (STEP_COST + area) * kind->cost(applied));
}

static bool estimate_item(lk_renderer *renderer, Rect target, const Item *item, double times, double held) {
    double touched = area_of(rect_overlap(item->reach, target));
    if (touched == 0) {
        return true;
    }
    if (item->kind != SPRITE || item->source.rendered_target) {
        const Item *first = item->kind == SPRITE ? item->source.rendered_target : item->members.first;
        if (!estimate_surface(renderer, item_need(item, target), first, times, &held)) {
            return false;
        }
    }
    for (size_t i = 0; i < item->applied_count; i++) {
        if (!estimate_filter(renderer, &item->applied_filters[i], times, held)) {
            return false;
        }
    }
    if (item->is_simple || (affine_is_whole_shift(&item->placement) && !paint_reveals_clear(&item->paint))) {
        return job_spend(renderer, times * touched);
    }
    double filtered = item->applied_count ? area_of(item->filtered) : 0;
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
