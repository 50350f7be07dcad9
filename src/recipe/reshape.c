#include "recipe/reshape.h"

#include "base/maths.h"
#include "recipe/plan.h"

#include <math.h>

/* A lossless move: a pixel's place is mirrored in the old canvas, and then its x and y may be exchanged. */
enum { MIRROR_X = 1, MIRROR_Y = 2, EXCHANGE = 4 };

static void mirror(const Image *target, const Image *source, Rect before, int moves) {
    for (int y = source->area.top; y < source->area.bottom; y++) {
        int new_y = moves & MIRROR_Y ? before.bottom - 1 - y : y;
        for (int x = source->area.left; x < source->area.right; x++) {
            int new_x = moves & MIRROR_X ? before.right - 1 - x : x;
            *(moves & EXCHANGE ? image_at(target, new_y, new_x) : image_at(target, new_x, new_y)) =
                *image_at(source, x, y);
        }
    }
}

static int moves_of_flip(int dir) {
    switch (dir) {
    case LK_NORTH:
    case LK_SOUTH:
        return MIRROR_Y;
    case LK_EAST:
    case LK_WEST:
        return MIRROR_X;
    case LK_NORTH | LK_EAST:
    case LK_SOUTH | LK_WEST:
        return EXCHANGE;
    case LK_NORTH | LK_WEST:
    case LK_SOUTH | LK_EAST:
        return MIRROR_X | MIRROR_Y | EXCHANGE;
    default:
        return 0;
    }
}

static void turn(const Image *target, const Image *source, Rect before, float degrees) {
    static const int quarter_moves[] = {0, MIRROR_Y | EXCHANGE, MIRROR_X | MIRROR_Y, MIRROR_X | EXCHANGE};
    int quarters = quarter_turns(degrees);
    if (quarters >= 0) {
        mirror(target, source, before, quarter_moves[quarters]);
        return;
    }
    float radians = -(degrees * ((float)M_PI / 180));
    float sine = (float)sine_of_turns(radians / (2 * M_PI));
    float cosine = (float)cosine_of_turns(radians / (2 * M_PI));
    float middle_x = (float)(before.right - 1) / 2;
    float middle_y = (float)(before.bottom - 1) / 2;
    for (int y = 0; y < before.bottom; y++) {
        for (int x = 0; x < before.right; x++) {
            float u = (float)x - middle_x;
            float v = (float)y - middle_y;
            *image_at(target, x, y) = image_get(source, (int)roundf(u * cosine - v * sine + middle_x),
                                                (int)roundf(u * sine + v * cosine + middle_y));
        }
    }
}

/* When an axis is scaled from `from` pixels to `to`, the old pixels that make the new pixel `index`. */
static void span_of_scaled(int64_t index, int from, int to, int *first, int *end) {
    *first = (int)(index * from / to);
    *end = to >= from ? *first + 1 : (int)(((index + 1) * from + to - 1) / to);
}

static Pixel average(const Image *source, Rect box) {
    Rect inked = rect_overlap(box, source->area);
    uint64_t sums[4] = {0};
    uint64_t visible = 0;
    for (int y = inked.top; y < inked.bottom; y++) {
        for (int x = inked.left; x < inked.right; x++) {
            Pixel pixel = *image_at(source, x, y);
            for (int channel = 0; channel < 4 && pixel_alpha(pixel); channel++) {
                sums[channel] += pixel_channel(pixel, channel);
            }
            visible += pixel_alpha(pixel) > 0;
        }
    }
    uint64_t all = (uint64_t)rect_width(box) * (uint64_t)rect_height(box);
    return visible == 0 ? 0
                        : (Pixel)(sums[0] / visible | sums[1] / visible << 8 | sums[2] / visible << 16 |
                                  sums[3] / all << 24);
}

static void scale(const Image *target, const Image *source, Rect before) {
    Rect after = target->area;
    for (int y = 0; y < after.bottom; y++) {
        Rect box;
        span_of_scaled(y, before.bottom, after.bottom, &box.top, &box.bottom);
        for (int x = 0; x < after.right && box.bottom > source->area.top && box.top < source->area.bottom;
             x++) {
            span_of_scaled(x, before.right, after.right, &box.left, &box.right);
            *image_at(target, x, y) = average(source, box);
        }
    }
}

/* How far a Shift goes along the axis that runs from `back` to `forth`. */
static int64_t shift_along(const Transform *transform, int back, int forth) {
    int dir = transform->dir;
    bool is_contrary = ((dir & LK_NORTH) && (dir & LK_SOUTH)) || ((dir & LK_EAST) && (dir & LK_WEST));
    return is_contrary ? 0 : (int64_t)transform->offset * (((dir & forth) != 0) - ((dir & back) != 0));
}

static void wrap(const Image *target, const Image *source, const Transform *transform) {
    int width = target->area.right;
    int height = target->area.bottom;
    int across = (int)((shift_along(transform, LK_WEST, LK_EAST) % width + width) % width);
    int down = (int)((shift_along(transform, LK_NORTH, LK_SOUTH) % height + height) % height);
    for (int corner = 0; corner < 4; corner++) {
        Image part = image_moved(*source, across - corner % 2 * width, down - corner / 2 * height);
        image_copy(target, &part);
    }
}

bool reshape_cel(Cel *cel, const Transform *transform, Rect before, Rect after) {
    TransformType type = transform->type;
    if (type == CROP) {
        cel_move(cel, 1 - (int64_t)transform->x, (int64_t)transform->last_y - before.bottom, after);
        return true;
    }
    if (type == SHIFT && !transform->wrap) {
        cel_move(cel, shift_along(transform, LK_WEST, LK_EAST), shift_along(transform, LK_NORTH, LK_SOUTH),
                 after);
        return true;
    }
    if (type == SCALE && rect_equal(before, after)) {
        return true;
    }
    Cel result = {0};
    Image source = cel_image(cel);
    if (!rect_is_empty(source.area)) {
        if (!cel_new(&result, after)) {
            return false;
        }
        if (type == SCALE) {
            scale(&result.room, &source, before);
        } else if (type == FLIP) {
            mirror(&result.room, &source, before, moves_of_flip(transform->dir));
        } else if (type == TURN) {
            turn(&result.room, &source, before, transform->angle);
        } else {
            wrap(&result.room, &source, transform);
        }
        result.ink = image_ink(&result.room);
    }
    cel_free(cel);
    *cel = result;
    return true;
}
