/* The draw list. The tile covers (0, 0) to (32, 32), and an icon's bottom left starts on the tile's. */
#ifndef RENDER_ITEM_H
#define RENDER_ITEM_H

#include "base/cache.h"
#include "icon/icon.h"
#include "pixel/painter.h"
#include "render/style.h"

#define TILE_RECT ((Rect){0, 0, TILE, TILE})

typedef struct Item Item;

/* Where pixels come from: a state of an icon, another item's slate, or nowhere. */
typedef struct {
    CacheEntry *icon;
    const IconState *state;
    const Item *slate;
    int dir;       /* 0 follows the facing. */
    bool is_held;  /* On its first frame. */
    int left, top; /* How far an icon's cell, or a slate, is moved. */
    Rect frame;    /* The icon's rectangle, whose centre is the pivot. */
    Rect bounds;   /* All that it may cover. */
} Source;

enum { MOST_JOINED = 10 };

/* One filter at work on one item. */
typedef struct {
    const Filter *filter;
    const Filter *joined[MOST_JOINED]; /* It, and the waves or ripples that share its pass. */
    int joined_count;
    Source second;
    Point middle; /* Of the surface that it is given. */
    Point centre; /* That for a mask, or else the icon's, moved by the filter's x and y. */
    bool on_plane_master;
    Rect in, out;
    Rect made; /* What it may cover however clear its input is. */
} Stage;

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
    double layer; /* As it sorts. */
    bool is_walking;

    /* From resolving it. */
    Resolution resolution;
    int depth;
    Source source;    /* A group's gives only its frame. */
    const Item *lone; /* The only icon of a group, which then has no surface. */
    Stage *stages;
    size_t stage_count;
    Rect bounds, span; /* Of its pixels before filters. The span adds what smooth sampling bleeds. */
    Rect filtered;
    Affine placement;
    Rect placed, reach; /* The filtered bounds and span, where they land. */
    Paint paint;
    Sampling sampling;
    bool is_simple; /* An icon's pixels, moved by whole pixels and painted as they lie. */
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

static inline bool item_is_slate_only(const Item *item) {
    return item->node->render_target && item->node->render_target[0] == '*';
}

/* Whether it matters that a group's surface is only the box of its members' pixels. */
static inline bool item_shows_its_edge(const Item *item) {
    return item->sampling == SAMPLE_HARD ||
           (item->kind == GROUP && !item->lone && !item->stage_count && paint_reveals_clear(&item->paint));
}

/* Sets `lone`, for a group without filters whose members are placed. False when memory runs out. */
bool item_find_lone_icon(Item *group, Arena *arena);
/* Works out where and how it lands. Call it again after changing its style or dropping stages. */
void item_place(Item *item);

#endif
