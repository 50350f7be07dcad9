/* From a config and its colours to a recipe. */
#include "base/bounds.h"
#include "recipe/greyscale.h"

typedef struct {
    const char **texts;
    size_t count;
} Colors;

typedef struct {
    const lk_greyscale_set *set;
    Recipe *recipe;
    const RecipeIcon *latest; /* Whose source a color_matrix layer maps. */
    size_t depth, steps;
    lk_error *error;
} Builder;

static bool build(Builder *builder, const GreyConfig *config, const GreyLayer *layer, Colors colors,
                  RecipeIcon **icon);

static bool mode_named(const char *name, int32_t *mode, lk_error *error) {
    static const char *const names[] = {
        [ICON_ADD] = "add",          [ICON_SUBTRACT] = "subtract", [ICON_MULTIPLY] = "multiply",
        [ICON_OVERLAY] = "overlay",  [ICON_AND] = "and",           [ICON_OR] = "or",
        [ICON_UNDERLAY] = "underlay"};
    for (*mode = 0; *mode < (int)COUNT_OF(names); ++*mode) {
        if (span_is(span_trimmed(span_of(name)), names[*mode])) {
            return true;
        }
    }
    return FAIL(error, LK_ERROR_INPUT,
                "blend_mode must be add, subtract, multiply, overlay, and, or or underlay, not \"%.60s\"",
                name);
}

static bool color_of(Builder *builder, ColorId id, Colors colors, const char **text) {
    if (id.text) {
        *text = arena_text(&builder->recipe->arena, id.text, strlen(id.text));
        return *text || FAIL_MEMORY(builder->error);
    }
    if (id.index < 1 || (size_t)id.index > colors.count) {
        return FAIL(builder->error, LK_ERROR_INPUT, "it needs colour %d, but the colours given number %zu",
                    (int)id.index, colors.count);
    }
    *text = colors.texts[id.index - 1];
    return true;
}

static bool start_icon(Builder *builder, Span file, const char *state, RecipeIcon **icon) {
    *icon = recipe_new_icon(builder->recipe, recipe_new_source(builder->recipe, file, span_of(state)));
    builder->latest = *icon;
    return *icon || FAIL_MEMORY(builder->error);
}

static bool add_transform(Builder *builder, RecipeIcon *icon, TransformType type) {
    return recipe_add_transform(builder->recipe, icon, type) || FAIL_MEMORY(builder->error);
}

static bool build_state(Builder *builder, const GreyConfig *config, const GreyLayer *layer, Colors colors,
                        RecipeIcon **icon) {
    if (!start_icon(builder, span_of(config->template_path), layer->state, icon)) {
        return false;
    }
    if (layer->color_count == 0) {
        return true;
    }
    if (!add_transform(builder, *icon, BLEND_COLOR)) {
        return false;
    }
    (*icon)->last->mode = ICON_MULTIPLY;
    return color_of(builder, layer->colors[0], colors, &(*icon)->last->color.text);
}

static bool build_matrix(Builder *builder, const GreyLayer *layer, RecipeIcon **icon) {
    const RecipeIcon *latest = builder->latest;
    if (!latest) {
        return FAIL(builder->error, LK_ERROR_INPUT, "a color_matrix layer needs a layer before it");
    }
    if (!start_icon(builder, latest->source->file->name, latest->source->state_name, icon) ||
        !add_transform(builder, *icon, MAP_COLORS)) {
        return false;
    }
    memcpy((*icon)->last->matrix, layer->matrix, sizeof(*icon)->last->matrix);
    return true;
}

