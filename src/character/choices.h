/* What an editor may offer a character: the catalogue, less what the rules refuse (docs/protocol.md). */
#ifndef CHARACTER_CHOICES_H
#define CHARACTER_CHOICES_H

#include "character/character.h"

void write_choices(JsonWriter *writer, const lk_character *character);
/* A hash of all that they depend on within one wardrobe. It costs far less than writing them. */
uint64_t choices_stamp(const lk_character *character, uint64_t seed);

#endif
