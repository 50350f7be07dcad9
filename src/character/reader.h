/* What the readers of a character's preferences share. They only read: a value that cannot be shown stays in
 * the save, and is listed as hidden. */
#ifndef CHARACTER_READER_H
#define CHARACTER_READER_H

#include "character/rules.h"

typedef struct {
    const lk_wardrobe *wardrobe;
    lk_character *character;
    JsonDocument *save;
    const Buffer *patched; /* As for character_read. */
    Table members;
    JsonWriter hidden;
    size_t hidden_count;
    Buffer showings; /* See shown.c. */
    lk_error *error;
    bool failed;
} Reader;

/* NULL if it is not set. Asking marks the key as a known one. `key` may be NULL. */
const Json *preference(Reader *reader, const char *key);
/* The same, hiding a value of another type. */
const Json *typed_preference(Reader *reader, const char *key, JsonType type);
/* The same for an object, which a game writes as [] when it is empty. */
const Json *object_preference(Reader *reader, const char *key);

/* A top-level key, and what the readers made of it. */
typedef struct {
    TableLink link;
    const Json *value;    /* The last with this key. */
    const char *known_as; /* The wardrobe's spelling. NULL until some reader asks for it. */
    bool is_invalid;
} Member;

Member *find_member(const Reader *reader, const char *key);

typedef enum { HIDDEN_UNKNOWN, HIDDEN_UNFIT, HIDDEN_INVALID } HiddenCause;

bool is_patched(const Reader *reader, const Json *value);
/* Whether a warning or a refusal would reach anybody. Wording one can cost a pass over the wardrobe. */
bool is_heard(const Reader *reader, const Json *value);
/* Lists a value as hidden and warns of it, or refuses the change that gave it. The reason is a clause. */
PRINTF_LIKE(4) void hide(Reader *reader, const Json *value, HiddenCause cause, const char *format, ...);
/* Hides the value, which names the entry, if there is an objection. */
bool allows(Reader *reader, const Json *value, const Entry *entry, Objection objection);
/* The same for what is no entry. */
bool allows_named(Reader *reader, const Json *value, const char *name, Objection objection);
/* Hides a value of another type. False for NULL and null too. */
bool has_type(Reader *reader, const Json *value, JsonType type);

bool means_none(const Json *value);
/* True, or the 1 that a game writes for it. */
bool means_on(const Json *value);
bool read_switch(Reader *reader, const Json *value, bool fallback);
/* A switch, or a list with one for each colour. Gives a bit for each that is on. */
unsigned read_switches(Reader *reader, const Json *value);
Colors read_colors(Reader *reader, const Json *value);
/* NULL for "None", and if the wardrobe lacks it, in which case `at` is hidden. */
const Entry *find_named(Reader *reader, const Json *at, const char *id, Kind kind, const Slot *slot);
/* The same, also hiding one that does not suit the body. */
const Entry *find_choice(Reader *reader, const Json *at, const char *id, Kind kind, const Slot *slot);
const Entry *read_choice(Reader *reader, const Json *value, Kind kind, const Slot *slot);

/* What an item of a zone's list names, or NULL. */
const char *marking_id(const Json *item);
/* A brand or a finish, or NULL. */
const Entry *find_style(const lk_wardrobe *wardrobe, const char *name);

/* In this order. */
void read_body(Reader *reader);
void read_slots(Reader *reader);
void read_markings(Reader *reader);
void read_augments(Reader *reader);
void read_preferences(Reader *reader);

/* These two make a character's `shown`, if the wardrobe is a game's. `place` is a value of the save,
 * which a NULL `id` leaves out, or else one of its texts or keys, which `id` replaces. */
void note_shown_as(Reader *reader, const void *place, const char *id);
bool write_shown(Reader *reader);

#endif
