/* A game's preferences of the type `list`, which take several of their choices. */
#ifndef CHARACTER_LISTS_H
#define CHARACTER_LISTS_H

#include "base/json_writer.h"
#include "character/reader.h"

/* Needs the species and the quirks. `value` may be NULL. */
void read_list(Reader *reader, const Preference *list, const Json *value);
/* Beside those that it has. `choice` is one of the list's `choices`. */
Objection objection_to_pick(const lk_character *character, const Preference *list, const Json *choice);
/* In the form of a save. */
void write_picks(JsonWriter *writer, const lk_character *character, const Preference *list);

static inline const char *value_of_choice(const Json *choice) {
    return json_member(choice, "value")->text;
}

#endif
