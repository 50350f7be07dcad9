/* The one table of a drawing's options, for the command line, HTTP and a game (docs/drawing.md). */
#ifndef PREVIEW_PREVIEW_OPTIONS_H
#define PREVIEW_PREVIEW_OPTIONS_H

#include "base/options.h"

#include <likeness/preview.h>

/* Zero it first. */
typedef struct {
    int lights;
    bool lights_off, still;
    int64_t patches, patch_pixels;
} PreviewOptions;

void add_preview_options(Option options[MOST_OPTIONS + 1], PreviewOptions *given);
/* The caller still has to set the result's limits and warnings. */
lk_preview_options settle_preview_options(const PreviewOptions *given);

#endif
