/* BYOND's colours. A plain colour is a diagonal matrix. */
#ifndef PIXEL_COLOR_H
#define PIXEL_COLOR_H

#include "pixel/image.h"

enum { RED, GREEN, BLUE, ALPHA, CONSTANT };
enum { COLOR_NUMBERS = 20, COLOR_TEXT_SIZE = 10 };

/* Each row is what one input channel, or the constant, adds to the four outputs. Channels run 0 to 1. */
typedef struct {
    float rows[5][4];
} ColorMatrix;

#define COLOR_DIAGONAL(r, g, b, a)                                                                           \
    {                                                                                                        \
        { {r, 0, 0, 0}, {0, g, 0, 0}, {0, 0, b, 0}, {0, 0, 0, a}, }                                          \
    }
#define COLOR_WHITE COLOR_DIAGONAL(1, 1, 1, 1)

/* "#rgb", "#rgba", "#rrggbb", "#rrggbbaa" or one of BYOND's names. Without alpha digits it is opaque. */
bool color_parse(const char *text, Pixel *color, bool *has_alpha, lk_error *error);
/* "#rrggbb", or "#rrggbbaa" if it is not opaque. */
void color_format(Pixel color, char out[COLOR_TEXT_SIZE]);

/* 0..1 to 0..255, clamped. */
static inline unsigned to_byte(double channel) {
    return (unsigned)(CLAMP(channel, 0, 1) * 510 + 1) / 2;
}

ColorMatrix color_from_pixel(Pixel color);
/* The diagonal, as bytes. */
Pixel color_to_pixel(const ColorMatrix *color);
/* Diagonal, and within 0..1. */
bool color_is_plain(const ColorMatrix *color);
/* Whether alpha comes out as it went in. */
static inline bool color_passes_alpha(const ColorMatrix *color) {
    const float(*rows)[4] = color->rows;
    return rows[ALPHA][ALPHA] == 1 && rows[RED][ALPHA] == 0 && rows[GREEN][ALPHA] == 0 &&
           rows[BLUE][ALPHA] == 0 && rows[CONSTANT][ALPHA] == 0;
}
/* Makes one channel come out as it went in. */
void color_reset_output(ColorMatrix *color, int channel);
bool color_equal(const ColorMatrix *a, const ColorMatrix *b);
ColorMatrix color_then(const ColorMatrix *first, const ColorMatrix *second);

typedef enum { SPACE_RGB, SPACE_HSV, SPACE_HSL, SPACE_HCY } ColorSpace;

/* In place, on three channels of 0..1. Hue is in turns and wraps; the others are clamped. */
void color_to_space(double channels[3], ColorSpace space);
void color_from_space(double channels[3], ColorSpace space);
/* Applies the matrix to a premultiplied image's colours after converting them to that space. */
void image_recolor_in_space(const Image *image, const ColorMatrix *color, ColorSpace space);

#endif
