/* What BYOND's /icon procs do. Each gives a new icon, which the editor holds, or NULL once that has failed.
 */
#ifndef EDIT_EDIT_H
#define EDIT_EDIT_H

#include "edit/made.h"
#include "recipe/recipe.h"

enum { EITHER_MOVEMENT = -1 };

/* Part of an icon. A member that is NULL or 0 selects every state, direction or frame. */
typedef struct {
    const char *state;
    int dir, frame, movement;
} Selection;

#define WHOLE_ICON ((Selection){.movement = EITHER_MOVEMENT})

static inline bool is_whole_icon(const Selection *selection) {
    return !selection->state && !selection->dir && !selection->frame &&
           selection->movement == EITHER_MOVEMENT;
}

/* ---- select.c ---- */

/* An icon in either form. One of the two is set. */
typedef struct {
    const lk_icon *file;
    const MadeIcon *made;
} AnyIcon;

lk_icon_info any_icon_info(AnyIcon icon);
lk_icon_state any_icon_state(AnyIcon icon, size_t index);
/* Where `dir` comes in a frame's images, or MOST_DIRS if it is no direction. */
int index_of_dir(int dir);

/* icon(): a state that is chosen by name becomes unnamed, and a chosen direction becomes south. */
const MadeIcon *edit_select(Editor *editor, AnyIcon icon, const Selection *selection);
/* All of a DMI or PNG file. */
const MadeIcon *edit_copy(Editor *editor, Span bytes);
/* GetPixel(), in the first image that is selected. (1, 1) is the bottom left. */
Pixel selected_pixel(AnyIcon icon, const Selection *selection, int x, int y);

/* ---- transform.c ---- */

/* Any transform but BLEND_ICON. It must be zeroed before it is filled in, since its bytes are a key. */
const MadeIcon *edit_transform(Editor *editor, const MadeIcon *icon, const Transform *transform);
/* Only the mode and the place of the transform count. */
const MadeIcon *edit_blend(Editor *editor, const MadeIcon *icon, const MadeIcon *other,
                           const Transform *transform);

/* A state that is blended shows south for a direction that it lacks, and likewise its first
 * frame. */
static inline const MadeImage *image_or_first(const MadeState *state, int dir_index, int frame) {
    return state->images[(frame < state->frames ? frame * state->dirs : 0) +
                         (dir_index < state->dirs ? dir_index : 0)];
}

/* The state of that name, or else the unnamed one, or else the first. Among equals, the one with that
 * movement. NULL only if there are none. */
const MadeState *nearest_state(const MadeIcon *icon, const char *name, bool movement);

/* ---- insert.c ---- */

/* A delay of 0 changes nothing, and a negative one also makes the state rewind. */
const MadeIcon *edit_insert(Editor *editor, const MadeIcon *icon, const MadeIcon *other,
                            const Selection *place, double delay);

#endif
