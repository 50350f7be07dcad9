/* Greyscale configs are drawn by turning them into recipes. */
#ifndef RECIPE_GREYSCALE_H
#define RECIPE_GREYSCALE_H

#include "recipe/greyscale_config.h"
#include "recipe/recipe.h"

#include <likeness/recipe.h>

struct lk_greyscale_set {
    Mutex mutex;
    Table by_id;
    GreyConfig *newest;
    uint64_t version; /* A hash of all that has been added, in order. */
};

/* NULL if there is none. Hold the set's lock. */
GreyConfig *set_find(const lk_greyscale_set *set, const char *id);

/* Adds a sprite for each of the config's states. Hold the set's lock; the recipe borrows nothing from it. */
bool greyscale_to_recipe(const lk_greyscale_set *set, const GreyConfig *config, const char *colors,
                         Recipe *recipe, lk_error *error);

#endif
