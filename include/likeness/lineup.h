/* One item on every species, as a labelled picture (docs/tools.md). */
#ifndef LIKENESS_LINEUP_H
#define LIKENESS_LINEUP_H

#include "character.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A state that no wardrobe lists, worn in place of whatever its slot holds. */
typedef struct lk_trial {
    const char *slot;
    const char *icon; /* As in a look: a path inside the roots, or from lk_icon_inline. */
    const char *state;
    const char *color; /* Or NULL. */
} lk_trial;

typedef struct lk_lineup_options {
    size_t size;
    const char *id;   /* An entry's id or name. It may be NULL if there are trials. */
    const char *kind; /* Needed only if entries of several kinds go by that id. */
    const lk_trial *trials;
    size_t trial_count;
    const char *title; /* Default: the entry's name, or else the first trial's state. */
    bool feminine;
    int scale;   /* Default: 3. */
    int columns; /* Default: as many as make it about as wide as it is high. */
    lk_work_limits limits;
    lk_warnings warnings;
    const char *const *species; /* Only these, by id or name. Default: all. */
    size_t species_count;
    bool distinct; /* Leaves out each species that looks the same as an earlier one. */
} lk_lineup_options;

/* A species that cannot wear the item keeps its place, and says so. It is an error if none can. */
LK_API lk_picture *lk_lineup(lk_renderer *renderer, const lk_wardrobe *wardrobe,
                             const lk_lineup_options *options, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
