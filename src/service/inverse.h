/* What takes one change to a slot back, and leaves later changes alone (docs/protocol.md#undo). Characters
 * are JSON text here, so values keep their bytes, and NULL is an empty slot. */
#ifndef SERVICE_INVERSE_H
#define SERVICE_INVERSE_H

#include "base/error.h"

/* The preferences that the change touched, as it left them and as it found them. */
typedef struct {
    lk_bytes from, to;
} Inverse;

bool inverse_of(const char *before, const char *after, Inverse *inverse, lk_error *error);
void inverse_free(Inverse *inverse);

typedef struct {
    lk_bytes json;
    bool has_conflict; /* Something had changed again, and stays as it is. */
} Reverted;

/* `blank` is what an empty slot shows. */
bool inverse_apply(const char *from, const char *to, const char *current, const char *blank, Reverted *out,
                   lk_error *error);

#endif
