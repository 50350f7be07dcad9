/* Puts a game's look together again from some of its pieces, with our own among them. Each of its sprites
 * keeps its place in the tree, and so the filters, groups and transforms above it. */
#include "base/util.h"
#include "wardrobe/assemble.h"

#include <stdlib.h>

typedef struct {
    Collector *collector;
    const Placement *placement;
    Interner *interner;
    const Piece **by_place;
    uint32_t place, last_place;
    bool is_in_widened_group; /* Its filters reach all that it holds. */
} Graft;

static const Piece *next_piece(Graft *graft) {
    return ++graft->place <= graft->last_place ? graft->by_place[graft->place] : NULL;
}

/* Whether the piece has been given another colour. */
static bool take_sprite(lk_appearance *draft, const Piece *piece) {
    draft->icon = piece ? piece->icon : NULL;
    draft->icon_state = piece ? draft->icon_state : NULL;
    if (!piece || !piece->tint || color_equal(&piece->color, &draft->color)) {
        return false;
    }
    float opacity = draft->color.rows[ALPHA][ALPHA] * (float)appearance_opacity(draft);
    draft->color = piece->color;
    draft->color.rows[ALPHA][ALPHA] = opacity;
    draft->alpha = 255;
    return true;
}

static bool add_own_pieces(Graft *graft, ListDraft *overlays, uint32_t from, uint32_t to) {
    const Collector *all = graft->collector;
    Collector own = {all->wardrobe, all->context, .error = all->error};
    bool done = true;
    for (size_t i = 0; done && i < piece_count(all); i++) {
        const Piece *piece = piece_at(all, i);
        uint32_t place = piece->place ? piece->place : UINT32_MAX;
        done = piece->look || place < from || place > to || collect_piece(&own, piece);
    }
    if (done && piece_count(&own) > 0) {
        Placement placement = {.bakes_height = true,
                               .height_filters = graft->placement->height_filters,
                               .hat_offset = graft->placement->hat_offset,
                               .blocks_on_every_layer = true};
        const lk_appearance *holder = assemble(&own, &placement);
        done = holder && list_draft_extend(overlays, holder->children[LK_OVERLAYS], all->error);
        record_release(holder);
    }
    collector_free(&own);
    return done;
}

static bool graft_node(Graft *graft, const lk_appearance *node, const lk_appearance **result,
                       bool *is_painted);

static bool graft_children(Graft *graft, const lk_list **list, bool takes_own, bool *is_painted) {
    ListDraft kept = {0};
    uint32_t from = 0;
    bool done = true;
    for (size_t i = 0; done && i < list_count(*list); i++) {
        const lk_appearance *child = NULL;
        done = graft_node(graft, list_at(*list, i), &child, is_painted) &&
               (!takes_own || add_own_pieces(graft, &kept, from, graft->place)) &&
               (!child || list_draft_push(&kept, record_retain(child), graft->collector->error));
        record_release(child);
        from = graft->place + 1;
    }
    done = done && (!takes_own || add_own_pieces(graft, &kept, from, UINT32_MAX)) &&
           list_set(graft->interner, list, kept.entries, kept.count, graft->collector->error);
    list_draft_free(&kept);
    return done;
}

/* Leaves NULL for a node that has nothing left to draw. */
static bool graft_node(Graft *graft, const lk_appearance *node, const lk_appearance **result,
                       bool *is_painted) {
    lk_appearance draft = appearance_draft(node);
    const Piece *piece = next_piece(graft);
    bool paints_itself = take_sprite(&draft, piece);
    bool paints_within = false;
    bool was_widened = graft->is_in_widened_group;
    bool widens = piece && piece->widening && !(was_widened && !(draft.appearance_flags & KEEP_APART));
    bool done = !widens || widen(graft->interner, &draft.filters, piece->widening, graft->collector->error);
    graft->is_in_widened_group |= widens && draft.appearance_flags & KEEP_TOGETHER;
    bool is_empty = is_holder(&draft);
    for (int which = 0; done && which < CHILD_LISTS; which++) {
        done = graft_children(graft, &draft.children[which], false, &paints_within);
        is_empty &= !draft.children[which];
    }
    graft->is_in_widened_group = was_widened;
    if (paints_within && !paints_itself) {
        draft.color = (ColorMatrix)COLOR_WHITE;
    }
    *is_painted |= paints_itself || paints_within;
    *result = appearance_finish(graft->interner, &draft, done && !is_empty, graft->collector->error);
    return done && (is_empty || *result);
}

static const lk_appearance *graft_root(Graft *graft, const lk_appearance *look) {
    lk_appearance root = appearance_draft(look);
    bool is_painted = take_sprite(&root, next_piece(graft));
    bool done = list_set(graft->interner, &root.facings, NULL, 0, graft->collector->error);
    for (int which = 0; done && which < CHILD_LISTS; which++) {
        done = graft_children(graft, &root.children[which], which == LK_OVERLAYS, &is_painted);
    }
    if (!graft->placement->look) {
        root.transform = default_appearance.transform;
        done = done && list_set(graft->interner, &root.filters, NULL, 0, graft->collector->error);
    }
    if (is_painted && !root.icon) {
        root.color = (ColorMatrix)COLOR_WHITE;
    }
    return appearance_finish(graft->interner, &root, done, graft->collector->error);
}

const lk_appearance *graft_pieces(Collector *collector, const lk_appearance *look,
                                  const Placement *placement) {
    Graft graft = {collector, placement, .interner = &collector->context->interner};
    for (size_t i = 0; i < piece_count(collector); i++) {
        graft.last_place = MAX(graft.last_place, piece_at(collector, i)->place);
    }
    graft.by_place = (const Piece **)calloc((size_t)graft.last_place + 1, sizeof(Piece *));
    if (!graft.by_place) {
        error_set_memory(collector->error);
        return NULL;
    }
    for (size_t i = 0; i < piece_count(collector); i++) {
        const Piece *piece = piece_at(collector, i);
        graft.by_place[piece->look ? piece->place : 0] = piece;
    }
    const lk_appearance *grafted = graft_root(&graft, look);
    free((void *)graft.by_place);
    return grafted;
}
