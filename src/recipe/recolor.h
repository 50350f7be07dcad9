/* The arithmetic of /icon on straight pixels, rounded to bytes at every step. All work in place. */
#ifndef RECIPE_RECOLOR_H
#define RECIPE_RECOLOR_H

#include "pixel/painter.h"
#include "recipe/recipe.h"

/* Blends the source, multiplied by the tint, where the two overlap. */
void blend_images(const Kernels *kernels, const Image *target, const Image *source, Pixel tint,
                  IconBlend mode);
/* Applies a BlendColor, MapColors or SwapColor. */
void recolor_image(const Image *image, const Transform *transform);

#endif
