/* A game's own preferences and quirks, in a character. */
#ifndef CHARACTER_PREFERENCES_H
#define CHARACTER_PREFERENCES_H

#include "character/character.h"

/* The view's members: each preference that is offered to this character with its value, and its quirks. */
void write_offered_preferences(JsonWriter *writer, const lk_character *character);
/* As members of a character: those that it has set, and that are drawn. */
void write_drawn_preferences(JsonWriter *writer, const lk_character *character);
/* Takes out of a save the game's own spelling of whatever the patch sets. */
void follow_preferences(const lk_wardrobe *wardrobe, const Json *saved, const Json *patch);
/* The same for one key. */
void forget_replaced(const lk_wardrobe *wardrobe, const Json *saved, const char *key);

#endif
