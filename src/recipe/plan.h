/* Finds a sprite's images, checks its values and estimates its cost, so that drawing it can only run out of
 * memory. */
#ifndef RECIPE_PLAN_H
#define RECIPE_PLAN_H

#include "recipe/recipe.h"

/* Serves all the sprites of one call. Set the first two fields and zero the rest. */
typedef struct {
    IconFiles *files;
    bool flatten;

    uint64_t work;
    size_t missing_states;
    lk_error *error;
} Planner;

bool plan_icon(Planner *planner, RecipeIcon *icon, Shape *shape, lk_error *error);

static inline int shape_images(Shape shape) {
    return shape.dirs * shape.frames;
}

static inline uint64_t shape_pixels(Shape shape) {
    return (uint64_t)shape.width * (uint64_t)shape.height * (uint64_t)shape_images(shape);
}

/* Clockwise, 0 to 3, for the angles that turn without loss. Otherwise -1. */
int quarter_turns(float angle);

/* What a planned transform makes of a shape. `inner` is that of a BlendIcon's icon. */
static inline Shape shape_after(Shape shape, const Transform *transform, Shape inner) {
    switch (transform->type) {
    case BLEND_ICON:
        return (Shape){shape.width, shape.height, MAX(shape.dirs, inner.dirs),
                       MAX(shape.frames, inner.frames)};
    case CROP:
        return (Shape){transform->last_x - transform->x + 1, transform->last_y - transform->y + 1, shape.dirs,
                       shape.frames};
    case SCALE:
        return (Shape){transform->width, transform->height, shape.dirs, shape.frames};
    case TURN:
        return quarter_turns(transform->angle) % 2 == 1
                   ? (Shape){shape.height, shape.width, shape.dirs, shape.frames}
                   : shape;
    default:
        return shape;
    }
}

#endif
