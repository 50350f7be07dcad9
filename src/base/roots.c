#include "base/roots.h"

#include "base/text.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Links can make folders hold themselves under several spellings, which would multiply a search. */
enum { MOST_FOLDERS_SEARCHED = 256 };

static bool is_kind(const char *path, mode_t kind) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == kind;
}

bool roots_open(Roots *roots, const char *const *folders, size_t count, lk_error *error) {
    *roots = (Roots){.folders = calloc(count + 1, sizeof(char *))};
    if (!roots->folders) {
        return FAIL_MEMORY(error);
    }
    while (roots->count < count) {
        const char *given = folders[roots->count];
        char *folder = realpath(given, NULL);
        if (!folder) {
            error_set_system(error, "cannot use it as a root");
            return FAIL_WITHIN(error, "%s", given);
        }
        roots->folders[roots->count++] = folder;
        if (!is_kind(folder, S_IFDIR)) {
            return FAIL(error, LK_ERROR_INPUT, "%.400s: a root must be a folder", given);
        }
    }
    return true;
}

void roots_free(Roots *roots) {
    for (size_t i = 0; i < roots->count; i++) {
        free(roots->folders[i]);
    }
    free(roots->folders);
    *roots = (Roots){0};
}

bool path_normalize(const char *path, char out[PATH_SIZE], lk_error *error) {
    if (path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':')) {
        return FAIL(error, LK_ERROR_INPUT, "the path is absolute; write it as it runs from a root");
    }
    size_t size = 0;
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && part[0] == '.' && part[1] == '.') {
            if (size == 0) {
                return FAIL(error, LK_ERROR_INPUT, "the path leads outside its root");
            }
            const char *slash = memrchr(out, '/', size);
            size = slash ? (size_t)(slash - out) : 0;
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            if (size + length + 2 > PATH_SIZE) {
                return FAIL(error, LK_ERROR_LIMIT, "the path is past the limit of %d bytes", PATH_SIZE - 1);
            }
            if (size > 0) {
                out[size++] = '/';
            }
            memcpy(out + size, part, length);
            size += length;
        }
        part += length + (part[length] != '\0');
    }
    out[size] = '\0';
    return true;
}

typedef struct {
    char path[PATH_SIZE];
    char found[PATH_SIZE];
    size_t matches, folders_searched;
} CaseSearch;

/* Follows `rest` from the folder in the first `size` bytes of the search's path, under every spelling. */
static void search_any_case(CaseSearch *search, size_t size, const char *rest) {
    search->path[size] = '\0';
    DIR *folder = search->folders_searched++ < MOST_FOLDERS_SEARCHED ? opendir(search->path) : NULL;
    if (!folder) {
        return;
    }
    size_t length = strcspn(rest, "/");
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!text_equal_any_case(rest, length, entry->d_name)) {
            continue;
        }
        (void)snprintf(search->path + size, PATH_SIZE - size, "/%s", entry->d_name);
        if (rest[length]) {
            search_any_case(search, size + 1 + length, rest + length + 1);
        } else if (is_kind(search->path, S_IFREG)) {
            memcpy(search->found, search->path, PATH_SIZE);
            search->matches++;
        }
    }
    closedir(folder);
}

static void search_root(CaseSearch *search, const char *root, const char *path) {
    search->matches = search->folders_searched = 0;
    if (snprintf(search->found, PATH_SIZE, "%s/%s", root, path) >= PATH_SIZE) {
        return;
    }
    if (is_kind(search->found, S_IFREG)) {
        search->matches = 1;
        return;
    }
    memcpy(search->path, search->found, PATH_SIZE);
    search_any_case(search, strlen(root), path);
}

static bool is_inside(const Roots *roots, const char *file) {
    for (size_t i = 0; i < roots->count; i++) {
        size_t length = strlen(roots->folders[i]);
        if (strncmp(file, roots->folders[i], length) == 0 && (file[length] == '/' || length == 1)) {
            return true;
        }
    }
    return false;
}

bool roots_find(const Roots *roots, const char *path, char out[PATH_SIZE], lk_error *error) {
    CaseSearch search = {0};
    for (size_t i = 0; i < roots->count && search.matches == 0; i++) {
        search_root(&search, roots->folders[i], path);
    }
    if (search.matches == 0) {
        return FAIL(error, LK_ERROR_NOT_FOUND, "no such file in %s",
                    roots->count ? "any root" : "any root, as none was given");
    }
    if (search.matches > 1) {
        return FAIL(error, LK_ERROR_INPUT,
                    "ambiguous: %zu files differ from this path only in letter case; write one exactly",
                    search.matches);
    }
    if (!realpath(search.found, out)) {
        return FAIL_SYSTEM(error, "cannot open it");
    }
    return is_inside(roots, out) || FAIL(error, LK_ERROR_INPUT, "a link leads outside the roots");
}
