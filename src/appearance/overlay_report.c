/* Says what is in an overlay list that is too long for the game. */
#include "appearance/appearance.h"
#include "base/buffer.h"
#include "base/number.h"
#include "icon/library.h"

#include <likeness/emissive.h>

static const lk_appearance *first_sprite(const lk_appearance *node) {
    static const lk_children in_draw_order[] = {LK_UNDERLAYS, LK_OVERLAYS};
    for (size_t side = 0; is_holder(node) && side < COUNT_OF(in_draw_order); side++) {
        const lk_list *children = node->children[in_draw_order[side]];
        for (size_t i = 0; i < list_count(children); i++) {
            const lk_appearance *sprite = first_sprite(list_at(children, i));
            if (sprite) {
                return sprite;
            }
        }
    }
    return is_holder(node) ? NULL : node;
}

static void report_entry(Buffer *out, const lk_appearance *entry) {
    const lk_appearance *sprite = first_sprite(entry);
    buffer_append_text(out, "layer ");
    number_append_float(out, entry->layer);
    buffer_append_text(out, sprite == entry ? ": " : ": a holder of ");
    if (sprite) {
        buffer_print(out, "%s \"%s\"\n", sprite->icon ? icon_label(sprite->icon) : "(inherited icon)",
                     sprite->icon_state ? sprite->icon_state : "");
    } else {
        buffer_append_text(out, "nothing\n");
    }
}

bool lk_overlay_report(const lk_appearance *appearance, size_t limit, lk_bytes *out, lk_error *error) {
    const lk_list *overlays = appearance->children[LK_OVERLAYS];
    Buffer text = {0};
    if (list_count(overlays) >= limit) {
        buffer_print(&text, "%zu top-level overlays reach the limit of %zu:\n", list_count(overlays), limit);
        for (size_t i = 0; i < list_count(overlays); i++) {
            report_entry(&text, list_at(overlays, i));
        }
    }
    return buffer_give(&text, out, error);
}
