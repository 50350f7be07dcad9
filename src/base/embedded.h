/* The files that the build puts inside the library: the built-in wardrobe and its icons. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include "base/text.h"

#define EMBEDDED_FOLDER "builtin"

typedef struct {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} EmbeddedFile;

/* Generated. The last one has no path. */
extern const EmbeddedFile embedded_files[];

/* In any letter case. NULL if there is none. */
static inline const EmbeddedFile *embedded_find(const char *path) {
    const EmbeddedFile *file = embedded_files;
    while (file->path && !span_is(span_of(path), file->path)) {
        file++;
    }
    return file->path ? file : NULL;
}

#endif
