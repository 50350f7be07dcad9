#include "base/system.h"

#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static PathKind kind_of(mode_t mode) {
    if (S_ISREG(mode)) {
        return PATH_FILE;
    }
    return S_ISDIR(mode) ? PATH_FOLDER : PATH_OTHER;
}

PathKind path_kind(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? kind_of(status.st_mode) : PATH_OTHER;
}

PathKind path_own_kind(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 ? kind_of(status.st_mode) : PATH_OTHER;
}

bool path_resolve(const char *path, char out[PATH_SIZE]) {
    return realpath(path, out) != NULL;
}

/* Here a link can reach only what is mounted. */
bool path_links_to_share(const char *path) {
    (void)path;
    return false;
}

bool path_for_library(const char *path, char out[PATH_SIZE]) {
    bool fits = snprintf(out, PATH_SIZE, "%s%s", path_is_absolute(path) ? "" : "./", path) < PATH_SIZE;
    errno = fits ? errno : ENAMETOOLONG;
    return fits;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

bool name_is_allowed(Span name) {
    return name.length > 0 && !memchr(name.start, '/', name.length);
}

uint64_t name_hash(const char *name) {
    return hash_text(name);
}

bool path_may_be_short(const char *path) {
    (void)path;
    return false;
}

bool path_list_kinds(const char *path, KindVisit *visit, void *state) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, "..")) {
            visit(state, entry->d_name, kind_of((mode_t)DTTOIF(entry->d_type)));
        }
    }
    closedir(folder);
    return true;
}

void path_remove(const char *path) {
    (void)remove(path);
}

const char *errno_text(int code, char *buffer, size_t size) {
    return strerror_r(code, buffer, size);
}

bool is_full_disk_code(int code) {
    return code == ENOSPC || code == EDQUOT;
}
