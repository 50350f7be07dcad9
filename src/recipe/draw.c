#include "recipe/draw.h"

#include "pixel/painter.h"
#include "recipe/plan.h"
#include "recipe/recolor.h"
#include "recipe/reshape.h"

#include <stdlib.h>

/* An icon's images: frame by frame, and within a frame by direction. */
typedef struct {
    const Kernels *kernels;
    Shape shape;
    bool shows_clear;
    Cel *each;
    Cel only; /* Most have one, which then needs no allocation. */
} Cels;

static bool draw_icon(const RecipeIcon *icon, const Transform *end, Cels *cels);

static Rect canvas_of(Shape shape) {
    return (Rect){0, 0, shape.width, shape.height};
}

static void cels_free(Cels *cels) {
    for (int i = 0; cels->each && i < shape_images(cels->shape); i++) {
        free(cels->each[i].memory);
    }
    if (cels->each != &cels->only) {
        free(cels->each);
    }
    cels->each = NULL;
}

/* As in BYOND, south stands in for a missing direction, and the first frame for a missing frame. */
static Cel *cel_for(const Cels *cels, Shape shape, int index) {
    if (shape_images(cels->shape) == shape_images(shape)) {
        return &cels->each[index];
    }
    int dir = index % shape.dirs;
    int frame = index / shape.dirs;
    return &cels->each[(frame < cels->shape.frames ? frame : 0) * cels->shape.dirs +
                       (dir < cels->shape.dirs ? dir : 0)];
}

static bool cels_extend(Cels *cels, Shape shape) {
    if (shape_images(shape) == shape_images(cels->shape)) {
        return true;
    }
    Cel *each = calloc((size_t)shape_images(shape), sizeof *each);
    bool done = each != NULL;
    for (int i = 0; done && i < shape_images(shape); i++) {
        done = cel_copy(&each[i], cel_for(cels, shape, i));
    }
    cels_free(cels);
    cels->shape = shape;
    cels->each = each;
    return done;
}

/* A recipe's coordinates count from 1 at the bottom left, and include both ends. */
static Rect box_of(const Transform *transform, Rect canvas) {
    return (Rect){CLAMP(transform->x, 1, canvas.right + 1) - 1,
                  canvas.bottom - CLAMP(transform->last_y, 0, canvas.bottom),
                  CLAMP(transform->last_x, 0, canvas.right),
                  canvas.bottom + 1 - CLAMP(transform->y, 1, canvas.bottom + 1)};
}

static bool draw_box(Cel *cel, const Transform *transform, Rect canvas) {
    Rect box = rect_overlap(box_of(transform, canvas), canvas);
    if (!cel_open(cel, box, canvas)) {
        return false;
    }
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            *image_at(&cel->room, x, y) = transform->color.pixel;
        }
    }
    return true;
}

/* What lies outside the ink is taken in only if the transform makes something of it. */
static bool recolor(Cel *cel, const Transform *transform, Rect canvas, bool shows_clear) {
    Pixel clear[1 + PIXEL_SLACK] = {0};
    recolor_image(&(Image){clear, 1, {0, 0, 1, 1}, false}, transform);
    bool spreads = shows_clear ? clear[0] != 0 : pixel_alpha(clear[0]) > 0;
    if (!cel_open(cel, spreads ? canvas : (Rect){0}, canvas)) {
        return false;
    }
    Image ink = cel_image(cel);
    recolor_image(&ink, transform);
    return true;
}

static bool blend_cels(Cels *cels, const Cels *inner, const Transform *transform, Pixel tint) {
    IconBlend mode = (IconBlend)transform->mode;
    /* The other modes clear the base wherever the inner icon is clear, and leave a clear base clear. */
    bool adds_ink = cels->shows_clear || mode == ICON_OVERLAY || mode == ICON_UNDERLAY || mode == ICON_OR;
    bool needs_clear = cels->shows_clear || !adds_ink;
    Rect canvas = canvas_of(cels->shape);
    Rect inner_canvas = canvas_of(inner->shape);
    int64_t down = (int64_t)canvas.bottom - inner_canvas.bottom - transform->y + 1;
    for (int i = 0; i < shape_images(cels->shape); i++) {
        Cel *from = cel_for(inner, cels->shape, i);
        if (needs_clear && !cel_open(from, inner_canvas, inner_canvas)) {
            return false;
        }
        Cel placed = *from;
        cel_move(&placed, (int64_t)transform->x - 1, down, canvas);
        if (rect_is_empty(placed.ink)) {
            continue;
        }
        if (!cel_open(&cels->each[i], adds_ink ? placed.ink : (Rect){0}, canvas)) {
            return false;
        }
        Image target = cel_image(&cels->each[i]);
        Image source = cel_image(&placed);
        blend_images(cels->kernels, &target, &source, tint, mode);
    }
    return true;
}

/* What blend_cels does for nearly every layer: one image, as its icon has it, over one image. */
static bool overlay_image(Cels *cels, const Transform *transform, Pixel tint) {
    const RecipeIcon *icon = transform->icon;
    Rect canvas = canvas_of(cels->shape);
    int64_t down = (int64_t)canvas.bottom - icon->taken.height - transform->y + 1;
    Image layer = image_moved(icon_image(icon->icon, icon->state, icon->first_dir, icon->first_frame),
                              (int)CLAMP((int64_t)transform->x - 1, -FARTHEST, FARTHEST),
                              (int)CLAMP(down, -FARTHEST, FARTHEST));
    Rect area = rect_overlap(layer.area, canvas);
    if (rect_is_empty(area)) {
        return true;
    }
    if (!cel_open(cels->each, area, canvas)) {
        return false;
    }
    BlendBlock block = block_between(&cels->each->room, &layer, area);
    cels->kernels->blend_recipe(&block, tint, ICON_OVERLAY);
    return true;
}

