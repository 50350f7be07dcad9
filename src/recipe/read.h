/* From JSON to a recipe. Only the form is checked here: a bad value loses one sprite, when that is planned.
 */
#ifndef RECIPE_READ_H
#define RECIPE_READ_H

#include "base/json.h"
#include "recipe/recipe.h"

bool recipe_read(Recipe *recipe, JsonDocument *document, Span text, lk_error *error);

/* The two readers that it chooses between. The first reads only JSON as a game writes it. It returns false
 * for any other, and the recipe must then be cleared. */
bool recipe_read_compact(Recipe *recipe, Span text);
bool recipe_read_tree(Recipe *recipe, JsonDocument *document, Span text, lk_error *error);

#endif
