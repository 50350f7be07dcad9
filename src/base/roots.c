#include "base/roots.h"

#include "base/hash.h"
#include "base/private_folders.h"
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
        if (!note_linked_folders(roots, folder, 0, error)) {
            return false;
        }
    }
    return true;
}

void roots_free(Roots *roots) {
    for (size_t i = 0; i < roots->count; i++) {
        free(roots->folders[i]);
    }
    free(roots->folders);
    buffer_free(&roots->linked_folders);
    table_free(&roots->names);
    arena_free(&roots->arena);
    *roots = (Roots){0};
}

typedef struct {
    TableLink link;
    char path[];
} Name;

static bool has_path(const TableLink *link, const void *path) {
    return text_equal(((const Name *)link)->path, path);
}

static bool is_named(const Roots *roots, const char *path) {
    return table_find(&roots->names, hash_text(path), has_path, path) != NULL;
}

bool roots_add_name(Roots *roots, const char *path, lk_error *error) {
    char normal[PATH_SIZE];
    if (!path_normalize(path, normal, error)) {
        return false;
    }
    if (is_named(roots, normal)) {
        return true;
    }
    size_t size = strlen(normal) + 1;
    Name *name = arena_take(&roots->arena, sizeof *name + size);
    if (name) {
        memcpy(name->path, normal, size);
    }
    return (name && table_insert(&roots->names, &name->link, hash_text(normal))) || FAIL_MEMORY(error);
}

/* How many of the folders may give this path. */
static size_t count_for(const Roots *roots, const char *path) {
    return roots->limited_count && !is_named(roots, path) ? roots->count - roots->limited_count
                                                          : roots->count;
}

const char *path_inside(const char *folder, const char *path) {
    size_t length = strlen(folder);
    length -= length > 0 && folder[length - 1] == '/';
    bool is_inside = strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
    return is_inside ? path + length + (path[length] == '/') : NULL;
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
    const Roots *roots;
    size_t root_count;
    char path[PATH_SIZE];
    char *found; /* The latest match, with its links resolved. */
    size_t matches, folders_searched;
    bool has_met_share;
} CaseSearch;

/* Following `rest` from the folder in the first `size` bytes of the search's path. */
typedef struct {
    CaseSearch *search;
    size_t size;
    const char *rest;
} Descent;

static bool is_hidden(const Roots *roots, size_t count, const char *path) {
    return roots->hides_private && is_private_path(roots, count, path);
}

static bool may_follow(CaseSearch *search) {
    bool is_shared = path_links_to_share(search->path);
    search->has_met_share |= is_shared;
    return !is_shared;
}

/* Resolving is most of a search's cost, so a path with no links is resolved only once. */
static void try_path(CaseSearch *search) {
    const Roots *roots = search->roots;
    char resolved[PATH_SIZE];
    if (!may_follow(search) || path_kind(search->path) != PATH_FILE ||
        !path_resolve(search->path, resolved)) {
        return;
    }
    if (text_equal(search->path, resolved)
            ? !roots->hides_private || !is_private_as_spelt(roots, search->root_count, resolved)
            : !is_hidden(roots, search->root_count, search->path)) {
        memcpy(search->found, resolved, strlen(resolved) + 1);
        search->matches++;
    }
}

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
    } else {
        try_path(search);
    }
}

static void search_any_case(Descent descent) {
    descent.search->path[descent.size] = '\0';
    if (descent.search->folders_searched++ < MOST_FOLDERS_SEARCHED && may_follow(descent.search)) {
        path_list(descent.search->path, try_spelling, &descent);
    }
}

static void search_root(CaseSearch *search, const char *root, const char *path) {
    search->matches = search->folders_searched = 0;
    if (snprintf(search->path, PATH_SIZE, "%s/%s", root, path) >= PATH_SIZE) {
        return;
    }
    /* A short name is in no listing, so it finds nothing, as on other systems. */
    if (!path_may_be_short(path)) {
        try_path(search);
    }
    if (search->matches == 0) {
        search_any_case((Descent){search, strlen(root), path});
    }
}

static bool is_inside(const Roots *roots, size_t count, const char *file) {
    for (size_t i = 0; i < count; i++) {
        if (path_inside(roots->folders[i], file)) {
            return true;
        }
    }
    return false;
}

bool roots_find(const Roots *roots, const char *path, char out[PATH_SIZE], lk_error *error) {
    CaseSearch search = {roots, .root_count = count_for(roots, path), .found = out};
    for (size_t i = 0; i < search.root_count && search.matches == 0; i++) {
        search_root(&search, roots->folders[i], path);
    }
    if (search.matches == 0 && !search.has_met_share) {
        return FAIL(error, LK_ERROR_NOT_FOUND, "no such file in %s",
                    roots->count ? "any root" : "any root, as none was given");
    }
    if (search.matches > 1) {
        return FAIL(error, LK_ERROR_INPUT,
                    "ambiguous: %zu files differ from this path only in letter case; write one exactly",
                    search.matches);
    }
    if (search.matches == 0 || !is_inside(roots, search.root_count, out)) {
        return FAIL(error, LK_ERROR_INPUT, "a link leads outside the roots");
    }
    if (roots->on_found) {
        roots->on_found(out);
    }
    return true;
}

bool roots_reach(const Roots *roots, const char *file) {
    for (size_t i = 0; i < roots->count; i++) {
        const char *path = path_inside(roots->folders[i], file);
        size_t count = path ? count_for(roots, path) : 0;
        if (i < count && !is_hidden(roots, count, file)) {
            return true;
        }
    }
    return false;
}