/* Nearly every layer ends with a multiply, which is done on the way in so that the layer need not be copied.
 */
static bool blend_icon(Cels *cels, const Transform *transform) {
    const Transform *last = transform->icon->last;
    bool ends_with_tint = last && last->type == BLEND_COLOR && last->mode == ICON_MULTIPLY;
    const Transform *end = ends_with_tint ? last : NULL;
    Pixel tint = ends_with_tint ? last->color.pixel : NO_TINT;
    if (transform->icon->first == end && transform->mode == ICON_OVERLAY && !cels->shows_clear &&
        shape_images(cels->shape) == 1 && shape_images(transform->icon->taken) == 1) {
        return overlay_image(cels, transform, tint);
    }
    Cels inner;
    inner.kernels = cels->kernels;
    bool done = draw_icon(transform->icon, end, &inner) &&
                cels_extend(cels, shape_after(cels->shape, transform, inner.shape)) &&
                blend_cels(cels, &inner, transform, tint);
    cels_free(&inner);
    return done;
}

static bool transform_each(Cels *cels, const Transform *transform) {
    Rect before = canvas_of(cels->shape);
    cels->shape = shape_after(cels->shape, transform, (Shape){0});
    TransformType type = transform->type;
    bool done = true;
    for (Cel *cel = cels->each; done && cel < cels->each + shape_images(cels->shape); cel++) {
        if (type == BLEND_COLOR || type == MAP_COLORS || type == SWAP_COLOR) {
            done = recolor(cel, transform, before, cels->shows_clear);
        } else if (type == DRAW_BOX) {
            done = draw_box(cel, transform, before);
        } else {
            done = reshape_cel(cel, transform, before, canvas_of(cels->shape));
        }
    }
    return done;
}

/* Stops short of `end`. The cels come with their kernels, and must be freed either way. */
static bool draw_icon(const RecipeIcon *icon, const Transform *end, Cels *cels) {
    Shape shape = icon->taken;
    cels->shape = shape;
    cels->shows_clear = icon->shows_clear;
    cels->each = shape_images(shape) == 1 ? &cels->only : calloc((size_t)shape_images(shape), sizeof(Cel));
    bool done = cels->each != NULL;
    for (int i = 0; done && i < shape_images(shape); i++) {
        Image image = icon_image(icon->icon, icon->state, icon->first_dir + i % shape.dirs,
                                 icon->first_frame + i / shape.dirs);
        cels->each[i] = (Cel){image, image.area, NULL};
    }
    for (const Transform *transform = icon->first; done && transform != end; transform = transform->next) {
        done = transform->type == BLEND_ICON ? blend_icon(cels, transform) : transform_each(cels, transform);
    }
    return done;
}

/* Row after row, with every clear pixel all zero. */
static void copy_visible(Pixel *restrict out, const Image *image) {
    int width = rect_width(image->area);
    for (int y = image->area.top; y < image->area.bottom; y++, out += width) {
        const Pixel *row = image_at(image, image->area.left, y);
        for (int x = 0; x < width; x++) {
            out[x] = pixel_alpha(row[x]) ? row[x] : 0;
        }
    }
}

static bool keep_images(Sprite *sprite, const Cels *cels, Arena *arena) {
    sprite->images = arena_array(arena, (size_t)shape_images(cels->shape), sizeof(Image));
    for (int i = 0; sprite->images && i < shape_images(cels->shape); i++) {
        Image ink = cel_image(&cels->each[i]);
        Image *kept = &sprite->images[i];
        *kept = ink;
        kept->stride = rect_width(ink.area);
        kept->pixels = arena_take(arena, ((size_t)rect_area(ink.area) + 1) * sizeof(Pixel));
        if (!kept->pixels) {
            return false;
        }
        copy_visible(kept->pixels, &ink);
    }
    return sprite->images != NULL;
}

/* Timing comes from the base icon. Frames that only a blended icon has last one tick. */
static bool keep_facts(Sprite *sprite, Arena *arena) {
    const lk_icon_state *source = &sprite->icon->state->facts;
    int frames = sprite->shape.frames;
    int timed = sprite->icon->taken.frames > 1 ? sprite->icon->taken.frames : 0;
    double *delays = arena_take(arena, (size_t)frames * sizeof *delays);
    for (int frame = 0; delays && frame < frames; frame++) {
        delays[frame] = frame < timed ? source->delays[frame] : 1;
    }
    sprite->facts = (lk_icon_state){.name = sprite->name,
                                    .dirs = sprite->shape.dirs,
                                    .frames = frames,
                                    .delays = delays,
                                    .loop = frames > 1 ? source->loop : 0,
                                    .rewind = frames > 1 && source->rewind};
    return delays != NULL;
}

bool draw_sprite(const Kernels *kernels, Sprite *sprite, Arena *arena) {
    Cels cels = {.kernels = kernels};
    bool done = draw_icon(sprite->icon, NULL, &cels) && keep_images(sprite, &cels, arena) &&
                keep_facts(sprite, arena);
    cels_free(&cels);
    return done;
}
