/* Decimal numbers as text. The C library's own would follow the host process's locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/buffer.h"
#include "base/text.h"

#include <stdint.h>

/* False unless all of the text is one finite decimal number. */
bool number_parse(Span text, double *out);
/* The same for a whole number from 0 to 2^53. */
bool number_parse_count(Span text, uint64_t *out);

/* The shortest text that reads back as the same double, or as the same float. */
void number_append(Buffer *out, double value);
void number_append_float(Buffer *out, float value);

#endif
