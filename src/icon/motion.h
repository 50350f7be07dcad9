/* Which pixels of an animated state ever change, and at which frames. */
#ifndef ICON_MOTION_H
#define ICON_MOTION_H

#include "icon/icon.h"

typedef struct {
    Rect boxes[MOST_DIRS]; /* In the cell. Empty for a direction that never changes. */
    int frames_read, frames;
    /* Bit d of entry f: direction d of frame f differs from the frame before, or the first from the last. */
    uint8_t changes[];
} Motion;

/* Nothing read yet. NULL when memory runs out; free() it. */
Motion *motion_new(const IconState *state);
size_t motion_bytes(const Motion *motion);
/* Compares one more frame. True once all are read. */
bool motion_read_frame(Motion *motion, const lk_icon *icon, const IconState *state);
/* Whether the picture changes as this step of the state begins. */
bool motion_changes_at(const Motion *motion, const IconState *state, int dir_index, int step);

#endif
