#include "pixel/color.h"

#include <math.h>

static double luma(const double rgb[3]) {
    return 0.299 * rgb[RED] + 0.587 * rgb[GREEN] + 0.114 * rgb[BLUE];
}

static double hue_of(const double rgb[3], double highest, double chroma) {
    if (chroma == 0) {
        return 0;
    }
    int leader = RED;
    while (rgb[leader] < highest && leader < BLUE) {
        leader++;
    }
    double turns = (2 * leader + (rgb[(leader + 1) % 3] - rgb[(leader + 2) % 3]) / chroma) / 6;
    return turns - floor(turns);
}

void color_to_space(double channels[3], ColorSpace space) {
    double highest = MAX(channels[0], MAX(channels[1], channels[2]));
    double lowest = MIN(channels[0], MIN(channels[1], channels[2]));
    double chroma = highest - lowest;
    double hue = hue_of(channels, highest, chroma);
    switch (space) {
    case SPACE_RGB:
        return;
    case SPACE_HSV:
        channels[1] = chroma > 0 ? chroma / highest : 0;
        channels[2] = highest;
        break;
    case SPACE_HSL:
        channels[1] = chroma > 0 ? chroma / (1 - fabs(highest + lowest - 1)) : 0;
        channels[2] = (highest + lowest) / 2;
        break;
    case SPACE_HCY:
        channels[2] = luma(channels);
        channels[1] = chroma;
        break;
    }
    channels[0] = hue;
}

void color_from_space(double channels[3], ColorSpace space) {
    if (space == SPACE_RGB) {
        return;
    }
    double sixths = (channels[0] - floor(channels[0])) * 6;
    double strength = CLAMP(channels[1], 0, 1);
    double level = CLAMP(channels[2], 0, 1);
    double pure[3] = {fabs(sixths - 3) - 1, 2 - fabs(sixths - 2), 2 - fabs(sixths - 4)};
    for (int i = 0; i < 3; i++) {
        pure[i] = CLAMP(pure[i], 0, 1);
    }
    double chroma = strength;
    double lowest = level - chroma * luma(pure);
    if (space == SPACE_HSV) {
        chroma = strength * level;
        lowest = level - chroma;
    } else if (space == SPACE_HSL) {
        chroma = strength * (1 - fabs(2 * level - 1));
        lowest = level - chroma / 2;
    }
    for (int i = 0; i < 3; i++) {
        channels[i] = lowest + pure[i] * chroma;
    }
}

static Pixel recolor(Pixel pixel, const ColorMatrix *color, ColorSpace space) {
    double alpha = pixel_alpha(pixel);
    double in[5] = {0, 0, 0, alpha / 255, 1};
    for (int channel = 0; channel < 3 && alpha > 0; channel++) {
        in[channel] = MIN(pixel_channel(pixel, channel) / alpha, 1);
    }
    color_to_space(in, space);
    double out[4] = {0};
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 4; column++) {
            out[column] += in[row] * color->rows[row][column];
        }
    }
    color_from_space(out, space);
    Pixel result = to_byte(out[ALPHA]) << 24;
    for (int channel = 0; channel < 3; channel++) {
        result |= to_byte(CLAMP(out[channel], 0, 1) * pixel_alpha(result) / 255) << (8 * channel);
    }
    return result;
}

void image_recolor_in_space(const Image *image, const ColorMatrix *color, ColorSpace space) {
    Pixel last = 0;
    Pixel last_result = recolor(last, color, space);
    for (int y = image->area.top; y < image->area.bottom; y++) {
        Pixel *row = image_at(image, image->area.left, y);
        for (int x = 0; x < rect_width(image->area); x++) {
            if (row[x] != last) {
                last = row[x];
                last_result = recolor(last, color, space);
            }
            row[x] = last_result;
        }
    }
}
