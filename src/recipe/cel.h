/* One image of a sprite in the making. It borrows its icon's trimmed pixels until something must change them.
 * Its canvas, which it is told of, has its top left at the origin. */
#ifndef RECIPE_CEL_H
#define RECIPE_CEL_H

#include "pixel/image.h"

typedef struct {
    Image room;
    Rect ink;      /* Within the room. Every pixel outside it is all zero. */
    Pixel *memory; /* NULL while the room is borrowed. */
} Cel;

static inline Image cel_image(const Cel *cel) {
    return image_cropped(cel->room, cel->ink);
}

/* Functions on cels return false only when memory runs out, and leave a cel that can be freed. */

/* All zero, with room for `area`. */
bool cel_new(Cel *cel, Rect area);
bool cel_copy(Cel *copy, const Cel *cel);
void cel_free(Cel *cel);

/* Makes the ink writable, after adding `more` to it. */
bool cel_open(Cel *cel, Rect more, Rect canvas);
/* Moves it, and drops what then lies outside the canvas. */
void cel_move(Cel *cel, int64_t x, int64_t y, Rect canvas);

#endif
