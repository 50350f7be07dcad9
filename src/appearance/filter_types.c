/* Each filter's arguments and their defaults. */
#include "appearance/fields.h"

enum {
    NAME = 1 << 0,
    ICON = 1 << 1 | 1 << 2 | 1 << 3,
    PLACE = 1 << 4 | 1 << 5,
    SIZE = 1 << 6,
    OFFSET = 1 << 7,
    FLAGS = 1 << 8,
    MATRIX = 1 << 9,
    COLOR = 1 << 10,
    SPACE = 1 << 11,
    LAYERING = 1 << 12 | 1 << 13,
    BLOOMING = 1 << 14 | 1 << 15,
    RAY_SHAPE = 1 << 16 | 1 << 17 | 1 << 18,
    RINGS = 1 << 19 | 1 << 20 | 1 << 21
};

#define OF_KIND(name, member, kind)                                                                          \
    { name, kind, offsetof(Filter, member), 0, 0, 0 }
#define BLENDING(name, member, kind)                                                                         \
    { name, kind, offsetof(Filter, member), BLENDS, 0, 0 }
#define NUMBER(member, lowest)                                                                               \
    { #member, FIELD_FLOAT, offsetof(Filter, member), BLENDS, lowest, 1e9F }
#define WHOLE(member, highest)                                                                               \
    { #member, FIELD_WHOLE, offsetof(Filter, member), 0, 0, highest }

/* In the order of the bits above. */
static const Field arguments[] = {
    OF_KIND("name", name, FIELD_NAME),
    OF_KIND("icon", icon, FIELD_NAME),
    OF_KIND("icon_state", icon_state, FIELD_TEXT),
    OF_KIND("render_source", render_source, FIELD_NAME),
    NUMBER(x, -1e9F),
    NUMBER(y, -1e9F),
    NUMBER(size, -1e9F),
    NUMBER(offset, -1e9F),
    WHOLE(flags, 255),
    BLENDING("color", color, FIELD_COLOR),
    BLENDING("color", color, FIELD_PLAIN_COLOR),
    WHOLE(space, SPACE_HCY),
    BLENDING("transform", transform, FIELD_TRANSFORM),
    WHOLE(blend_mode, 5),
    BLENDING("threshold", color, FIELD_PLAIN_COLOR),
    NUMBER(alpha, 0),
    NUMBER(threshold, -1e9F),
    NUMBER(density, 0),
    NUMBER(factor, -1e9F),
    NUMBER(repeat, -1e9F),
    NUMBER(radius, -1e9F),
    NUMBER(falloff, -1e9F),
};

#define BLACK(alpha) COLOR_DIAGONAL(0, 0, 0, alpha)

static const struct {
    const char *name;
    uint64_t arguments;
    Filter defaults;
} types[FILTER_TYPES] = {
    [FILTER_ALPHA] = {"alpha", ICON | PLACE | FLAGS, {0}},
    [FILTER_DISPLACE] = {"displace", ICON | PLACE | SIZE | FLAGS, {.size = 1}},
    [FILTER_COLOR] = {"color", MATRIX | SPACE, {.color = COLOR_WHITE}},
    [FILTER_LAYER] = {"layer",
                      ICON | PLACE | FLAGS | MATRIX | LAYERING,
                      {.color = COLOR_WHITE, .flags = FILTER_OVERLAY}},
    [FILTER_OUTLINE] = {"outline", SIZE | COLOR | FLAGS, {.color = BLACK(1), .size = 1}},
    [FILTER_DROP_SHADOW] = {"drop_shadow",
                            PLACE | SIZE | OFFSET | COLOR,
                            {.color = BLACK(128.0F / 255), .x = 1, .y = -1, .size = 1}},
    [FILTER_BLUR] = {"blur", SIZE, {.size = 1}},
    [FILTER_BLOOM] = {"bloom", SIZE | OFFSET | BLOOMING, {.color = BLACK(1), .size = 1, .alpha = 255}},
    [FILTER_MOTION_BLUR] = {"motion_blur", PLACE, {0}},
    [FILTER_ANGULAR_BLUR] = {"angular_blur", PLACE | SIZE, {.size = 1}},
    [FILTER_RADIAL_BLUR] = {"radial_blur", PLACE | SIZE, {.size = 0.01F}},
    [FILTER_RAYS] = {"rays",
                     PLACE | SIZE | MATRIX | OFFSET | RAY_SHAPE | FLAGS,
                     {.color = COLOR_WHITE,
                      .size = 16,
                      .threshold = 0.5F,
                      .density = 10,
                      .flags = FILTER_OVERLAY | FILTER_UNDERLAY}},
    [FILTER_RIPPLE] = {"ripple", PLACE | SIZE | RINGS | FLAGS, {.size = 1, .repeat = 2, .falloff = 1}},
    [FILTER_WAVE] = {"wave", PLACE | SIZE | OFFSET | FLAGS, {.size = 1}},
};

const char *filter_type_name(FilterType type) {
    return types[type].name;
}

FieldSet filter_fields(FilterType type) {
    return (FieldSet){arguments, COUNT_OF(arguments), types[type].arguments | NAME};
}

Filter filter_defaults(FilterType type) {
    Filter filter = types[type].defaults;
    filter.type = (int32_t)type;
    filter.transform = AFFINE_IDENTITY;
    return filter;
}
