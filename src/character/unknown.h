/* Choices that were made under another wardrobe. The player cannot see them here, so cannot lock them. */
#ifndef CHARACTER_UNKNOWN_H
#define CHARACTER_UNKNOWN_H

#include "character/character.h"

/* `later`, with each unknown choice of `earlier` whose place it leaves free. */
const lk_character *with_unknown_choices(const lk_character *later, const lk_character *earlier,
                                         lk_error *error);

#endif
