/* A game's clothes are drawn for its own limbs, so they are widened over a muscular limb of ours. */
#ifndef WARDROBE_WIDENING_H
#define WARDROBE_WIDENING_H

#include "appearance/appearance.h"
#include "wardrobe/wardrobe.h"

/* A set of displacement maps. */
typedef unsigned Widening;

Widening widening_for_limb(Zone zone, Traits traits);
/* Whether what is worn in this slot lies on the limbs, as a sleeve does and a backpack does not. */
bool follows_limbs(const Slot *slot);
/* Puts the maps before the other filters, since those may change the sprite's height. */
bool widen(Interner *interner, const lk_list **filters, Widening widening, lk_error *error);

#endif
