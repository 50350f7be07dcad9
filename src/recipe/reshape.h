/* The transforms that move pixels. */
#ifndef RECIPE_RESHAPE_H
#define RECIPE_RESHAPE_H

#include "recipe/cel.h"
#include "recipe/recipe.h"

/* Applies a Crop, Scale, Flip, Turn or Shift that takes the canvas from `before` to `after`. */
bool reshape_cel(Cel *cel, const Transform *transform, Rect before, Rect after);

#endif
