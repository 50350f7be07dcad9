/* What the readers of a character's preferences share. They clean the tree as they go: a value that is
 * dropped becomes null, and nulls are left out when it is saved. */
#ifndef CHARACTER_READER_H
#define CHARACTER_READER_H

#include "character/character.h"

typedef struct {
    const lk_wardrobe *wardrobe;
    lk_character *character;
    Provenance provenance;
    Table members;
    Arena *arena;
    lk_error *error;
    bool failed;
} Reader;

/* NULL if it is not set. Asking marks the key as a known one. `key` may be NULL. */
const Json *preference(Reader *reader, const char *key);
/* The same, dropping a value of another type. */
const Json *typed_preference(Reader *reader, const char *key, JsonType type);

bool is_patched(const Reader *reader, const Json *value);
/* For a value that is valid but not worn, which stays in the save. */
PRINTF_LIKE(3) void set_aside(Reader *reader, const Json *value, const char *format, ...);
PRINTF_LIKE(3) void drop(Reader *reader, const Json *value, const char *format, ...);
void drop_silently(const Json *value);
/* False for NULL and null too. */
bool keep_if_type(Reader *reader, const Json *value, JsonType type);
void unlink_nulls(const Json *container);
/* Unlinks a container's nulls, and drops it too if that leaves it empty. */
void tidy(const Json *container);
void respell(const Json *value, const char *text);

bool means_none(const Json *value);
bool read_switch(Reader *reader, const Json *value, bool fallback);
Colors read_colors(Reader *reader, const Json *value);
/* NULL if the wardrobe lacks it or the character cannot wear it, in which case it is set aside. */
const Entry *find_choice(Reader *reader, const Json *at, const char *id, Kind kind, const Slot *slot);
const Entry *read_choice(Reader *reader, const Json *value, Kind kind, const Slot *slot);

/* In this order. */
void read_body(Reader *reader);
void read_slots(Reader *reader);
void read_markings(Reader *reader);
void read_augments(Reader *reader);

#endif
