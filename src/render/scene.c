#include "render/scene.h"

#include "appearance/fields.h"
#include "render/walk.h"

/* What walking one node counts for, so that many frames of a large look are refused. */
enum { NODE_COST = 100 };

static bool shows_plane(const Walk *walk, int plane) {
    const lk_draw_options *options = &walk->renderer->options;
    if (walk->is_for_glow) {
        return plane == walk->emissive_plane;
    }
    for (size_t i = 0; i < options->plane_count; i++) {
        if (options->planes[i] == plane) {
            return true;
        }
    }
    return options->all_planes || (options->plane_count == 0 && plane == walk->root_plane);
}

static bool gives_glow(const float row[4]) {
    return row[RED] > 0 || row[GREEN] > 0;
}

static bool paints_glow(const ColorMatrix *color) {
    return gives_glow(color->rows[CONSTANT]) || gives_glow(color->rows[ALPHA]);
}

static bool passes_glow(const ColorMatrix *color) {
    return gives_glow(color->rows[RED]) || gives_glow(color->rows[GREEN]) || gives_glow(color->rows[BLUE]);
}

static bool filters_add_glow(const Item *group) {
    bool adds = false;
    for (size_t i = 0; group->kind != GLOW_GROUP && i < list_count(group->filters); i++) {
        const Filter *filter = list_at(group->filters, i);
        bool has_own_pixels = filter->type == FILTER_LAYER || filter->type == FILTER_OUTLINE ||
                              filter->type == FILTER_DROP_SHADOW || filter->type == FILTER_RAYS;
        adds |= paints_glow(&filter->color) || (has_own_pixels && passes_glow(&filter->color));
    }
    return adds;
}

/* This goes by colours alone, so a glow that something blocks still counts. */
static bool any_glows(const Item *first, bool any_pixel_will_do) {
    for (const Item *item = first; item; item = item->next) {
        const ColorMatrix *color = item->style.color ? item->style.color : &default_appearance.color;
        bool is_painted = any_pixel_will_do || paints_glow(color);
        if (item->style.alpha > 0 && (is_painted || passes_glow(color)) &&
            (item->kind == SPRITE || filters_add_glow(item) || any_glows(item->members.first, is_painted))) {
            return true;
        }
    }
    return false;
}

static void choose_planes(Walk *walk, ItemList *shown, ItemList *measured) {
    Item *next = NULL;
    for (Item *item = walk->items.first; item; item = next) {
        next = item->next;
        if (shows_plane(walk, item->plane)) {
            item_list_add(shown, item);
        } else if (!walk->is_for_glow && item->plane == walk->root_plane) {
            item_list_add(measured, item);
        }
    }
}

static bool resolve_list(Walk *walk, const ItemList *list, Scene *scene) {
    for (Item *item = list->first; item; item = item->next) {
        if (!item_resolve(walk, item)) {
            return false;
        }
        scene->bounds = rect_union(scene->bounds, item->placed);
    }
    return true;
}

static bool build_facing(Walk walk, const lk_appearance *look, bool even_if_dark, int index, Scene *scene) {
    walk.facing = dirs_in_file_order[index];
    /* The root's plane sizes the canvas even when it is not shown, so that pictures of planes line up. */
    ItemList shown = {0};
    ItemList measured = {0};
    bool done = job_spend(walk.renderer, (double)look->node_count * NODE_COST) && walk_look(&walk, look);
    if (done) {
        choose_planes(&walk, &shown, &measured);
        if (!even_if_dark && !any_glows(shown.first, false)) {
            shown = (ItemList){0};
        }
        done = resolve_list(&walk, &shown, scene) && resolve_list(&walk, &measured, scene);
    }
    const Item *only = shown.first == shown.last ? shown.first : NULL;
    scene->is_one_body &= only && only == walk.root_item && only->node->appearance_flags & KEEP_TOGETHER;
    scene->facings[index] = shown.first;
    walk_free(&walk);
    return done;
}

static bool build(Walk walk, const lk_appearance *look, bool even_if_dark, Scene *scene) {
    *scene = (Scene){.bounds = TILE_RECT, .is_one_body = true};
    for (int index = 0; index < FACINGS; index++) {
        scene->facings[index] = scene->facings[0];
        if ((index == 0 || look->holds & HOLDS_FACINGS) &&
            !build_facing(walk, look, even_if_dark, index, scene)) {
            return false;
        }
    }
    return true;
}

bool scene_build(lk_renderer *renderer, const lk_appearance *look, Scene *scene) {
    return build((Walk){.renderer = renderer}, look, true, scene);
}

bool scene_is_empty(const Scene *scene) {
    return !scene->facings[0] && !scene->facings[1] && !scene->facings[2] && !scene->facings[3];
}

bool scene_build_glow(lk_renderer *renderer, const lk_appearance *look, const Scene *picture,
                      bool even_if_dark, Scene *glow) {
    Walk walk = {.renderer = renderer, .is_for_glow = true, .glow_follows_root = picture->is_one_body};
    if (!build(walk, look, even_if_dark, glow)) {
        return false;
    }
    /* Where one facing glows, the others show their blockers too. */
    bool is_partial = !even_if_dark && look->holds & HOLDS_FACINGS && !scene_is_empty(glow);
    return !is_partial || build(walk, look, true, glow);
}

bool scene_estimate(lk_renderer *renderer, const Scene *scene, Rect target, double times, double held_bytes) {
    int lists = scene->facings[0] == scene->facings[FACINGS - 1] && scene->facings[0] ? 1 : FACINGS;
    for (int i = 0; i < lists; i++) {
        if (!estimate_items(renderer, target, scene->facings[i], times * FACINGS / lists, held_bytes)) {
            return false;
        }
    }
    return true;
}

bool scene_draw(lk_renderer *renderer, const Scene *scene, int facing_index, Moment moment,
                const Image *target) {
    moment.facing = moment.facing ? moment.facing : dirs_in_file_order[facing_index];
    return raster_items(&renderer->painter, target, scene->facings[facing_index], &moment) ||
           FAIL_MEMORY(renderer->error);
}
