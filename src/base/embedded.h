/* Files that the build puts inside a program. tools/embed.c writes their tables. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include "base/text.h"

typedef struct {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} EmbeddedFile;

/* In any letter case, or NULL. A table ends with an entry that has no path, and may itself be NULL. */
static inline const EmbeddedFile *embedded_find(const EmbeddedFile *table, const char *path) {
    for (const EmbeddedFile *file = table; file && file->path; file++) {
        if (span_is(span_of(path), file->path)) {
            return file;
        }
    }
    return NULL;
}

#endif
