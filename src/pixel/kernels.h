/* The inner loops, in one version for each instruction set. This header and the kernels need no C library,
 * so that they can be checked for any processor without one. */
#ifndef PIXEL_KERNELS_H
#define PIXEL_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What to make of a source S and a destination D, both premultiplied. The first five are BYOND's. */
typedef enum {
    BLEND_OVERLAY = 1,
    BLEND_ADD,
    BLEND_SUBTRACT,
    BLEND_MULTIPLY,
    BLEND_INSET_OVERLAY,
    BLEND_KEEP_INSIDE,      /* D Sa */
    BLEND_KEEP_OUTSIDE,     /* D (1 - Sa) */
    BLEND_UNDER,            /* D + S (1 - Da) */
    BLEND_LIGHTEN,          /* Each channel's maximum. */
    BLEND_MULTIPLY_STRAIGHT /* As BLEND_MULTIPLY, but S is straight, and black where it is clear. */
} BlendMode;

/* BYOND's ICON_ADD and the rest. */
typedef enum {
    ICON_ADD,
    ICON_SUBTRACT,
    ICON_MULTIPLY,
    ICON_OVERLAY,
    ICON_AND,
    ICON_OR,
    ICON_UNDERLAY
} IconBlend;

#define NO_TINT UINT32_C(0xffffffff)

/* Applied to each source pixel on its way: the matrix, if any, on straight colour, then the tint. */
typedef struct {
    const float (*matrix)[4];
    uint32_t tint;
    BlendMode mode;
} Paint;

/* Rows may be read, and written back unchanged, up to PIXEL_SLACK pixels past their end. */
typedef struct {
    uint32_t *target;
    const uint32_t *source;
    ptrdiff_t target_stride, source_stride;
    int width, height;
    bool source_is_premultiplied;
} BlendBlock;

enum { FLOAT_SLACK = 32 };

typedef struct {
    void (*blend)(const BlendBlock *block, const Paint *paint);
    /* Blends straight pixels as iconforge does: the source times the tint or, without a source, the tint. */
    void (*blend_recipe)(const BlendBlock *block, uint32_t tint, IconBlend mode);
    /* In place; a clear pixel becomes all zero. */
    void (*unpremultiply)(uint32_t *pixels, size_t count);
    /* out[i] = the sum of in[i + tap * step] * weights[tap], added in the order of the taps. It may read and
     * write up to FLOAT_SLACK floats past `count`. */
    void (*weigh)(float *out, size_t count, const float *in, ptrdiff_t step, const float *weights, int taps);
} Kernels;

extern const Kernels portable_kernels;
#if defined(__x86_64__) || defined(__i386__)
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
#endif

#endif
