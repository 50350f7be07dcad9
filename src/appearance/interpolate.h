/* Values part of the way from one to another. */
#ifndef APPEARANCE_INTERPOLATE_H
#define APPEARANCE_INTERPOLATE_H

#include "appearance/fields.h"

typedef struct {
    double part; /* 0 to 1, or past either when a curve overshoots. */
    ColorSpace space;
    bool linear_transform;
} Progress;

/* Changes `record`, which holds the end values, in every field that blends and is not a list. */
void interpolate_fields(const FieldSet *set, const void *from, void *record, Progress progress);

/* The same for the filters in `*filters`, where both lists have one type in one place. */
bool interpolate_filters(const lk_list *from, const lk_list **filters, Progress progress, lk_error *error);

/* Into the form that interned records need: bounded, and with no -0. */
Affine stored_transform(Affine transform);
float stored_entry(double entry);

#endif
