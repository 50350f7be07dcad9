/* The calls on folders that are the same on every system. */
#include "base/folder.h"

#include "base/file.h"
#include "base/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    NameVisit *visit;
    void *state;
} NameListing;

static void visit_name(void *state, const char *name, PathKind kind) {
    const NameListing *listing = state;
    (void)kind;
    listing->visit(listing->state, name);
}

bool path_list(const char *path, NameVisit *visit, void *state) {
    return path_list_kinds(path, visit_name, &(NameListing){visit, state});
}

typedef struct {
    Buffer pointers;
    Arena *arena;
} Gathering;

static void gather_name(void *state, const char *name) {
    Gathering *gathering = state;
    const char *copy = arena_text(gathering->arena, name, strlen(name));
    buffer_append(&gathering->pointers, (const void *)&copy, sizeof copy);
    gathering->pointers.failed |= !copy;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool folder_names(const char *path, FolderNames *names) {
    *names = (FolderNames){0};
    Gathering gathering = {.arena = &names->arena};
    bool is_listed = path_list(path, gather_name, &gathering);
    names->items = (const char **)(void *)gathering.pointers.data;
    if (!is_listed || gathering.pointers.failed) {
        errno = is_listed ? ENOMEM : errno;
        return false;
    }
    names->count = gathering.pointers.size / sizeof(char *);
    if (names->count > 0) {
        qsort((void *)names->items, names->count, sizeof(char *), by_bytes);
    }
    return true;
}

void folder_names_free(FolderNames *names) {
    free((void *)names->items);
    arena_free(&names->arena);
    *names = (FolderNames){0};
}

bool folder_visit(const char *path, const char *ending, FileVisit *visit, void *state, lk_error *error) {
    FolderNames names;
    bool done =
        folder_names(path, &names) || FAIL_SYSTEM(error, "cannot list it") || FAIL_WITHIN(error, "%s", path);
    for (size_t i = 0; done && i < names.count; i++) {
        const char *name = names.items[i];
        if (name[0] != '.' && text_ends_any_case(name, ending)) {
            char file[PATH_SIZE];
            (void)snprintf(file, sizeof file, "%s/%s", path, name);
            done = visit(state, file, name, error);
        }
    }
    folder_names_free(&names);
    return done;
}

/* One buffer serves every level, so that depth costs little stack. */
static void remove_tree(char path[PATH_SIZE]) {
    size_t length = strlen(path);
    FolderNames names = {0};
    if (path_own_kind(path) == PATH_FOLDER) {
        folder_names(path, &names);
    }
    for (size_t i = 0; i < names.count; i++) {
        if ((size_t)snprintf(path + length, PATH_SIZE - length, "/%s", names.items[i]) < PATH_SIZE - length) {
            remove_tree(path);
        }
    }
    folder_names_free(&names);
    path[length] = '\0';
    path_remove(path);
}

void folder_remove(const char *path) {
    char whole[PATH_SIZE];
    if (snprintf(whole, sizeof whole, "%s", path) < PATH_SIZE) {
        remove_tree(whole);
    }
}
