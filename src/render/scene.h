/* A look's resolved items for each facing. They last until the renderer's scene arena is emptied. */
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include "render/raster.h"

typedef struct {
    Item *facings[FACINGS]; /* In a strip's order. One list serves all four unless the look has `facings`. */
    Rect bounds;            /* The tile and every item's rectangle. */
    /* Each list is the root's one KEEP_TOGETHER item, so its filters and transform reach everything. */
    bool is_one_body;
} Scene;

/* Builds the chosen planes. The look must outlive the scene, and hold no animate() steps. */
bool scene_build(lk_renderer *renderer, const lk_appearance *look, Scene *scene);
/* Builds the emissive plane. Its lists are empty if nothing on it glows, unless `even_if_dark`. */
bool scene_build_glow(lk_renderer *renderer, const lk_appearance *look, const Scene *picture,
                      bool even_if_dark, Scene *glow);
bool scene_is_empty(const Scene *scene);

/* Charges the job for drawing all four facings on `target`, `times` times. */
bool scene_estimate(lk_renderer *renderer, const Scene *scene, Rect target, double times, double held_bytes);
/* If the moment has no facing, that of `facing_index` is used. */
bool scene_draw(lk_renderer *renderer, const Scene *scene, int facing_index, Moment moment,
                const Image *target);

#endif
