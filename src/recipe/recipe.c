#include "recipe/recipe.h"

#include "base/hash.h"

#define LITERAL(text)                                                                                        \
    { text, sizeof(text) - 1 }
#define REQUIRED(key, kind, member)                                                                          \
    { LITERAL(key), kind, true, offsetof(Transform, member) }
#define OPTIONAL(key, kind, member)                                                                          \
    { LITERAL(key), kind, false, offsetof(Transform, member) }
#define MATRIX_ROW(name, row, first_three)                                                                   \
    first_three(name "r", FIELD_REAL, matrix[row][0]), first_three(name "g", FIELD_REAL, matrix[row][1]),    \
        first_three(name "b", FIELD_REAL, matrix[row][2]), OPTIONAL(name "a", FIELD_REAL, matrix[row][3])
#define KIND(name, fields)                                                                                   \
    { LITERAL(name), fields, COUNT_OF(fields) }

static const Field blend_icon[] = {REQUIRED("icon", FIELD_ICON, icon),
                                   REQUIRED("blend_mode", FIELD_WHOLE, mode), OPTIONAL("x", FIELD_WHOLE, x),
                                   OPTIONAL("y", FIELD_WHOLE, y)};
static const Field blend_color[] = {REQUIRED("color", FIELD_COLOR, color),
                                    REQUIRED("blend_mode", FIELD_WHOLE, mode)};
static const Field map_colors[] = {MATRIX_ROW("r", 0, REQUIRED),
                                   MATRIX_ROW("g", 1, REQUIRED),
                                   MATRIX_ROW("b", 2, REQUIRED),
                                   MATRIX_ROW("a", 3, OPTIONAL),
                                   OPTIONAL("r0", FIELD_REAL, matrix[4][0]),
                                   OPTIONAL("g0", FIELD_REAL, matrix[4][1]),
                                   OPTIONAL("b0", FIELD_REAL, matrix[4][2]),
                                   OPTIONAL("a0", FIELD_REAL, matrix[4][3])};
static const Field crop[] = {REQUIRED("x1", FIELD_WHOLE, x), REQUIRED("y1", FIELD_WHOLE, y),
                             REQUIRED("x2", FIELD_WHOLE, last_x), REQUIRED("y2", FIELD_WHOLE, last_y)};
static const Field scale[] = {REQUIRED("width", FIELD_WHOLE, width), REQUIRED("height", FIELD_WHOLE, height)};
static const Field flip[] = {REQUIRED("dir", FIELD_WHOLE, dir)};
static const Field turn[] = {REQUIRED("angle", FIELD_REAL, angle)};
static const Field shift[] = {REQUIRED("dir", FIELD_WHOLE, dir), REQUIRED("offset", FIELD_WHOLE, offset),
                              OPTIONAL("wrap", FIELD_WHOLE, wrap)};
static const Field swap_color[] = {REQUIRED("src_color", FIELD_COLOR, color),
                                   REQUIRED("dst_color", FIELD_COLOR, new_color)};

enum { BOX_LAST_X = 3, BOX_LAST_Y };
static const Field draw_box[] = {
    OPTIONAL("color", FIELD_COLOR, color), REQUIRED("x1", FIELD_WHOLE, x), REQUIRED("y1", FIELD_WHOLE, y),
    [BOX_LAST_X] = OPTIONAL("x2", FIELD_WHOLE, last_x), [BOX_LAST_Y] = OPTIONAL("y2", FIELD_WHOLE, last_y)};

const TransformKind transform_kinds[TRANSFORM_TYPES] = {
    [BLEND_ICON] = KIND("BlendIcon", blend_icon),
    [BLEND_COLOR] = KIND("BlendColor", blend_color),
    [MAP_COLORS] = KIND("MapColors", map_colors),
    [CROP] = KIND("Crop", crop),
    [SCALE] = KIND("Scale", scale),
    [FLIP] = KIND("Flip", flip),
    [TURN] = KIND("Turn", turn),
    [SHIFT] = KIND("Shift", shift),
    [SWAP_COLOR] = KIND("SwapColor", swap_color),
    [DRAW_BOX] = KIND("DrawBox", draw_box),
};

void recipe_init(Recipe *recipe, lk_context *context, bool any_path) {
    *recipe = (Recipe){.files = {.context = context, .arena = &recipe->arena, .any_path = any_path}};
}

void recipe_clear(Recipe *recipe) {
    files_clear(&recipe->files);
    table_clear(&recipe->sprites);
    arena_reset(&recipe->arena);
    recipe->first = recipe->last = NULL;
}

void recipe_free(Recipe *recipe) {
    recipe_clear(recipe);
    table_free(&recipe->files.by_name);
    table_free(&recipe->sprites);
    arena_free(&recipe->arena);
}

RecipeSource *recipe_new_source(Recipe *recipe, Span file, Span state) {
    RecipeSource *source = arena_take(&recipe->arena, sizeof *source);
    if (!source) {
        return NULL;
    }
    *source = (RecipeSource){.file = files_named(&recipe->files, file),
                             .state_name = arena_text(&recipe->arena, state.start, state.length)};
    return source->file && source->state_name ? source : NULL;
}

static bool is_named(const TableLink *link, const void *name) {
    return strcmp(((const Sprite *)link)->name, name) == 0;
}

bool recipe_add_sprite(Recipe *recipe, Span name, RecipeIcon *icon) {
    const char *kept_name = arena_text(&recipe->arena, name.start, name.length);
    if (!kept_name) {
        return false;
    }
    uint64_t hash = hash_bytes(name.start, name.length, 0);
    Sprite *sprite = table_find(&recipe->sprites, hash, is_named, kept_name);
    if (!sprite) {
        sprite = arena_array(&recipe->arena, 1, sizeof *sprite);
        if (!sprite || !table_insert(&recipe->sprites, &sprite->link, hash)) {
            return false;
        }
        sprite->name = kept_name;
        sprite->index = recipe->sprites.count - 1;
        *(recipe->last ? &recipe->last->next : &recipe->first) = sprite;
        recipe->last = sprite;
    }
    sprite->icon = icon;
    return true;
}

const Field *transform_finish(Transform *transform) {
    const TransformKind *kind = &transform_kinds[transform->type];
    for (size_t i = 0; i < kind->field_count; i++) {
        if (kind->fields[i].is_required && !(transform->given >> i & 1)) {
            return &kind->fields[i];
        }
    }
    if (transform->type == DRAW_BOX) {
        transform->last_x = transform->given >> BOX_LAST_X & 1 ? transform->last_x : transform->x;
        transform->last_y = transform->given >> BOX_LAST_Y & 1 ? transform->last_y : transform->y;
    }
    return NULL;
}

bool to_whole(double number, int32_t *out) {
    *out = (int32_t)CLAMP(number, INT32_MIN, INT32_MAX);
    return *out == number;
}

static void mark_needed_files(const RecipeIcon *icon) {
    icon->source->file->is_needed = true;
    for (const Transform *transform = icon->first; transform; transform = transform->next) {
        if (transform->type == BLEND_ICON) {
            mark_needed_files(transform->icon);
        }
    }
}

void recipe_mark_needed_files(Recipe *recipe) {
    for (const Sprite *sprite = recipe->first; sprite; sprite = sprite->next) {
        mark_needed_files(sprite->icon);
    }
}
