/* A stock character on which to show one entry. */
#ifndef SPRITER_MODEL_H
#define SPRITER_MODEL_H

#include "character/character.h"

/* `blank` changed to `species`, or without one to the species that suits the entry best, and wearing the
 * entry. With `zone`, a marking goes there alone. */
const lk_character *model_wearing(const lk_character *blank, const Entry *entry, const Entry *species,
                                  const char *zone, lk_error *error);

#endif
