/* Carries out a planned recipe. */
#ifndef RECIPE_DRAW_H
#define RECIPE_DRAW_H

#include "recipe/recipe.h"

/* Fills in the sprite's images and facts. They go in the arena, so they outlast its icons. False when memory
 * runs out. */
bool draw_sprite(const Kernels *kernels, Sprite *sprite, Arena *arena);

#endif
