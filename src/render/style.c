#include "render/style.h"

#include <math.h>

static bool is_identity(const Affine *map) {
    return map->a == 1 && map->b == 0 && map->c == 0 && map->d == 0 && map->e == 1 && map->f == 0;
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

static ColorMatrix with_alpha(const ColorMatrix *color, double alpha) {
    ColorMatrix faded = color ? *color : default_appearance.color;
    for (int row = RED; row <= CONSTANT; row++) {
        faded.rows[row][ALPHA] *= (float)alpha;
    }
    return faded;
}

/* RESET_COLOR drops what `outer` makes of red, green and blue, and RESET_ALPHA what it makes of alpha. */
static bool inherit_color(Style *style, const ColorMatrix *outer, Arena *arena) {
    bool passes_alpha = color_passes_alpha(outer);
    if (style->resets & RESET_COLOR && (passes_alpha || style->resets & RESET_ALPHA)) {
        return true;
    }
    const float *from_alpha = outer->rows[ALPHA];
    bool alpha_can_wait =
        passes_alpha && from_alpha[RED] == 0 && from_alpha[GREEN] == 0 && from_alpha[BLUE] == 0;
    if (alpha_can_wait && !style->color) {
        style->color = outer;
        return true;
    }
    ColorMatrix own = with_alpha(style->color, alpha_can_wait ? 1 : style->alpha);
    ColorMatrix taken = *outer;
    for (int output = RED; output <= ALPHA; output++) {
        if (style->resets & (output == ALPHA ? RESET_ALPHA : RESET_COLOR)) {
            color_reset_output(&taken, output);
        }
    }
    ColorMatrix *both = arena_take(arena, sizeof *both);
    if (both) {
        *both = color_then(&own, &taken);
        style->color = both;
        style->alpha = alpha_can_wait ? style->alpha : 1;
    }
    return both != NULL;
}

static bool inherit_transform(Style *style, const Style *outer, Arena *arena) {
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

/* Painting clamps what a matrix gives before it fades it, where the client clamps only at the end. */
static bool fade_before_clamping(Style *style, Arena *arena) {
    float highest = 0;
    for (int row = RED; row <= CONSTANT; row++) {
        highest += MAX(style->color->rows[row][ALPHA], 0);
    }
    if (highest <= 1) {
        return true;
    }
    ColorMatrix *faded = arena_take(arena, sizeof *faded);
    if (faded) {
        *faded = with_alpha(style->color, style->alpha);
        style->color = faded;
        style->alpha = 1;
    }
    return faded != NULL;
}

bool style_inherit(Style *style, const Style *outer, Arena *arena) {
    bool done =
        (!outer->color || inherit_color(style, outer->color, arena)) &&
        (!outer->transform || style->resets & RESET_TRANSFORM || inherit_transform(style, outer, arena));
    style->alpha *= style->resets & RESET_ALPHA ? 1 : outer->alpha;
    style->offset.x += outer->offset.x;
    style->offset.y += outer->offset.y;
    style->blend_mode = style->blend_mode ? style->blend_mode : outer->blend_mode;
    style->resets |= outer->resets;
    return done && (!style->color || style->alpha == 1 || fade_before_clamping(style, arena));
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
