/* Labels for pictures, in capitals of 5 by 7 pixels. */
#ifndef SPRITER_LETTERING_H
#define SPRITER_LETTERING_H

#include "pixel/image.h"

enum { LETTER_HEIGHT = 7, LETTER_PITCH = 6 };

/* Paints only where the image lies. */
void fill_rect(const Image *image, Rect rect, Pixel color);
/* Starts at the image's top left, with each pixel `scale` wide. What does not fit ends in dots. Accents are
 * left off, and a character that the font lacks is a question mark. */
void write_label(const Image *image, const char *text, int scale, Pixel color);

#endif
