/* The kernels, written once over the compiler's vector types. The including file defines:
 *   LANES    pixels in a vector
 *   TARGET   the attribute that enables the instruction set
 *   KERNELS  the name of the table to define
 *
 * Why it is fast: a pixel is split into two pairs of 16-bit lanes with a mask and a shift, so nothing is
 * shuffled; colour, premultiplication and blending happen in one pass; and a row's last vector is masked, so
 * there is no scalar tail. */
#include "pixel/kernels.h"

#define INLINE static inline __attribute__((always_inline)) TARGET

typedef uint32_t Pixels __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef uint16_t Pairs __attribute__((vector_size(4 * LANES)));
typedef int16_t SignedPairs __attribute__((vector_size(4 * LANES)));

typedef struct {
    Pairs red_blue, green_alpha;
} Split;

enum { ALPHA_OF_PAIR = 0x00ff0000 };

INLINE Pixels load(const uint32_t *from) {
    Pixels pixels;
    __builtin_memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

INLINE Pixels choose(Ints condition, Pixels chosen, Pixels otherwise) {
    return ((Pixels)condition & chosen) | (~(Pixels)condition & otherwise);
}

/* True in the first `count` lanes. */
INLINE Ints first_lanes(int count) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return (Ints)load(numbers) < count;
}

INLINE Split split(Pixels pixels) {
    return (Split){(Pairs)pixels & 255, (Pairs)pixels >> 8};
}

INLINE Pixels join(Split pixels) {
    return (Pixels)(pixels.red_blue | pixels.green_alpha << 8);
}

INLINE Pairs alpha_of(Split pixels) {
    Pixels alpha = (Pixels)pixels.green_alpha >> 16;
    return (Pairs)(alpha | alpha << 16);
}

