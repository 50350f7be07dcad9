/* What a page needs to know of a wardrobe, once. */
#ifndef SERVICE_CONSTANTS_H
#define SERVICE_CONSTANTS_H

#include "base/json_writer.h"
#include "service/generation.h"
#include "wardrobe/colors.h"

bool constants_json(const Generation *generation, lk_bytes *out, lk_error *error);

/* Colours run together as one text. */
void write_color_string(JsonWriter *writer, const char *key, const Pixel *colors, size_t count);

#endif
