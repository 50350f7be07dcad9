/* Two pictures on one canvas, and a third that marks where they differ. */
#ifndef DIFF_COMPARISON_H
#define DIFF_COMPARISON_H

#include "pixel/picture.h"

enum { BEFORE, AFTER, SIDES, MARKS = SIDES, PICTURES };

typedef struct {
    /* NULL for a side that has none, and then for the marks too. Facings that are all alike become one. */
    lk_picture *pictures[PICTURES];
    size_t pixels; /* That differ at some moment. A missing side counts as clear. */
    bool timing_differs;
} Comparison;

/* Whether they are laid out alike and play alike. Either may be NULL. */
bool pictures_equal(const lk_picture *a, const lk_picture *b);

/* One side may be NULL. They are aligned on the tile. Free the result even after a failure. */
bool compare_pictures(lk_picture *const sides[SIDES], Comparison *comparison, lk_error *error);
void comparison_free(Comparison *comparison);

#endif