static bool build_reference(Builder *builder, const GreyLayer *layer, Colors colors, RecipeIcon **icon) {
    const GreyConfig *config = set_find(builder->set, layer->reference);
    const GreyState *state = config ? config_find_state(config, layer->state) : NULL;
    if (!config) {
        return FAIL(builder->error, LK_ERROR_NOT_FOUND, "it refers to the config %.200s, which is not loaded",
                    layer->reference);
    }
    if (!state) {
        return FAIL(builder->error, LK_ERROR_NOT_FOUND, "the config %.200s has no state \"%.200s\"",
                    config->id, layer->state);
    }
    Colors passed = {arena_array(&builder->recipe->arena, layer->color_count, sizeof(char *)),
                     layer->color_count};
    bool done = passed.texts || FAIL_MEMORY(builder->error);
    for (size_t i = 0; done && i < passed.count; i++) {
        done = color_of(builder, layer->colors[i], colors, &passed.texts[i]);
    }
    builder->steps += passed.count;
    return done && build(builder, config, &state->group, passed.count > 0 ? passed : colors, icon);
}

static bool build_group(Builder *builder, const GreyConfig *config, const GreyLayer *group, Colors colors,
                        RecipeIcon **icon) {
    if (group->layer_count == 0) {
        return FAIL(builder->error, LK_ERROR_INPUT, "a list of layers is empty");
    }
    int32_t mode = 0;
    if (!build(builder, config, group->layers, colors, icon) ||
        !mode_named(group->mode, &mode, builder->error)) {
        return false;
    }
    for (const GreyLayer *layer = group->layers + 1; layer < group->layers + group->layer_count; layer++) {
        RecipeIcon *drawn = NULL;
        if (!build(builder, config, layer, colors, &drawn) ||
            !mode_named(layer->mode, &mode, builder->error) || !add_transform(builder, *icon, BLEND_ICON)) {
            return false;
        }
        (*icon)->last->icon = drawn;
        (*icon)->last->mode = mode;
    }
    return true;
}

static bool build(Builder *builder, const GreyConfig *config, const GreyLayer *layer, Colors colors,
                  RecipeIcon **icon) {
    if (++builder->depth > MAX_LOOK_DEPTH) {
        return FAIL(builder->error, LK_ERROR_LIMIT,
                    "nested past the limit of %d levels in %.200s; do its references form a loop?",
                    MAX_LOOK_DEPTH, config->id);
    }
    if (++builder->steps > MAX_LOOK_NODES) {
        return FAIL(builder->error, LK_ERROR_LIMIT,
                    "past the limit of %d layers once references are expanded", MAX_LOOK_NODES);
    }
    bool done = false;
    if (layer->type == LAYER_STATE) {
        done = build_state(builder, config, layer, colors, icon);
    } else if (layer->type == LAYER_REFERENCE) {
        done = build_reference(builder, layer, colors, icon);
    } else if (layer->type == LAYER_MATRIX) {
        done = build_matrix(builder, layer, icon);
    } else {
        done = build_group(builder, config, layer, colors, icon);
    }
    builder->depth--;
    return done;
}

/* False when memory runs out. */
static bool cut_colors(Arena *arena, const char *text, Colors *colors) {
    size_t most = 1;
    for (const char *at = text; *at; at++) {
        most += *at == '#';
    }
    *colors = (Colors){arena_array(arena, most, sizeof(char *)), 0};
    for (Span rest = span_of(text); colors->texts && rest.length > 0;) {
        Span color = span_trimmed(span_take(&rest, '#'));
        if (color.length > 0 &&
            !(colors->texts[colors->count++] = arena_text(arena, color.start, color.length))) {
            return false;
        }
    }
    return colors->texts != NULL;
}

bool greyscale_to_recipe(const lk_greyscale_set *set, const GreyConfig *config, const char *colors,
                         Recipe *recipe, lk_error *error) {
    Builder builder = {.set = set, .recipe = recipe, .error = error};
    Colors cut;
    if (!cut_colors(&recipe->arena, colors, &cut)) {
        return FAIL_MEMORY(error);
    }
    for (const GreyState *state = config->states; state < config->states + config->state_count; state++) {
        RecipeIcon *icon = NULL;
        builder.latest = NULL;
        if (!build(&builder, config, &state->group, cut, &icon)) {
            return FAIL_WITHIN(error, "state \"%.200s\"", state->name);
        }
        if (!recipe_add_sprite(recipe, span_of(state->name), icon)) {
            return FAIL_MEMORY(error);
        }
    }
    return true;
}
