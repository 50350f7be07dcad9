/* Growing bytes. Once memory runs out, later writes do nothing, so callers check once at the end.
 * A zeroed Buffer is empty. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/error.h"

typedef struct {
    char *data;
    size_t size, capacity;
    bool failed;
} Buffer;

/* Room for `count` more bytes and a NUL, without counting them in `size`. NULL on failure. */
char *buffer_reserve(Buffer *buffer, size_t count);
void buffer_append(Buffer *buffer, const void *bytes, size_t count);
void buffer_append_text(Buffer *buffer, const char *text);
/* Never use this for fractions: their spelling depends on the host's locale. See number.h. */
PRINTF_LIKE(2) void buffer_print(Buffer *buffer, const char *format, ...);

/* Empties the buffer but keeps its memory. */
void buffer_clear(Buffer *buffer);
/* Ends the bytes with a NUL, or reports that some write failed. */
bool buffer_finish(Buffer *buffer, lk_error *error);
/* Finishes the buffer and moves its bytes to `out`. It is left empty either way. */
bool buffer_give(Buffer *buffer, lk_bytes *out, lk_error *error);
/* The same if `done`; otherwise frees the buffer, empties `out` and leaves the error alone. */
bool buffer_give_if(bool done, Buffer *buffer, lk_bytes *out, lk_error *error);
void buffer_free(Buffer *buffer);

#endif
