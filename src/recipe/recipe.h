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

/* A state of a file. Icons may share one, and it is then looked up once. */
typedef struct {
    IconFile *file;
    const char *state_name;

    /* What planning last found. It holds until the file is pinned anew. */
    const lk_icon *icon;
    const IconState *state;
    size_t times_pinned;
} RecipeSource;

struct RecipeIcon {
    RecipeSource *source;
    int32_t dir, frame; /* 0 is all. */
    Transform *first, *last;

    /* Planning fills in the rest. */
    const lk_icon *icon;
    const IconState *state;
    int first_dir, first_frame;
    Shape taken; /* The part of the state that `dir` and `frame` select. */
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
RecipeSource *recipe_new_source(Recipe *recipe, Span file, Span state);

/* The source may be NULL, for lack of memory. */
static inline RecipeIcon *recipe_new_icon(Recipe *recipe, RecipeSource *source) {
    RecipeIcon *icon = source ? arena_take(&recipe->arena, sizeof *icon) : NULL;
    if (icon) {
        icon->source = source;
        icon->dir = icon->frame = 0;
        icon->first = icon->last = NULL;
    }
    return icon;
}

static inline Transform *recipe_add_transform(Recipe *recipe, RecipeIcon *icon, TransformType type) {
    static const Transform plain = {.x = 1, .y = 1};
    static const Transform matrix = {.matrix = {[3] = {[3] = 1}}};
    Transform *transform = arena_take(&recipe->arena, sizeof *transform);
    if (transform) {
        *transform = *(type == MAP_COLORS ? &matrix : &plain);
        transform->type = type;
        *(icon->last ? &icon->last->next : &icon->first) = transform;
        icon->last = transform;
    }
    return transform;
}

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
