#include "recipe/greyscale_config.h"

#include "base/number.h"
#include "recipe/recipe.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    const JsonDocument *document;
    lk_error *error;
} Reader;

static bool read_group(Reader *reader, const Json *list, GreyLayer *group);

static bool keep_text(Reader *reader, const char *text, const char **out) {
    *out = arena_text(reader->arena, text, strlen(text));
    return *out || FAIL_MEMORY(reader->error);
}

/* It is required unless there is a `fallback`. */
static bool read_text(Reader *reader, const Json *object, const char *key, const char *fallback,
                      const char **out) {
    const Json *value = json_member(object, key);
    if (!value || value->type == JSON_NULL) {
        *out = fallback;
        return fallback || JSON_FAIL(reader->document, object, reader->error, "\"%s\" is missing", key);
    }
    return value->type == JSON_STRING ? keep_text(reader, value->text, out)
                                      : JSON_FAIL_EXPECTED(reader->document, value, reader->error, "text");
}

/* As in the game, "1" is an index. Three digits would be a colour. */
static bool read_color_id(Reader *reader, const Json *value, ColorId *id) {
    double number = value->type == JSON_NUMBER ? value->number : 0.5;
    if (value->type == JSON_STRING &&
        (strlen(value->text) > 2 || !number_parse(span_of(value->text), &number))) {
        return keep_text(reader, value->text, &id->text);
    }
    return to_whole(number, &id->index) ||
           JSON_FAIL(reader->document, value, reader->error, "expected a colour, or the number of one");
}

static bool read_color_ids(Reader *reader, const Json *list, GreyLayer *layer) {
    if (!list || list->type == JSON_NULL) {
        return true;
    }
    if (list->type != JSON_ARRAY) {
        return JSON_FAIL_EXPECTED(reader->document, list, reader->error, "a list");
    }
    ColorId *ids = arena_array(reader->arena, list->count, sizeof *ids);
    if (!ids) {
        return FAIL_MEMORY(reader->error);
    }
    layer->colors = ids;
    JSON_FOR_EACH (item, list) {
        if (!read_color_id(reader, item, &ids[layer->color_count++])) {
            return false;
        }
    }
    return true;
}

static bool read_matrix_row(const Json *row, float *out) {
    if (row->type != JSON_ARRAY || row->count != 4) {
        return false;
    }
    JSON_FOR_EACH (entry, row) {
        if (entry->type != JSON_NUMBER) {
            return false;
        }
        *out++ = (float)entry->number;
    }
    return true;
}

static bool read_matrix(Reader *reader, const Json *object, GreyLayer *layer) {
    float(*rows)[4] = arena_array(reader->arena, 5, sizeof *rows);
    if (!rows) {
        return FAIL_MEMORY(reader->error);
    }
    layer->matrix = (const float(*)[4])rows;
    const Json *list = json_member(object, "color_matrix");
    bool is_valid = list && list->type == JSON_ARRAY && (list->count == 4 || list->count == 5);
    for (const Json *row = is_valid ? list->first : NULL; row; row = row->next) {
        is_valid = is_valid && read_matrix_row(row, *rows++);
    }
    return is_valid || JSON_FAIL(reader->document, list ? list : object, reader->error,
                                 "color_matrix must be 4 or 5 rows of 4 numbers");
}

static bool read_layer(Reader *reader, const Json *object, GreyLayer *layer) {
    if (object->type != JSON_OBJECT) {
        return JSON_FAIL_EXPECTED(reader->document, object, reader->error, "a layer or a list of them");
    }
    const char *type = NULL;
    if (!read_text(reader, object, "type", NULL, &type) ||
        !read_text(reader, object, "blend_mode", NULL, &layer->mode) ||
        !read_color_ids(reader, json_member(object, "color_ids"), layer)) {
        return false;
    }
    if (span_is(span_of(type), "icon_state")) {
        layer->type = LAYER_STATE;
        return read_text(reader, object, "icon_state", NULL, &layer->state);
    }
    if (span_is(span_of(type), "reference")) {
        layer->type = LAYER_REFERENCE;
        return read_text(reader, object, "reference_type", NULL, &layer->reference) &&
               read_text(reader, object, "icon_state", "", &layer->state);
    }
    layer->type = LAYER_MATRIX;
    return span_is(span_of(type), "color_matrix")
               ? read_matrix(reader, object, layer)
               : JSON_FAIL(reader->document, object, reader->error,
                           "the type must be icon_state, reference or color_matrix, not \"%.60s\"", type);
}

static bool read_group(Reader *reader, const Json *list, GreyLayer *group) {
    if (list->type != JSON_ARRAY) {
        return JSON_FAIL_EXPECTED(reader->document, list, reader->error, "a list of layers");
    }
    GreyLayer *layers = arena_array(reader->arena, list->count, sizeof *layers);
    if (!layers) {
        return FAIL_MEMORY(reader->error);
    }
    *group = (GreyLayer){.type = LAYER_GROUP, .layers = layers};
    JSON_FOR_EACH (item, list) {
        if (!(item->type == JSON_ARRAY ? read_group : read_layer)(reader, item,
                                                                  &layers[group->layer_count++])) {
            return false;
        }
    }
    group->mode = group->layer_count > 0 ? layers->mode : NULL;
    return true;
}

static int by_name(const void *first, const void *second) {
    return strcmp(((const GreyState *)first)->name, ((const GreyState *)second)->name);
}

static int by_name_then_latest(const void *first, const void *second) {
    int order = by_name(first, second);
    return order ? order : (int)((const GreyState *)second)->index - (int)((const GreyState *)first)->index;
}

static bool read_states(Reader *reader, const Json *object, GreyConfig *config) {
    if (!json_is_dm_object(object)) {
        return JSON_FAIL_EXPECTED(reader->document, object, reader->error, "an object of states by name");
    }
    GreyState *states = arena_array(reader->arena, object->count, sizeof *states);
    if (!states) {
        return FAIL_MEMORY(reader->error);
    }
    size_t count = 0;
    JSON_FOR_EACH (member, object) {
        GreyState *state = &states[count];
        state->index = count++;
        if (!keep_text(reader, member->key, &state->name) || !read_group(reader, member, &state->group)) {
            return false;
        }
    }
    qsort(states, count, sizeof *states, by_name_then_latest);
    config->states = states;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || by_name(&states[i], &states[config->state_count - 1]) != 0) {
            states[config->state_count++] = states[i];
        }
    }
    return true;
}

GreyConfig *config_read(JsonDocument *document, Span json, const char *id, const char *template_path,
                        lk_error *error) {
    GreyConfig *config = calloc(1, sizeof *config);
    if (!config) {
        error_set_memory(error);
        return NULL;
    }
    Reader reader = {&config->arena, document, error};
    if (keep_text(&reader, id, &config->id) && keep_text(&reader, template_path, &config->template_path) &&
        json_parse(document, json, error) && read_states(&reader, document->root, config)) {
        return config;
    }
    config_free(config);
    return NULL;
}

void config_free(GreyConfig *config) {
    if (config) {
        arena_free(&config->arena);
        free(config);
    }
}

const GreyState *config_find_state(const GreyConfig *config, const char *name) {
    return bsearch(&(GreyState){.name = name}, config->states, config->state_count, sizeof(GreyState),
                   by_name);
}
