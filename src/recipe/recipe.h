/* A recipe as a tree: each icon is a state of a file, then transforms, some of which blend in other icons. */
#ifndef RECIPE_RECIPE_H
#define RECIPE_RECIPE_H

#include "icon/arithmetic.h"
#include "recipe/files.h"

typedef enum {
    BLEND_ICON,
    BLEND_COLOR,
    MAP_COLORS,
    CROP,
    SCALE,
    FLIP,
    TURN,
    SHIFT,
    SWAP_COLOR,
    DRAW_BOX,
    TRANSFORM_TYPES
} TransformType;

typedef struct RecipeIcon RecipeIcon;

typedef struct {
    const char *text; /* NULL is clear. */
    Pixel pixel;      /* Planning fills in these two. */
    bool has_alpha;
} RecipeColor;

typedef struct Transform {
    TransformType type;
    uint32_t given; /* A bit for each of its type's fields. */
    struct Transform *next;
    union {
        struct {
            RecipeIcon *icon;
            RecipeColor color, new_color;
            int32_t mode, x, y, last_x, last_y, width, height, dir, offset, wrap;
            float angle;
        };
        float matrix[5][4];
    };
} Transform;

typedef struct {
    int width, height, dirs, frames;
} Shape;

struct RecipeIcon {
    IconFile *file;
    const char *state_name;
    int32_t dir, frame; /* 0 is all. */
    Transform *first, *last;

    /* Planning fills in the rest. */
    const lk_icon *icon;
    const IconState *state;
    int first_dir, first_frame;
    Shape taken;
    /* A later MapColors shows what lies under clear pixels, so here they cannot be skipped. */
    bool shows_clear;
};

typedef struct Sprite {
    TableLink link;
    struct Sprite *next;
    const char *name;
    RecipeIcon *icon;
    size_t index;

    /* Drawing fills in either the failure or the rest. */
    const char *failure;
    Shape shape;
    lk_icon_state facts;
    Image *images;

    /* Its sheet, and its place there. */
    struct Sheet *sheet;
    size_t position;
} Sprite;

/* Everything in it lives in its arena. */
typedef struct {
    Arena arena;
    IconFiles files;
    Table sprites;
    Sprite *first, *last;
} Recipe;

typedef enum { FIELD_WHOLE, FIELD_REAL, FIELD_COLOR, FIELD_ICON } FieldKind;

typedef struct {
    Span key;
    FieldKind kind;
    bool is_required;
    size_t offset; /* In a Transform. */
} Field;

typedef struct {
    Span name;
    const Field *fields; /* In the order that the game writes them. */
    size_t field_count;
} TransformKind;

extern const TransformKind transform_kinds[TRANSFORM_TYPES];

void recipe_init(Recipe *recipe, lk_context *context, bool any_path);
/* Empties it, keeping some memory for the next. */
void recipe_clear(Recipe *recipe);
void recipe_free(Recipe *recipe);

/* These return NULL or false when memory runs out. */
RecipeIcon *recipe_new_icon(Recipe *recipe, Span file, Span state);
Transform *recipe_add_transform(Recipe *recipe, RecipeIcon *icon, TransformType type);
/* A repeated name keeps its first place and takes the new icon. */
bool recipe_add_sprite(Recipe *recipe, Span name, RecipeIcon *icon);

/* Notes that the field was given, and says where its value goes. */
static inline void *transform_place(Transform *transform, const Field *field) {
    transform->given |= 1U << (field - transform_kinds[transform->type].fields);
    return (char *)transform + field->offset;
}

/* Fills in the defaults that depend on other fields. Returns a required field that is missing, or NULL. */
const Field *transform_finish(Transform *transform);
/* False for a fraction, or a number past 32 bits. */
bool to_whole(double number, int32_t *out);

/* Sets `is_needed` on each file that some sprite names. */
void recipe_mark_needed_files(Recipe *recipe);

#endif
