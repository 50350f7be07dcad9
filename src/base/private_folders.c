#include "base/private_folders.h"

#include "base/system.h"
#include "base/text.h"
#include "base/util.h"

#include <stdio.h>

enum { MOST_FOLDERS_SEARCHED = 4096 };

static const char *const private_names[] = {"data", "config", "tmp"};

static void note_game_file(void *is_game, const char *name) {
    *(bool *)is_game |= text_ends_any_case(name, ".dme") || text_ends_any_case(name, ".dmb");
}

static bool is_game(const char *path, size_t length) {
    char folder[PATH_SIZE];
    bool found = false;
    (void)snprintf(folder, sizeof folder, "%.*s/", (int)length, path);
    path_list(folder, note_game_file, &found);
    return found;
}

/* The length of the innermost root that holds the path, or 0. */
static size_t given_length(const Roots *roots, size_t count, const char *path) {
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        longest = path_inside(roots->folders[i], path) ? MAX(longest, strlen(roots->folders[i])) : longest;
    }
    return longest;
}

static bool names_private_folder(const char *path, size_t given) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        Span name = {slash + 1, strcspn(slash + 1, "/")};
        bool is_past_root = (size_t)(name.start - path) + name.length > given;
        if (is_past_root && span_is(name, ".git")) {
            return true;
        }
        for (size_t i = 0; is_past_root && i < COUNT_OF(private_names); i++) {
            if (span_is(name, private_names[i]) && is_game(path, (size_t)(slash - path))) {
                return true;
            }
        }
    }
    return false;
}

/* Hosts often keep these folders elsewhere, and link to them. */
static bool find_linked_folder(const char *game, const char *name, char target[PATH_SIZE]) {
    char link[PATH_SIZE];
    return snprintf(link, sizeof link, "%s/%s", game, name) < PATH_SIZE && !path_links_to_share(link) &&
           path_resolve(link, target) && !text_equal(link, target) && is_game(game, strlen(game));
}

typedef struct {
    Roots *roots;
    const char *folder;
    int depth;
    size_t *searched;
} GameSearch;

static void search_for_games(GameSearch search);

static void search_subfolder(void *state, const char *name) {
    const GameSearch *outer = state;
    char path[PATH_SIZE];
    if (*name != '.' && *outer->searched < MOST_FOLDERS_SEARCHED &&
        snprintf(path, sizeof path, "%s/%s", outer->folder, name) < PATH_SIZE && !path_links_to_share(path) &&
        path_kind(path) == PATH_FOLDER) {
        ++*outer->searched;
        search_for_games((GameSearch){outer->roots, path, outer->depth - 1, outer->searched});
    }
}

static void search_for_games(GameSearch search) {
    if (is_game(search.folder, strlen(search.folder))) {
        for (size_t i = 0; i < COUNT_OF(private_names); i++) {
            char target[PATH_SIZE];
            if (find_linked_folder(search.folder, private_names[i], target)) {
                buffer_append(&search.roots->linked_folders, target, strlen(target) + 1);
            }
        }
    } else if (search.depth > 0) {
        path_list(search.folder, search_subfolder, &search);
    }
}

bool note_linked_folders(Roots *roots, const char *root, int depth, lk_error *error) {
    search_for_games((GameSearch){roots, root, depth, &(size_t){0}});
    return !roots->linked_folders.failed || FAIL_MEMORY(error);
}

static bool holds_privately(const char *folder, const char *path, size_t given) {
    return path_inside(folder, path) && strlen(folder) > given;
}

bool is_private_as_spelt(const Roots *roots, size_t count, const char *path) {
    const Buffer *linked = &roots->linked_folders;
    size_t given = given_length(roots, count, path);
    bool is_private = names_private_folder(path, given);
    for (size_t at = 0; !is_private && at < linked->size; at += strlen(linked->data + at) + 1) {
        is_private = holds_privately(linked->data + at, path, given);
    }
    return is_private;
}

/* Whether `way`, which has links, leads to the linked folder of a game that it passes. */
static bool passes_linking_game(const char *way, const char *target, size_t given) {
    char folder[PATH_SIZE];
    (void)snprintf(folder, sizeof folder, "%s", way);
    for (char *slash = strrchr(folder, '/'); slash; slash = strrchr(folder, '/')) {
        *slash = '\0';
        for (size_t i = 0; i < COUNT_OF(private_names); i++) {
            char linked[PATH_SIZE];
            if (find_linked_folder(folder, private_names[i], linked) &&
                holds_privately(linked, target, given)) {
                return true;
            }
        }
    }
    return false;
}

bool is_private_path(const Roots *roots, size_t count, const char *path) {
    char part[PATH_SIZE];
    char resolved[PATH_SIZE];
    bool is_private = is_private_as_spelt(roots, count, path);
    size_t given = given_length(roots, count, path);
    (void)snprintf(part, sizeof part, "%s", path);
    /* Any folder on the way may be a link. What comes before one that resolves to itself has none. */
    for (char *end = part + strlen(part); !is_private && end && end > part + given;
         end = strrchr(part, '/')) {
        *end = '\0';
        if (path_resolve(part, resolved)) {
            if (text_equal(part, resolved)) {
                break;
            }
            is_private = is_private_as_spelt(roots, count, resolved) ||
                         passes_linking_game(part, resolved, given_length(roots, count, resolved));
        }
    }
    return is_private;
}
