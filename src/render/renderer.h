/* A renderer, and what it holds for the length of one job. */
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "base/arena.h"
#include "base/context.h"
#include "pixel/painter.h"
#include "pixel/png_write.h"

#include <likeness/render.h>

struct lk_renderer {
    lk_context *context;
    Painter painter;
    PngEncoder encoder;

    lk_draw_options options;
    lk_error *error;
    uint64_t operations, extra_icon_cost;
    Arena job_arena;
    Arena scene_arena; /* An animation empties it between frames. */
    Table icon_files, warnings_given;
    uint64_t job_number;

    /* The icons of this job and the last few, by the names that looks gave them. */
    CacheLease lease;
    Table icons;
    Arena icon_arena;
    bool lacks_an_icon;
};

/* Checks the options and fills in their defaults. Finish the job even if this fails. */
bool job_start(lk_renderer *renderer, const lk_draw_options *options, lk_error *error);
void job_finish(lk_renderer *renderer);

/* Loads an icon, which stays in the cache until the job is finished. */
CacheEntry *job_icon(lk_renderer *renderer, const char *name);

/* True only the first time for each `matter` and `detail`, and until the job has given too many warnings. */
bool job_should_warn(lk_renderer *renderer, const char *matter, const char *detail);

/* Each fails if the job would go over a limit: on its total work, its surfaces' memory or its canvas. */
bool job_spend(lk_renderer *renderer, double operations);
bool job_check_surfaces(lk_renderer *renderer, double bytes);
bool job_check_canvas(lk_renderer *renderer, Rect canvas);

/* Zeroed memory that lasts as long as the scenes. */
void *scene_take(lk_renderer *renderer, size_t count, size_t each);

#endif
