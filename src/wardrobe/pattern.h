/* Icon and state names with {variables} in them. */
#ifndef WARDROBE_PATTERN_H
#define WARDROBE_PATTERN_H

#include "base/roots.h"
#include "wardrobe/colors.h"

typedef struct {
    const lk_wardrobe *wardrobe;
    const Entry *entry;
    const Paints *paints;
    Zone zone;
    Traits traits;
    Traits consulted; /* Gains every trait that could change the text. */
} PatternScope;

bool pattern_expand(PatternScope *scope, const char *pattern, char out[PATH_SIZE], lk_error *error);

#endif
