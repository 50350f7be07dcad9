#include "pixel/color.h"

#include "base/text.h"
#include "pixel/sample.h"

#include <stdio.h>

static const struct {
    const char *name, *digits;
} named_colors[] = {
    {"black", "#000000"},         {"silver", "#c0c0c0"},  {"gray", "#808080"},   {"grey", "#808080"},
    {"white", "#ffffff"},         {"maroon", "#800000"},  {"red", "#ff0000"},    {"purple", "#800080"},
    {"fuchsia", "#ff00ff"},       {"magenta", "#ff00ff"}, {"green", "#00c000"},  {"lime", "#00ff00"},
    {"olive", "#808000"},         {"gold", "#808000"},    {"yellow", "#ffff00"}, {"navy", "#000080"},
    {"blue", "#0000ff"},          {"teal", "#008080"},    {"aqua", "#00ffff"},   {"cyan", "#00ffff"},
    {"transparent", "#00000000"},
};

static bool parse_digits(Span digits, Pixel *color, bool *has_alpha) {
    size_t each = digits.length > 4 ? 2 : 1;
    size_t channels = digits.length / each;
    if (channels * each != digits.length || channels < 3 || channels > 4) {
        return false;
    }
    *has_alpha = channels == 4;
    *color = *has_alpha ? 0 : 0xff000000;
    for (size_t channel = 0; channel < channels; channel++) {
        int high = hex_digit_value(digits.start[channel * each]);
        int low = hex_digit_value(digits.start[channel * each + each - 1]);
        if (high < 0 || low < 0) {
            return false;
        }
        *color |= (Pixel)(high * 16 + low) << (8 * channel);
    }
    return true;
}

/* Nearly every colour is "#rrggbb", whose six digits are checked and converted together. */
static bool parse_usual(const char *text, Pixel *color) {
    const uint64_t ones = UINT64_C(0x010101010101);
    uint64_t word = 0;
    if (text[0] != '#' || strlen(text) != sizeof word - 1) {
        return false;
    }
    memcpy(&word, text, sizeof word);
    word >>= 8;
    uint64_t letters = word >> 6 & ones;
    uint64_t values = (word & 15 * ones) + 9 * letters;
    uint64_t past_nine = (values + 6 * ones) >> 4 & ones;
    /* Written out again, they are the same text only if they were digits. */
    if ((values & 16 * ones) || values + '0' * ones + ('a' - '0' - 10) * past_nine != (word | letters << 5)) {
        return false;
    }
    uint64_t pairs = values << 4 | values >> 8;
    *color = (Pixel)((pairs & 0xff) | (pairs >> 8 & 0xff00) | (pairs >> 16 & 0xff0000) | 0xff000000);
    return true;
}

bool color_parse(const char *text, Pixel *color, bool *has_alpha, lk_error *error) {
    if (parse_usual(text, color)) {
        *has_alpha = false;
        return true;
    }
    Span given = span_trimmed(span_of(text));
    if (given.start[0] == '#' && parse_digits((Span){given.start + 1, given.length - 1}, color, has_alpha)) {
        return true;
    }
    Suggester suggester = {.wanted = text};
    for (size_t i = 0; i < COUNT_OF(named_colors); i++) {
        if (span_is(given, named_colors[i].name)) {
            return parse_digits(span_of(named_colors[i].digits + 1), color, has_alpha);
        }
    }
    for (size_t i = 0; i < COUNT_OF(named_colors); i++) {
        suggester_offer(&suggester, named_colors[i].name);
    }
    return FAIL(error, LK_ERROR_INPUT,
                "\"%.60s\" is not a colour (#rgb, #rgba, #rrggbb, #rrggbbaa or a name)%s", text,
                suggester_wording(&suggester));
}

void color_format(Pixel color, char out[COLOR_TEXT_SIZE]) {
    (void)snprintf(out, COLOR_TEXT_SIZE, "#%02x%02x%02x%02x", pixel_channel(color, RED),
                   pixel_channel(color, GREEN), pixel_channel(color, BLUE), pixel_alpha(color));
    if (pixel_alpha(color) == 255) {
        out[7] = '\0';
    }
}

ColorMatrix color_from_pixel(Pixel color) {
    Channels shares = pixel_to_channels(color) / 255;
    return (ColorMatrix)COLOR_DIAGONAL(shares[RED], shares[GREEN], shares[BLUE], shares[ALPHA]);
}

Pixel color_to_pixel(const ColorMatrix *color) {
    Pixel pixel = 0;
    for (int channel = 0; channel < 4; channel++) {
        pixel |= to_byte(color->rows[channel][channel]) << (8 * channel);
    }
    return pixel;
}

bool color_is_plain(const ColorMatrix *color) {
    static const ColorMatrix highest = COLOR_WHITE;
    int outside = 0;
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 4; column++) {
            float entry = color->rows[row][column];
            outside |= (entry < 0) | (entry > highest.rows[row][column]);
        }
    }
    return !outside;
}

void color_reset_output(ColorMatrix *color, int channel) {
    for (int row = RED; row <= CONSTANT; row++) {
        color->rows[row][channel] = row == channel ? 1.0F : 0.0F;
    }
}

bool color_equal(const ColorMatrix *a, const ColorMatrix *b) {
    /* No entry is ever NaN, and none that is stored is -0. */
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

ColorMatrix color_then(const ColorMatrix *first, const ColorMatrix *second) {
    ColorMatrix both;
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 4; column++) {
            float sum = row == CONSTANT ? second->rows[CONSTANT][column] : 0;
            for (int through = 0; through < 4; through++) {
                sum += first->rows[row][through] * second->rows[through][column];
            }
            /* A long chain of large entries must not reach infinity. */
            both.rows[row][column] = CLAMP(sum, -1e9F, 1e9F);
        }
    }
    return both;
}
