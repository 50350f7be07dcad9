/* The kernels, written once over the compiler's vector types. The including file defines:
 *   LANES       pixels in a vector
 *   TARGET      the attribute that enables the instruction set
 *   KERNELS     the name of the table to define
 *   BYTE_SIGNS  if there is one, the builtin that gathers the top bit of each byte
 *
 * Why it is fast: a pixel is split into two pairs of 16-bit lanes with a mask and a shift, so nothing is
 * shuffled; colour, premultiplication and blending happen in one pass; pixels that are all opaque or clear,
 * as most sprites' are, only cover what is there; and a row's last vector is masked, so there is no scalar
 * tail. */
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

INLINE bool any(Ints condition) {
#ifdef BYTE_SIGNS
    typedef char Bytes __attribute__((vector_size(4 * LANES)));
    return BYTE_SIGNS((Bytes)condition) != 0;
#else
    int32_t all = 0;
    for (int i = 0; i < LANES; i++) {
        all |= condition[i];
    }
    return all != 0;
#endif
}

/* Neither opaque nor all zero. */
INLINE Ints is_translucent(Pixels pixels) {
    return ((Ints)(pixels >> 24) != 255) & ((Ints)pixels != 0);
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
    case BLEND_MULTIPLY_STRAIGHT:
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

/* Whether a matrix keeps alpha and gives one colour whatever comes in, as those of the emissive plane do. */
INLINE bool only_fills(const float (*matrix)[4]) {
    static const float keeps_alpha[4][4] = {[3][3] = 1};
    return __builtin_memcmp((const char *)matrix, (const char *)keeps_alpha, sizeof keeps_alpha) == 0 &&
           matrix[4][3] == 0;
}

typedef enum { STRAIGHT, UNTINTED, PREMULTIPLIED, FILLED, THROUGH_MATRIX } Reading;

INLINE Split tinted(Pixels pixels, Split tint, Reading reading) {
    return reading == UNTINTED ? split(pixels) : times(split(pixels), tint);
}

/* Callers pass constants, so that each use compiles to a loop without those branches. */
INLINE void blend_rows(const BlendBlock *block, const Paint *paint, Reading reading, BlendMode mode) {
    const BlendBlock rows = *block;
    const bool may_cover = mode == BLEND_OVERLAY && reading != THROUGH_MATRIX && paint->tint >> 24 == 255;
    const Pixels fill = reading == FILLED ? through_matrix((Pixels){0}, paint->matrix, false) : (Pixels){0};
    Split tint = split((Pixels){0} + paint->tint);
    tint = reading == PREMULTIPLIED ? premultiplied(tint) : tint;
    for (int x = 0; x < rows.width; x += LANES) {
        const Ints inside = first_lanes(rows.width - x);
        for (int y = 0; y < rows.height; y++) {
            uint32_t *target = rows.target + y * rows.target_stride + x;
            Pixels source = load(rows.source + y * rows.source_stride + x);
            Pixels colored = reading == FILLED ? (source & 0xff000000) | fill : source;
            if (reading == THROUGH_MATRIX) {
                colored = through_matrix(source, paint->matrix, rows.source_is_premultiplied);
            }
            Split s = tinted(colored, tint, reading);
            Pixels result = load(target);
            if (may_cover && !any(is_translucent(source))) {
                result = choose(inside & ((Ints)source < 0), join(s), result);
            } else {
                if (mode == BLEND_MULTIPLY_STRAIGHT) {
                    s = scaled(s, (Pairs)((SignedPairs)alpha_of(s) > 0) & 255);
                } else if (reading != PREMULTIPLIED) {
                    s = premultiplied(s);
                }
                Split blended = combine(s, split(result), mode);
                result = choose(inside, join(blended), result);
            }
            __builtin_memcpy(target, &result, sizeof result);
        }
    }
}

INLINE void blend_band(const BlendBlock *band, const Paint *paint) {
    Reading plain = band->source_is_premultiplied ? PREMULTIPLIED : STRAIGHT;
    if (paint->mode == BLEND_LIGHTEN && !paint->matrix && plain == PREMULTIPLIED) {
        blend_rows(band, paint, PREMULTIPLIED, BLEND_LIGHTEN);
    } else if (paint->mode != BLEND_OVERLAY) {
        blend_rows(band, paint, paint->matrix ? THROUGH_MATRIX : plain, paint->mode);
    } else if (paint->matrix && only_fills(paint->matrix)) {
        blend_rows(band, paint, FILLED, BLEND_OVERLAY);
    } else if (paint->matrix) {
        blend_rows(band, paint, THROUGH_MATRIX, BLEND_OVERLAY);
    } else if (plain == PREMULTIPLIED) {
        blend_rows(band, paint, PREMULTIPLIED, BLEND_OVERLAY);
    } else if (paint->tint == NO_TINT) {
        blend_rows(band, paint, UNTINTED, BLEND_OVERLAY);
    } else {
        blend_rows(band, paint, STRAIGHT, BLEND_OVERLAY);
    }
}

/* A sprite goes column by column, which keeps the loop over its many short rows free of the tail's mask. A
 * wide image goes in bands, which keeps that order inside the processor's cache. */
INLINE int band_height(const BlendBlock *block) {
    return block->width > 64 ? 4 : block->height;
}

INLINE BlendBlock band_at(const BlendBlock *block, int y) {
    BlendBlock band = *block;
    band.target += y * block->target_stride;
    band.source = block->source ? block->source + y * block->source_stride : NULL;
    band.height = block->height - y < band_height(block) ? block->height - y : band_height(block);
    return band;
}

TARGET static void blend(const BlendBlock *block, const Paint *paint) {
    for (int y = 0; y < block->height; y += band_height(block)) {
        BlendBlock band = band_at(block, y);
        blend_band(&band, paint);
    }
}

#include "pixel/kernels_recipe_template.h"

TARGET static void unpremultiply(uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        Pixels old = load(pixels + i);
        if (!any(is_translucent(old))) {
            continue;
        }
        Floats factor = straightening(channel(old, 3));
        Pixels straight = (old & 0xff000000) | rounded(channel(old, 0) * factor) |
                          rounded(channel(old, 1) * factor) << 8 | rounded(channel(old, 2) * factor) << 16;
        straight = choose(first_lanes(count - i < LANES ? (int)(count - i) : LANES), straight, old);
        __builtin_memcpy(pixels + i, &straight, sizeof straight);
    }
}

/* Four sums at a time, since each addition must wait for the one before it. */
TARGET static void weigh(float *out, size_t count, const float *in, ptrdiff_t step, const float *weights,
                         int taps) {
    enum { SUMS = 4 };
    _Static_assert(SUMS * LANES <= FLOAT_SLACK, "the last sums must fit");
    for (size_t i = 0; i < count; i += (size_t)SUMS * LANES) {
        Floats sums[SUMS] = {{0}};
        for (int tap = 0; tap < taps; tap++) {
            for (size_t sum = 0; sum < SUMS; sum++) {
                Floats values;
                __builtin_memcpy(&values, in + i + tap * step + sum * LANES, sizeof values);
                sums[sum] += values * weights[tap];
            }
        }
        for (size_t sum = 0; sum < SUMS; sum++) {
            __builtin_memcpy(out + i + sum * LANES, &sums[sum], sizeof sums[sum]);
        }
    }
}

const Kernels KERNELS = {blend, blend_recipe, unpremultiply, weigh};
