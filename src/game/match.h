/* Import with no game to ask: each of a save's choices is matched to a wardrobe's entry by its name. */
#ifndef GAME_MATCH_H
#define GAME_MATCH_H

#include "base/json_writer.h"
#include "character/character.h"

/* Writes the character, and a text for each choice that has no match. */
void match_save(const lk_wardrobe *wardrobe, const Json *save, Buffer *character, JsonWriter *unmatched);

/* ---- What its files share ---- */

enum { NAME_SIZE = 256 };

typedef struct {
    const lk_wardrobe *wardrobe;
    const Json *save; /* One character of the file. */
    const Entry *species;
    JsonWriter character, *unmatched;
} Import;

/* NULL unless that member is text. */
static inline const char *text_at(const Json *object, const char *key) {
    const Json *value = object ? json_member(object, key) : NULL;
    return value && value->type == JSON_STRING ? value->text : NULL;
}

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
