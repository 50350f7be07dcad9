/* Each filter's arguments and their defaults. */
#include "appearance/fields.h"

typedef enum {
    ARG_NAME,
    ARG_ICON,
    ARG_ICON_STATE,
    ARG_RENDER_SOURCE,
    ARG_X,
    ARG_Y,
    ARG_SIZE,
    ARG_OFFSET,
    ARG_FLAGS,
    ARG_COLOR_OR_MATRIX, /* "color", where it may be a matrix. */
    ARG_PLAIN_COLOR,     /* "color", where it may not. */
    ARG_SPACE,
    ARG_TRANSFORM,
    ARG_BLEND_MODE,
    ARG_THRESHOLD_COLOR, /* A bloom's "threshold". */
    ARG_ALPHA,
    ARG_THRESHOLD_NUMBER, /* The "threshold" of rays. */
    ARG_DENSITY,
    ARG_FACTOR,
    ARG_REPEAT,
    ARG_RADIUS,
    ARG_FALLOFF,
    ARG_COUNT
} Argument;

#define SWITCHED(name, member, kind)                                                                         \
    { name, kind, offsetof(Filter, member), 0, 0, 0 }
#define TWEENED(name, member, kind)                                                                          \
    { name, kind, offsetof(Filter, member), INTERPOLATED, 0, 0 }
