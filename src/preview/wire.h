/* A drawing as JSON, interned so that equal ones are kept once. */
#ifndef PREVIEW_WIRE_H
#define PREVIEW_WIRE_H

#include "preview/animation.h"
#include "preview/effects.h"

/* `strip` is straight: the four facings, then their glows if it has them. */
const lk_drawing *drawing_intern(lk_renderer *renderer, const Image *strip, const Effects *effects,
                                 const Animation *animation);

#endif
