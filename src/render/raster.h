/* From resolved items to pixels, and what that will cost. */
#ifndef RENDER_RASTER_H
#define RENDER_RASTER_H

#include "render/item.h"
#include "render/renderer.h"

typedef struct {
    int facing; /* A `dir`. */
    int64_t ms;
    /* Optional. A source for which it returns false stays on its first frame. `rule` is passed to it. */
    bool (*plays)(const void *rule, const Source *source);
    const void *rule;
} Moment;

static inline int source_dir_index(const Source *source, int facing) {
    return state_dir_index(source->state, source->dir ? source->dir : facing);
}

/* The source's image at that moment: not premultiplied, and moved into place. It must have a state. */
static inline Image source_image(const Source *source, const Moment *moment) {
    const IconState *state = source->state;
    bool plays = moment->ms > 0 && state->step_count > 1 && !source->is_held &&
                 (!moment->plays || moment->plays(moment->rule, source));
    Image image = icon_image(cache_value(source->icon), state, source_dir_index(source, moment->facing),
                             plays ? state_frame_at(state, moment->ms) : 0);
    return image_moved(image, source->left, source->top);
}

/* The part of an item's unfiltered pixels that drawing it on `target` needs. */
Rect item_need(const Item *item, Rect target);

/* Draws the list on a premultiplied target. False when memory runs out. */
bool raster_items(Painter *painter, const Image *target, const Item *first, const Moment *moment);

/* Charges the job for `times` calls of raster_items, made while other surfaces take up `held_bytes`. */
bool estimate_items(lk_renderer *renderer, Rect target, const Item *first, double times, double held_bytes);

typedef bool SourceVisit(void *state, const Source *source);
/* Visits each source as often as it is drawn, until `visit` fails. Render targets can multiply that
 * number, so `visit` must call job_spend. */
bool visit_sources(const Item *first, SourceVisit *visit, void *state);

#endif
