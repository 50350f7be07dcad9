#include "appearance/emissive.h"

#include "base/hash.h"
#include "base/text.h"

bool grouping_add(Grouping *grouping, SlotEntry **group, EntryKind kind, float layer,
                  const lk_appearance *member) {
    if (!member) {
        return false;
    }
    if (!*group) {
        SlotEntry *entry = arena_array(&grouping->arena, 1, sizeof *entry);
        if (!entry) {
            record_release(member);
            return FAIL_MEMORY(grouping->error);
        }
        *entry = (SlotEntry){
            .kind = kind, .layer = layer, .position = grouping->last ? grouping->last->position + 1 : 0};
        *(grouping->last ? &grouping->last->next : &grouping->first) = entry;
        grouping->last = *group = entry;
    }
    return list_draft_push(&(*group)->members, member, grouping->error);
}

void mask_enter_group(lk_appearance *draft) {
    draft->plane = FLOAT_PLANE;
    draft->appearance_flags &= ~KEEP_APART;
}

static bool is_at_layer(const TableLink *link, const void *layer) {
    return ((const OpenGroups *)link)->layer == *(const float *)layer;
}

OpenGroups *open_groups_at(Grouping *grouping, float layer) {
    uint64_t hash = hash_bytes(&layer, sizeof layer, 0);
    OpenGroups *open = table_find(&grouping->layers, hash, is_at_layer, &layer);
    if (!open) {
        open = arena_array(&grouping->arena, 1, sizeof *open);
        if (!open || !table_insert(&grouping->layers, &open->link, hash)) {
            error_set_memory(grouping->error);
            return NULL;
        }
        open->layer = layer;
    }
    return open;
}

static const lk_appearance *finish_entry(Grouping *grouping, const lk_appearance *slot,
                                         const SlotEntry *entry) {
    if (entry->kind != MASK_GROUP && entry->members.count == 1) {
        return record_retain(entry->members.entries[0]);
    }
    lk_appearance parent = default_appearance;
    parent.layer = entry->layer;
    if (entry->kind == MASK_GROUP) {
        parent.plane = grouping->plane;
        /* Masks leave a body's group and take its transform, but PIXEL_SCALE is never inherited. */
        int sampling = slot->appearance_flags & KEEP_TOGETHER ? slot->appearance_flags & PIXEL_SCALE : 0;
        parent.appearance_flags = EMISSIVE_FLAGS | sampling;
    }
    bool done = list_set(grouping->interner, &parent.children[LK_OVERLAYS], entry->members.entries,
                         entry->members.count, grouping->error);
    return appearance_finish(grouping->interner, &parent, done, grouping->error);
}

const lk_appearance *grouping_finish(Grouping *grouping, const lk_appearance *slot, bool done) {
    lk_error *error = grouping->error;
    ListDraft grouped = {0};
    for (SlotEntry *entry = grouping->first; entry; entry = entry->next) {
        const lk_appearance *finished = done ? finish_entry(grouping, slot, entry) : NULL;
        done = finished && list_draft_push(&grouped, finished, error);
        list_draft_free(&entry->members);
    }
    lk_appearance draft = appearance_draft(slot);
    done = done &&
           list_set(grouping->interner, &draft.children[LK_OVERLAYS], grouped.entries, grouped.count, error);
    list_draft_free(&grouped);
    table_free(&grouping->layers);
    arena_free(&grouping->arena);
    return appearance_finish(grouping->interner, &draft, done, error);
}

const lk_appearance *lk_emissive_group(const lk_appearance *slot, lk_pass pass, lk_error *error) {
    if (pass != LK_PASS_WORN && pass != LK_PASS_BODY) {
        return record_retain(slot);
    }
    Grouping grouping = {.interner = record_interner(slot), .plane = slot->emissive_plane, .error = error};
    const lk_list *overlays = slot->children[LK_OVERLAYS];
    bool done = true;
    for (size_t i = 0; done && i < list_count(overlays); i++) {
        const lk_appearance *entry = list_at(overlays, i);
        OpenGroups *open = open_groups_at(&grouping, entry->layer);
        done = open && (pass == LK_PASS_WORN ? group_worn_entry : group_body_entry)(&grouping, open, entry);
    }
    return grouping_finish(&grouping, slot, done);
}

lk_pass lk_emissive_pass(const char *slot) {
    static const char *const worn[] = {"hands", "legcuffs",     "handcuffs", "head",    "mask",     "back",
                                       "neck",  "suit_storage", "belt",      "glasses", "suit",     "ears",
                                       "shoes", "gloves",       "id",        "uniform", "underwear"};
    for (size_t i = 0; i < COUNT_OF(worn); i++) {
        if (span_is(span_of(slot), worn[i])) {
            return LK_PASS_WORN;
        }
    }
    return span_is(span_of(slot), "bodyparts") || span_is(span_of(slot), "hair") ? LK_PASS_BODY
                                                                                 : LK_PASS_NONE;
}

lk_appearance mask_draft(const lk_appearance *sprite, lk_mask kind, int plane) {
    lk_appearance mask = *sprite;
    memset(mask.children, 0, sizeof mask.children);
    mask.facings = mask.animate = NULL;
    mask.maptext = mask.particles = mask.render_target = NULL;
    mask.blend_mode = 0;
    mask.plane = plane;
    mask.appearance_flags = EMISSIVE_FLAGS;
    mask.alpha = (float)to_byte(appearance_opacity(sprite) * sprite->color.rows[ALPHA][ALPHA]);
    mask.color = (ColorMatrix)COLOR_DIAGONAL(0, 0, 0, 1);
    mask.color.rows[CONSTANT][RED] = kind == LK_MASK_BLOOM ? 1.0F : 0.0F;
    mask.color.rows[CONSTANT][GREEN] = kind == LK_MASK_GLOW ? 1.0F : 0.0F;
    return mask;
}

const lk_appearance *lk_emissive_mask(const lk_appearance *sprite, lk_mask kind, int plane, lk_error *error) {
    if (plane_floats(plane)) {
        error_set(error, LK_ERROR_INPUT, "%d is no plane for a mask", plane);
        return NULL;
    }
    lk_appearance mask = mask_draft(sprite, kind, plane);
    return appearance_intern(record_interner(sprite), &mask, error);
}