#define NUMBER(member, lowest)                                                                               \
    { #member, FIELD_FLOAT, offsetof(Filter, member), INTERPOLATED, lowest, 1e9F }
#define WHOLE(member, highest)                                                                               \
    { #member, FIELD_WHOLE, offsetof(Filter, member), 0, 0, highest }

/* animate() interpolates the TWEENED and NUMBER arguments, and switches the others at once. */
static const Field arguments[ARG_COUNT] = {
    [ARG_NAME] = SWITCHED("name", name, FIELD_NAME),
    [ARG_ICON] = SWITCHED("icon", icon, FIELD_NAME),
    [ARG_ICON_STATE] = SWITCHED("icon_state", icon_state, FIELD_TEXT),
    [ARG_RENDER_SOURCE] = SWITCHED("render_source", render_source, FIELD_NAME),
    [ARG_X] = NUMBER(x, -1e9F),
    [ARG_Y] = NUMBER(y, -1e9F),
    [ARG_SIZE] = NUMBER(size, -1e9F),
    [ARG_OFFSET] = NUMBER(offset, -1e9F),
    [ARG_FLAGS] = WHOLE(flags, 255),
    [ARG_COLOR_OR_MATRIX] = TWEENED("color", color, FIELD_COLOR),
    [ARG_PLAIN_COLOR] = TWEENED("color", color, FIELD_PLAIN_COLOR),
    [ARG_SPACE] = WHOLE(space, SPACE_HCY),
    [ARG_TRANSFORM] = TWEENED("transform", transform, FIELD_TRANSFORM),
    [ARG_BLEND_MODE] = WHOLE(blend_mode, 5),
    [ARG_THRESHOLD_COLOR] = TWEENED("threshold", color, FIELD_PLAIN_COLOR),
    [ARG_ALPHA] = NUMBER(alpha, 0),
    [ARG_THRESHOLD_NUMBER] = NUMBER(threshold, -1e9F),
    [ARG_DENSITY] = NUMBER(density, 0),
    [ARG_FACTOR] = NUMBER(factor, -1e9F),
    [ARG_REPEAT] = NUMBER(repeat, -1e9F),
    [ARG_RADIUS] = NUMBER(radius, -1e9F),
    [ARG_FALLOFF] = NUMBER(falloff, -1e9F),
};

_Static_assert(ARG_COUNT <= 64, "a FieldSet has one bit for each argument");
#define TAKES(argument) (UINT64_C(1) << ARG_##argument)
#define TAKES_IMAGE (TAKES(ICON) | TAKES(ICON_STATE) | TAKES(RENDER_SOURCE))
#define TAKES_X_Y (TAKES(X) | TAKES(Y))

#define BLACK(alpha) COLOR_DIAGONAL(0, 0, 0, alpha)

static const struct {
    const char *name;
    uint64_t arguments;
    Filter defaults;
} types[FILTER_TYPES] = {
    [FILTER_ALPHA] = {"alpha", TAKES_IMAGE | TAKES_X_Y | TAKES(FLAGS), {0}},
    [FILTER_DISPLACE] = {"displace", TAKES_IMAGE | TAKES_X_Y | TAKES(SIZE) | TAKES(FLAGS), {.size = 1}},
    [FILTER_COLOR] = {"color", TAKES(COLOR_OR_MATRIX) | TAKES(SPACE), {.color = COLOR_WHITE}},
    [FILTER_LAYER] = {"layer",
                      TAKES_IMAGE | TAKES_X_Y | TAKES(FLAGS) | TAKES(COLOR_OR_MATRIX) | TAKES(TRANSFORM) |
                          TAKES(BLEND_MODE),
                      {.color = COLOR_WHITE, .flags = FILTER_OVERLAY}},
    [FILTER_OUTLINE] = {"outline",
                        TAKES(SIZE) | TAKES(PLAIN_COLOR) | TAKES(FLAGS),
                        {.color = BLACK(1), .size = 1}},
    [FILTER_DROP_SHADOW] = {"drop_shadow",
                            TAKES_X_Y | TAKES(SIZE) | TAKES(OFFSET) | TAKES(PLAIN_COLOR),
                            {.color = BLACK(128.0F / 255), .x = 1, .y = -1, .size = 1}},
    [FILTER_BLUR] = {"blur", TAKES(SIZE), {.size = 1}},
    [FILTER_BLOOM] = {"bloom",
                      TAKES(SIZE) | TAKES(OFFSET) | TAKES(THRESHOLD_COLOR) | TAKES(ALPHA),
                      {.color = BLACK(1), .size = 1, .alpha = 255}},
    [FILTER_MOTION_BLUR] = {"motion_blur", TAKES_X_Y, {0}},
    [FILTER_ANGULAR_BLUR] = {"angular_blur", TAKES_X_Y | TAKES(SIZE), {.size = 1}},
    [FILTER_RADIAL_BLUR] = {"radial_blur", TAKES_X_Y | TAKES(SIZE), {.size = 0.01F}},
    [FILTER_RAYS] = {"rays",
                     TAKES_X_Y | TAKES(SIZE) | TAKES(COLOR_OR_MATRIX) | TAKES(OFFSET) |
                         TAKES(THRESHOLD_NUMBER) | TAKES(DENSITY) | TAKES(FACTOR) | TAKES(FLAGS),
                     {.color = COLOR_WHITE,
                      .size = 16,
                      .threshold = 0.5F,
                      .density = 10,
                      .flags = FILTER_OVERLAY | FILTER_UNDERLAY}},
    [FILTER_RIPPLE] = {"ripple",
                       TAKES_X_Y | TAKES(SIZE) | TAKES(REPEAT) | TAKES(RADIUS) | TAKES(FALLOFF) |
                           TAKES(FLAGS),
                       {.size = 1, .repeat = 2, .falloff = 1}},
    [FILTER_WAVE] = {"wave", TAKES_X_Y | TAKES(SIZE) | TAKES(OFFSET) | TAKES(FLAGS), {.size = 1}},
};

const char *filter_type_name(FilterType type) {
    return types[type].name;
}

FieldSet filter_fields(FilterType type) {
    return (FieldSet){arguments, COUNT_OF(arguments), types[type].arguments | TAKES(NAME)};
}

Filter filter_defaults(FilterType type) {
    Filter filter = types[type].defaults;
    filter.type = (int32_t)type;
    filter.transform = AFFINE_IDENTITY;
    return filter;
}
