/* What all filters share, and those that work on each pixel where it lies. */
#include "render/filters.h"

#include "pixel/rays.h"

#include <math.h>

const FilterKind *stage_kind(const Stage *stage) {
    static const FilterKind *const kinds[FILTER_TYPES] = {
        [FILTER_ALPHA] = &alpha_filter,        [FILTER_DISPLACE] = &displace_filter,
        [FILTER_COLOR] = &color_filter,        [FILTER_LAYER] = &layer_filter,
        [FILTER_OUTLINE] = &outline_filter,    [FILTER_DROP_SHADOW] = &drop_shadow_filter,
        [FILTER_BLUR] = &blur_filter,          [FILTER_BLOOM] = &bloom_filter,
        [FILTER_MOTION_BLUR] = &streak_filter, [FILTER_ANGULAR_BLUR] = &streak_filter,
        [FILTER_RADIAL_BLUR] = &streak_filter, [FILTER_RAYS] = &rays_filter,
        [FILTER_RIPPLE] = &ripple_filter,      [FILTER_WAVE] = &wave_filter,
    };
    return kinds[stage->filter->type];
}

bool filter_takes_image(const Filter *filter) {
    return filter->type == FILTER_ALPHA || filter->type == FILTER_DISPLACE || filter->type == FILTER_LAYER;
}

Rect stage_spread(const Stage *stage, Rect box) {
    const FilterKind *kind = stage_kind(stage);
    return kind->spread ? kind->spread(stage, box) : box;
}

void stage_measure(Stage *stage) {
    if (stage_kind(stage)->measure) {
        stage_kind(stage)->measure(stage);
    } else {
        stage->out = stage_spread(stage, stage->in);
    }
}

bool paint_whole(Painter *painter, const Image *target, const Image *source, Rect whole, const Paint *paint,
                 const Affine *map, bool nearest) {
    if (!paint_reveals_clear(paint)) {
        return paint_mapped(painter, target, source, paint, map, nearest);
    }
    Image spanning;
    Rect area = rect_overlap(whole, mapped_need(target->area, map));
    bool done = paint_on_surface(painter, area, source, PLAIN_PAINT(BLEND_OVERLAY), &spanning) &&
                paint_mapped(painter, target, &spanning, paint, map, nearest);
    surface_give(&painter->surfaces, &spanning);
    return done;
}

static double blending_cost(const Stage *stage) {
    (void)stage;
    return 3;
}

static void measure_alpha(Stage *stage) {
    bool swaps = stage->filter->flags & MASK_SWAP;
    stage->made = swaps ? stage->second.bounds : (Rect){0};
    stage->out = swaps ? stage->second.bounds : stage->in;
}

static bool run_alpha(const FilterRun *run) {
    int flags = run->stage->filter->flags;
    const Image *mask = flags & MASK_SWAP ? run->in : run->second;
    Image shown = flags & MASK_SWAP ? *run->second : *run->in;
    if (!(flags & MASK_INVERSE)) {
        shown = image_cropped(shown, mask->area);
    }
    paint_image(run->painter, run->out, &shown, PLAIN_PAINT(BLEND_OVERLAY));
    paint_image(run->painter, run->out, mask,
                PLAIN_PAINT(flags & MASK_INVERSE ? BLEND_KEEP_OUTSIDE : BLEND_KEEP_INSIDE));
    return true;
}

const FilterKind alpha_filter = {measure_alpha, NULL, blending_cost, run_alpha, 2};

static void measure_color(Stage *stage) {
    stage->made = stage->filter->color.rows[CONSTANT][ALPHA] > 0 ? stage->in : (Rect){0};
    stage->out = stage->in;
}

static double color_cost(const Stage *stage) {
    return stage->filter->space == SPACE_RGB ? 6 : 60;
}

static bool run_color(const FilterRun *run) {
    const Filter *filter = run->stage->filter;
    if (filter->space == SPACE_RGB) {
        Paint paint = paint_from(&filter->color, 1, BLEND_OVERLAY);
        return paint_whole(run->painter, run->out, run->in, run->stage->in, &paint, &AFFINE_IDENTITY, true);
    }
    paint_image(run->painter, run->out, run->in, PLAIN_PAINT(BLEND_OVERLAY));
    image_recolor_in_space(run->out, &filter->color, (ColorSpace)filter->space);
    return true;
}

const FilterKind color_filter = {measure_color, NULL, color_cost, run_color, 3};

static Affine layer_placement(const Stage *stage) {
    return transform_in_pixels(&stage->filter->transform, rect_centre(stage->second.frame));
}

Rect stage_second_spread(const Stage *stage, Rect box) {
    Affine placement = layer_placement(stage);
    return mapped_reach(box, &placement, false);
}

static void measure_layer(Stage *stage) {
    Affine placement = layer_placement(stage);
    stage->made = stage_second_spread(stage, stage->second.bounds);
    stage->out = rect_union(stage->in, rect_mapped(stage->second.bounds, &placement));
}

static double layer_cost(const Stage *stage) {
    Affine placement = layer_placement(stage);
    return affine_is_whole_shift(&placement) ? 6 : 20;
}

static bool run_layer(const FilterRun *run) {
    const Filter *filter = run->stage->filter;
    BlendMode top_mode = filter->blend_mode ? (BlendMode)filter->blend_mode : BLEND_OVERLAY;
    bool is_beneath = filter->flags & FILTER_UNDERLAY;
    Paint paint = paint_from(&filter->color, 1, is_beneath ? BLEND_OVERLAY : top_mode);
    Affine placement = layer_placement(run->stage);
    if (!is_beneath) {
        paint_image(run->painter, run->out, run->in, PLAIN_PAINT(BLEND_OVERLAY));
    }
    bool done = paint_whole(run->painter, run->out, run->second, run->stage->second.bounds, &paint,
                            &placement, false);
    if (is_beneath) {
        paint_image(run->painter, run->out, run->in, PLAIN_PAINT(top_mode));
    }
    return done;
}

const FilterKind layer_filter = {measure_layer, NULL, layer_cost, run_layer, 5};

static void measure_rays(Stage *stage) {
    double length = fmax(stage->filter->size, 0);
    Affine onto_circle = {length, 0, stage->centre.x, 0, length, stage->centre.y};
    stage->made = length > 0 ? rect_mapped((Rect){-1, -1, 1, 1}, &onto_circle) : (Rect){0};
    stage->out = rect_union(stage->in, stage->made);
}

static double rays_cost(const Stage *stage) {
    (void)stage;
    return 60;
}

static bool run_rays(const FilterRun *run) {
    const Stage *stage = run->stage;
    const Filter *filter = stage->filter;
    Image white;
    if (!surface_take(&run->painter->surfaces, stage->made, &white)) {
        return false;
    }
    rays_draw(&white, &(Rays){stage->centre, filter->size, filter->density, filter->threshold, filter->factor,
                              filter->offset});
    Paint paint = paint_from(&filter->color, 1, BLEND_OVERLAY);
    paint_image(run->painter, run->out, &white, &paint);
    surface_give(&run->painter->surfaces, &white);
    int sides = filter->flags & (FILTER_OVERLAY | FILTER_UNDERLAY);
    bool are_on_top = sides == FILTER_OVERLAY || (sides & FILTER_OVERLAY && stage->on_plane_master);
    if (sides) {
        paint_image(run->painter, run->out, run->in, PLAIN_PAINT(are_on_top ? BLEND_UNDER : BLEND_OVERLAY));
    }
    return true;
}

const FilterKind rays_filter = {measure_rays, NULL, rays_cost, run_rays, 3};
