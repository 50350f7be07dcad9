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

static Rect spread_displace(const Stage *stage, Rect box) {
    Rect pulled = rect_grown(box, stage->filter->size, stage->filter->size);
    return rect_union(box, rect_overlap(pulled, map_ink(&stage->second)));
}

static double displace_cost(const Stage *stage) {
    (void)stage;
    return 10;
}

static bool run_displace(const FilterRun *run) {
    warp_displace(run->out, run->in, run->second, run->stage->filter->size);
    if (run->stage->filter->flags & FILTER_OVERLAY) {
        paint_image(run->painter, run->out, run->in, PLAIN_PAINT(BLEND_UNDER));
    }
    return true;
}

const FilterKind displace_filter = {NULL, spread_displace, displace_cost, run_displace, 2};

static void streak_of(const Stage *stage, Streak *streak) {
    const Filter *filter = stage->filter;
    if (filter->type == FILTER_MOTION_BLUR) {
        streak_straight(streak, (Point){filter->x, -filter->y});
    } else if (filter->type == FILTER_ANGULAR_BLUR) {
        streak_round(streak, stage->in, stage->centre, filter->size / 360);
    } else {
        streak_outwards(streak, stage->in, stage->centre, filter->size);
    }
}

static void measure_streak(Stage *stage) {
    Streak streak;
    streak_of(stage, &streak);
    stage->out = streak_reach(&streak, stage->in);
}

static Rect spread_streak(const Stage *stage, Rect box) {
    Streak streak;
    streak_of(stage, &streak);
    return streak_reach(&streak, rect_grown(box, 1, 1));
}

static double streak_cost(const Stage *stage) {
    Streak streak;
    streak_of(stage, &streak);
    return 10.0 * streak.count;
}

static bool run_streak(const FilterRun *run) {
    Streak streak;
    streak_of(run->stage, &streak);
    streak_draw(&streak, run->out, run->in);
    return true;
}

const FilterKind streak_filter = {measure_streak, spread_streak, streak_cost, run_streak, 2};
