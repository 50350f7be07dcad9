/* The edits that an editor asks for by name, such as "add_marking" (docs/protocol.md). Each is checked
 * against the rules, and becomes members of a patch for lk_character_change. */
#ifndef CHARACTER_EDITS_H
#define CHARACTER_EDITS_H

#include "base/json_writer.h"
#include "base/params.h"

#include <likeness/character.h>

bool is_named_edit(const char *name);
/* `patch` is within an object, and `name` is one that is_named_edit accepts. Errors go to the params'. */
bool write_named_edit(JsonWriter *patch, const lk_character *character, const char *name,
                      const Params *params);
/* Replaces the markings of every zone. The same seed gives the same ones. */
void write_random_markings(JsonWriter *patch, const lk_character *character, uint64_t seed);

#endif
