/* The arithmetic of BYOND's /icon procs, on straight pixels and in place. It rounds where iconforge's, in
 * pixel/kernels_recipe_template.h, truncates. */
#ifndef ICON_ARITHMETIC_H
#define ICON_ARITHMETIC_H

#include "pixel/image.h"
#include "pixel/kernels.h"

/* Whether a clear pixel leaves the other one as it is. In the other modes it makes that clear too. */
static inline bool blend_ignores_clear(IconBlend mode) {
    return mode == ICON_OVERLAY || mode == ICON_UNDERLAY || mode == ICON_OR;
}

/* Blend() where the two overlap. */
void icon_blend(const Image *target, const Image *source, IconBlend mode);
void icon_blend_color(const Image *image, Pixel color, IconBlend mode);

#endif
