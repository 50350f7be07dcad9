/* From an appearance to items, by the rules of order, inheritance and grouping. It loads no icon. */
#ifndef RENDER_WALK_H
#define RENDER_WALK_H

#include "render/item.h"
#include "render/renderer.h"

typedef struct {
    TableLink link;
    Item *item;
    Item *rendered_target; /* `item` as a `render_source` shows it. Made on first use. */
} RenderTarget;

typedef struct {
    lk_renderer *renderer;
    int facing;
    /* For the glow: the range of layers counts, and masks may follow the root as its own sprites do. */
    bool is_for_glow, glow_follows_root;

    ItemList items; /* Sorted, on every plane. */
    const Item *root_item;
    int root_plane, emissive_plane;
    Table targets;

    Item *glow_group;
    ItemList plane_masters;
    size_t applied_count;
} Walk;

/* Set the first four fields of a zeroed walk, and free it afterwards. */
bool walk_look(Walk *walk, const lk_appearance *root);
void walk_free(Walk *walk);

/* Records an item under its `render_target`. */
bool walk_offer_target(Walk *walk, Item *item);
/* NULL if there is none. */
RenderTarget *walk_find_target(const Walk *walk, const char *name);

/* Loads what the item and all inside it need, and measures them. */
bool item_resolve(Walk *walk, Item *item);

#endif