/* a * b / 255, exactly rounded. */
INLINE Pairs multiply(Pairs a, Pairs b) {
    Pairs product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

INLINE Pairs larger(Pairs a, Pairs b) {
    Pairs a_wins = (Pairs)((SignedPairs)a > (SignedPairs)b);
    return (a & a_wins) | (b & ~a_wins);
}

INLINE Pairs saturate(Pairs sum) {
    return (sum | (Pairs)((SignedPairs)sum > 255)) & 255;
}

INLINE Split times(Split a, Split b) {
    return (Split){multiply(a.red_blue, b.red_blue), multiply(a.green_alpha, b.green_alpha)};
}

INLINE Split scaled(Split pixels, Pairs factor) {
    return times(pixels, (Split){factor, factor});
}

INLINE Split plus(Split a, Split b) {
    return (Split){saturate(a.red_blue + b.red_blue), saturate(a.green_alpha + b.green_alpha)};
}

INLINE Split with_alpha_of(Split color, Split alpha) {
    Pixels green = (Pixels)color.green_alpha & 255;
    return (Split){color.red_blue, (Pairs)(green | ((Pixels)alpha.green_alpha & ALPHA_OF_PAIR))};
}

INLINE Split premultiplied(Split straight) {
    Pairs alpha = alpha_of(straight);
    return times(straight, (Split){alpha, (Pairs)((Pixels)alpha | ALPHA_OF_PAIR)});
}

INLINE Split over(Split top, Split bottom) {
    return plus(top, scaled(bottom, 255 - alpha_of(top)));
}

INLINE Split combine(Split s, Split d, BlendMode mode) {
    Split lighter = {larger(s.red_blue, d.red_blue), larger(s.green_alpha, d.green_alpha)};
    Split uncovered = scaled(d, 255 - alpha_of(s));
    switch (mode) {
    case BLEND_ADD:
        return with_alpha_of(plus(s, d), plus(s, uncovered));
    case BLEND_SUBTRACT:
        return with_alpha_of((Split){lighter.red_blue - s.red_blue, lighter.green_alpha - s.green_alpha}, d);
    case BLEND_MULTIPLY:
        return with_alpha_of(plus(times(s, d), uncovered), d);
    case BLEND_INSET_OVERLAY:
        return with_alpha_of(plus(scaled(s, alpha_of(d)), uncovered), d);
    case BLEND_KEEP_INSIDE:
        return scaled(d, alpha_of(s));
    case BLEND_KEEP_OUTSIDE:
        return uncovered;
    case BLEND_UNDER:
        return over(d, s);
    case BLEND_LIGHTEN:
        return lighter;
    default:
        return over(s, d);
    }
}

INLINE Floats channel(Pixels pixels, int index) {
    return __builtin_convertvector((Ints)(pixels >> (8 * index) & 255), Floats);
}

INLINE Floats at_most_255(Floats value) {
    return (Floats)choose(value < 255.0F, (Pixels)value, (Pixels)((Floats){0} + 255.0F));
}

INLINE Pixels rounded(Floats value) {
    Floats clamped = (Floats)((Pixels)at_most_255(value) & (Pixels)(value > 0.0F));
    return (Pixels) __builtin_convertvector(clamped + 0.5F, Ints);
}

/* 255 / alpha, or 0 for a clear pixel. */
INLINE Floats straightening(Floats alpha) {
    Ints visible = alpha > 0.0F;
    Floats divisor = (Floats)choose(visible, (Pixels)alpha, (Pixels)(alpha + 1.0F));
    return (Floats)((Pixels)(255.0F / divisor) & (Pixels)visible);
}

INLINE Pixels through_matrix(Pixels pixels, const float (*matrix)[4], bool is_premultiplied) {
    Floats in[4] = {channel(pixels, 0), channel(pixels, 1), channel(pixels, 2), channel(pixels, 3)};
    if (is_premultiplied) {
        Floats factor = straightening(in[3]);
        for (int i = 0; i < 3; i++) {
            in[i] = at_most_255(in[i] * factor);
        }
    }
    Pixels out = {0};
    for (int i = 0; i < 4; i++) {
        Floats sum =
            in[0] * matrix[0][i] + in[1] * matrix[1][i] + in[2] * matrix[2][i] + in[3] * matrix[3][i];
        out |= rounded(sum + matrix[4][i] * 255) << (8 * i);
    }
    return out;
}

/* Callers pass constants, so that each use compiles to a loop without those branches. */
INLINE void blend_rows(const BlendBlock *block, const Paint *paint, bool has_matrix, bool is_premultiplied,
                       BlendMode mode) {
    const BlendBlock rows = *block;
    const bool stays_premultiplied = is_premultiplied && !has_matrix;
    Split tint = split((Pixels){0} + paint->tint);
    tint = stays_premultiplied ? premultiplied(tint) : tint;
    for (int x = 0; x < rows.width; x += LANES) {
        const Ints inside = first_lanes(rows.width - x);
        for (int y = 0; y < rows.height; y++) {
            uint32_t *target = rows.target + y * rows.target_stride + x;
            Pixels source = load(rows.source + y * rows.source_stride + x);
            Split s = times(
                split(has_matrix ? through_matrix(source, paint->matrix, is_premultiplied) : source), tint);
            Pixels old = load(target);
            Split blended = combine(stays_premultiplied ? s : premultiplied(s), split(old), mode);
            Pixels result = choose(inside, join(blended), old);
            __builtin_memcpy(target, &result, sizeof result);
        }
    }
}

INLINE void blend_band(const BlendBlock *band, const Paint *paint) {
    bool is_premultiplied = band->source_is_premultiplied;
    if (paint->mode != BLEND_OVERLAY) {
        blend_rows(band, paint, paint->matrix != NULL, is_premultiplied, paint->mode);
    } else if (paint->matrix) {
        blend_rows(band, paint, true, is_premultiplied, BLEND_OVERLAY);
    } else if (is_premultiplied) {
        blend_rows(band, paint, false, true, BLEND_OVERLAY);
    } else {
        blend_rows(band, paint, false, false, BLEND_OVERLAY);
    }
}

/* A sprite goes column by column, which keeps the loop over its many short rows free of the tail's mask. A
 * wide image goes in bands, which keeps that order inside the processor's cache. */
TARGET static void blend(const BlendBlock *block, const Paint *paint) {
    const int band_height = block->width > 64 ? 4 : block->height;
    BlendBlock band = *block;
    for (int y = 0; y < block->height; y += band_height) {
        band.target = block->target + y * block->target_stride;
        band.source = block->source + y * block->source_stride;
        band.height = block->height - y < band_height ? block->height - y : band_height;
        blend_band(&band, paint);
    }
}

INLINE bool any(Ints condition) {
    uint64_t words[(LANES + 1) / 2] = {0};
    __builtin_memcpy(words, &condition, sizeof condition);
    uint64_t all = 0;
    for (int i = 0; i < (LANES + 1) / 2; i++) {
        all |= words[i];
    }
    return all != 0;
}

TARGET static void unpremultiply(uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        Pixels old = load(pixels + i);
        Ints translucent = ((Ints)(old >> 24) != 255) & ((Ints)old != 0);
        if (!any(translucent)) {
            continue;
        }
        Floats factor = straightening(channel(old, 3));
        Pixels straight = (old & 0xff000000) | rounded(channel(old, 0) * factor) |
                          rounded(channel(old, 1) * factor) << 8 | rounded(channel(old, 2) * factor) << 16;
        straight = choose(first_lanes(count - i < LANES ? (int)(count - i) : LANES), straight, old);
        __builtin_memcpy(pixels + i, &straight, sizeof straight);
    }
}

const Kernels KERNELS = {blend, unpremultiply};
