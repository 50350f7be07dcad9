#include "render/lighting.h"

#include "pixel/halo.h"
#include "pixel/sample.h"

#include <likeness/render.h>

#define DARKNESS 0.1F
#define BLOOM_GAIN 0.95

_Static_assert((int)LK_MOST_BLOOM <= (int)LARGEST_HALO, "every setting must have a halo");

int lighting_padding(int bloom) {
    return halo_reach(bloom);
}

/* The picture's straight colour, as strongly as the glow is red. */
static void gather_bloom(const Image *source, const Image *picture, const Image *glow) {
    for (int y = picture->area.top; y < picture->area.bottom; y++) {
        const Pixel *pixels = image_at(picture, picture->area.left, y);
        const Pixel *glows = image_at(glow, picture->area.left, y);
        Pixel *out = image_at(source, picture->area.left, y);
        for (int x = 0, width = rect_width(picture->area); x < width; x++) {
            unsigned red = pixel_channel(glows[x], RED);
            if (red && pixel_alpha(pixels[x])) {
                float share = (float)red / (float)pixel_alpha(pixels[x]);
                out[x] = channels_to_pixel(pixel_to_channels(pixels[x]) * share) & 0xffffff;
            }
        }
    }
}

static Pixel lit(Pixel pixel, Pixel glow, Pixel bloom) {
    unsigned glowing = MIN(pixel_channel(glow, RED) + pixel_channel(glow, GREEN), pixel_alpha(glow));
    float cover = (float)glowing / 255;
    Channels light = DARKNESS + pixel_to_channels(bloom) * (float)(BLOOM_GAIN / 255);
    Pixel color = channels_to_pixel(pixel_to_channels(pixel) * (cover + (1 - cover) * light));
    Pixel clamped = pixel & 0xff000000;
    for (int channel = RED; channel <= BLUE; channel++) {
        clamped |= MIN(pixel_channel(color, channel), pixel_alpha(pixel)) << (8 * channel);
    }
    return clamped;
}

static void apply_light(Image image, Image glow, Image bloom) {
    for (int y = image.area.top; y < image.area.bottom; y++) {
        Pixel *pixel = image_at(&image, image.area.left, y);
        for (int x = image.area.left; x < image.area.right; x++, pixel++) {
            if (*pixel) {
                *pixel = lit(*pixel, image_get(&glow, x, y), image_get(&bloom, x, y));
            }
        }
    }
}

bool lights_off(Painter *painter, const Image *picture, const Image *glow, const Image *floor, int bloom) {
    Image source = {0};
    Image light = {0};
    bool done = bloom == 0 || (surface_take(&painter->surfaces, picture->area, &source) &&
                               surface_take(&painter->surfaces, floor ? floor->area : picture->area, &light));
    if (done && bloom > 0) {
        gather_bloom(&source, picture, glow);
        done = halo_draw(painter, &light, &source, bloom);
    }
    if (done) {
        apply_light(*picture, *glow, light);
    }
    if (done && floor) {
        apply_light(*floor, (Image){0}, light);
    }
    surface_give(&painter->surfaces, &light);
    surface_give(&painter->surfaces, &source);
    return done;
}
