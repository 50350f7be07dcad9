#include "wardrobe/assemble.h"

#include "appearance/emissive.h"
#include "appearance/fields.h"
#include "base/util.h"
#include "icon/icon.h"

#include <math.h>

typedef struct {
    Collector *collector;
    Interner *interner;
    const Placement *placement;
    int facing;
    float lowest_glow_layer; /* Nothing beneath it has any glow to block. */
} Assembly;

typedef struct {
    const Piece *piece;
    const lk_list *filters;
} Filtered;

static bool add_filter(Assembly *assembly, ListDraft *filters, FilterType type, const Stencil *stencil,
                       Offset at) {
    Filter filter = filter_defaults(type);
    filter.icon = stencil->icon;
    filter.icon_state = stencil->state;
    filter.x = at.x + 0.0F;
    filter.y = at.y + 0.0F;
    filter.size = type == FILTER_DISPLACE ? stencil->size : filter.size;
    const void *interned = intern(assembly->interner, FILTER_SHAPE, &filter, assembly->collector->error);
    return interned && list_draft_push(filters, interned, assembly->collector->error);
}

static bool add_height_maps(Assembly *assembly, ListDraft *filters, Offset at) {
    const Entry *height = assembly->placement->height;
    bool done = true;
    for (size_t i = 0; done && height && i < height->height.map_count; i++) {
        done = add_filter(assembly, filters, FILTER_DISPLACE, &height->height.maps[i], at);
    }
    return done;
}

static bool add_height(Assembly *assembly, ListDraft *filters, Offset at) {
    bool done = add_height_maps(assembly, filters, at);
    for (size_t i = 0; done && i < list_count(assembly->placement->height_filters); i++) {
        const Filter *filter = list_at(assembly->placement->height_filters, i);
        done = filter->type != FILTER_DISPLACE ||
               list_draft_push(filters, record_retain(filter), assembly->collector->error);
    }
    return done;
}

/* Frees the draft. */
static bool set_list(Assembly *assembly, const lk_list **place, ListDraft *draft, bool is_whole) {
    bool done = is_whole &&
                list_set(assembly->interner, place, draft->entries, draft->count, assembly->collector->error);
    list_draft_free(draft);
    return done;
}

/* A game's maps end at the tile's edge, so they would cut a hat or tall hair. */
static bool moves_whole(const Placement *placement, const Piece *piece) {
    const Entry *entry = piece->entry;
    bool is_on_head = entry->slot && entry->slot->zone == HEAD && entry->kind != KIND_EYES;
    bool is_hair = entry->kind == KIND_HAIR || entry->kind == KIND_FACIAL_HAIR;
    return placement->hat_offset != 0 && (entry->is_games ? is_hair : is_on_head);
}

static bool make_filters(Assembly *assembly, const Piece *piece, Offset turn, const lk_list **list) {
    /* A filter's icon is centred on its sprite, and ours belong on the tile. */
    Offset to_tile = {(float)(TILE - piece->width) / 2 - piece->x,
                      (float)(TILE - piece->height) / 2 - piece->y};
    ListDraft filters = {0};
    bool done = true;
    for (int i = 0; done && i < STENCILS; i++) {
        done =
            !piece->stencils[i] || add_filter(assembly, &filters, FILTER_ALPHA, piece->stencils[i], to_tile);
    }
    if (done && assembly->placement->bakes_height &&
        !(piece->entry->traits & TAUR && piece->entry->kind == KIND_PART)) {
        Offset at = {to_tile.x - turn.x, to_tile.y - turn.y};
        done = moves_whole(assembly->placement, piece) ? add_height_maps(assembly, &filters, at)
                                                       : add_height(assembly, &filters, at);
    }
    return set_list(assembly, list, &filters, done);
}

static bool has_same_filters(const Piece *a, const Piece *b) {
    return a && a->entry == b->entry && a->zone == b->zone && a->follows_zone == b->follows_zone &&
           a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height &&
           memcmp(a->stencils, b->stencils, sizeof a->stencils) == 0;
}

