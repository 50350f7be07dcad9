#include "recipe/cel.h"

#include <stdlib.h>

bool cel_new(Cel *cel, Rect area) {
    Pixel *memory = calloc((size_t)rect_area(area) + PIXEL_SLACK, sizeof(Pixel));
    *cel = (Cel){.room = {memory, rect_width(area), area, false}, .memory = memory};
    return memory != NULL;
}

static bool copy_with_room(Cel *copy, const Cel *cel, Rect area) {
    if (!cel_new(copy, area)) {
        return false;
    }
    Image ink = cel_image(cel);
    image_copy(&copy->room, &ink);
    copy->ink = cel->ink;
    return true;
}

bool cel_copy(Cel *copy, const Cel *cel) {
    *copy = *cel;
    return !cel->memory || copy_with_room(copy, cel, cel->ink);
}

void cel_free(Cel *cel) {
    free(cel->memory);
    *cel = (Cel){0};
}

bool cel_open(Cel *cel, Rect more, Rect canvas) {
    Rect ink = rect_union(cel->ink, more);
    if (rect_is_empty(ink)) {
        return true;
    }
    if (!cel->memory || !rect_equal(rect_overlap(ink, cel->room.area), ink)) {
        /* Ink that grows once is likely to grow again. */
        Cel opened;
        if (!copy_with_room(&opened, cel, rect_equal(ink, cel->ink) ? ink : canvas)) {
            return false;
        }
        free(cel->memory);
        *cel = opened;
    }
    cel->ink = ink;
    return true;
}

void cel_move(Cel *cel, int64_t x, int64_t y, Rect canvas) {
    int across = (int)CLAMP(x, -FARTHEST, FARTHEST);
    int down = (int)CLAMP(y, -FARTHEST, FARTHEST);
    cel->room = image_cropped(image_moved(cel->room, across, down), canvas);
    cel->ink = rect_overlap(rect_moved(cel->ink, across, down), canvas);
}
