/* The draw list. The tile covers (0, 0) to (32, 32), and an icon's bottom left starts on the tile's. */
#ifndef RENDER_ITEM_H
#define RENDER_ITEM_H

#include "base/cache.h"
#include "icon/icon.h"
#include "pixel/painter.h"
#include "render/style.h"

#define TILE_RECT ((Rect){0, 0, TILE, TILE})

typedef struct Item Item;

/* Where pixels come from: a state of an icon, the item that a `render_source` names, or nowhere. */
typedef struct {
    CacheEntry *icon;
    const IconState *state;
    const Item *rendered_target;
    int dir;       /* 0 means the facing that is being drawn. */
    bool is_held;  /* It stays on its first frame. */
    int left, top; /* How far the pixels are moved. */
    Rect frame;    /* The icon's rectangle, whose centre is the pivot. */
    Rect bounds;   /* All that it may cover. */
} Source;

enum { MOST_JOINED = 10 };

/* One filter as it applies to one item, with the areas that it reads and writes. */
typedef struct {
    const Filter *filter;
    const Filter *joined[MOST_JOINED]; /* `filter`, and the waves or ripples that are drawn with it. */
    int joined_count;
    Source second; /* The filter's own image: a mask, a displacement map or a layer. */
    Point middle;  /* The centre of the surface that is filtered. */
    /* `middle` for a mask, and otherwise the icon's centre. The filter's x and y are added to either. */
    Point centre;
    bool on_plane_master;
    Rect in, out; /* The surface before and after the filter. */
    Rect made;    /* The area that it may paint even if its input is clear. */
} AppliedFilter;

typedef struct {
    Item *first, *last;
    bool is_unsorted;
} ItemList;

typedef enum {
    SPRITE,
    GROUP,
    GLOW_GROUP, /* The emissive plane, following the root's height and transform. */
    PLANE_GROUP
} ItemKind;

typedef enum { UNRESOLVED, RESOLVING, RESOLVED } Resolution;

struct Item {
    /* From the walk. */
    Item *next;
    const lk_appearance *node;
    const char *icon_name, *state_name;
    const lk_list *filters;
    ItemKind kind;
    ItemList members;
    Style style;
    int plane, dir;
    double layer; /* The layer that it is sorted by. */
    bool is_walking;

    /* From resolving it. */
    Resolution resolution;
    int depth;
    Source source;    /* For a group, only `frame` is set. */
    const Item *lone; /* Set if a group holds just one icon, and so needs no surface. */
    AppliedFilter *applied_filters;
    size_t applied_count;
    Rect bounds, span; /* Its area before filters; `span` adds the fringe of smooth sampling. */
    Rect filtered;
    Affine placement;
    Rect placed, reach; /* `bounds` and `span` after the filters and the placement. */
    Paint paint;
    Sampling sampling;
    bool is_simple; /* It is an icon moved by whole pixels, and needs no resampling. */
};

/* Which of a strip's four facings stands for one of the eight directions. */
static inline int side_of(int dir) {
    static const IconState four_ways = {.facts.dirs = FACINGS};
    return state_dir_index(&four_ways, dir);
}

void item_list_add(ItemList *list, Item *item);
/* By plane, then layer; ties keep their order. */
void item_list_sort(ItemList *list);
double sorting_layer(float layer);

/* A `render_target` that starts with '*' is drawn only where a `render_source` names it. */
static inline bool item_is_hidden_target(const Item *item) {
    return item->node->render_target && item->node->render_target[0] == '*';
}

/* Whether a group's surface has a visible edge, so that it must be the exact box of its members' pixels. */
static inline bool item_shows_its_edge(const Item *item) {
    return item->sampling == SAMPLE_HARD ||
           (item->kind == GROUP && !item->lone && !item->applied_count && paint_reveals_clear(&item->paint));
}

/* Sets `lone`, for a group without filters whose members are placed. False when memory runs out. */
bool item_find_lone_icon(Item *group, Arena *arena);
/* Works out where and how it lands. Call it again after changing its style or dropping filters. */
void item_place(Item *item);

#endif
