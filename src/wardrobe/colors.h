/* The colours that players choose, and what they make of a sprite. */
#ifndef WARDROBE_COLORS_H
#define WARDROBE_COLORS_H

#include "base/json_writer.h"
#include "wardrobe/wardrobe.h"

#define OPAQUE_WHITE UINT32_C(0xffffffff)

enum { FINISH_COLORS = 4, COLOR_STRING_SIZE = 7 * MOST_COLORS + 1 };

/* "#rrggbb" run together, any one colour, or a list of single colours in which null leaves one out. */
bool colors_read(const Json *value, Colors *colors, lk_error *error);
void colors_format(const Pixel *colors, size_t count, char out[COLOR_STRING_SIZE]);
/* A member whose value is the colours run together as one text. */
void write_color_string(JsonWriter *writer, const char *key, const Pixel *colors, size_t count);
void json_write_color(JsonWriter *writer, Pixel color);
void json_write_colors(JsonWriter *writer, const Pixel *colors, size_t count);
/* Those that are given, as a list with null for each gap. */
void json_write_given_colors(JsonWriter *writer, const Colors *colors);

/* Every colour that an entry's sprites can name. */
typedef struct {
    Pixel chosen[MOST_COLORS];
    Pixel body[BODY_COLORS];
} Paints;

extern const Pixel plain_body_colors[BODY_COLORS];
extern const char *const body_color_names[BODY_COLORS];
extern const Tint untinted;

/* The entry's own colours fill in those that are not given. `entry` and `given` may be NULL. */
Paints paints_for(const Entry *entry, const Colors *given, const Pixel body[BODY_COLORS]);
ColorMatrix tint_matrix(const Tint *tint, const Paints *paints);

#endif
