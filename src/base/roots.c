#include "base/roots.h"

#include "base/system.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Links can make folders hold themselves under several spellings, which would multiply a search. */
enum { MOST_FOLDERS_SEARCHED = 256 };

bool roots_open(Roots *roots, const char *const *folders, size_t count, lk_error *error) {
    *roots = (Roots){.folders = calloc(count + 1, sizeof(char *))};
    if (!roots->folders) {
        return FAIL_MEMORY(error);
    }
    while (roots->count < count) {
        const char *given = folders[roots->count];
        char resolved[PATH_SIZE];
        if (!path_resolve(given, resolved)) {
            error_set_system(error, "cannot use it as a root");
            return FAIL_WITHIN(error, "%s", given);
        }
        char *folder = strdup(resolved);
        if (!folder) {
            return FAIL_MEMORY(error);
        }
        roots->folders[roots->count++] = folder;
        if (path_kind(folder) != PATH_FOLDER) {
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
            out[size] = '\0';
            const char *slash = strrchr(out, '/');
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

/* Following `rest` from the folder in the first `size` bytes of the search's path. */
typedef struct {
    CaseSearch *search;
    size_t size;
    const char *rest;
} Descent;

static void search_any_case(Descent descent);

static void try_spelling(void *state, const char *name) {
    const Descent *descent = state;
    CaseSearch *search = descent->search;
    size_t length = strcspn(descent->rest, "/");
    if (!text_equal_any_case(descent->rest, length, name)) {
        return;
    }
    (void)snprintf(search->path + descent->size, PATH_SIZE - descent->size, "/%s", name);
    if (descent->rest[length]) {
        search_any_case((Descent){search, descent->size + 1 + length, descent->rest + length + 1});
    } else if (path_kind(search->path) == PATH_FILE) {
        memcpy(search->found, search->path, PATH_SIZE);
        search->matches++;
    }
}

static void search_any_case(Descent descent) {
    descent.search->path[descent.size] = '\0';
    if (descent.search->folders_searched++ < MOST_FOLDERS_SEARCHED) {
        path_list(descent.search->path, try_spelling, &descent);
    }
}

static void search_root(CaseSearch *search, const char *root, const char *path) {
    search->matches = search->folders_searched = 0;
    if (snprintf(search->found, PATH_SIZE, "%s/%s", root, path) >= PATH_SIZE) {
        return;
    }
    if (path_kind(search->found) == PATH_FILE) {
        search->matches = 1;
        return;
    }
    memcpy(search->path, search->found, PATH_SIZE);
    search_any_case((Descent){search, strlen(root), path});
}

static bool is_inside(const Roots *roots, const char *file) {
    for (size_t i = 0; i < roots->count; i++) {
        size_t length = strlen(roots->folders[i]);
        if (strncmp(file, roots->folders[i], length) == 0 &&
            (file[length] == '/' || file[length - 1] == '/')) {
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
    if (!path_resolve(search.found, out)) {
        return FAIL_SYSTEM(error, "cannot open it");
    }
    return is_inside(roots, out) || FAIL(error, LK_ERROR_INPUT, "a link leads outside the roots");
}
