/* One image of a sprite in the making. It borrows its icon's trimmed pixels until something must change them.
 * The sprite's canvas is passed to each function, and has its top left at the origin. */
#ifndef RECIPE_CEL_H
#define RECIPE_CEL_H

#include "pixel/image.h"

typedef struct {
    Image room;    /* All the pixels that it has memory for. */
    Rect ink;      /* The part of `room` in use. Every pixel outside it is all zero. */
    Pixel *memory; /* NULL while `room` is the icon's own pixels. */
} Cel;

static inline Image cel_image(const Cel *cel) {
    return image_cropped(cel->room, cel->ink);
}

/* Functions on cels return false only when memory runs out, and leave a cel that can be freed. */

/* All zero, with room for `area`. */
bool cel_new(Cel *cel, Rect area);
bool cel_copy(Cel *copy, const Cel *cel);
void cel_free(Cel *cel);

bool cel_make_room(Cel *cel, Rect ink, Rect canvas);

/* Extends `ink` to cover `more`, and makes its pixels writable. */
static inline bool cel_open(Cel *cel, Rect more, Rect canvas) {
    Rect ink = rect_union(cel->ink, more);
    if (rect_is_empty(ink)) {
        return true;
    }
    bool has_room = cel->memory && rect_equal(rect_overlap(ink, cel->room.area), ink);
    if (!has_room && !cel_make_room(cel, ink, canvas)) {
        return false;
    }
    cel->ink = ink;
    return true;
}

/* Moves it, and drops what then lies outside the canvas. */
static inline void cel_move(Cel *cel, int64_t x, int64_t y, Rect canvas) {
    int across = (int)CLAMP(x, -FARTHEST, FARTHEST);
    int down = (int)CLAMP(y, -FARTHEST, FARTHEST);
    cel->room = image_cropped(image_moved(cel->room, across, down), canvas);
    cel->ink = rect_overlap(rect_moved(cel->ink, across, down), canvas);
}

#endif
