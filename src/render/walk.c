#include "render/walk.h"

#include <likeness/emissive.h>
#include <stdlib.h>

enum { ALWAYS_INVISIBLE = 101, PLANE_WRAP = 65536 };

/* A node as its children see it. */
typedef struct Parent {
    const char *icon, *icon_state;
    int dir, plane;
    float layer;
    bool is_walking, is_root;
    Style style;                /* Since the edge of the innermost group. */
    ItemList *list;             /* Where its children go. */
    const struct Parent *owner; /* That group's owner, as seen from outside it. */
} Parent;

typedef enum { ROOT, OVERLAY, VIS_BELOW, VIS_ABOVE } Relation;

typedef struct {
    float layer;
    size_t index;
} Floater;

static bool walk_node(Walk *walk, const lk_appearance *node, const Parent *parent, Relation relation);

static float own_layer(const lk_appearance *node, Relation relation) {
    return relation >= VIS_BELOW && node->vis_flags & VIS_INHERIT_LAYER ? FLOAT_LAYER : node->layer;
}

static int by_layer(const void *first, const void *second) {
    const Floater *a = first;
    const Floater *b = second;
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

/* Leaves `floaters` NULL if they are in order as they stand. */
static bool sort_floaters(Walk *walk, const lk_list *list, Relation relation, Floater **floaters) {
    size_t count = list_count(list);
    size_t floater_count = 0;
    float last = 0;
    bool is_sorted = true;
    for (size_t i = 0; i < count; i++) {
        float layer = own_layer(list_at(list, i), relation);
        if (layer < 0) {
            is_sorted &= floater_count++ == 0 || layer >= last;
            last = layer;
        }
    }
    if (is_sorted) {
        return true;
    }
    *floaters = scene_take(walk->renderer, floater_count, sizeof **floaters);
    for (size_t i = 0, filled = 0; *floaters && i < count; i++) {
        float layer = own_layer(list_at(list, i), relation);
        if (layer < 0) {
            (*floaters)[filled++] = (Floater){layer, i};
        }
    }
    if (*floaters) {
        qsort(*floaters, floater_count, sizeof **floaters, by_layer);
    }
    return *floaters != NULL;
}

static bool is_left_out(const Walk *walk, const lk_appearance *child, const Parent *parent,
                        Relation relation) {
    const lk_draw_options *options = &walk->renderer->options;
    if (relation >= VIS_BELOW &&
        (child->vis_flags & VIS_HIDE || (relation == VIS_BELOW) != !!(child->vis_flags & VIS_UNDERLAY))) {
        return true;
    }
    return walk->is_for_glow && parent->is_root &&
           (options->lowest_glow_layer != 0 || options->highest_glow_layer != 0) &&
           (child->layer < options->lowest_glow_layer || child->layer > options->highest_glow_layer);
}

static bool walk_children(Walk *walk, const lk_list *list, const Parent *parent, Relation relation) {
    if (!list) {
        return true;
    }
    Floater *floaters = NULL;
    bool done = sort_floaters(walk, list, relation, &floaters);
    for (size_t i = 0, count = list_count(list); done && i < count; i++) {
        const lk_appearance *child = list_at(list, i);
        if (floaters && own_layer(child, relation) < 0) {
            child = list_at(list, floaters++->index);
        }
        done = is_left_out(walk, child, parent, relation) || walk_node(walk, child, parent, relation);
    }
    return done;
}

static int own_dir(const lk_appearance *node, const Parent *parent, Relation relation) {
    if (relation == OVERLAY) {
        return node->dir ? dir_shown(node->dir) : parent->dir;
    }
    if (relation == ROOT || node->vis_flags & VIS_INHERIT_DIR) {
        return parent->dir;
    }
    return node->dir ? dir_shown(node->dir) : LK_SOUTH;
}

static const lk_appearance *turned(const lk_appearance *node, int dir) {
    while (node->facings) {
        const lk_appearance *look = list_at(node->facings, (size_t)side_of(dir));
        if (!look) {
            break;
        }
        node = look;
    }
    return node;
}

static int resolved_plane(int plane, int parent_plane) {
    if (!plane_floats(plane)) {
        return plane;
    }
    int64_t wrapped = ((int64_t)parent_plane + plane - FLOAT_PLANE + PLANE_WRAP / 2) & (PLANE_WRAP - 1);
    return (int)wrapped - PLANE_WRAP / 2;
}

static Parent inherit(const lk_appearance *node, const Parent *parent, Relation relation) {
    Parent self = *parent;
    bool is_live = relation >= VIS_BELOW;
    int takes = is_live
                    ? node->vis_flags
                    : (node->icon ? 0 : VIS_INHERIT_ICON) | (node->icon_state ? 0 : VIS_INHERIT_ICON_STATE);
    self.icon = takes & VIS_INHERIT_ICON ? parent->icon : node->icon;
    self.icon_state = takes & VIS_INHERIT_ICON_STATE ? parent->icon_state : node->icon_state;
    self.plane = takes & VIS_INHERIT_PLANE ? parent->plane : resolved_plane(node->plane, parent->plane);
    self.layer = own_layer(node, relation) < 0 ? parent->layer : node->layer;
    self.is_walking &=
        !is_live || takes & (VIS_INHERIT_ICON | VIS_INHERIT_ICON_STATE | VIS_INHERIT_DIR | VIS_INHERIT_ID);
    self.is_root = relation == ROOT;
    self.style = style_of(node);
    return self;
}

static bool take_style(Walk *walk, Style *style, const Style *outer) {
    return style_inherit(style, outer, &walk->renderer->scene_arena) || FAIL_MEMORY(walk->renderer->error);
}

static bool leave_group(Walk *walk, Parent *self, bool is_innermost) {
    const Parent *owner = self->owner;
    Style outer = owner->style;
    if (!is_innermost) {
        outer.color = NULL;
        outer.alpha = 1;
    }
    self->list = owner->list;
    self->owner = owner->owner;
    if (owner->is_root && walk->glow_group && self->plane == walk->emissive_plane) {
        self->list = &walk->glow_group->members;
        outer.transform = NULL;
        outer.offset = (Point){0, 0};
    }
    return take_style(walk, &self->style, &outer);
}

static bool find_place(Walk *walk, const lk_appearance *node, const Parent *parent, Parent *self) {
    bool done = take_style(walk, &self->style, &parent->style);
    if (self->plane == parent->plane) {
        return done &&
               (!(node->appearance_flags & KEEP_APART) || !self->owner || leave_group(walk, self, true));
    }
    /* Every group that it is in lies on its parent's plane. */
    self->list = &walk->items;
    for (bool is_innermost = true; done && self->owner; is_innermost = false) {
        done = leave_group(walk, self, is_innermost);
    }
    return done;
}

static Item *new_item(Walk *walk, const lk_appearance *node, const Parent *self, ItemKind kind) {
    Item *item = scene_take(walk->renderer, 1, sizeof *item);
    if (item) {
        item->node = node;
        item->kind = kind;
        item->icon_name = self->icon;
        item->state_name = self->icon_state;
        item->filters = node->filters;
        item->style = self->style;
        if (item->style.blend_mode == BLEND_INSET_OVERLAY && !self->owner) {
            item->style.blend_mode = BLEND_OVERLAY;
        }
        item->plane = self->plane;
        item->dir = self->dir;
        item->layer = sorting_layer(self->layer);
        item->is_walking = self->is_walking;
    }
    return item;
}

/* Lists the item that stands for a whole node. */
static bool show(Walk *walk, Item *item, const Parent *self) {
    if (!item_is_hidden_target(item)) {
        item_list_add(self->list, item);
    }
    if (self->is_root) {
        walk->root_item = item;
    }
    return !item->node->render_target || walk_offer_target(walk, item);
}

static void warn_undrawn(lk_renderer *renderer, const char *var, const char *value) {
    if (value && *value && job_should_warn(renderer, var, "")) {
        report_warning(&renderer->options.warnings, "\"%s\" is not drawn", var);
    }
}

static bool walk_below(Walk *walk, const lk_appearance *node, const Parent *self) {
    return walk_children(walk, node->children[LK_VIS_CONTENTS], self, VIS_BELOW) &&
           walk_children(walk, node->children[LK_UNDERLAYS], self, OVERLAY);
}

static bool walk_above(Walk *walk, const lk_appearance *node, const Parent *self) {
    return walk_children(walk, node->children[LK_OVERLAYS], self, OVERLAY) &&
           walk_children(walk, node->children[LK_VIS_CONTENTS], self, VIS_ABOVE);
}

static bool walk_ungrouped(Walk *walk, const lk_appearance *node, const Parent *self, bool has_sprite) {
    if (!walk_below(walk, node, self)) {
        return false;
    }
    if (has_sprite) {
        Item *sprite = new_item(walk, node, self, SPRITE);
        if (!sprite || !show(walk, sprite, self)) {
            return false;
        }
    }
    return walk_above(walk, node, self);
}

static Item *new_group(Walk *walk, const lk_appearance *node, const Parent *self, ItemKind kind,
                       bool has_sprite) {
    Item *group = new_item(walk, node, self, kind);
    if (group && !has_sprite) {
        group->icon_name = NULL;
    }
    return group;
}

static bool start_glow_group(Walk *walk, const lk_appearance *root, const Parent *self, bool has_sprite) {
    Item *group = new_group(walk, root, self, GLOW_GROUP, has_sprite);
    if (group) {
        group->plane = walk->emissive_plane;
        group->style.color = NULL;
        group->style.alpha = 1;
        group->style.blend_mode = 0;
        item_list_add(&walk->items, group);
    }
    walk->glow_group = group;
    return group != NULL;
}

static bool walk_group(Walk *walk, const lk_appearance *node, const Parent *self, bool has_sprite) {
    Item *group = new_group(walk, node, self, GROUP, has_sprite);
    if (!group ||
        (self->is_root && walk->glow_follows_root && !start_glow_group(walk, node, self, has_sprite))) {
        return false;
    }
    Parent inside = *self;
    inside.style = PLAIN_STYLE;
    inside.list = &group->members;
    inside.owner = self;
    /* The group sorts where its icon does, so a child that leaves it stays above or below that icon. */
    if (!walk_below(walk, node, &inside) || !show(walk, group, self)) {
        return false;
    }
    if (has_sprite) {
        Item *sprite = new_item(walk, node, &inside, SPRITE);
        if (!sprite) {
            return false;
        }
        sprite->filters = NULL;
        item_list_add(&group->members, sprite);
    }
    return walk_above(walk, node, &inside);
}

static bool walk_plane_master(Walk *walk, const lk_appearance *node, const Parent *self) {
    Item *master = new_group(walk, node, self, PLANE_GROUP, false);
    if (!master) {
        return false;
    }
    /* Its own children inherit from it, and then lie on its plane, so they take most of it twice. */
    Parent inside = *self;
    inside.style.offset = (Point){0, 0};
    item_list_add(&walk->plane_masters, master);
    return (!node->render_target || walk_offer_target(walk, master)) &&
           walk_ungrouped(walk, node, &inside, false);
}

/* A group of one sprite draws as that sprite does. */
static bool needs_group(const lk_appearance *node) {
    return node->appearance_flags & KEEP_TOGETHER &&
           (node->children[LK_OVERLAYS] || node->children[LK_UNDERLAYS] || node->children[LK_VIS_CONTENTS] ||
            node->icon_w != 0 || node->icon_z != 0);
}

static bool walk_node(Walk *walk, const lk_appearance *node, const Parent *parent, Relation relation) {
    int dir = own_dir(node, parent, relation);
    node = turned(node, dir ? dir : walk->facing);
    Parent self = inherit(node, parent, relation);
    self.dir = dir;
    if (self.is_root) {
        walk->root_plane = self.plane;
    }
    if (node->invisibility > walk->renderer->options.see_invisible ||
        node->invisibility >= ALWAYS_INVISIBLE) {
        return true;
    }
    warn_undrawn(walk->renderer, "maptext", node->maptext);
    warn_undrawn(walk->renderer, "particles", node->particles);
    if (!find_place(walk, node, parent, &self)) {
        return false;
    }
    if (node->appearance_flags & PLANE_MASTER) {
        return walk_plane_master(walk, node, &self);
    }
    bool has_sprite = !is_holder(node) || (relation >= VIS_BELOW &&
                                           node->vis_flags & (VIS_INHERIT_ICON | VIS_INHERIT_ICON_STATE));
    return (needs_group(node) ? walk_group : walk_ungrouped)(walk, node, &self, has_sprite);
}

/* Both lists are sorted by plane, so one pass puts each plane's items under its first master. */
static void gather_under_masters(Walk *walk) {
    Item *item = walk->items.first;
    walk->items = (ItemList){0};
    for (Item *master = walk->plane_masters.first; item || master;) {
        if (item && (!master || item->plane <= master->plane)) {
            Item *next = item->next;
            bool has_master = master && item->plane == master->plane;
            item_list_add(has_master ? &master->members : &walk->items, item);
            item = next;
        } else {
            Item *next = master->next;
            while (next && next->plane == master->plane) {
                next = next->next;
            }
            if (!item_is_hidden_target(master)) {
                item_list_add(&walk->items, master);
            }
            master = next;
        }
    }
}

bool walk_look(Walk *walk, const lk_appearance *root) {
    Parent scene = {
        .is_walking = walk->renderer->options.walking, .style = PLAIN_STYLE, .list = &walk->items};
    walk->emissive_plane = root->emissive_plane;
    if (root->emissive_plane == LK_EMISSIVE_PLANE) {
        walk->emissive_plane = turned(root, walk->facing)->emissive_plane;
    }
    if (!walk_node(walk, root, &scene, ROOT)) {
        return false;
    }
    item_list_sort(&walk->items);
    if (walk->plane_masters.first) {
        item_list_sort(&walk->plane_masters);
        gather_under_masters(walk);
    }
    return true;
}

void walk_free(Walk *walk) {
    table_free(&walk->targets);
}
