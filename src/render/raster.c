#include "render/raster.h"

#include "render/filters.h"

/* An item's pixels while it is drawn: a view of an icon, or of a surface that must be given back. */
typedef struct {
    Image image, surface;
} Pixels;

Rect item_need(const Item *item, Rect target) {
    return item->applied_count ? item->span : rect_overlap(item->span, mapped_need(target, &item->placement));
}

static bool draw_on_surface(Painter *painter, Rect area, const Item *first, const Moment *moment,
                            Pixels *out) {
    bool done = surface_take(&painter->surfaces, area, &out->surface) &&
                raster_items(painter, &out->surface, first, moment);
    out->image = out->surface;
    return done;
}

static bool fetch_second(Painter *painter, const AppliedFilter *applied, const Moment *moment, Pixels *out) {
    const Source *source = &applied->second;
    if (source->state) {
        out->image = source_image(source, moment);
    } else if (source->rendered_target) {
        if (!draw_on_surface(painter, source->rendered_target->placed, source->rendered_target, moment,
                             out)) {
            return false;
        }
        if (applied->filter->type == FILTER_DISPLACE) {
            straighten(painter, &out->image);
        }
        out->image = image_moved(out->image, source->left, source->top);
    }
    return true;
}

static bool run_filter(Painter *painter, const AppliedFilter *applied, const Moment *moment, Pixels *pixels) {
    Rect area =
        rect_overlap(applied->out, rect_union(filter_spread(applied, pixels->image.area), applied->made));
    Pixels second = {0};
    Image out = {0};
    bool done =
        fetch_second(painter, applied, moment, &second) && surface_take(&painter->surfaces, area, &out) &&
        filter_kind(applied)->run(&(FilterRun){painter, applied, &pixels->image, &second.image, &out});
    surface_give(&painter->surfaces, &second.surface);
    surface_give(&painter->surfaces, &pixels->surface);
    *pixels = (Pixels){out, out};
    return done;
}

static bool fetch_content(Painter *painter, const Item *item, Rect target, const Moment *moment,
                          Pixels *out) {
    if (item->kind != SPRITE || !item->source.state) {
        const Item *first = item->kind == SPRITE ? item->source.rendered_target : item->members.first;
        return draw_on_surface(painter, item_need(item, target), first, moment, out);
    }
    out->image = source_image(&item->source, moment);
    if (!item->applied_count) {
        return true;
    }
    bool done =
        paint_on_surface(painter, out->image.area, &out->image, PLAIN_PAINT(BLEND_OVERLAY), &out->surface);
    out->image = out->surface;
    return done;
}

/* The box of the members' pixels, however faintly they are drawn. A filtered member or a render target
 * counts whole. */
static Rect members_ink(const Item *group, const Moment *moment) {
    Rect ink = {0};
    for (const Item *item = group->members.first; item; item = item->next) {
        Rect own = item->filtered;
        if (!item->applied_count && item->kind != SPRITE) {
            own = members_ink(item, moment);
        } else if (!item->applied_count && item->source.state && !paint_reveals_clear(&item->paint)) {
            own = source_image(&item->source, moment).area;
        }
        ink = rect_union(ink, rect_mapped(own, &item->placement));
    }
    return ink;
}

static bool raster_item(Painter *painter, const Image *target, const Item *item, const Moment *moment) {
    Mapping mapping = {item->placement, item->filtered, item->sampling};
    if (item->lone) {
        mapping.map = affine_then(&item->lone->placement, &item->placement);
        mapping.whole = item->lone->filtered;
    } else if (item_shows_its_edge(item)) {
        mapping.whole = members_ink(item, moment);
    }
    Pixels pixels = {0};
    bool done = fetch_content(painter, item->lone ? item->lone : item, target->area, moment, &pixels);
    for (size_t i = 0; done && i < item->applied_count; i++) {
        done = run_filter(painter, &item->applied_filters[i], moment, &pixels);
    }
    done = done && paint_mapped(painter, target, &pixels.image, &item->paint, &mapping);
    surface_give(&painter->surfaces, &pixels.surface);
    return done;
}

bool raster_items(Painter *painter, const Image *target, const Item *first, const Moment *moment) {
    for (const Item *item = first; item; item = item->next) {
        if (item->is_simple) {
            Image image = image_moved(source_image(&item->source, moment), (int)item->placement.c,
                                      (int)item->placement.f);
            paint_image(painter, target, &image, &item->paint);
        } else if (!rect_is_empty(rect_overlap(item->reach, target->area)) &&
                   !raster_item(painter, target, item, moment)) {
            return false;
        }
    }
    return true;
}

bool visit_sources(const Item *first, SourceVisit *visit, void *state) {
    bool done = true;
    for (const Item *item = first; done && item; item = item->next) {
        const Source *own = &item->source;
        done = item->kind != SPRITE ? visit_sources(item->members.first, visit, state)
                                    : visit(state, own) && visit_sources(own->rendered_target, visit, state);
        for (size_t i = 0; done && i < item->applied_count; i++) {
            const Source *second = &item->applied_filters[i].second;
            done = visit(state, second) && visit_sources(second->rendered_target, visit, state);
        }
    }
    return done;
}
