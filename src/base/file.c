/* The part of file.h that is the same on every system. */
#include "base/file.h"

#include "base/bounds.h"
#include "base/system.h"

#include <stdio.h>
#include <string.h>

static bool check_fit(bool fits, size_t limit, lk_error *error) {
    return fits || FAIL(error, LK_ERROR_LIMIT, "larger than the limit of %zu MiB", limit / MEBIBYTE);
}

bool file_read_rest(int file, size_t limit, Buffer *out, lk_error *error) {
    bool fits = file_size(file) <= limit;
    for (size_t count = 1; fits && count > 0; fits = out->size <= limit) {
        if (!file_read_some(file, out, &count, error)) {
            return false;
        }
    }
    return check_fit(fits, limit, error) && buffer_finish(out, error);
}

bool file_read(const char *path, size_t limit, Buffer *out, lk_error *error) {
    int file = file_open(path, error);
    bool done = file >= 0 && file_read_rest(file, limit, out, error);
    file_close(file);
    return done;
}

bool file_locate(const Roots *roots, const char *path, FilePlace *place, lk_error *error) {
    char normal[PATH_SIZE];
    place->bytes = (Span){0};
    if (!path_normalize(path, normal, error)) {
        return false;
    }
    const FileStore *store = roots->store;
    FileWhereabouts where = store ? store->find(store->user, normal, &place->bytes) : FILE_ON_DISK;
    if (where != FILE_ON_DISK) {
        return where == FILE_IN_MEMORY || FAIL(error, LK_ERROR_NOT_FOUND, "no such file");
    }
    if (roots_find(roots, normal, place->path, error)) {
        return true;
    }
    const EmbeddedFile *file = embedded_find(roots->built_in, normal);
    if (file) {
        place->bytes = (Span){(const char *)file->bytes, file->size};
    }
    return file != NULL;
}

bool file_read_place(const FilePlace *place, size_t limit, Buffer *out, lk_error *error) {
    if (!place->bytes.start) {
        return file_read(place->path, limit, out, error);
    }
    if (!check_fit(place->bytes.length <= limit, limit, error)) {
        return false;
    }
    buffer_append(out, place->bytes.start, place->bytes.length);
    return buffer_finish(out, error);
}

bool file_read_from_roots(const Roots *roots, const char *path, size_t limit, Buffer *out, lk_error *error) {
    FilePlace place;
    return file_locate(roots, path, &place, error) && file_read_place(&place, limit, out, error);
}

bool file_publish_in(const Roots *roots, const char *path, const void *data, size_t size, lk_error *error) {
    char normal[PATH_SIZE];
    const FileStore *store = roots->store;
    return store ? path_normalize(path, normal, error) &&
                       store->write(store->user, normal, (Span){data, size}, error)
                 : file_publish(path, data, size, error);
}

bool path_beside(const char *from, const char *path, char out[PATH_SIZE], lk_error *error) {
    int folder_length = path_is_absolute(path) ? 0 : (int)(path_name(from) - from);
    if (snprintf(out, PATH_SIZE, "%.*s%s", folder_length, from, path) >= PATH_SIZE) {
        return FAIL(error, LK_ERROR_LIMIT, "the path is past the limit of %d bytes", PATH_SIZE - 1);
    }
    for (char *letter = strchr(out + folder_length, '\\'); letter; letter = strchr(letter, '\\')) {
        *letter = '/';
    }
    return true;
}
