/* What all filters share, and those that work on each pixel where it lies. */
#include "render/filters.h"

#include "pixel/rays.h"

#include <math.h>

const FilterKind *filter_kind(const AppliedFilter *applied) {
    static const FilterKind *const kinds[FILTER_TYPES] = {
        [FILTER_ALPHA] = &alpha_filter,
        [FILTER_DISPLACE] = &displace_filter,
        [FILTER_COLOR] = &color_filter,
        [FILTER_LAYER] = &layer_filter,
        [FILTER_OUTLINE] = &outline_filter,
        [FILTER_DROP_SHADOW] = &drop_shadow_filter,
        [FILTER_BLUR] = &blur_filter,
        [FILTER_BLOOM] = &bloom_filter,
        [FILTER_MOTION_BLUR] = &path_blur_filter,
        [FILTER_ANGULAR_BLUR] = &path_blur_filter,
        [FILTER_RADIAL_BLUR] = &path_blur_filter,
        [FILTER_RAYS] = &rays_filter,
        [FILTER_RIPPLE] = &wave_and_ripple_filter,
        [FILTER_WAVE] = &wave_and_ripple_filter,
    };
    return kinds[applied->filter->type];
}

bool filter_takes_image(const Filter *filter) {
    return filter->type == FILTER_ALPHA || filter->type == FILTER_DISPLACE || filter->type == FILTER_LAYER;
}

Rect filter_spread(const AppliedFilter *applied, Rect box) {
    const FilterKind *kind = filter_kind(applied);
    return kind->spread ? kind->spread(applied, box) : box;
}

void filter_measure(AppliedFilter *applied) {
    if (filter_kind(applied)->measure) {
        filter_kind(applied)->measure(applied);
    } else {
        applied->out = filter_spread(applied, applied->in);
    }
}

/* A mask may lie between pixels, and a layer has a transform. */
static Affine second_placement(const AppliedFilter *applied) {
    Point placed = rect_centre(applied->second.frame);
    if (applied->filter->type == FILTER_ALPHA) {
        return transform_snapped(
            &(Affine){1, 0, applied->centre.x - placed.x, 0, 1, applied->centre.y - placed.y});
    }
    return transform_in_pixels(&applied->filter->transform, placed);
}

Rect filter_second_spread(const AppliedFilter *applied, Rect box) {
    Affine placement = second_placement(applied);
    return mapped_reach(box, &placement, false);
}

static double second_cost(const AppliedFilter *applied) {
    Affine placement = second_placement(applied);
    return affine_is_whole_shift(&placement) ? 6 : 20;
}

static bool paint_second(const FilterRun *run, const Image *target, const Paint *paint) {
    Mapping mapping = {second_placement(run->applied), run->applied->second.bounds, SAMPLE_FADING};
    return paint_mapped(run->painter, target, run->second, paint, &mapping);
}

static void measure_alpha(AppliedFilter *applied) {
    Affine placement = second_placement(applied);
    bool swaps = applied->filter->flags & MASK_SWAP;
    applied->made = swaps ? rect_mapped(applied->second.bounds, &placement) : (Rect){0};
    applied->out = swaps ? applied->made : applied->in;
}

static void apply_mask(const FilterRun *run, const Image *second) {
    int flags = run->applied->filter->flags;
    const Image *mask = flags & MASK_SWAP ? run->in : second;
    Image shown = flags & MASK_SWAP ? *second : *run->in;
    if (!(flags & MASK_INVERSE)) {
        shown = image_cropped(shown, mask->area);
    }
    paint_image(run->painter, run->out, &shown, PLAIN_PAINT(BLEND_OVERLAY));
    paint_image(run->painter, run->out, mask,
                PLAIN_PAINT(flags & MASK_INVERSE ? BLEND_KEEP_OUTSIDE : BLEND_KEEP_INSIDE));
}

static bool run_alpha(const FilterRun *run) {
    Affine placement = second_placement(run->applied);
    if (placement.c == 0 && placement.f == 0) {
        apply_mask(run, run->second);
        return true;
    }
    Image moved;
    bool done = surface_take(&run->painter->surfaces, run->out->area, &moved) &&
                paint_second(run, &moved, PLAIN_PAINT(BLEND_OVERLAY));
    apply_mask(run, &moved);
    surface_give(&run->painter->surfaces, &moved);
    return done;
}

