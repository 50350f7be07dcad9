/* Undoes one change to a character, and leaves later changes alone (docs/protocol.md#undo). Characters are
 * JSON text here, so values keep their bytes. NULL stands for no character. */
#ifndef CHARACTER_INVERSE_H
#define CHARACTER_INVERSE_H

#include "base/error.h"

/* Gives the preferences that the change touched: `from` as it left them, and `to` as it found them. */
bool inverse_of(const char *before, const char *after, lk_bytes *from, lk_bytes *to, lk_error *error);

/* `blank` is what is shown where there is no character. A conflict is a value that has changed again since,
 * which stays as it is. */
bool inverse_apply(const char *from, const char *to, const char *current, const char *blank, lk_bytes *out,
                   bool *has_conflict, lk_error *error);

#endif
