#include "wardrobe/colors.h"

#include "base/util.h"

enum { HEX_LENGTH = 7 };

const Pixel plain_body_colors[BODY_COLORS] = {OPAQUE_WHITE, OPAQUE_WHITE, OPAQUE_WHITE, OPAQUE_WHITE,
                                              OPAQUE_WHITE};

const char *const body_color_names[BODY_COLORS] = {"skin", "mutant1", "mutant2", "mutant3", "hair"};

const Tint untinted = {.suffix = ""};

static bool parse_one(const char *text, Colors *colors, size_t index, lk_error *error) {
    bool has_alpha = false;
    colors->given |= 1U << index;
    return color_parse(text, &colors->values[index], &has_alpha, error) &&
           (pixel_alpha(colors->values[index]) == 255 ||
            FAIL(error, LK_ERROR_INPUT, "\"%.20s\" is not opaque", text));
}

static bool colors_parse(const char *text, Colors *colors, lk_error *error) {
    *colors = (Colors){0};
    size_t length = strlen(text);
    if (length < 2 * (size_t)HEX_LENGTH || text[0] != '#') {
        return parse_one(text, colors, 0, error);
    }
    if (length % HEX_LENGTH != 0 || length / HEX_LENGTH > MOST_COLORS) {
        return FAIL(error, LK_ERROR_INPUT, "expected up to %d \"#rrggbb\" run together", MOST_COLORS);
    }
    for (size_t i = 0; i < length / HEX_LENGTH; i++) {
        char one[HEX_LENGTH + 1] = {0};
        memcpy(one, text + i * HEX_LENGTH, HEX_LENGTH);
        if (one[0] != '#' || !parse_one(one, colors, i, error)) {
            return FAIL(error, LK_ERROR_INPUT, "expected \"#rrggbb\", not \"%s\"", one);
        }
    }
    return true;
}

bool colors_read(const Json *value, Colors *colors, lk_error *error) {
    if (value->type == JSON_STRING) {
        return colors_parse(value->text, colors, error);
    }
    *colors = (Colors){0};
    if (value->type != JSON_ARRAY || value->count > MOST_COLORS) {
        return FAIL(error, LK_ERROR_INPUT, "expected a colour, or a list of up to %d", MOST_COLORS);
    }
    size_t index = 0;
    for (const Json *one = value->first; one; one = one->next, index++) {
        if (one->type != JSON_STRING && one->type != JSON_NULL) {
            return FAIL(error, LK_ERROR_INPUT, "expected a colour, not %s", json_type_name(one));
        }
        if (one->type == JSON_STRING && !parse_one(one->text, colors, index, error)) {
            return false;
        }
    }
    return true;
}

void colors_format(const Pixel *colors, size_t count, char out[COLOR_STRING_SIZE]) {
    for (size_t i = 0; i < count; i++) {
        char one[COLOR_TEXT_SIZE];
        color_format(colors[i], one);
        memcpy(out + i * HEX_LENGTH, one, HEX_LENGTH);
    }
    out[count * HEX_LENGTH] = '\0';
}

void write_color_string(JsonWriter *writer, const char *key, const Pixel *colors, size_t count) {
    char text[COLOR_STRING_SIZE];
    colors_format(colors, count, text);
    json_write_text_member(writer, key, text);
}

void json_write_color(JsonWriter *writer, Pixel color) {
    char text[COLOR_TEXT_SIZE];
    color_format(color, text);
    json_write_text(writer, text);
}

void json_write_colors(JsonWriter *writer, const Pixel *colors, size_t count) {
    json_open(writer, '[');
    for (size_t i = 0; i < count; i++) {
        json_write_color(writer, colors[i]);
    }
    json_close(writer, ']');
}

void json_write_given_colors(JsonWriter *writer, const Colors *colors) {
    json_open(writer, '[');
    for (unsigned i = 0; colors->given >> i; i++) {
        if (colors->given & BIT(i)) {
            json_write_color(writer, colors->values[i]);
        } else {
            json_write_text(writer, NULL);
        }
    }
    json_close(writer, ']');
}

static Pixel look_up(ColorRef ref, const Paints *paints) {
    switch (ref.source) {
    case CHOSEN_COLOR:
        return paints->chosen[ref.value];
    case BODY_COLOR:
        return paints->body[ref.value];
    default:
        return ref.value;
    }
}

Paints paints_for(const Entry *entry, const Colors *given, const Pixel body[BODY_COLORS]) {
    Paints paints;
    memset(paints.chosen, 0xff, sizeof paints.chosen);
    memcpy(paints.body, body, sizeof paints.body);
    for (size_t i = 0; i < MOST_COLORS; i++) {
        if (given && given->given & BIT(i)) {
            paints.chosen[i] = given->values[i];
        } else if (entry && i < entry->color_count) {
            paints.chosen[i] = look_up(entry->colors[i], &paints);
        }
    }
    return paints;
}

ColorMatrix tint_matrix(const Tint *tint, const Paints *paints) {
    ColorMatrix matrix = COLOR_WHITE;
    if (tint->form == PLAIN_TINT) {
        return color_from_pixel(look_up(tint->colors[0], paints));
    }
    for (int row = RED; tint->form == PACKED_TINT && row <= BLUE; row++) {
        Pixel color = look_up(tint->colors[row], paints);
        for (int column = RED; column <= BLUE; column++) {
            matrix.rows[row][column] = (float)pixel_channel(color, column) / 255;
        }
    }
    return tint->form == MATRIX_TINT ? *tint->matrix : matrix;
}
