/* The vars of each record, as tables. Reading, writing, editing and animating all go by these. */
#ifndef APPEARANCE_FIELDS_H
#define APPEARANCE_FIELDS_H

#include "appearance/appearance.h"
#include "base/text.h"

typedef enum {
    FIELD_TEXT,
    FIELD_NAME,   /* Text for which "" means unset. */
    FIELD_OPAQUE, /* Any JSON, kept as text. */
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_WHOLE,
    FIELD_COLOR, /* Text or a matrix. */
    FIELD_PLAIN_COLOR,
    FIELD_TRANSFORM,
    FIELD_LOOKS, /* This and the rest are lists. */
    FIELD_FILTERS,
    FIELD_VERBS,
    FIELD_STEPS,
    FIELD_FACINGS
} FieldKind;

enum {
    STAYS_ON_ASSIGN = 1, /* BYOND's `appearance = other` leaves it alone. */
    INTERPOLATED = 2,    /* animate() interpolates it; the others switch. */
    BY_WHOLE_PIXELS = 4  /* While it is interpolated, its change is truncated to whole pixels. */
};

typedef struct {
    const char *name;
    FieldKind kind;
    uint16_t offset, traits;
    float lowest, highest;
} Field;

/* Some of a table's fields: those whose bit is set in `chosen`. */
typedef struct {
    const Field *fields;
    size_t count;
    uint64_t chosen;
} FieldSet;

extern const FieldSet appearance_fields;
extern const FieldSet step_fields;

typedef enum {
    FILTER_ALPHA,
    FILTER_DISPLACE,
    FILTER_COLOR,
    FILTER_LAYER,
    FILTER_OUTLINE,
    FILTER_DROP_SHADOW,
    FILTER_BLUR,
    FILTER_BLOOM,
    FILTER_MOTION_BLUR,
    FILTER_ANGULAR_BLUR,
    FILTER_RADIAL_BLUR,
    FILTER_RAYS,
    FILTER_RIPPLE,
    FILTER_WAVE,
    FILTER_TYPES
} FilterType;

const char *filter_type_name(FilterType type);
FieldSet filter_fields(FilterType type);
Filter filter_defaults(FilterType type);

/* In any letter case. NULL if there is none. */
const Field *field_find(const FieldSet *set, const char *name);
/* The same for an appearance's var, with an error that suggests a near name. */
const Field *field_require(const char *name, lk_error *error);
void fields_offer(const FieldSet *set, Suggester *suggester);

static inline uint64_t field_bit(const FieldSet *set, const Field *field) {
    return UINT64_C(1) << (field - set->fields);
}

static inline bool field_is_text(const Field *field) {
    return field->kind <= FIELD_OPAQUE;
}

static inline bool field_is_number(const Field *field) {
    return field->kind >= FIELD_FLOAT && field->kind <= FIELD_WHOLE;
}

static inline bool field_is_list(const Field *field) {
    return field->kind >= FIELD_LOOKS;
}

/* The field within a record, to be cast to its kind's type. */
static inline void *field_in(const Field *field, const void *record) {
    return (char *)record + field->offset;
}

double field_number(const Field *field, const void *record);
/* Clamps to the field's range. */
void field_set_number(const Field *field, void *record, double number);
bool field_equal(const Field *field, const void *a, const void *b);
/* Copies the value or the pointer; it takes no reference. */
void field_copy(const Field *field, void *to, const void *from);

#endif
