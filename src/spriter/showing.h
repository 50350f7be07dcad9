/* How an entry is best shown off. */
#ifndef SPRITER_SHOWING_H
#define SPRITER_SHOWING_H

#include "character/character.h"

/* The outfit that leaves this kind of entry uncovered. */
lk_outfit outfit_to_show(Kind kind);
/* A gradient needs hair, and the longest shows it best. NULL if the wardrobe has none. */
const Entry *hair_for_gradients(const lk_wardrobe *wardrobe);

#endif
