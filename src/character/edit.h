/* One named edit, as the function that makes it sees it. That writes members to `patch`, or fails and says
 * why. */
#ifndef CHARACTER_EDIT_H
#define CHARACTER_EDIT_H

#include "base/params.h"
#include "character/character.h"

typedef struct {
    const lk_character *character;
    const Params *params;
    JsonWriter *patch; /* Within an object. */
    lk_error *error;
} Edit;

typedef struct {
    const char *name;
    bool (*write)(const Edit *edit);
} EditKind;

/* Each ends with a zeroed one. */
extern const EditKind augment_edits[], marking_edits[];

#endif
