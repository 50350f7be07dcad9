#include "recipe/maker.h"

#include "base/bounds.h"
#include "base/pages.h"
#include "icon/dmi.h"
#include "pixel/painter.h"
#include "pixel/png_strip.h"
#include "recipe/draw.h"

#include <stdlib.h>

enum { LEAST_IMAGE_PIXELS = 64 };

lk_sheet_maker *lk_sheet_maker_new(lk_context *context, const lk_sheet_maker_options *options,
                                   lk_error *error) {
    lk_sheet_maker *maker = calloc(1, sizeof *maker);
    if (!maker) {
        error_set_memory(error);
        return NULL;
    }
    copy_options(&maker->options, sizeof maker->options, options);
    recipe_init(&maker->recipe, context, maker->options.any_path);
    return maker;
}

void lk_sheet_maker_free(lk_sheet_maker *maker) {
    if (maker) {
        recipe_free(&maker->recipe);
        png_encoder_free(&maker->encoder);
        free(maker);
    }
}

void maker_begin(lk_sheet_maker *maker, const char *source_name, bool flatten) {
    maker->document.name = source_name;
    maker->planner = (Planner){.files = &maker->recipe.files, .flatten = flatten};
    maker->pixels_drawn = 0;
}

void maker_end(lk_sheet_maker *maker) {
    recipe_clear(&maker->recipe);
    json_free(&maker->document);
}

bool maker_may_go_on(const lk_sheet_maker *maker, lk_error *error) {
    const lk_sheet_maker_options *options = &maker->options;
    return !options->should_stop || !options->should_stop(options->user) ||
           FAIL(error, LK_ERROR_SYSTEM, "stopped before it was finished");
}

bool maker_draw(lk_sheet_maker *maker, Sprite *sprite, bool for_dmi, lk_error *error) {
    if (for_dmi && strpbrk(sprite->name, "\r\n")) {
        return FAIL(error, LK_ERROR_INPUT, "a state's name cannot hold a line break");
    }
    files_relieve(&maker->recipe.files);
    if (!plan_icon(&maker->planner, sprite->icon, &sprite->shape, error)) {
        return false;
    }
    /* However small an image is, it takes a record. */
    uint64_t least = (uint64_t)shape_images(sprite->shape) * LEAST_IMAGE_PIXELS;
    uint64_t pixels = maker->pixels_drawn + MAX(shape_pixels(sprite->shape), least);
    if (pixels > MAX_IMAGE_PIXELS) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of 64 M pixels of output in one call");
    }
    maker->pixels_drawn = pixels;
    const Kernels *kernels = kernels_for(maker->recipe.files.context->cpu);
    return draw_sprite(kernels, sprite, &maker->recipe.arena) || FAIL_MEMORY(error);
}

typedef struct {
    Sprite *const *sprites;
    const IconState *states;
    int height;
} Drawn;

/* Cells are aligned at the bottom left, as icons are. */
static Image image_of_sprite(const void *source, const IconState *state, int dir_index, int frame) {
    const Drawn *drawn = source;
    const Sprite *sprite = drawn->sprites[state - drawn->states];
    return image_moved(sprite->images[frame * sprite->shape.dirs + dir_index], 0,
                       drawn->height - sprite->shape.height);
}

static bool encode_states(lk_sheet_maker *maker, Sprite *const *sprites, size_t count, Shape cell,
                          Buffer *out, lk_error *error) {
    IconState *states = arena_array(&maker->recipe.arena, count, sizeof *states);
    if (!states) {
        return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        states[i].facts = sprites[i]->facts;
    }
    lk_icon_info info = {cell.width, cell.height, count};
    return dmi_encode(&maker->encoder, &info, states, image_of_sprite, &(Drawn){sprites, states, cell.height},
                      out, error);
}

static bool encode_row(lk_sheet_maker *maker, Sprite *const *sprites, size_t count, Shape cell, Buffer *out,
                       lk_error *error) {
    Image row;
    if (!image_new(&row, (int64_t)count * cell.width, cell.height, error)) {
        return false;
    }
    pages_expect_use(row.pixels, (size_t)rect_area(row.area) * sizeof(Pixel));
    for (size_t i = 0; i < count; i++) {
        Image placed = image_moved(sprites[i]->images[0], (int)i * cell.width, 0);
        image_copy(&row, &placed);
    }
    bool done = row.area.right > STRIP_WINDOW_PIXELS ? encode_png_strip(&row, out, error)
                                                     : encode_png_fast(&maker->encoder, &row, out, error);
    image_free(&row);
    return done;
}

bool maker_encode(lk_sheet_maker *maker, Sprite *const *sprites, size_t count, Shape cell, bool as_dmi,
                  Buffer *out, lk_error *error) {
    return (as_dmi ? encode_states : encode_row)(maker, sprites, count, cell, out, error);
}
