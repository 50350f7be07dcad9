/* A game's part of lk_wardrobe_check. */
#ifndef GAME_CHECK_H
#define GAME_CHECK_H

#include <likeness/wardrobe.h>

/* Has the game dress somebody in each of its entries, and reports what the look names that is not there. */
bool game_check(const lk_wardrobe *wardrobe, lk_context *context, const lk_warnings *faults, lk_error *error);

#endif
