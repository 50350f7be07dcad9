/* Small helpers that every folder uses. */
#ifndef BASE_UTIL_H
#define BASE_UTIL_H

#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* Copies a caller's options struct, which may be NULL, or from an older or newer release. */
static inline void copy_options(void *ours, size_t our_size, const void *theirs) {
    memset(ours, 0, our_size);
    if (theirs) {
        size_t their_size = *(const size_t *)theirs;
        memcpy(ours, theirs, MIN(our_size, their_size));
    }
}

#endif
