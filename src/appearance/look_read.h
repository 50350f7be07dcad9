/* From a look's JSON to interned records. */
#ifndef APPEARANCE_LOOK_READ_H
#define APPEARANCE_LOOK_READ_H

#include "appearance/fields.h"
#include "base/json.h"

/* Lets text stand for a look that was read earlier. `find` gives a new reference. */
typedef struct {
    const lk_appearance *(*find)(void *state, const char *name, lk_error *error);
    void *state;
} LookNames;

typedef struct {
    Interner *interner;
    JsonDocument *document; /* NULL when a call gave the value, and not a text. */
    Arena *arena;           /* Scratch memory that lasts as long as the value. */
    lk_error *error;
    size_t node_count;
    /* NULL unless a game sent the look. A game can hold a colour that is none, so that is then only a
     * warning. */
    const LookNames *names;
    /* The look is released before the document and arena are, and is compared with no other. Then its nodes
     * without lists need not be interned. */
    bool is_drawn_once;
} LookReader;

/* `defaults` may be NULL. */
const lk_appearance *read_look(LookReader *reader, const Json *look, const lk_appearance *defaults);

/* Sets one var of a draft that owns its references. Text is borrowed from the value. A colour's alpha digits
 * set `alpha` too. */
bool read_var(LookReader *reader, const Field *field, const Json *value, lk_appearance *draft);

/* For the fields that are not lists. `has_alpha` says whether a colour came with alpha digits. */
bool read_value(LookReader *reader, const Field *field, const Json *value, void *record, bool *has_alpha);

#endif
