/* Where a resolved item lands, and how it is sampled and blended there. */
#include "render/item.h"

static const Item *only_icon(const Item *group) {
    const Item *only = NULL;
    for (const Item *member = group->members.first; member; member = member->next) {
        if (rect_is_empty(member->filtered)) {
            continue;
        }
        if (only || member->kind != SPRITE || !member->source.state || member->applied_count ||
            member->paint.mode != BLEND_OVERLAY) {
            return NULL;
        }
        only = member;
    }
    return only;
}

/* With no surface between them, the group's colour follows the icon's. */
bool item_find_lone_icon(Item *group, Arena *arena) {
    group->lone = only_icon(group);
    if (!group->lone) {
        return true;
    }
    Style own = {.color = group->lone->style.color, .alpha = group->lone->style.alpha};
    bool done = style_inherit(&own, &group->style, arena);
    group->style.color = own.color;
    group->style.alpha = own.alpha;
    return done;
}

static BlendMode mode_of(const Item *item) {
    bool is_plain_icon = item->lone || (item->kind == SPRITE && item->source.state && !item->applied_count);
    if (item->style.blend_mode == BLEND_MULTIPLY && is_plain_icon) {
        return BLEND_MULTIPLY_STRAIGHT;
    }
    return item->style.blend_mode ? (BlendMode)item->style.blend_mode : BLEND_OVERLAY;
}

static Sampling sampling_of(const Item *item) {
    if (item->style.nearest || (item->lone && item->lone->style.nearest)) {
        return SAMPLE_NEAREST;
    }
    bool is_bare_surface = item->kind == GROUP && !item->lone && !item->applied_count;
    return is_bare_surface && !affine_is_whole_shift(&item->placement) ? SAMPLE_HARD : SAMPLE_FADING;
}

void item_place(Item *item) {
    const Style *style = &item->style;
    Point offset = style->offset;
    if (item->kind == SPRITE) {
        offset = (Point){offset.x - item->node->icon_w, offset.y - item->node->icon_z};
    }
    int x = to_pixel(offset.x);
    int y = -to_pixel(offset.y);
    item->filtered = item->applied_count ? item->applied_filters[item->applied_count - 1].out : item->bounds;
    Rect span = item->applied_count ? item->filtered : item->span;
    item->placement = style->transform
                          ? transform_in_pixels(style->transform, rect_centre(item->source.frame))
                          : AFFINE_IDENTITY;
    item->placement.c += x;
    item->placement.f += y;
    item->paint = style->color ? paint_from(style->color, style->alpha, mode_of(item))
                               : (Paint){NULL, 0xffffff | to_byte(style->alpha) << 24, mode_of(item)};
    item->sampling = sampling_of(item);
    bool is_only_moved =
        !style->transform && item->kind == SPRITE && !item->applied_count && item->source.state;
    item->is_simple = is_only_moved && !paint_reveals_clear(&item->paint);
    if (is_only_moved) {
        item->placed = item->reach = rect_moved(span, x, y);
        return;
    }
    item->placed = rect_mapped(item->filtered, &item->placement);
    item->reach = mapped_reach(span, &item->placement, style->nearest);
}
