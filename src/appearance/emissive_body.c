/* The pass for body parts and hair, which keeps a body under the game's limit on top-level overlays. */
#include "appearance/emissive.h"

static bool is_plain_floater(const lk_appearance *entry) {
    return entry->layer < 0 && entry->blend_mode == 0 && !entry->maptext && !entry->render_source &&
           !entry->render_target;
}

static bool is_standard_mask(const lk_appearance *entry, int plane) {
    return entry->icon && entry->plane == plane && entry->appearance_flags == EMISSIVE_FLAGS &&
           entry->node_count == 1 && is_plain_floater(entry);
}

static bool is_plain_sprite(const lk_appearance *entry) {
    const int parting = KEEP_APART | RESET_COLOR | RESET_ALPHA | RESET_TRANSFORM;
    return entry->plane == FLOAT_PLANE && !(entry->appearance_flags & parting) && is_plain_floater(entry) &&
           !entry->facings && !entry->animate;
}

static bool reaches_plane(const lk_appearance *node, int plane) {
    for (int which = 0; which < CHILD_LISTS && node->plane != plane; which++) {
        for (size_t i = 0; i < list_count(node->children[which]); i++) {
            if (reaches_plane(list_at(node->children[which], i), plane)) {
                return true;
            }
        }
    }
    return node->plane == plane;
}

static bool add_mask(Grouping *grouping, OpenGroups *open, const lk_appearance *entry) {
    lk_appearance mask = *entry;
    mask_enter_group(&mask);
    if (!grouping_add(grouping, &open->masks, MASK_GROUP, entry->layer,
                      appearance_intern(grouping->interner, &mask, grouping->error))) {
        return false;
    }
    open->last_glow_position = open->masks->position;
    return true;
}

bool group_body_entry(Grouping *grouping, OpenGroups *open, const lk_appearance *entry) {
    if (is_standard_mask(entry, grouping->plane)) {
        return add_mask(grouping, open, entry);
    }
    /* A sprite with masks of its own inside must not pass another mask, in either direction. */
    bool has_glow = reaches_plane(entry, grouping->plane);
    bool joins = is_plain_sprite(entry);
    bool would_pass_mask = has_glow && open->sprites && open->sprites->position < open->last_glow_position;
    if (entry->plane != grouping->plane && (!joins || would_pass_mask)) {
        open->sprites = NULL;
    }
    SlotEntry *alone = NULL;
    SlotEntry **place = joins ? &open->sprites : &alone;
    if (!grouping_add(grouping, place, joins ? SPRITE_HOLDER : AS_IT_IS, entry->layer,
                      record_retain(entry))) {
        return false;
    }
    if (has_glow) {
        open->masks = NULL;
        open->last_glow_position = (*place)->position;
    }
    return true;
}
