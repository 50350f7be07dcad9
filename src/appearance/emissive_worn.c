/* The pass for worn items. A mask inside an item leaves the wearer's group, and then turns about its own
 * centre when the wearer lies down. Under an unshifted emissive parent, with its offsets inside, it turns
 * with the body. */
#include "appearance/emissive.h"

#include "base/text.h"

/* What a node hands down to children that name no icon or state of their own. */
typedef struct {
    const char *icon, *icon_state;
} Art;

/* Each is a reference, and `masks` is NULL if nothing moved. */
typedef struct {
    const lk_appearance *visible, *masks;
} Halves;

static Art art_below(const lk_appearance *node, Art above) {
    return (Art){node->icon ? node->icon : above.icon,
                 node->icon_state ? node->icon_state : above.icon_state};
}

static bool spell_out_child(void *art, const void *child, size_t index, const void **result, lk_error *error);

/* The mirrored ancestors have no icons, so what the draft inherited from them must become its own. */
static bool spell_out_art(lk_appearance *draft, Art above, lk_error *error) {
    if (draft->icon || draft->icon_state) {
        Art art = art_below(draft, above);
        draft->icon = art.icon;
        draft->icon_state = art.icon_state;
        return true;
    }
    return list_map(&draft->children[LK_UNDERLAYS], spell_out_child, &above, error) &&
           list_map(&draft->children[LK_OVERLAYS], spell_out_child, &above, error);
}

static bool spell_out_child(void *art, const void *child, size_t index, const void **result,
                            lk_error *error) {
    (void)index;
    lk_appearance draft = appearance_draft(child);
    bool done = spell_out_art(&draft, *(const Art *)art, error);
    *result = appearance_finish(record_interner(child), &draft, done, error);
    return *result != NULL;
}

static const lk_appearance *moved_mask(Grouping *grouping, const lk_appearance *mask,
                                       const lk_appearance *parent, Art art) {
    lk_appearance vars = *mask;
    mask_enter_group(&vars);
    Art own = art_below(mask, art);
    /* Height is copied down to each child of an ungrouped item, so a copy of the item takes it just once. */
    if (parent->filters && !(parent->appearance_flags & KEEP_TOGETHER) && !is_holder(mask) &&
        !is_holder(parent) && text_equal(own.icon, art.icon) && text_equal(own.icon_state, art.icon_state)) {
        vars.filters = parent->filters;
    }
    lk_appearance draft = appearance_draft(&vars);
    bool done = spell_out_art(&draft, art, grouping->error);
    return appearance_finish(grouping->interner, &draft, done, grouping->error);
}

static lk_appearance mirror_of(const lk_appearance *node) {
    lk_appearance mirror = default_appearance;
    mirror.layer = node->layer;
    mirror.dir = node->dir;
    mirror.pixel_x = node->pixel_x;
    mirror.pixel_y = node->pixel_y;
    mirror.pixel_w = node->pixel_w;
    mirror.pixel_z = node->pixel_z;
    mirror.transform = node->transform;
    mirror.alpha = node->alpha;
    mirror.color = node->color;
    for (int channel = RED; channel <= BLUE; channel++) {
        color_reset_output(&mirror.color, channel);
    }
    mirror.blend_mode = node->blend_mode;
    mirror.invisibility = node->invisibility;
    mirror.appearance_flags = node->appearance_flags;
    mirror.filters = record_retain(node->appearance_flags & KEEP_TOGETHER ? node->filters : NULL);
    return mirror;
}

static bool can_give_up_masks(const lk_appearance *node) {
    return node->plane == FLOAT_PLANE && node->node_count > 1 && !node->facings && !node->animate;
}

static bool split(Grouping *grouping, const lk_appearance *node, Art above, Halves *halves);

static bool split_list(Grouping *grouping, const lk_appearance *node, Art art, const lk_list **visible,
                       const lk_list **masks) {
    ListDraft staying = {0};
    ListDraft moving = {0};
    bool done = true;
    for (size_t i = 0; done && i < list_count(*visible); i++) {
        const lk_appearance *child = list_at(*visible, i);
        Halves halves = {NULL, NULL};
        if (child->layer >= 0) {
            halves.visible = record_retain(child);
        } else if (child->plane == grouping->plane) {
            halves.masks = moved_mask(grouping, child, node, art);
            done = halves.masks != NULL;
        } else {
            done = split(grouping, child, art, &halves);
        }
        done &= !halves.visible || list_draft_push(&staying, halves.visible, grouping->error);
        done &= !halves.masks || list_draft_push(&moving, halves.masks, grouping->error);
    }
    done =
        done && list_set(grouping->interner, masks, moving.entries, moving.count, grouping->error) &&
        (!*masks || list_set(grouping->interner, visible, staying.entries, staying.count, grouping->error));
    list_draft_free(&staying);
    list_draft_free(&moving);
    return done;
}

/* After a failure the halves still hold whatever references were made. */
static bool split(Grouping *grouping, const lk_appearance *node, Art above, Halves *halves) {
    if (!can_give_up_masks(node)) {
        *halves = (Halves){record_retain(node), NULL};
        return true;
    }
    lk_appearance visible = appearance_draft(node);
    lk_appearance mirror = mirror_of(node);
    Art art = art_below(node, above);
    bool done =
        split_list(grouping, node, art, &visible.children[LK_UNDERLAYS], &mirror.children[LK_UNDERLAYS]) &&
        split_list(grouping, node, art, &visible.children[LK_OVERLAYS], &mirror.children[LK_OVERLAYS]);
    bool has_masks = mirror.children[LK_UNDERLAYS] || mirror.children[LK_OVERLAYS];
    halves->visible = appearance_finish(grouping->interner, &visible, done, grouping->error);
    halves->masks = appearance_finish(grouping->interner, &mirror, done && has_masks, grouping->error);
    return halves->visible && (halves->masks || !has_masks);
}

/* Whether some glow is drawn at this node's own layer. */
static bool has_floating_glow(const lk_appearance *node, int plane) {
    for (int which = 0; which < CHILD_LISTS && node->plane != plane; which++) {
        for (size_t i = 0; i < list_count(node->children[which]); i++) {
            const lk_appearance *child = list_at(node->children[which], i);
            if (child->layer < 0 && has_floating_glow(child, plane)) {
                return true;
            }
        }
    }
    return node->plane == plane;
}

bool group_worn_entry(Grouping *grouping, OpenGroups *open, const lk_appearance *entry) {
    Halves halves;
    SlotEntry *alone = NULL;
    bool done = split(grouping, entry, (Art){NULL, NULL}, &halves);
    /* Later masks must not pass the glow that stays here. */
    if (halves.visible && has_floating_glow(halves.visible, grouping->plane)) {
        open->masks = NULL;
    }
    done &= grouping_add(grouping, &alone, AS_IT_IS, entry->layer, halves.visible);
    done &= !halves.masks || grouping_add(grouping, &open->masks, MASK_GROUP, entry->layer, halves.masks);
    return done;
}
