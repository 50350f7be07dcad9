/* A greyscale config: for each state, layers of a template's states with the colours that they take. */
#ifndef RECIPE_GREYSCALE_CONFIG_H
#define RECIPE_GREYSCALE_CONFIG_H

#include "base/json.h"
#include "base/table.h"

typedef enum { LAYER_STATE, LAYER_REFERENCE, LAYER_MATRIX, LAYER_GROUP } LayerType;

typedef struct {
    const char *text; /* A fixed colour, or NULL to take the caller's colour at `index`. */
    int32_t index;    /* From 1. */
} ColorId;

typedef struct GreyLayer {
    LayerType type;
    const char *mode; /* A group has its first layer's. */
    const char *state, *reference;
    const ColorId *colors;
    const struct GreyLayer *layers;
    size_t color_count, layer_count;
    const float (*matrix)[4];
} GreyLayer;

typedef struct {
    const char *name;
    size_t index;
    GreyLayer group;
} GreyState;

typedef struct GreyConfig {
    TableLink link;
    struct GreyConfig *next;
    const char *id, *template_path;
    GreyState *states; /* Sorted by name. */
    size_t state_count;
    Arena arena;
} GreyConfig;

/* Checks only the form: states, modes, colours and references are checked when they are drawn. */
GreyConfig *config_read(JsonDocument *document, Span json, const char *id, const char *template_path,
                        lk_error *error);
void config_free(GreyConfig *config);

/* NULL if there is none. */
const GreyState *config_find_state(const GreyConfig *config, const char *name);

#endif
