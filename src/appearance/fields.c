#include "appearance/fields.h"

#include <math.h>

#define VAR(var, kind, traits)                                                                               \
    { #var, kind, offsetof(lk_appearance, var), traits, 0, 0 }
#define NUMBER(var, kind, traits, lowest, highest)                                                           \
    { #var, kind, offsetof(lk_appearance, var), traits, lowest, highest }
#define OFFSET(var, traits) NUMBER(var, FIELD_FLOAT, traits, -32768, 32767)
#define CHILDREN(name, which, traits)                                                                        \
    { name, FIELD_LOOKS, offsetof(lk_appearance, children[which]), traits, 0, 0 }

/* In the order they are written, with the commonest first, since lookup is a scan. */
static const Field vars[] = {
    VAR(icon, FIELD_NAME, 0),
    VAR(icon_state, FIELD_TEXT, 0),
    NUMBER(layer, FIELD_FLOAT, INTERPOLATED, -1e9F, 1e9F),
    VAR(color, FIELD_COLOR, INTERPOLATED),
    NUMBER(alpha, FIELD_FLOAT, INTERPOLATED, -1e9F, 1e9F),
    NUMBER(plane, FIELD_WHOLE, 0, -65535, 65535),
    NUMBER(appearance_flags, FIELD_WHOLE, 0, 0, 16777215),
    OFFSET(pixel_w, INTERPOLATED | BY_WHOLE_PIXELS),
    OFFSET(pixel_z, INTERPOLATED | BY_WHOLE_PIXELS),
    OFFSET(pixel_x, INTERPOLATED | BY_WHOLE_PIXELS),
    OFFSET(pixel_y, INTERPOLATED | BY_WHOLE_PIXELS),
    NUMBER(dir, FIELD_WHOLE, STAYS_ON_ASSIGN, 0, HIGHEST_DIR),
    NUMBER(blend_mode, FIELD_WHOLE, 0, 0, 5),
    VAR(transform, FIELD_TRANSFORM, INTERPOLATED),
    VAR(filters, FIELD_FILTERS, INTERPOLATED),
    CHILDREN("underlays", LK_UNDERLAYS, 0),
    CHILDREN("overlays", LK_OVERLAYS, 0),
    CHILDREN("vis_contents", LK_VIS_CONTENTS, STAYS_ON_ASSIGN),
    NUMBER(vis_flags, FIELD_WHOLE, 0, 0, 16777215),
    OFFSET(icon_w, 0),
    OFFSET(icon_z, 0),
    VAR(render_source, FIELD_NAME, 0),
    VAR(render_target, FIELD_NAME, 0),
    NUMBER(invisibility, FIELD_WHOLE, 0, 0, 127),
    VAR(facings, FIELD_FACINGS, 0),
    VAR(animate, FIELD_STEPS, 0),
    NUMBER(emissive_plane, FIELD_WHOLE, 0, -FARTHEST_PLANE, FARTHEST_PLANE),
    VAR(maptext, FIELD_NAME, 0),
    OFFSET(maptext_x, INTERPOLATED),
    OFFSET(maptext_y, INTERPOLATED),
    OFFSET(maptext_width, INTERPOLATED),
    OFFSET(maptext_height, INTERPOLATED),
    VAR(particles, FIELD_OPAQUE, STAYS_ON_ASSIGN),
    VAR(name, FIELD_TEXT, 0),
    VAR(desc, FIELD_TEXT, 0),
    VAR(suffix, FIELD_TEXT, 0),
    VAR(text, FIELD_TEXT, 0),
    VAR(gender, FIELD_TEXT, 0),
    VAR(screen_loc, FIELD_TEXT, STAYS_ON_ASSIGN),
    VAR(verbs, FIELD_VERBS, STAYS_ON_ASSIGN),
    NUMBER(override, FIELD_WHOLE, 0, 0, 1),
    NUMBER(density, FIELD_WHOLE, STAYS_ON_ASSIGN, 0, 1),
    NUMBER(opacity, FIELD_WHOLE, 0, 0, 1),
    OFFSET(luminosity, INTERPOLATED),
    OFFSET(infra_luminosity, INTERPOLATED),
    OFFSET(glide_size, INTERPOLATED),
    NUMBER(animate_movement, FIELD_WHOLE, 0, 0, 3),
    NUMBER(mouse_opacity, FIELD_WHOLE, 0, 0, 2),
    NUMBER(mouse_drop_zone, FIELD_WHOLE, 0, 0, 1),
    VAR(mouse_over_pointer, FIELD_OPAQUE, 0),
    VAR(mouse_drag_pointer, FIELD_OPAQUE, 0),
    VAR(mouse_drop_pointer, FIELD_OPAQUE, 0),
};

_Static_assert(COUNT_OF(vars) < 64, "a step has one bit for each var");
const FieldSet appearance_fields = {vars, COUNT_OF(vars), UINT64_MAX};

static const Field step_arguments[] = {
    {"time", FIELD_DOUBLE, offsetof(Step, time), 0, 0, 1e7F},
    {"easing", FIELD_WHOLE, offsetof(Step, easing), 0, 0, 255},
    {"loop", FIELD_WHOLE, offsetof(Step, loop), 0, -1, 65535},
    {"delay", FIELD_DOUBLE, offsetof(Step, delay), 0, -1e7F, 1e7F},
    {"flags", FIELD_WHOLE, offsetof(Step, flags), 0, 0, 65535},
    {"space", FIELD_WHOLE, offsetof(Step, space), 0, SPACE_RGB, SPACE_HCY},
    {"tag", FIELD_NAME, offsetof(Step, tag), 0, 0, 0},
};

const FieldSet step_fields = {step_arguments, COUNT_OF(step_arguments), UINT64_MAX};

const Field *field_find(const FieldSet *set, const char *name) {
    const Field *end = set->fields + set->count;
    for (const Field *field = set->fields; field < end; field++) {
        if (field->name[0] == name[0] && strcmp(field->name, name) == 0 &&
            (set->chosen & field_bit(set, field))) {
            return field;
        }
    }
    for (const Field *field = set->fields; field < end; field++) {
        if (span_is(span_of(name), field->name) && (set->chosen & field_bit(set, field))) {
            return field;
        }
    }
    return NULL;
}

void fields_offer(const FieldSet *set, Suggester *suggester) {
    for (const Field *field = set->fields; field < set->fields + set->count; field++) {
        if (set->chosen & field_bit(set, field)) {
            suggester_offer(suggester, field->name);
        }
    }
}

const Field *field_require(const char *name, lk_error *error) {
    const Field *field = field_find(&appearance_fields, name);
    if (!field) {
        Suggester suggester = {.wanted = name};
        fields_offer(&appearance_fields, &suggester);
        error_set(error, LK_ERROR_NOT_FOUND, "no var \"%.60s\"%s", name, suggester_wording(&suggester));
    }
    return field;
}

double field_number(const Field *field, const void *record) {
    const void *value = field_in(field, record);
    if (field->kind == FIELD_WHOLE) {
        return *(const int32_t *)value;
    }
    return field->kind == FIELD_FLOAT ? *(const float *)value : *(const double *)value;
}

void field_set_number(const Field *field, void *record, double number) {
    void *value = field_in(field, record);
    number = CLAMP(number, field->lowest, field->highest);
    /* Adding zero turns -0 into 0, which equal records must agree on. */
    if (field->kind == FIELD_WHOLE) {
        *(int32_t *)value = (int32_t)floor(number + 0.5);
    } else if (field->kind == FIELD_FLOAT) {
        *(float *)value = (float)number + 0.0F;
    } else {
        *(double *)value = number + 0.0;
    }
}

static size_t field_size(const Field *field) {
    switch (field->kind) {
    case FIELD_FLOAT:
    case FIELD_WHOLE:
        return sizeof(int32_t);
    case FIELD_DOUBLE:
        return sizeof(double);
    case FIELD_COLOR:
    case FIELD_PLAIN_COLOR:
        return sizeof(ColorMatrix);
    case FIELD_TRANSFORM:
        return sizeof(Affine);
    default:
        return sizeof(void *);
    }
}

bool field_equal(const Field *field, const void *a, const void *b) {
    if (field_is_text(field)) {
        return text_equal(*(const char **)field_in(field, a), *(const char **)field_in(field, b));
    }
    return memcmp(field_in(field, a), field_in(field, b), field_size(field)) == 0;
}

void field_copy(const Field *field, void *to, const void *from) {
    memmove(field_in(field, to), field_in(field, from), field_size(field));
}
