/* Reading an image between its pixels. A pixel's centre is at its coordinates plus a half. */
#ifndef PIXEL_SAMPLE_H
#define PIXEL_SAMPLE_H

#include "pixel/image.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Red, green, blue and alpha, 0 to 255. Aligned as scratch memory is. */
typedef float Channels __attribute__((vector_size(16), aligned(4)));
typedef int32_t WholeChannels __attribute__((vector_size(16)));

static inline Channels pixel_to_channels(Pixel pixel) {
    typedef uint8_t Bytes __attribute__((vector_size(16)));
    typedef uint16_t Halves __attribute__((vector_size(16)));
    Halves halves = (Halves)__builtin_shufflevector((Bytes)(WholeChannels){(int32_t)pixel}, (Bytes){0}, 0, 16,
                                                    1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    return __builtin_convertvector(
        (WholeChannels)__builtin_shufflevector(halves, (Halves){0}, 0, 8, 1, 9, 2, 10, 3, 11), Channels);
}

static inline Pixel clamped_pixel(WholeChannels whole) {
#ifdef __SSE2__
    __m128i halves = _mm_packs_epi32((__m128i)whole, (__m128i)whole);
    return (Pixel)_mm_cvtsi128_si32(_mm_packus_epi16(halves, halves));
#else
    whole = (whole | (whole > 255)) & (whole > 0) & 255;
    return (Pixel)whole[0] | (Pixel)whole[1] << 8 | (Pixel)whole[2] << 16 | (Pixel)whole[3] << 24;
#endif
}

static inline Pixel channels_to_pixel(Channels channels) {
    return clamped_pixel(__builtin_convertvector(channels + 0.5F, WholeChannels));
}

/* As the client stores a filter's pass: cut to 4096ths, then rounded with halves going down. */
static inline Pixel channels_as_stored(Channels channels) {
    WholeChannels cut = __builtin_convertvector(channels * 4096 / 255, WholeChannels);
    return clamped_pixel((cut * 255 + 2047) >> 12);
}

/* Whether a point is within a pixel of the image. Far-off ones would overflow an int. */
static inline bool is_near(const Image *image, Point at) {
    Rect area = image->area;
    return at.x > area.left - 1 && at.x < area.right + 1 && at.y > area.top - 1 && at.y < area.bottom + 1;
}

static inline int floor_to_int(double value) {
    int whole = (int)value;
    return whole - (whole > value);
}

/* A tie goes left and up, as it does in the client. */
static inline Pixel sample_nearest(const Image *image, Point at) {
    return is_near(image, at) ? image_get(image, floor_to_int(at.x - TIE), floor_to_int(at.y - TIE)) : 0;
}

/* The first of two pixels, and the second's share, which the client keeps in 256ths. */
typedef struct {
    int first;
    float part;
} Between;

static inline Between between_pixels(double place) {
    int first = floor_to_int(place);
    return (Between){first, (float)(int)((place - first) * 256 + 0.5) / 256};
}

/* It mixes the channels as they are stored, straight or premultiplied. */
static inline Channels sample_bilinear(const Image *image, Point at) {
    if (!is_near(image, at)) {
        return (Channels){0};
    }
    Between x = between_pixels(at.x - 0.5);
    Between y = between_pixels(at.y - 0.5);
    Channels top = pixel_to_channels(image_get(image, x.first, y.first)) * (1 - x.part) +
                   pixel_to_channels(image_get(image, x.first + 1, y.first)) * x.part;
    Channels bottom = pixel_to_channels(image_get(image, x.first, y.first + 1)) * (1 - x.part) +
                      pixel_to_channels(image_get(image, x.first + 1, y.first + 1)) * x.part;
    return top * (1 - y.part) + bottom * y.part;
}

/* The nearest point that reads nothing outside the edges, so that the pixels along them repeat. */
static inline Point within_edges(Point at, Rect edges) {
    return (Point){CLAMP(at.x, edges.left + 0.5, edges.right - 0.5),
                   CLAMP(at.y, edges.top + 0.5, edges.bottom - 0.5)};
}

#endif
