/* The steps that sheets and greyscale icons share. */
#ifndef RECIPE_MAKER_H
#define RECIPE_MAKER_H

#include "base/json.h"
#include "pixel/png_write.h"
#include "recipe/plan.h"

#include <likeness/recipe.h>

struct lk_sheet_maker {
    lk_sheet_maker_options options;
    Recipe recipe;
    JsonDocument document;
    PngEncoder encoder;
    Planner planner;
    uint64_t pixels_drawn;
    bool defers_templates; /* A greyscale config's is not read until it is drawn. */
    bool keeps_greyscale;  /* The context's cache holds each greyscale icon that is drawn. */
};

/* Between these two, the maker holds one recipe. */
void maker_begin(lk_sheet_maker *maker, const char *source_name, bool flatten);
void maker_end(lk_sheet_maker *maker);

/* False, with an error, once the maker's owner wants it to stop. */
bool maker_may_go_on(const lk_sheet_maker *maker, lk_error *error);
/* Plans and draws it. Its source state is there until the next sprite is drawn. */
bool maker_draw(lk_sheet_maker *maker, Sprite *sprite, bool for_dmi, lk_error *error);

/* Drawn sprites, as the states of a DMI or as one row. Each is cut to the size of `cell`. */
bool maker_encode(lk_sheet_maker *maker, Sprite *const *sprites, size_t count, Shape cell, bool as_dmi,
                  Buffer *out, lk_error *error);

#endif
