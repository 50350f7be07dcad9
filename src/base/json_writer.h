/* Writes JSON into a buffer, with the commas in the right places. yyjson's own writer needs a whole tree
 * first. */
#ifndef BASE_JSON_WRITER_H
#define BASE_JSON_WRITER_H

#include "base/buffer.h"
#include "base/json.h"

typedef struct {
    Buffer *out;
    bool needs_comma;
} JsonWriter;

/* `bracket` is one of { [ } ] */
void json_open(JsonWriter *writer, char bracket);
void json_close(JsonWriter *writer, char bracket);
void json_write_key(JsonWriter *writer, const char *key);

/* NULL is written as null. Bytes that are not UTF-8 become what utf8_repair makes of them. */
void json_write_text(JsonWriter *writer, const char *text);
/* The same, as the callback of an `lk_warnings` whose user is a writer. */
void json_write_warning(void *writer, const char *message);
void json_write_number(JsonWriter *writer, double value);
void json_write_float(JsonWriter *writer, float value);
void json_write_boolean(JsonWriter *writer, bool value);
void json_write_numbers(JsonWriter *writer, const double *values, size_t count);
/* As a data URL. */
void json_write_png(JsonWriter *writer, const void *png, size_t size);
void json_write_tree(JsonWriter *writer, const Json *value);
/* Text that is JSON already. */
void json_write_raw(JsonWriter *writer, const char *json);

void json_write_text_member(JsonWriter *writer, const char *key, const char *text);
void json_write_number_member(JsonWriter *writer, const char *key, double value);
void json_write_boolean_member(JsonWriter *writer, const char *key, bool value);
void json_open_member(JsonWriter *writer, const char *key, char bracket);

#endif
