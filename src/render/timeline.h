/* The moments at which a moving picture needs a frame. */
#ifndef RENDER_TIMELINE_H
#define RENDER_TIMELINE_H

#include "render/scene.h"

enum { LONGEST_PERIOD_MS = 20000, QUARTER_TURN_MS = 650 };

typedef struct {
    const int64_t *starts; /* One for each frame, then the end. They last for the job. */
    int frames, plays;
} Timeline;

/* The least common multiple of two loops' lengths, or the longer of them if that would exceed `longest`.
 * A `period` of 0 means no loop. */
int64_t common_period(int64_t period, int64_t loop, int64_t longest);

/* `scene` and `glow` are built from the look at time 0. */
bool timeline_plan(lk_renderer *renderer, const lk_appearance *look, const Scene *scene, const Scene *glow,
                   Timeline *timeline);

#endif
