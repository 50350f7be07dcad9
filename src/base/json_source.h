/* Copies parsed JSON as it was spelled, less its white space. json_write_tree would respell 1.50, a long
 * integer or an escape. */
#ifndef BASE_JSON_SOURCE_H
#define BASE_JSON_SOURCE_H

#include "base/json_writer.h"

/* The value must be the document's, whose text must still be there. */
void json_write_source(JsonWriter *writer, const JsonDocument *document, const Json *value);
void json_write_source_key(JsonWriter *writer, const JsonDocument *document, const Json *member);
void json_write_source_member(JsonWriter *writer, const JsonDocument *document, const Json *member);

/* Whatever their spelling, but with members in the same order. NULL is the same as null. */
bool json_same(const Json *a, const Json *b);

#endif
