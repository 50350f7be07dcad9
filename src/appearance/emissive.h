/* What the two grouping passes share: a slot's new entries, some of them groups that are still filling. */
#ifndef APPEARANCE_EMISSIVE_H
#define APPEARANCE_EMISSIVE_H

#include "appearance/appearance.h"
#include "base/arena.h"

#include <likeness/emissive.h>

typedef enum { AS_IT_IS, MASK_GROUP, SPRITE_HOLDER } EntryKind;

typedef struct SlotEntry {
    struct SlotEntry *next;
    EntryKind kind;
    float layer;
    size_t position;
    ListDraft members;
} SlotEntry;

/* The groups that later entries at one layer may still join. */
typedef struct {
    TableLink link;
    float layer;
    SlotEntry *masks, *sprites;
    size_t last_glow_position;
} OpenGroups;

typedef struct {
    Interner *interner;
    int plane;
    lk_error *error;
    SlotEntry *first, *last;
    Table layers;
    Arena arena;
} Grouping;

/* Adds `member` to `*group`, which is made at the end of the slot if it is NULL. Takes over the reference; a
 * NULL member is an earlier failure. */
bool grouping_add(Grouping *grouping, SlotEntry **group, EntryKind kind, float layer,
                  const lk_appearance *member);

/* NULL when memory runs out. */
OpenGroups *open_groups_at(Grouping *grouping, float layer);
/* `slot`, which may be a draft, with the entries as its overlays. Frees the grouping, and gives NULL unless
 * `done`. */
const lk_appearance *grouping_finish(Grouping *grouping, const lk_appearance *slot, bool done);

/* lk_emissive_mask, from draft to draft. It borrows the sprite's references. */
lk_appearance mask_draft(const lk_appearance *sprite, lk_mask kind, int plane);
/* Turns a draft of a mask into one for inside a group. */
void mask_enter_group(lk_appearance *draft);

bool group_worn_entry(Grouping *grouping, OpenGroups *open, const lk_appearance *entry);
bool group_body_entry(Grouping *grouping, OpenGroups *open, const lk_appearance *entry);

#endif
