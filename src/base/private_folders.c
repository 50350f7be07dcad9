#include "base/private_folders.h"

#include "base/system.h"
#include "base/text.h"
#include "base/util.h"

#include <stdio.h>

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
        for (size_t i = 0; is_past_root && i < COUNT_OF(private_names); i++) {
            if (span_is(name, private_names[i]) && is_game(path, (size_t)(slash - path))) {
                return true;
            }
        }
    }
    return false;
}

/* Hosts often keep these folders elsewhere, and link to them. */
static bool is_in_linked_folder(const char *root, const char *path, size_t given) {
    for (size_t i = 0; i < COUNT_OF(private_names); i++) {
        char link[PATH_SIZE];
        char target[PATH_SIZE];
        (void)snprintf(link, sizeof link, "%s/%s", root, private_names[i]);
        if (path_resolve(link, target) && path_inside(target, path) && strlen(target) > given &&
            is_game(root, strlen(root))) {
            return true;
        }
    }
    return false;
}

static bool is_private_as_spelt(const Roots *roots, size_t count, const char *path) {
    size_t given = given_length(roots, count, path);
    bool is_private = names_private_folder(path, given);
    for (size_t i = 0; !is_private && i < roots->count; i++) {
        is_private = is_in_linked_folder(roots->folders[i], path, given);
    }
    return is_private;
}

/* Whether `way`, which has links, leads to the linked folder of a game that it passes. */
static bool passes_linking_game(const char *way, const char *target, size_t given) {
    char folder[PATH_SIZE];
    (void)snprintf(folder, sizeof folder, "%s", way);
    for (char *slash = strrchr(folder, '/'); slash; slash = strrchr(folder, '/')) {
        *slash = '\0';
        if (is_in_linked_folder(folder, target, given)) {
            return true;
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
            is_private = is_private_as_spelt(roots, count, resolved) || passes_linking_game(part, resolved, given_length(roots, count, resolved));
        }
    }
    return is_private;
}
