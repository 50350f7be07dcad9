#include "recipe/recolor.h"

#include "pixel/color.h"

/* A pixel's four channels. */
typedef uint32_t Quad __attribute__((vector_size(16)));
typedef int32_t Wholes __attribute__((vector_size(16)));
typedef float Reals __attribute__((vector_size(16)));

#define COLOR_BITS 0x00ffffffU

static Quad pick(Wholes condition, Quad chosen, Quad otherwise) {
    return otherwise ^ ((Quad)condition & (chosen ^ otherwise));
}

void blend_images(const Kernels *kernels, const Image *target, const Image *source, Pixel tint,
                  IconBlend mode) {
    Rect both = rect_overlap(target->area, source->area);
    if (!rect_is_empty(both)) {
        BlendBlock block = block_between(target, source, both);
        kernels->blend_recipe(&block, tint, mode);
    }
}

static Pixel map_pixel(Pixel pixel, const Reals rows[5]) {
    Reals in =
        __builtin_convertvector((Wholes)((Quad){pixel, pixel >> 8, pixel >> 16, pixel >> 24} & 255), Reals) /
        255;
    Reals sum = rows[RED] * in[RED] + rows[GREEN] * in[GREEN] + rows[BLUE] * in[BLUE] +
                rows[ALPHA] * in[ALPHA] + rows[CONSTANT];
    const Reals full = {255, 255, 255, 255};
    Reals scaled = (Reals)pick(sum > 1, (Quad)full, (Quad)(sum > 0) & (Quad)(sum * 255));
    Wholes below = __builtin_convertvector(scaled, Wholes);
    /* A comparison that holds is -1. */
    Quad out = (Quad)(below - (scaled - __builtin_convertvector(below, Reals) >= 0.5F));
    return out[RED] | out[GREEN] << 8 | out[BLUE] << 16 | out[ALPHA] << 24;
}

static Pixel swap_pixel(Pixel pixel, const RecipeColor *old, Pixel fresh) {
    if (old->has_alpha) {
        bool matches = pixel_alpha(old->pixel) ? pixel == old->pixel : pixel_alpha(pixel) == 0;
        return matches ? fresh : pixel;
    }
    if (pixel_alpha(pixel) == 0 || ((pixel ^ old->pixel) & COLOR_BITS)) {
        return pixel;
    }
    return pixel_alpha(fresh) ? (fresh & COLOR_BITS) | (pixel & ~COLOR_BITS) : fresh;
}

void recolor_image(const Image *image, const Transform *transform) {
    if (transform->type == BLEND_COLOR) {
        BlendBlock block = {.target = image->pixels,
                            .target_stride = image->stride,
                            .width = rect_width(image->area),
                            .height = rect_height(image->area)};
        /* A colour is seldom blended by itself, so the level that every processor has will do. */
        kernels_for(LK_CPU_SSE2)->blend_recipe(&block, transform->color.pixel, (IconBlend)transform->mode);
        return;
    }
    Reals rows[5];
    memcpy(rows, transform->matrix, sizeof rows);
    for (int y = image->area.top; y < image->area.bottom; y++) {
        Pixel *row = image_at(image, image->area.left, y);
        for (Pixel *pixel = row, *end = row + rect_width(image->area); pixel < end; pixel++) {
            *pixel = transform->type == MAP_COLORS
                         ? map_pixel(*pixel, rows)
                         : swap_pixel(*pixel, &transform->color, transform->new_color.pixel);
        }
    }
}
