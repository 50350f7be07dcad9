/* Reading a premultiplied image between its pixels. A pixel's centre is at its coordinates plus a half. */
#ifndef PIXEL_SAMPLE_H
#define PIXEL_SAMPLE_H

#include "pixel/image.h"

/* Red, green, blue and alpha, 0 to 255. Aligned as scratch memory is. */
typedef float Channels __attribute__((vector_size(16), aligned(4)));
typedef int32_t WholeChannels __attribute__((vector_size(16)));

static inline Channels pixel_to_channels(Pixel pixel) {
    WholeChannels whole = {(int32_t)pixel_channel(pixel, 0), (int32_t)pixel_channel(pixel, 1),
                           (int32_t)pixel_channel(pixel, 2), (int32_t)pixel_alpha(pixel)};
    return __builtin_convertvector(whole, Channels);
}

static inline Pixel channels_to_pixel(Channels channels) {
    WholeChannels whole = __builtin_convertvector(channels + 0.5F, WholeChannels);
    whole = (whole | (whole > 255)) & (whole > 0) & 255;
    return (Pixel)whole[0] | (Pixel)whole[1] << 8 | (Pixel)whole[2] << 16 | (Pixel)whole[3] << 24;
}

/* Also keeps far-off points from overflowing an int. */
static inline bool is_near(const Image *image, Point at) {
    Rect area = image->area;
    return at.x > area.left - 1 && at.x < area.right + 1 && at.y > area.top - 1 && at.y < area.bottom + 1;
}

static inline int floor_to_int(double value) {
    int whole = (int)value;
    return whole - (whole > value);
}

/* A tie goes left and up, as it most often does in the client. */
static inline Pixel sample_nearest(const Image *image, Point at) {
    return is_near(image, at) ? image_get(image, floor_to_int(at.x - TIE), floor_to_int(at.y - TIE)) : 0;
}

static inline Channels sample_bilinear(const Image *image, Point at) {
    if (!is_near(image, at)) {
        return (Channels){0};
    }
    int x = floor_to_int(at.x - 0.5);
    int y = floor_to_int(at.y - 0.5);
    float right = (float)(at.x - 0.5 - x);
    float down = (float)(at.y - 0.5 - y);
    Channels top = pixel_to_channels(image_get(image, x, y)) * (1 - right) +
                   pixel_to_channels(image_get(image, x + 1, y)) * right;
    Channels bottom = pixel_to_channels(image_get(image, x, y + 1)) * (1 - right) +
                      pixel_to_channels(image_get(image, x + 1, y + 1)) * right;
    return top * (1 - down) + bottom * down;
}

#endif
