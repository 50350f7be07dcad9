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

bool cel_make_room(Cel *cel, Rect ink, Rect canvas) {
    /* Ink that grows once is likely to grow again. */
    Cel opened;
    if (!copy_with_room(&opened, cel, rect_equal(ink, cel->ink) ? ink : canvas)) {
        return false;
    }
    free(cel->memory);
    *cel = opened;
    return true;
}
