#include "icon/motion.h"

#include <stdlib.h>

Motion *motion_new(const IconState *state) {
    Motion *motion = calloc(1, sizeof *motion + (size_t)state->facts.frames);
    if (motion) {
        motion->frames = state->facts.frames;
    }
    return motion;
}

size_t motion_bytes(const Motion *motion) {
    return sizeof *motion + (size_t)motion->frames;
}

static Rect difference(const Image *a, const Image *b) {
    Rect either = rect_union(a->area, b->area);
    Rect box = {0};
    for (int y = either.top; y < either.bottom; y++) {
        for (int x = either.left; x < either.right; x++) {
            if (image_get(a, x, y) != image_get(b, x, y)) {
                box = rect_union(box, (Rect){x, y, x + 1, y + 1});
            }
        }
    }
    return box;
}

bool motion_read_frame(Motion *motion, const lk_icon *icon, const IconState *state) {
    int frame = motion->frames_read;
    for (int dir = 0; dir < state->facts.dirs && frame < motion->frames; dir++) {
        Image before = icon_image(icon, state, dir, (frame + motion->frames - 1) % motion->frames);
        Image after = icon_image(icon, state, dir, frame);
        Rect box = difference(&before, &after);
        motion->boxes[dir] = rect_union(motion->boxes[dir], box);
        motion->changes[frame] |= (uint8_t)(!rect_is_empty(box) << dir);
    }
    motion->frames_read = MIN(frame + 1, motion->frames);
    return motion->frames_read == motion->frames;
}

bool motion_changes_at(const Motion *motion, const IconState *state, int dir_index, int step) {
    int frame = state_step_frame(state, step);
    int before = state_step_frame(state, (step + state->step_count - 1) % state->step_count);
    /* On the way back, the same pairs of frames are met the other way round. */
    return motion->changes[before == frame + 1 ? before : frame] >> dir_index & 1;
}
