/* Numbers, text, colours and transforms. */
#include "appearance/look_read.h"

#include "base/json_writer.h"

#include <math.h>

#define LARGEST_ENTRY 1e9

static bool read_text(LookReader *reader, const Field *field, const Json *value, const char **text) {
    if (value->type != JSON_STRING) {
        return JSON_FAIL_EXPECTED(reader->document, value, reader->error, "text");
    }
    *text = field->kind == FIELD_NAME && !*value->text ? NULL : value->text;
    return true;
}

static bool read_opaque(LookReader *reader, const Json *value, const char **text) {
    Buffer written = {0};
    json_write_tree(&(JsonWriter){.out = &written}, value);
    *text = written.failed ? NULL : arena_text(reader->arena, written.data, written.size);
    buffer_free(&written);
    return *text || FAIL_MEMORY(reader->error);
}

static bool check_range(LookReader *reader, const Json *value, double number, double lowest, double highest) {
    return (number >= lowest && number <= highest) ||
           JSON_FAIL(reader->document, value, reader->error, "%.9g is outside the limits of %.9g to %.9g",
                     number, lowest, highest);
}

static bool read_number(LookReader *reader, const Field *field, const Json *value, void *record) {
    double number = 0;
    if (value->type == JSON_STRING) {
        int constant = 0;
        if (!constants_parse(value->text, &constant, reader->error)) {
            return JSON_FAIL_WITHIN(reader->document, value, reader->error);
        }
        number = constant;
    } else if (value->type == JSON_NUMBER || (value->type == JSON_BOOLEAN && field->highest <= 3)) {
        number = value->number;
    } else {
        return JSON_FAIL_EXPECTED(reader->document, value, reader->error, "a number");
    }
    if (!check_range(reader, value, number, field->lowest, field->highest)) {
        return false;
    }
    if (field->kind == FIELD_WHOLE && number != floor(number)) {
        return JSON_FAIL(reader->document, value, reader->error, "expected a whole number, not %.9g", number);
    }
    field_set_number(field, record, number);
    return true;
}

static bool read_numbers(LookReader *reader, const Json *list, double *numbers) {
    JSON_FOR_EACH (entry, list) {
        if (entry->type != JSON_NUMBER) {
            return JSON_FAIL_EXPECTED(reader->document, entry, reader->error, "a number");
        }
        if (!check_range(reader, entry, entry->number, -LARGEST_ENTRY, LARGEST_ENTRY)) {
            return false;
        }
        *numbers++ = entry->number + 0.0;
    }
    return true;
}

static bool read_transform(LookReader *reader, const Json *value, Affine *transform) {
    double n[6] = {0};
    if (value->type != JSON_ARRAY || value->count != COUNT_OF(n)) {
        return JSON_FAIL(reader->document, value, reader->error, "expected a list of six numbers");
    }
    if (!read_numbers(reader, value, n)) {
        return false;
    }
    *transform = (Affine){n[0], n[1], n[2], n[3], n[4], n[5]};
    return true;
}

static bool read_color_text(LookReader *reader, const Json *value, Pixel *pixel, bool *has_alpha) {
    if (value->type != JSON_STRING) {
        return JSON_FAIL_EXPECTED(reader->document, value, reader->error, "a colour such as \"#rrggbb\"");
    }
    return color_parse(value->text, pixel, has_alpha, reader->error) ||
           JSON_FAIL_WITHIN(reader->document, value, reader->error);
}

static bool read_color_rows(LookReader *reader, const Json *list, ColorMatrix *color) {
    int row = 0;
    for (const Json *entry = list->first; entry; entry = entry->next, row++) {
        Pixel pixel = 0;
        bool has_alpha = false;
        if (entry->type == JSON_NULL) {
            continue;
        }
        if (!read_color_text(reader, entry, &pixel, &has_alpha)) {
            return false;
        }
        for (int column = 0; column < 4; column++) {
            color->rows[row][column] =
                column < ALPHA || has_alpha ? (float)pixel_channel(pixel, column) / 255 : 0;
        }
    }
    return true;
}

static bool read_color_matrix(LookReader *reader, const Json *list, ColorMatrix *color) {
    uint32_t count = list->count;
    if (count >= 3 && count <= 5 && list->first->type != JSON_NUMBER) {
        return read_color_rows(reader, list, color);
    }
    bool has_alpha_column = count >= 16 && count <= COLOR_NUMBERS;
    if (!has_alpha_column && (count < 9 || count > 12)) {
        return JSON_FAIL(
            reader->document, list, reader->error,
            "a colour matrix has 9, 12, 16 or 20 numbers, or 3 to 5 colours; this has %u entries", count);
    }
    double numbers[COLOR_NUMBERS] = {0};
    if (!read_numbers(reader, list, numbers)) {
        return false;
    }
    for (int i = 0; i < (has_alpha_column ? COLOR_NUMBERS : 12); i++) {
        float *entry =
            has_alpha_column ? &color->rows[i / 4][i % 4] : &color->rows[i < 9 ? i / 3 : CONSTANT][i % 3];
        *entry = (float)numbers[i] + 0.0F;
    }
    return true;
}

static bool read_color(LookReader *reader, const Field *field, const Json *value, ColorMatrix *color,
                       bool *has_alpha) {
    *color = (ColorMatrix)COLOR_WHITE;
    if (value->type == JSON_ARRAY && field->kind == FIELD_COLOR) {
        return read_color_matrix(reader, value, color);
    }
    Pixel pixel = 0xffffffff;
    bool is_blank = value->type == JSON_STRING && !*value->text;
    if (!is_blank && !read_color_text(reader, value, &pixel, has_alpha)) {
        return false;
    }
    *color = color_from_pixel(pixel);
    return true;
}

static bool read_game_color(LookReader *reader, const Field *field, const Json *value, ColorMatrix *color,
                            bool *has_alpha) {
    LookReader quiet = *reader;
    quiet.error = NULL;
    if (!read_color(&quiet, field, value, color, has_alpha)) {
        *color = (ColorMatrix)COLOR_WHITE;
        *has_alpha = false;
        json_warn(reader->document, value, "this is not a colour, so white is drawn");
    }
    return true;
}

bool read_value(LookReader *reader, const Field *field, const Json *value, void *record, bool *has_alpha) {
    void *place = field_in(field, record);
    switch (field->kind) {
    case FIELD_TEXT:
    case FIELD_NAME:
        return read_text(reader, field, value, place);
    case FIELD_OPAQUE:
        return read_opaque(reader, value, place);
    case FIELD_COLOR:
    case FIELD_PLAIN_COLOR:
        return (reader->names ? read_game_color : read_color)(reader, field, value, place, has_alpha);
    case FIELD_TRANSFORM:
        return read_transform(reader, value, place);
    default:
        return read_number(reader, field, value, record);
    }
}
