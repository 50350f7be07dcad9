#include "render/style.h"

#include <math.h>

static bool is_identity(const Affine *map) {
    return affine_is_whole_shift(map) && map->c == 0 && map->f == 0;
}

Style style_of(const lk_appearance *node) {
    return (Style){
        .color = color_equal(&node->color, &default_appearance.color) ? NULL : &node->color,
        .transform = is_identity(&node->transform) ? NULL : &node->transform,
        .alpha = appearance_opacity(node),
        .offset = {(double)node->pixel_x + node->pixel_w, (double)node->pixel_y + node->pixel_z},
        .blend_mode = node->blend_mode,
        .resets = node->appearance_flags & (RESET_COLOR | RESET_ALPHA | RESET_TRANSFORM),
        .nearest = node->appearance_flags & PIXEL_SCALE,
    };
}

static bool inherit_color(Style *style, const ColorMatrix *outer, Arena *arena) {
    if (!style->color) {
        style->color = outer;
        return true;
    }
    ColorMatrix *both = arena_take(arena, sizeof *both);
    if (both) {
        *both = color_then(style->color, outer);
        style->color = both;
    }
    return both != NULL;
}

static bool inherit_transform(Style *style, const Style *outer, Arena *arena) {
    style->nearest |= outer->nearest;
    if (!style->transform) {
        style->transform = outer->transform;
        return true;
    }
    Affine *both = arena_take(arena, sizeof *both);
    if (both) {
        *both = affine_then(style->transform, outer->transform);
        style->transform = both;
    }
    return both != NULL;
}

bool style_inherit(Style *style, const Style *outer, Arena *arena) {
    bool done =
        (!outer->color || style->resets & RESET_COLOR || inherit_color(style, outer->color, arena)) &&
        (!outer->transform || style->resets & RESET_TRANSFORM || inherit_transform(style, outer, arena));
    style->alpha *= style->resets & RESET_ALPHA ? 1 : outer->alpha;
    style->offset.x += outer->offset.x;
    style->offset.y += outer->offset.y;
    style->blend_mode = style->blend_mode ? style->blend_mode : outer->blend_mode;
    style->resets |= outer->resets;
    return done;
}

static double snapped(double entry) {
    double whole = floor(entry + 0.5);
    return fabs(entry - whole) <= 0.0001 ? whole : entry;
}

Affine transform_snapped(const Affine *transform) {
    return (Affine){snapped(transform->a), snapped(transform->b), snapped(transform->c),
                    snapped(transform->d), snapped(transform->e), snapped(transform->f)};
}

Affine transform_in_pixels(const Affine *transform, Point pivot) {
    Affine up = transform_snapped(transform);
    return affine_about(&(Affine){up.a, -up.b, up.c, -up.d, up.e, -up.f}, pivot);
}
