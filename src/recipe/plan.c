#include "recipe/plan.h"

#include "base/bounds.h"
#include "pixel/color.h"

#include <math.h>

/* A suggestion compares the name with every state's, which is too slow for a sheet full of mistakes. */
enum { MOST_STATES_SUGGESTED_FOR = 20 };
/* What an image costs besides its pixels, counted in pixels. */
enum { IMAGE_OVERHEAD = 32 };
enum { DIR_BITS = 15 };

/* A shape, and the most pixels alive at once on the way to it. */
typedef struct {
    Shape shape;
    uint64_t peak;
} Outline;

static bool plan_tree(Planner *planner, RecipeIcon *icon, bool shows_clear, Outline *outline);

int quarter_turns(float angle) {
    for (int quarters = -4; quarters <= 4; quarters++) {
        if (angle == (float)(90 * quarters)) {
            return (quarters + 4) % 4;
        }
    }
    return -1;
}

/* Whether any clear pixel, whatever its colour, could come out with some alpha. */
static bool lifts_clear(const Transform *transform) {
    if (transform->type != MAP_COLORS) {
        return false;
    }
    const float(*rows)[4] = transform->matrix;
    return MAX(rows[RED][ALPHA], 0) + MAX(rows[GREEN][ALPHA], 0) + MAX(rows[BLUE][ALPHA], 0) +
               rows[CONSTANT][ALPHA] >
           0;
}

static bool find_state(Planner *planner, RecipeIcon *icon) {
    RecipeSource *source = icon->source;
    if (source->icon != icon->icon || source->times_pinned != source->file->times_pinned) {
        source->icon = icon->icon;
        source->times_pinned = source->file->times_pinned;
        source->state = icon_first_state(icon->icon, source->state_name);
    }
    icon->state = source->state;
    if (icon->state) {
        return true;
    }
    if (planner->missing_states++ < MOST_STATES_SUGGESTED_FOR) {
        icon_explain_missing_state(icon->icon, source->state_name, planner->error);
    } else {
        error_set(planner->error, LK_ERROR_NOT_FOUND, "no state \"%.200s\"", source->state_name);
    }
    return false;
}

static bool choose_images(Planner *planner, RecipeIcon *icon) {
    const lk_icon_state *facts = &icon->state->facts;
    icon->first_dir = 0;
    while (icon->dir != 0 && dirs_in_file_order[icon->first_dir] != icon->dir) {
        if (++icon->first_dir == facts->dirs) {
            /* The game looks for these words. */
            return FAIL(planner->error, LK_ERROR_NOT_FOUND,
                        "dir %d is not in the set of valid dirs of state \"%.200s\", which has %d",
                        (int)icon->dir, facts->name, facts->dirs);
        }
    }
    if (icon->frame < 0 || icon->frame > facts->frames) {
        return FAIL(planner->error, LK_ERROR_NOT_FOUND, "no frame %d in state \"%.200s\", which has %d",
                    (int)icon->frame, facts->name, facts->frames);
    }
    icon->first_frame = MAX(icon->frame - 1, 0);
    icon->taken = (Shape){icon->icon->info.width, icon->icon->info.height,
                          icon->dir || planner->flatten ? 1 : facts->dirs,
                          icon->frame || planner->flatten ? 1 : facts->frames};
    return true;
}

/* As BYOND reads a colour, or as hex digits without their '#'. */
static bool plan_color(RecipeColor *color, lk_error *error) {
    if (!color->text) {
        return true;
    }
    if (color->text[0] == '#') {
        return color_parse(color->text, &color->pixel, &color->has_alpha, error);
    }
    char spelled[COLOR_TEXT_SIZE] = "#";
    size_t digits = 0;
    for (; digits < sizeof spelled - 2 && hex_digit_value(color->text[digits]) >= 0; digits++) {
        spelled[1 + digits] = color->text[digits];
    }
    bool is_bare = digits > 0 && !color->text[digits];
    return color_parse(is_bare ? spelled : color->text, &color->pixel, &color->has_alpha, error);
}

static bool check_mode(const Transform *transform, lk_error *error) {
    return (transform->mode >= ICON_ADD && transform->mode <= ICON_UNDERLAY) ||
           FAIL(error, LK_ERROR_INPUT, "blend_mode must be 0 to 6, not %d", (int)transform->mode);
}

static bool check_box(const Transform *transform, lk_error *error) {
    return (transform->x <= transform->last_x && transform->y <= transform->last_y) ||
           FAIL(error, LK_ERROR_INPUT, "x2 and y2 must not be below x1 and y1");
}

