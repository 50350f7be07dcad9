/* What the parts of the preferences import share. */
#ifndef GAME_IMPORT_H
#define GAME_IMPORT_H

#include "character/character.h"
#include "game/mapper.h"

typedef struct {
    const lk_wardrobe *wardrobe;
    const Json *rules; /* wardrobe/games/saves.json */
    const Json *save;  /* One character of the file. */
    const Entry *species;
    JsonWriter character, unmatched;
} Import;

PRINTF_LIKE(3) void note_unmatched(Import *import, const char *preference, const char *format, ...);
/* Notes it if the wardrobe has none such. `name` may be NULL. */
const Entry *match_entry(Import *import, const char *preference, const char *name, Kind kind,
                         const Slot *slot);
/* The game leaves the '#' off some colours. Writes nothing for a NULL key or value. */
void import_colors(Import *import, const char *key, const Json *value);
/* True, 1, or a list with one of those. */
bool is_on(const Json *value);
/* The first member of an object. The game writes an empty one as []. */
const Json *first_member(const Json *object);

void import_slots(Import *import);
void import_loadout(Import *import);
void import_markings(Import *import);
void import_augments(Import *import);

#endif
