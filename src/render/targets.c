/* The render targets that a walk has met, by name. */
#include "base/hash.h"
#include "render/walk.h"

static bool is_target_named(const TableLink *link, const void *name) {
    return strcmp(((const RenderTarget *)link)->item->node->render_target, name) == 0;
}

RenderTarget *walk_find_target(const Walk *walk, const char *name) {
    return table_find(&walk->targets, hash_text(name), is_target_named, name);
}

/* The client goes by the tile that each stands on. A look has only offsets to tell that by. */
static bool stands_before(const Item *a, const Item *b) {
    int north = to_pixel(a->style.offset.y / TILE) - to_pixel(b->style.offset.y / TILE);
    return north != 0 ? north < 0 : to_pixel(a->style.offset.x / TILE) < to_pixel(b->style.offset.x / TILE);
}

/* Of targets with one name, the southmost counts, then the westmost, then the first. */
bool walk_offer_target(Walk *walk, Item *item) {
    const char *name = item->node->render_target;
    RenderTarget *rival = walk_find_target(walk, name);
    if (rival) {
        rival->item = stands_before(item, rival->item) ? item : rival->item;
        return true;
    }
    RenderTarget *target = scene_take(walk->renderer, 1, sizeof *target);
    if (!target) {
        return false;
    }
    target->item = item;
    return table_insert(&walk->targets, &target->link, hash_text(name)) || FAIL_MEMORY(walk->renderer->error);
}