const FilterKind alpha_filter = {measure_alpha, NULL, second_cost, run_alpha, 4};

static void measure_color(AppliedFilter *applied) {
    applied->made = applied->filter->color.rows[CONSTANT][ALPHA] > 0 ? applied->in : (Rect){0};
    applied->out = applied->in;
}

static double color_cost(const AppliedFilter *applied) {
    return applied->filter->space == SPACE_RGB ? 6 : 60;
}

static bool run_color(const FilterRun *run) {
    const Filter *filter = run->applied->filter;
    if (filter->space == SPACE_RGB) {
        Paint paint = paint_from(&filter->color, 1, BLEND_OVERLAY);
        return paint_mapped(run->painter, run->out, run->in, &paint,
                            &(Mapping){AFFINE_IDENTITY, run->applied->in, SAMPLE_NEAREST});
    }
    paint_image(run->painter, run->out, run->in, PLAIN_PAINT(BLEND_OVERLAY));
    image_recolor_in_space(run->out, &filter->color, (ColorSpace)filter->space);
    return true;
}

const FilterKind color_filter = {measure_color, NULL, color_cost, run_color, 3};

static void measure_layer(AppliedFilter *applied) {
    Affine placement = second_placement(applied);
    applied->made = filter_second_spread(applied, applied->second.bounds);
    applied->out = rect_union(applied->in, rect_mapped(applied->second.bounds, &placement));
}

static bool run_layer(const FilterRun *run) {
    const Filter *filter = run->applied->filter;
    BlendMode top_mode = filter->blend_mode ? (BlendMode)filter->blend_mode : BLEND_OVERLAY;
    bool is_beneath = filter->flags & FILTER_UNDERLAY;
    Paint paint = paint_from(&filter->color, 1, is_beneath ? BLEND_OVERLAY : top_mode);
    if (!is_beneath) {
        paint_image(run->painter, run->out, run->in, PLAIN_PAINT(BLEND_OVERLAY));
    }
    bool done = paint_second(run, run->out, &paint);
    if (is_beneath) {
        paint_image(run->painter, run->out, run->in, PLAIN_PAINT(top_mode));
    }
    return done;
}

const FilterKind layer_filter = {measure_layer, NULL, second_cost, run_layer, 5};

static void measure_rays(AppliedFilter *applied) {
    double length = fmax(applied->filter->size, 0);
    Affine onto_circle = {length, 0, applied->centre.x, 0, length, applied->centre.y};
    applied->made = length > 0 ? rect_mapped((Rect){-1, -1, 1, 1}, &onto_circle) : (Rect){0};
    applied->out = rect_union(applied->in, applied->made);
}

static double rays_cost(const AppliedFilter *applied) {
    (void)applied;
    return 60;
}

static bool run_rays(const FilterRun *run) {
    const AppliedFilter *applied = run->applied;
    const Filter *filter = applied->filter;
    Image white;
    if (!surface_take(&run->painter->surfaces, applied->made, &white)) {
        return false;
    }
    rays_draw(&white, &(Rays){applied->centre, filter->size, filter->density, filter->threshold,
                              filter->factor, filter->offset});
    const float(*rows)[4] = filter->color.rows;
    ColorMatrix diagonal =
        COLOR_DIAGONAL(rows[RED][RED], rows[GREEN][GREEN], rows[BLUE][BLUE], rows[ALPHA][ALPHA]);
    Paint paint = paint_from(&diagonal, 1, BLEND_OVERLAY);
    paint_image(run->painter, run->out, &white, &paint);
    surface_give(&run->painter->surfaces, &white);
    int sides = filter->flags & (FILTER_OVERLAY | FILTER_UNDERLAY);
    bool are_on_top = sides == FILTER_OVERLAY || (sides & FILTER_OVERLAY && applied->on_plane_master);
    if (sides) {
        paint_image(run->painter, run->out, run->in, PLAIN_PAINT(are_on_top ? BLEND_UNDER : BLEND_OVERLAY));
    }
    return true;
}

const FilterKind rays_filter = {measure_rays, NULL, rays_cost, run_rays, 3};
