/* The moments at which a moving picture needs a frame. */
#ifndef RENDER_TIMELINE_H
#define RENDER_TIMELINE_H

#include "render/scene.h"

enum { LONGEST_PERIOD_MS = 20000, QUARTER_TURN_MS = 650 };

typedef struct {
    const int64_t *starts; /* One for each frame, then the end. They last for the job. */
    int frames, plays;
} Timeline;

/* When two loops first end together; or the longer, if that is past `longest`. A `period` of 0 is no loop. */
int64_t common_period(int64_t period, int64_t loop, int64_t longest);

/* The scenes are the look's at its start. */
bool timeline_plan(lk_renderer *renderer, const lk_appearance *look, const Scene *scene, const Scene *glow,
                   Timeline *timeline);

#endif
