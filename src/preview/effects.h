/* Height and body size: what the page can do to a picture, and so need not be drawn into it. */
#ifndef PREVIEW_EFFECTS_H
#define PREVIEW_EFFECTS_H

#include "render/scene.h"

enum { CLEAR_ROW = -1 };

typedef struct {
    Rect frame;
    const int *source_rows; /* For each row of the frame, the one that it shows. NULL if none moves. */
    bool has_transform;
    Affine transform; /* With y up. */
} Effects;

/* Moves height and size from both scenes into `effects`, if the page would then show the same pixels. */
bool effects_lift(lk_renderer *renderer, Scene *picture, Scene *glow, Effects *effects);

#endif
