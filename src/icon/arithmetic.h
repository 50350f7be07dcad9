/* The arithmetic of BYOND's /icon procs, on straight pixels and in place. It rounds where iconforge's, in
 * recipe/recolor.h, truncates. */
#ifndef ICON_ARITHMETIC_H
#define ICON_ARITHMETIC_H

#include "pixel/image.h"
#include "pixel/kernels.h"

/* Blend() where the two overlap. A mode other than add, subtract or multiply overlays. */
void icon_blend(const Image *target, const Image *source, BlendMode mode);
/* Blend() of a colour with ICON_MULTIPLY. */
void icon_multiply(const Image *image, Pixel color);

#endif
