/* Games ask for a part's state on every layer, as "m_horns_curled_ADJ" and "m_horns_curled_FRONT", and expect
 * to find only some. */
#include "base/hash.h"
#include "base/util.h"
#include "icon/icon.h"
#include "render/walk.h"

/* A hash of what comes before the layer's word, or 0 if there is no such word. */
static uint64_t part_of(const char *state) {
    static const char *const words[] = {"_BEHIND", "_ADJ", "_FRONT"};
    for (size_t i = 0; state && i < COUNT_OF(words); i++) {
        const char *word = strstr(state, words[i]);
        const char *after = word ? word + strlen(words[i]) : NULL;
        if (after && (!*after || *after == '_')) {
            return hash_bytes(state, (size_t)(word - state), 0) | 1;
        }
    }
    return 0;
}

static void note_parts(Walk *walk, const ItemList *items) {
    for (const Item *item = items->first; item; item = item->next) {
        note_parts(walk, &item->members);
        uint64_t part = item->kind == SPRITE && item->icon_name ? part_of(item->state_name) : 0;
        bool is_new = part && !table_find(&walk->parts, part, NULL, NULL);
        CacheEntry *icon = is_new ? job_icon(walk->renderer, item->icon_name) : NULL;
        if (icon && icon_find_state(cache_value(icon), item->state_name, false)) {
            TableLink *link = scene_take(walk->renderer, 1, sizeof *link);
            (void)(link && table_insert(&walk->parts, link, part));
        }
    }
}

bool walk_shows_part(Walk *walk, const char *state) {
    uint64_t part = part_of(state);
    if (part && !walk->has_noted_parts) {
        /* An icon that cannot be loaded is reported when it is drawn. */
        lk_error *error = walk->renderer->error;
        lk_error ignored;
        walk->renderer->error = &ignored;
        note_parts(walk, &walk->items);
        walk->renderer->error = error;
        walk->has_noted_parts = true;
    }
    return part && table_find(&walk->parts, part, NULL, NULL);
}
