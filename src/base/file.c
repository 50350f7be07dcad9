/* The part of file.h that is the same on every system. */
#include "base/file.h"

#include "base/bounds.h"
#include "base/embedded.h"

#include <stdio.h>
#include <string.h>

bool file_read_rest(int file, size_t limit, Buffer *out, lk_error *error) {
    bool fits = file_size(file) <= limit;
    for (size_t count = 1; fits && count > 0; fits = out->size <= limit) {
        if (!file_read_some(file, out, &count, error)) {
            return false;
        }
    }
    if (!fits) {
        return FAIL(error, LK_ERROR_LIMIT, "larger than the limit of %zu MiB", limit / MEBIBYTE);
    }
    return buffer_finish(out, error);
}

bool file_read(const char *path, size_t limit, Buffer *out, lk_error *error) {
    int file = file_open(path, error);
    bool done = file >= 0 && file_read_rest(file, limit, out, error);
    file_close(file);
    return done;
}

bool file_read_from_roots(const Roots *roots, const char *path, size_t limit, Buffer *out, lk_error *error) {
    char normal[PATH_SIZE];
    char found[PATH_SIZE];
    if (!path_normalize(path, normal, error)) {
        return false;
    }
    if (roots_find(roots, normal, found, error)) {
        return file_read(found, limit, out, error);
    }
    const EmbeddedFile *builtin = embedded_find(normal);
    if (builtin) {
        buffer_append(out, builtin->bytes, builtin->size);
    }
    return builtin && buffer_finish(out, error);
}

bool path_beside(const char *from, const char *path, char out[PATH_SIZE], lk_error *error) {
    const char *slash = strrchr(from, '/');
    int folder_length = slash && path[0] != '/' ? (int)(slash - from) + 1 : 0;
    if (snprintf(out, PATH_SIZE, "%.*s%s", folder_length, from, path) >= PATH_SIZE) {
        return FAIL(error, LK_ERROR_LIMIT, "the path is past the limit of %d bytes", PATH_SIZE - 1);
    }
    for (char *letter = strchr(out + folder_length, '\\'); letter; letter = strchr(letter, '\\')) {
        *letter = '/';
    }
    return true;
}
