/* From interned records back to JSON, and reading single vars. */
#include "appearance/fields.h"
#include "base/hash.h"
#include "base/json_writer.h"
#include "icon/icon.h"

#include <math.h>

static void write_value(JsonWriter *json, const Field *field, const void *record);

static void write_members(JsonWriter *json, const FieldSet *set, const void *record, const void *defaults) {
    for (const Field *field = set->fields; field < set->fields + set->count; field++) {
        if ((set->chosen & field_bit(set, field)) && !(defaults && field_equal(field, record, defaults))) {
            json_write_key(json, field->name);
            write_value(json, field, record);
        }
    }
}

static void write_look(JsonWriter *json, const lk_appearance *appearance, const lk_appearance *defaults) {
    json_open(json, '{');
    write_members(json, &appearance_fields, appearance, defaults);
    json_close(json, '}');
}

static void write_filter(JsonWriter *json, const Filter *filter) {
    FilterType type = (FilterType)filter->type;
    FieldSet arguments = filter_fields(type);
    Filter defaults = filter_defaults(type);
    json_open(json, '{');
    json_write_text_member(json, "type", filter_type_name(type));
    write_members(json, &arguments, filter, &defaults);
    json_close(json, '}');
}

static void write_step(JsonWriter *json, const Step *step) {
    json_open(json, '{');
    write_members(json, &step_fields, step, &(Step){0});
    if (step->vars == WHOLE_APPEARANCE) {
        json_write_key(json, "appearance");
        write_look(json, step->to, &default_appearance);
    } else {
        write_members(json, &(FieldSet){appearance_fields.fields, appearance_fields.count, step->vars},
                      step->to, NULL);
    }
    json_close(json, '}');
}

static void write_list(JsonWriter *json, FieldKind kind, const lk_list *list) {
    json_open(json, kind == FIELD_FACINGS ? '{' : '[');
    for (size_t i = 0; i < list_count(list); i++) {
        const void *entry = list_at(list, i);
        if (kind == FIELD_FILTERS) {
            write_filter(json, entry);
        } else if (kind == FIELD_STEPS) {
            write_step(json, entry);
        } else if (kind == FIELD_VERBS) {
            json_write_text(json, *(const char *const *)entry);
        } else if (entry) {
            if (kind == FIELD_FACINGS) {
                json_write_key(json, dir_names[i]);
            }
            write_look(json, entry, &default_appearance);
        }
    }
    json_close(json, kind == FIELD_FACINGS ? '}' : ']');
}

static void write_color(JsonWriter *json, const Field *field, const ColorMatrix *color) {
    Pixel pixel = color_to_pixel(color);
    ColorMatrix in_bytes = color_from_pixel(pixel);
    /* In an appearance alpha digits would mean the `alpha` var, so only plain colours use them. */
    if (field->kind == FIELD_PLAIN_COLOR || (color_equal(color, &in_bytes) && pixel_alpha(pixel) == 255)) {
        char text[COLOR_TEXT_SIZE];
        color_format(pixel, text);
        json_write_text(json, text);
        return;
    }
    json_open(json, '[');
    for (int i = 0; i < COLOR_NUMBERS; i++) {
        json_write_float(json, color->rows[i / 4][i % 4]);
    }
    json_close(json, ']');
}

static void write_value(JsonWriter *json, const Field *field, const void *record) {
    const void *value = field_in(field, record);
    if (field_is_list(field)) {
        write_list(json, field->kind, *(const lk_list *const *)value);
    } else if (field->kind == FIELD_OPAQUE && *(const char *const *)value) {
        json_write_raw(json, *(const char *const *)value);
    } else if (field_is_text(field)) {
        json_write_text(json, *(const char *const *)value);
    } else if (field->kind == FIELD_FLOAT) {
        json_write_float(json, *(const float *)value);
    } else if (field_is_number(field)) {
        json_write_number(json, field_number(field, record));
    } else if (field->kind == FIELD_TRANSFORM) {
        const Affine *m = value;
        json_write_numbers(json, (const double[]){m->a, m->b, m->c, m->d, m->e, m->f}, 6);
    } else {
        write_color(json, field, value);
    }
}

bool lk_appearance_save(const lk_appearance *appearance, const lk_appearance *defaults, lk_bytes *out,
                        lk_error *error) {
    Buffer text = {0};
    write_look(&(JsonWriter){.out = &text}, appearance, defaults ? defaults : &default_appearance);
    return buffer_give(&text, out, error);
}

bool lk_appearance_hash(const lk_appearance *appearance, char out[33], lk_error *error) {
    lk_bytes text;
    if (!lk_appearance_save(appearance, NULL, &text, error)) {
        return false;
    }
    hash_digest(text.data, text.size, out);
    lk_bytes_free(&text);
    return true;
}

bool lk_appearance_json(const lk_appearance *appearance, const char *var, lk_bytes *out, lk_error *error) {
    const Field *field = field_require(var, error);
    Buffer text = {0};
    if (field) {
        write_value(&(JsonWriter){.out = &text}, field, appearance);
    }
    return buffer_give_if(field != NULL, &text, out, error);
}

const char *lk_appearance_text(const lk_appearance *appearance, const char *var) {
    const Field *field = field_find(&appearance_fields, var);
    return field && field_is_text(field) ? *(const char **)field_in(field, appearance) : NULL;
}

double lk_appearance_number(const lk_appearance *appearance, const char *var) {
    const Field *field = field_find(&appearance_fields, var);
    return field && field_is_number(field) ? field_number(field, appearance) : NAN;
}
