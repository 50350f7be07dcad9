#include "recipe/recolor.h"

#include "pixel/color.h"

#define INLINE static inline __attribute__((always_inline))

/* One vector size serves every processor: drawing is a small part of a recipe's time. */
enum { LANES = 4 };
_Static_assert((int)LANES <= (int)PIXEL_SLACK, "a row ends with a whole vector");

typedef uint32_t Quad __attribute__((vector_size(16)));
typedef int32_t Wholes __attribute__((vector_size(16)));
typedef float Reals __attribute__((vector_size(16)));
/* Two channels of each pixel: red and blue, or green and alpha. */
typedef uint16_t Words __attribute__((vector_size(16)));
typedef int16_t SignedWords __attribute__((vector_size(16)));

#define COLOR_BITS 0x00ffffffU

INLINE Quad pick(Wholes condition, Quad chosen, Quad otherwise) {
    return otherwise ^ ((Quad)condition & (chosen ^ otherwise));
}

/* p q / 255, to the nearest. */
INLINE Words rounded_product(Words p, Words q) {
    Words product = p * q + 128;
    return (product + (product >> 8)) >> 8;
}

INLINE Words truncated_product(Words p, Words q) {
    Words product = p * q;
    return (product + 1 + (product >> 8)) >> 8;
}

INLINE Words blend_channels(Words base, Words incoming, Words incoming_alpha, IconBlend mode) {
    Words is_lower = (Words)((SignedWords)incoming < (SignedWords)base);
    if (mode == ICON_MULTIPLY) {
        return truncated_product(base, incoming);
    }
    if (mode == ICON_SUBTRACT) {
        return (base - incoming) & is_lower;
    }
    if (mode == ICON_OVERLAY) {
        /* The step truncates towards zero, so its sign is set aside meanwhile. */
        Words step = truncated_product(((incoming - base) ^ is_lower) - is_lower, incoming_alpha);
        return base + ((step ^ is_lower) - is_lower);
    }
    Words sum = base + incoming;
    return (sum | -(sum >> 8)) & 255;
}

INLINE Quad blend_quad(Quad base, Quad incoming, IconBlend mode) {
    if (mode == ICON_UNDERLAY) {
        Quad lower = incoming;
        incoming = base;
        base = lower;
        mode = ICON_OVERLAY;
    }
    Quad a = base >> 24;
    Quad b = incoming >> 24;
    Words weight = (Words)(b | b << 16);
    Words red_blue = blend_channels((Words)base & 255, (Words)incoming & 255, weight, mode);
    Words green = blend_channels((Words)base >> 8, (Words)incoming >> 8, weight, mode);
    Quad color = (Quad)(red_blue | green << 8) & COLOR_BITS;
    if (mode == ICON_OR) {
        Quad alpha = 255 - (Quad)rounded_product((Words)(256 - a), (Words)(255 - b));
        return pick(a == 0, incoming, pick(b == 0, base, color | alpha << 24));
    }
    Quad both = (Quad)rounded_product((Words)a, (Words)b);
    return mode == ICON_OVERLAY ? pick(a == 0, incoming, color | (a + b - both) << 24) : color | both << 24;
}

/* Without a source, the tint itself is blended in. */
INLINE void blend_area(const Image *target, const Image *source, Rect area, Pixel tint, IconBlend mode) {
    const Wholes lanes = {0, 1, 2, 3};
    const Quad tints = {tint, tint, tint, tint};
    int width = rect_width(area);
    for (int y = area.top; y < area.bottom; y++) {
        Pixel *to = image_at(target, area.left, y);
        const Pixel *from = source ? image_at(source, area.left, y) : NULL;
        for (int x = 0; x < width; x += LANES) {
            Quad base;
            Quad layer = tints;
            memcpy(&base, to + x, sizeof base);
            if (source) {
                memcpy(&layer, from + x, sizeof layer);
                layer = tint == NO_TINT ? layer : blend_quad(layer, tints, ICON_MULTIPLY);
            }
            base = pick(lanes < width - x, blend_quad(base, layer, mode), base);
            memcpy(to + x, &base, sizeof base);
        }
    }
}

/* Each call is compiled for its own mode. */
INLINE void blend_any(const Image *target, const Image *source, Rect area, Pixel tint, IconBlend mode) {
    switch (mode) {
    case ICON_OVERLAY:
        blend_area(target, source, area, tint, ICON_OVERLAY);
        break;
    case ICON_MULTIPLY:
        blend_area(target, source, area, tint, ICON_MULTIPLY);
        break;
    default:
        blend_area(target, source, area, tint, mode);
    }
}

void blend_images(const Image *target, const Image *source, Pixel tint, IconBlend mode) {
    /* Copies, so that the compiler knows that storing a pixel leaves them alone. */
    Image to = *target;
    Image from = *source;
    blend_any(&to, &from, rect_overlap(to.area, from.area), tint, mode);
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
        blend_any(image, NULL, image->area, transform->color.pixel, (IconBlend)transform->mode);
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