/* The filters that it gives `vars` are borrowed. */
static bool place_piece(Assembly *assembly, const Piece *piece, Filtered *recent, lk_appearance *vars) {
    const Offset *offsets = piece->follows_zone ? assembly->placement->offsets[piece->zone] : NULL;
    Offset turn = offsets ? offsets[assembly->facing] : (Offset){0, 0};
    /* The game has moved its own hair already. */
    if (moves_whole(assembly->placement, piece) && !piece->entry->is_games) {
        turn.y += assembly->placement->hat_offset;
    }
    vars->pixel_w = piece->x + turn.x + 0.0F;
    vars->pixel_z = piece->y + turn.y + 0.0F;
    bool done =
        has_same_filters(recent->piece, piece) || make_filters(assembly, piece, turn, &recent->filters);
    recent->piece = piece;
    vars->filters = recent->filters;
    return done;
}

/* Pieces are all plain, so each goes straight into its layer's group, as the pass for bodies would put it. */
static bool add_piece(Assembly *assembly, const Piece *piece, Filtered *recent, Grouping *grouping) {
    lk_appearance vars = default_appearance;
    vars.icon = piece->icon;
    vars.icon_state = piece->state;
    vars.layer = piece->layer;
    vars.alpha = piece->alpha;
    OpenGroups *open = open_groups_at(grouping, piece->layer);
    bool done = open && place_piece(assembly, piece, recent, &vars);
    if (done && piece->tint) {
        vars.color = piece->color;
        /* A matrix carries the alpha itself, as the game's do. */
        vars.color.rows[ALPHA][ALPHA] *= piece->alpha / 255;
        vars.alpha = 255;
        done = grouping_add(grouping, &open->sprites, SPRITE_HOLDER, piece->layer,
                            appearance_intern(assembly->interner, &vars, grouping->error));
    }
    if (done && (piece->glow || (piece->blocks && piece->layer >= assembly->lowest_glow_layer))) {
        static const lk_mask masks[] = {LK_MASK_BLOCKER, LK_MASK_GLOW, LK_MASK_BLOOM};
        lk_appearance mask = mask_draft(&vars, masks[piece->glow], grouping->plane);
        mask_enter_group(&mask);
        done = grouping_add(grouping, &open->masks, MASK_GROUP, piece->layer,
                            appearance_intern(assembly->interner, &mask, grouping->error));
    }
    return done;
}

static const lk_appearance *assemble_facing(Assembly *assembly) {
    Collector *collector = assembly->collector;
    lk_appearance root = default_appearance;
    root.appearance_flags = KEEP_TOGETHER | PIXEL_SCALE;
    root.emissive_plane = collector->wardrobe->emissive_plane;
    double size = assembly->placement->size != 0 ? assembly->placement->size : 1;
    root.transform = (Affine){size, 0, 0, 0, size, TILE / 2.0 * (size - 1)};

    Grouping grouping = {
        .interner = assembly->interner, .plane = root.emissive_plane, .error = collector->error};
    /* A sprite's tints share their filters, and a leg's two halves take turns. */
    Filtered recent[2] = {{0}};
    ListDraft filters = {0};
    bool done = assembly->placement->bakes_height || add_height(assembly, &filters, (Offset){0, 0});
    done = set_list(assembly, &root.filters, &filters, done);
    for (size_t i = 0; done && i < piece_count(collector); i++) {
        done = add_piece(assembly, piece_at(collector, i), &recent[i % 2], &grouping);
    }
    const lk_appearance *grouped = grouping_finish(&grouping, &root, done);
    record_release(recent[0].filters);
    record_release(recent[1].filters);
    record_release(root.filters);
    return grouped;
}

