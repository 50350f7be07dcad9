/* What an editor needs to know of a wardrobe, whatever the character (constants.json in docs/protocol.md). */
#ifndef CHARACTER_EDITOR_CONSTANTS_H
#define CHARACTER_EDITOR_CONSTANTS_H

#include "base/json_writer.h"

#include <likeness/wardrobe.h>

/* Writes members of an object. */
bool write_editor_constants(JsonWriter *writer, const lk_wardrobe *wardrobe, lk_context *context,
                            lk_error *error);

#endif
