/* Shows one of a wardrobe's entries by itself, as a thumbnail does. `blank` is the wardrobe's default
 * character. */
#ifndef SPRITER_SAMPLES_H
#define SPRITER_SAMPLES_H

#include <likeness/character.h>

typedef struct {
    const char *kind, *id;
    const char *species, *zone; /* Either may be NULL. */
    lk_warnings warnings;
} Sample;

/* The entry on the plainest body that can wear it, with nothing over it. */
const lk_appearance *sample_look(lk_context *context, const lk_character *blank, const Sample *sample,
                                 lk_error *error);
const lk_character *stock_character(const lk_character *blank, const char *species, lk_error *error);

#endif