static bool differs_from_south(const Placement *placement, int facing) {
    bool differs = false;
    for (int zone = 0; zone < ZONES; zone++) {
        const Offset *offsets = placement->offsets[zone];
        differs |= offsets && (offsets[facing].x != offsets[0].x || offsets[facing].y != offsets[0].y);
    }
    return differs;
}

/* A height that the game does not know goes over the whole of its look. Releases `look`. */
static const lk_appearance *at_our_height(Assembly *assembly, const lk_appearance *look) {
    lk_error *error = assembly->collector->error;
    lk_appearance root = appearance_draft(look);
    ListDraft filters = {0};
    bool done = add_height_maps(assembly, &filters, (Offset){0, 0}) &&
                list_draft_extend(&filters, root.filters, error);
    done = set_list(assembly, &root.filters, &filters, done);
    root.appearance_flags |= KEEP_TOGETHER;
    const lk_appearance *result = appearance_finish(assembly->interner, &root, done, error);
    record_release(look);
    return result;
}

const lk_appearance *assemble(Collector *collector, const Placement *placement) {
    Assembly assembly = {collector, &collector->context->interner, placement, 0,
                         placement->blocks_on_every_layer ? -INFINITY : INFINITY};
    const lk_appearance *games = placement->look;
    for (size_t i = 0; i < piece_count(collector); i++) {
        const Piece *piece = piece_at(collector, i);
        games = games ? games : piece->look;
        assembly.lowest_glow_layer = fminf(assembly.lowest_glow_layer, piece->glow ? piece->layer : INFINITY);
    }
    if (games) {
        const lk_appearance *grafted = graft_pieces(collector, games, placement);
        return grafted && placement->look && placement->height ? at_our_height(&assembly, grafted) : grafted;
    }
    const lk_appearance *south = assemble_facing(&assembly);
    const void *facings[FACINGS] = {0};
    bool done = south != NULL;
    bool turns = false;
    for (assembly.facing = 1; done && assembly.facing < FACINGS; assembly.facing++) {
        if (differs_from_south(placement, assembly.facing)) {
            facings[assembly.facing] = assemble_facing(&assembly);
            done = facings[assembly.facing] != NULL;
            turns = true;
        }
    }
    if (!turns) {
        return south;
    }
    lk_appearance root = appearance_draft(south);
    done = done && list_set(assembly.interner, &root.facings, facings, FACINGS, collector->error);
    for (int i = 0; i < FACINGS; i++) {
        record_release(i ? facings[i] : south);
    }
    return appearance_finish(assembly.interner, &root, done, collector->error);
}

lk_picture *draw_pieces(Collector *collector, const Placement *placement, lk_renderer *renderer,
                        lk_canvas canvas) {
    const lk_appearance *look = assemble(collector, placement);
    lk_draw_options options = {.size = sizeof options, .canvas = canvas};
    lk_picture *picture = look ? lk_draw(renderer, look, &options, collector->error) : NULL;
    lk_appearance_release(look);
    return picture;
}

const lk_appearance *lk_wardrobe_background(const lk_wardrobe *wardrobe, lk_context *context, const char *id,
                                            lk_error *error) {
    const Entry *entry =
        id ? wardrobe_find(wardrobe, KIND_BACKGROUND, NULL, id) : wardrobe_first(wardrobe, KIND_BACKGROUND);
    if (!entry) {
        wardrobe_explain_missing(wardrobe, KIND_BACKGROUND, NULL, id ? id : "", error);
        return NULL;
    }
    Collector collector = {.wardrobe = wardrobe, .context = context, .error = error};
    const Stencil *tile = collect_stencil(&collector, entry);
    if (tile && !tile->icon) {
        error_set(error, LK_ERROR_NOT_FOUND, "%s: background \"%.80s\": its icon lacks its state",
                  entry->origin, entry->id);
        tile = NULL;
    }
    const lk_appearance *look = tile ? lk_appearance_new(context, tile->icon, tile->state, error) : NULL;
    collector_free(&collector);
    return look;
}