static bool check_dir(const Transform *transform, lk_error *error) {
    return (transform->dir >= 0 && transform->dir <= DIR_BITS) ||
           FAIL(error, LK_ERROR_INPUT, "%d is not a direction", (int)transform->dir);
}

static bool check_flip(const Transform *transform, Shape shape, lk_error *error) {
    return check_dir(transform, error) &&
           (shape.width == shape.height || __builtin_popcount((unsigned)transform->dir) == 1 ||
            FAIL(error, LK_ERROR_INPUT, "a %dx%d image flips only north, south, east or west", shape.width,
                 shape.height));
}

static bool check_values(Transform *transform, Shape shape, lk_error *error) {
    switch (transform->type) {
    case BLEND_ICON:
        return check_mode(transform, error);
    case BLEND_COLOR:
        return check_mode(transform, error) && plan_color(&transform->color, error);
    case CROP:
        return check_box(transform, error) &&
               image_check_size((int64_t)transform->last_x - transform->x + 1,
                                (int64_t)transform->last_y - transform->y + 1, error);
    case SCALE:
        return transform->width > 0 && transform->height > 0
                   ? image_check_size(transform->width, transform->height, error)
                   : FAIL(error, LK_ERROR_INPUT, "width and height must be above 0");
    case FLIP:
        return check_flip(transform, shape, error);
    case TURN:
        return isfinite(transform->angle) || FAIL(error, LK_ERROR_INPUT, "the angle is too large");
    case SHIFT:
        return check_dir(transform, error);
    case SWAP_COLOR:
        return plan_color(&transform->color, error) && plan_color(&transform->new_color, error);
    case DRAW_BOX:
        return check_box(transform, error) && plan_color(&transform->color, error);
    default:
        return true;
    }
}

static uint64_t cost_of(Shape shape) {
    return shape_pixels(shape) + (uint64_t)shape_images(shape) * IMAGE_OVERHEAD;
}

/* A blend works on the inner icon's area only, unless it adds images. */
static inline bool estimate(Planner *planner, Outline *outline, Shape after, Outline inner) {
    Shape before = outline->shape;
    bool only_blends = inner.peak > 0 && shape_images(before) == shape_images(after);
    Shape touched = only_blends ? inner.shape : before;
    Shape spanned = {MAX(touched.width, only_blends ? 0 : after.width),
                     MAX(touched.height, only_blends ? 0 : after.height), after.dirs, after.frames};
    uint64_t alive = cost_of(before) + cost_of(after) + inner.peak;
    *outline = (Outline){after, MAX(outline->peak, alive)};
    if (alive > MAX_SURFACE_BYTES / sizeof(Pixel)) {
        return FAIL(planner->error, LK_ERROR_LIMIT, "past the limit of %zu MiB of images at once",
                    MAX_SURFACE_BYTES / MEBIBYTE);
    }
    planner->work += cost_of(spanned);
    return planner->work <= MAX_PIXEL_OPERATIONS ||
           FAIL(planner->error, LK_ERROR_LIMIT, "past the limit of 2 G pixel operations in one call");
}

static bool plan_tree(Planner *planner, RecipeIcon *icon, bool shows_clear, Outline *outline) {
    for (const Transform *transform = icon->first; transform; transform = transform->next) {
        shows_clear |= lifts_clear(transform);
    }
    icon->shows_clear = shows_clear;
    icon->icon = files_load(planner->files, icon->source->file, shows_clear, planner->error);
    if (!icon->icon) {
        return false;
    }
    if (!find_state(planner, icon) || !choose_images(planner, icon)) {
        return FAIL_WITHIN(planner->error, "%s", icon->source->file->name.start);
    }
    *outline = (Outline){icon->taken, cost_of(icon->taken)};
    planner->work += outline->peak;
    for (Transform *transform = icon->first; transform; transform = transform->next) {
        Outline inner = {0};
        if (transform->type == BLEND_ICON && !plan_tree(planner, transform->icon, shows_clear, &inner)) {
            return false;
        }
        if (!check_values(transform, outline->shape, planner->error) ||
            !estimate(planner, outline, shape_after(outline->shape, transform, inner.shape), inner)) {
            return FAIL_WITHIN(planner->error, "%s on \"%.200s\"",
                               transform_kinds[transform->type].name.start, icon->source->state_name);
        }
    }
    return true;
}

bool plan_icon(Planner *planner, RecipeIcon *icon, Shape *shape, lk_error *error) {
    uint64_t earlier_work = planner->work;
    Outline outline = {0};
    planner->error = error;
    if (!plan_tree(planner, icon, false, &outline)) {
        planner->work = earlier_work;
        return false;
    }
    *shape = outline.shape;
    return true;
}
