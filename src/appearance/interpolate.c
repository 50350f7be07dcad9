#include "appearance/interpolate.h"

#include "base/maths.h"

#include <math.h>

/* Scale and shear first, then a turn. */
typedef struct {
    double scale_x, shear, scale_y, turns;
} Decomposed;

static double between(double from, double to, double part) {
    return from + (to - from) * part;
}

static double stored(double value) {
    return CLAMP(value, -1e9, 1e9) + 0.0;
}

float stored_entry(double entry) {
    return (float)stored(entry) + 0.0F;
}

Affine stored_transform(Affine m) {
    return (Affine){stored(m.a), stored(m.b), stored(m.c), stored(m.d), stored(m.e), stored(m.f)};
}

static bool decompose(const Affine *m, Decomposed *parts) {
    double determinant = m->a * m->e - m->b * m->d;
    double scale_x = sqrt(m->a * m->a + m->d * m->d);
    if (fabs(determinant) < 1e-12) {
        return false;
    }
    *parts = (Decomposed){scale_x, (m->a * m->b + m->d * m->e) / scale_x, determinant / scale_x,
                          turns_towards(m->a, m->d)};
    return true;
}

static double short_way(double from_turns, double to_turns) {
    return to_turns - from_turns - floor(to_turns - from_turns + 0.5);
}

static bool is_half(double turn) {
    return fabs(turn) > 0.5 - TIE;
}

static Affine transform_between(const Affine *from, const Affine *to, Progress progress) {
    double part = progress.part;
    Affine linear = {between(from->a, to->a, part), between(from->b, to->b, part),
                     between(from->c, to->c, part), between(from->d, to->d, part),
                     between(from->e, to->e, part), between(from->f, to->f, part)};
    Decomposed start;
    Decomposed end;
    if (progress.linear_transform || !decompose(from, &start) || !decompose(to, &end)) {
        return linear;
    }
    double turn = short_way(start.turns, end.turns);
    if (is_half(turn)) {
        /* A half turn has no short way round. The matrix's first row may have one; if not, it is a flip. */
        double hint = short_way(turns_towards(from->a, -from->b), turns_towards(to->a, -to->b));
        if (is_half(hint)) {
            return linear;
        }
        turn = copysign(0.5, hint);
    }
    double sine = sine_of_turns(start.turns + turn * part);
    double cosine = cosine_of_turns(start.turns + turn * part);
    Affine stretch = {between(start.scale_x, end.scale_x, part),
                      between(start.shear, end.shear, part),
                      0,
                      0,
                      between(start.scale_y, end.scale_y, part),
                      0};
    return affine_then(&stretch, &(Affine){cosine, -sine, linear.c, sine, cosine, linear.f});
}

static ColorMatrix plain_color_between(const ColorMatrix *from, const ColorMatrix *to, Progress progress) {
    double start[4];
    double end[4];
    for (int i = 0; i < 4; i++) {
        start[i] = from->rows[i][i];
        end[i] = to->rows[i][i];
    }
    color_to_space(start, progress.space);
    color_to_space(end, progress.space);
    if (progress.space != SPACE_RGB) {
        /* Hue takes the short way round, and a grey has none of its own. */
        start[0] = start[1] == 0 ? end[0] : start[0];
        end[0] = end[1] == 0 ? start[0] : end[0] - floor(end[0] - start[0] + 0.5);
    }
    for (int i = 0; i < 4; i++) {
        end[i] = between(start[i], end[i], progress.part);
    }
    color_from_space(end, progress.space);
    return color_from_pixel(to_byte(end[RED]) | to_byte(end[GREEN]) << 8 | to_byte(end[BLUE]) << 16 |
                            to_byte(end[ALPHA]) << 24);
}

static ColorMatrix color_between(const ColorMatrix *from, const ColorMatrix *to, Progress progress) {
    if (color_is_plain(from) && color_is_plain(to)) {
        return plain_color_between(from, to, progress);
    }
    ColorMatrix color;
    for (int i = 0; i < COLOR_NUMBERS; i++) {
        color.rows[i / 4][i % 4] =
            stored_entry(between(from->rows[i / 4][i % 4], to->rows[i / 4][i % 4], progress.part));
    }
    return color;
}

static double number_between(const Field *field, const void *from, const void *to, double part) {
    double start = field_number(field, from);
    double change = (field_number(field, to) - start) * part;
    return start + (field->traits & BY_WHOLE_PIXELS ? trunc(change + copysign(TIE, change)) : change);
}

void interpolate_fields(const FieldSet *set, const void *from, void *record, Progress progress) {
    for (const Field *field = set->fields; field < set->fields + set->count; field++) {
        if (!(set->chosen & field_bit(set, field)) || !(field->traits & INTERPOLATED) ||
            field_is_list(field) || field_equal(field, from, record) || progress.part == 1) {
            continue;
        }
        void *value = field_in(field, record);
        if (progress.part == 0) {
            field_copy(field, record, from);
        } else if (field_is_number(field)) {
            field_set_number(field, record, number_between(field, from, record, progress.part));
        } else if (field->kind == FIELD_TRANSFORM) {
            *(Affine *)value = stored_transform(transform_between(field_in(field, from), value, progress));
        } else {
            *(ColorMatrix *)value = color_between(field_in(field, from), value, progress);
        }
    }
}

typedef struct {
    const lk_list *from;
    Progress progress;
} FilterTween;

static bool interpolate_filter(void *state, const void *entry, size_t index, const void **result,
                               lk_error *error) {
    const FilterTween *tween = state;
    Filter filter = *(const Filter *)entry;
    const Filter *from = index < list_count(tween->from) ? list_at(tween->from, index) : NULL;
    if (!from || from == entry || from->type != filter.type) {
        *result = record_retain(entry);
        return true;
    }
    FieldSet arguments = filter_fields((FilterType)filter.type);
    interpolate_fields(&arguments, from, &filter, tween->progress);
    *result = intern(record_interner(entry), FILTER_SHAPE, &filter, error);
    return *result != NULL;
}

bool interpolate_filters(const lk_list *from, const lk_list **filters, Progress progress, lk_error *error) {
    return from == *filters || list_map(filters, interpolate_filter, &(FilterTween){from, progress}, error);
}
