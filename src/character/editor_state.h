/* What an editor is told of its character (the state's keys in docs/protocol.md). */
#ifndef CHARACTER_EDITOR_STATE_H
#define CHARACTER_EDITOR_STATE_H

#include "base/json_writer.h"

#include <likeness/character.h>

enum { MOST_EDITOR_KEYS = 32, SKIN_SIZE = 96 };

/* Writes the members that differ from those last sent, and updates their hashes in `sent`, which starts
 * zeroed. `version` names the wardrobe. */
void write_editor_state(JsonWriter *writer, const lk_character *character, const char *version,
                        uint64_t sent[MOST_EDITOR_KEYS]);
/* The JSON of `augment_paint_skin`, which is sent with a drawing. */
void format_skin(const lk_character *character, char skin[SKIN_SIZE]);

#endif
