/* A drawing's animation: the regions that move, their steps, and the patch that each step shows. */
#ifndef PREVIEW_ANIMATION_H
#define PREVIEW_ANIMATION_H

#include "icon/motion.h"
#include "render/scene.h"

#include <likeness/preview.h>

/* One animated state, in one direction, where it shows in one facing. */
typedef struct Track {
    struct Track *next;
    const IconState *state;
    const Motion *motion;
    int dir_index;
    Rect box;
    int64_t changes_at; /* When its image next changes. Used only to find the region's steps. */
} Track;

/* A box of one facing in which tracks overlap, and so are animated together. */
typedef struct Region {
    struct Region *next;
    int facing_index;
    size_t order;
    Rect box;
    Track *tracks, *last_track;
    int step_count;  /* 1 once it is left still. */
    int64_t *starts; /* When each step starts, then when the last ends. */
    int left;        /* The x of its first patch in the sheet. */
} Region;

typedef struct StateReading StateReading;

/* Set the first three fields of a zeroed one. It lasts as long as the scene. */
typedef struct {
    lk_renderer *renderer;
    lk_motion_reader *reader;
    lk_animation_caps caps;

    bool awaits_reading;
    Region *regions; /* By facing. */
    Image sheet;     /* Straight. It has no pixels if nothing moves. */

    Table known_by_state;
    StateReading *known;
} Animation;

bool animation_draw(Animation *animation, const Scene *scene, Rect frame);
void animation_free(Animation *animation);

/* Whether a source is animated at all, within the caps. It serves as a Moment's `plays`. */
bool animation_plays(const void *animation, const Source *source);
/* Lists the tracks of one facing, with their boxes on the canvas. */
bool tracks_gather(Animation *animation, const Item *first, int facing, Track **tracks);
void tracks_forget(Animation *animation);

/* Merges tracks whose boxes share a pixel, and finds the steps of each region. Appends to `*end`. */
bool regions_form(Animation *animation, Track *tracks, int facing_index, Rect frame, Region ***end);
/* Drops steps from the regions until their patches fit the caps. */
bool regions_share_caps(Animation *animation);

#endif
