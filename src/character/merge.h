/* Writes a save with a merge patch laid over it. All that the patch does not name keeps its bytes. */
#ifndef CHARACTER_MERGE_H
#define CHARACTER_MERGE_H

#include "base/json_source.h"
#include "character/character.h"

/* Zero it and parse both documents. Their trees may be cut down before and during the merge. */
typedef struct {
    JsonDocument saved, patch;
    /* What `saved` comes to. If set, a loadout item or a marking is known by any of its names, hidden
     * markings outlast their zone's list, and a preference that is left empty goes. */
    const lk_character *character;
    Buffer text, patched;
    JsonWriter writer;
    bool is_out_of_memory;
} Merge;

/* Reads the merged text. If `refuses`, it fails on a value of the patch that cannot be shown. */
const lk_character *merge_into_character(Merge *merge, const lk_wardrobe *wardrobe, bool refuses,
                                         lk_error *error);
void merge_free(Merge *merge);

/* NULL unless `object` is one, and has the key. Either may be NULL. */
const Json *member_of(const Json *object, const char *key);
/* Takes every member with the key out of the tree. */
void forget(const Json *object, const char *key);

/* ---- Between the parts of the merge ---- */

/* `saved` may be NULL. Each returns whether what it wrote has anything in it. */
bool merge_value(Merge *merge, const Json *saved, const Json *change);
bool merge_markings(Merge *merge, const Json *saved, const Json *change, Zone zone);
/* Counts the next value as the patch's, but nothing within it. */
void mark_next_as_patched(Merge *merge);

#endif
