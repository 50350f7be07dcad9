/* Rolling a character. Each call moves the seed on. */
#ifndef CHARACTER_RANDOM_H
#define CHARACTER_RANDOM_H

#include "character/character.h"

/* NULL if the wardrobe has none. */
const Entry *random_species(const lk_wardrobe *wardrobe, uint64_t *seed);
/* An object of preferences, some of which the body may not be able to wear. */
void write_random(const lk_wardrobe *wardrobe, const Entry *species, uint64_t *seed, Buffer *text);

#endif
