/* The filters that pull pixels from somewhere else. */
#include "pixel/streak.h"
#include "pixel/warp.h"
#include "render/filters.h"

enum { MOST_CELLS_MEASURED = 64 };

/* A map moves nothing where it is clear in every direction and frame. */
static Rect map_ink(const Source *map) {
    int cells = map->state ? map->state->facts.dirs * map->state->facts.frames : 0;
    if (cells == 0 || cells > MOST_CELLS_MEASURED) {
        return map->bounds;
    }
    Rect ink = {0};
    for (int i = 0; i < cells; i++) {
        ink = rect_union(ink, map->state->cells[i].ink);
    }
    return rect_moved(ink, map->left, map->top);
}

static Rect spread_displace(const AppliedFilter *applied, Rect box) {
    Rect pulled = rect_grown(box, applied->filter->size, applied->filter->size);
    return rect_union(box, rect_overlap(pulled, map_ink(&applied->second)));
}

static double displace_cost(const AppliedFilter *applied) {
    (void)applied;
    return 10;
}

static bool run_displace(const FilterRun *run) {
    warp_displace(run->out, run->in, run->second, run->applied->filter->size);
    if (run->applied->filter->flags & FILTER_OVERLAY) {
        paint_image(run->painter, run->out, run->in, PLAIN_PAINT(BLEND_UNDER));
    }
    return true;
}

const FilterKind displace_filter = {NULL, spread_displace, displace_cost, run_displace, 2};

static void streak_of(const AppliedFilter *applied, Streak *streak) {
    const Filter *filter = applied->filter;
    if (filter->type == FILTER_MOTION_BLUR) {
        streak_straight(streak, (Point){filter->x, -filter->y});
    } else if (filter->type == FILTER_ANGULAR_BLUR) {
        streak_round(streak, applied->in, applied->centre, filter->size / 360);
    } else {
        streak_outwards(streak, applied->in, applied->centre, filter->size);
    }
}

static void measure_streak(AppliedFilter *applied) {
    Streak streak;
    streak_of(applied, &streak);
    applied->out = streak_reach(&streak, applied->in);
}

static Rect spread_streak(const AppliedFilter *applied, Rect box) {
    Streak streak;
    streak_of(applied, &streak);
    return streak_reach(&streak, rect_grown(box, 1, 1));
}

static double streak_cost(const AppliedFilter *applied) {
    Streak streak;
    streak_of(applied, &streak);
    return 10.0 * streak.count;
}

static bool run_streak(const FilterRun *run) {
    Streak streak;
    streak_of(run->applied, &streak);
    streak_draw(&streak, run->out, run->in);
    return true;
}

const FilterKind path_blur_filter = {measure_streak, spread_streak, streak_cost, run_streak, 2};
