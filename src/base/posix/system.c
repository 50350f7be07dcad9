#include "base/system.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

PathKind path_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return PATH_OTHER;
    }
    if (S_ISREG(status.st_mode)) {
        return PATH_FILE;
    }
    return S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_OTHER;
}

bool path_resolve(const char *path, char out[PATH_SIZE]) {
    return realpath(path, out) != NULL;
}

void path_list(const char *path, NameVisit *visit, void *state) {
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        visit(state, entry->d_name);
    }
    closedir(folder);
}

const char *errno_text(int code, char *buffer, size_t size) {
    return strerror_r(code, buffer, size);
}
