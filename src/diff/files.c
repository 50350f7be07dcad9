#include "diff/files.h"

#include "base/bounds.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/private_folders.h"
#include "base/system.h"
#include "diff/states.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { OTHER_FILE, DMI_FILE, PNG_FILE, JSON_FILE, CODE_FILE } FileKind;

typedef struct {
    Roots roots;
    Buffer paths; /* Pointers to them, in order, and then NULL. */
    Buffer bytes; /* Of the file in hand. */
} Listing;

static FileKind kind_of(const char *path) {
    static const struct {
        const char *ending;
        FileKind kind;
    } endings[] = {{".dmi", DMI_FILE},
                   {".png", PNG_FILE},
                   {".json", JSON_FILE},
                   {".dm", CODE_FILE},
                   {".dme", CODE_FILE}};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_ends_any_case(path, endings[i].ending)) {
            return endings[i].kind;
        }
    }
    return OTHER_FILE;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

typedef struct {
    Listing *listing;
    const char *output; /* An earlier report may lie in the checkout. */
    char path[PATH_SIZE];
} Walk;

static void note_file(Listing *listing, const char *whole) {
    const char *inside = path_inside(listing->roots.folders[0], whole);
    const char *path = arena_text(&listing->roots.arena, inside, strlen(inside));
    buffer_append(&listing->paths, (const void *)&path, sizeof path);
    listing->paths.failed |= !path;
}

/* Follows no link. False if the folder itself cannot be listed. */
static bool walk_folder(Walk *walk) {
    size_t length = strlen(walk->path);
    FolderNames names;
    bool is_listed = folder_names(walk->path, &names);
    walk->listing->paths.failed |= !is_listed && errno == ENOMEM;
    length -= walk->path[length - 1] == '/';
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        bool fits =
            (size_t)snprintf(walk->path + length, PATH_SIZE - length, "/%s", name) < PATH_SIZE - length;
        PathKind kind = fits ? path_own_kind(walk->path) : PATH_OTHER;
        if (kind == PATH_FILE && kind_of(name) != OTHER_FILE) {
            note_file(walk->listing, walk->path);
        } else if (kind == PATH_FOLDER && *name != '.' && !text_equal(name, "node_modules") &&
                   !text_equal(walk->path, walk->output)) {
            walk_folder(walk);
        }
    }
    folder_names_free(&names);
    return is_listed;
}

static bool list_files(Listing *listing, const char *folder, const char *output, lk_error *error) {
    if (!roots_open(&listing->roots, &folder, 1, error)) {
        return false;
    }
    Walk walk = {listing, output, ""};
    (void)snprintf(walk.path, sizeof walk.path, "%s", listing->roots.folders[0]);
    bool done = walk_folder(&walk) || FAIL_SYSTEM(error, "cannot list it");
    size_t count = listing->paths.size / sizeof(char *);
    buffer_append(&listing->paths, (const void *)&(char *){NULL}, sizeof(char *));
    if (!done || !buffer_finish(&listing->paths, error)) {
        return FAIL_WITHIN(error, "%s", folder);
    }
    qsort(listing->paths.data, count, sizeof(char *), compare_paths);
    return true;
}

static bool locate(const Listing *listing, const char *path, char whole[PATH_SIZE]) {
    return snprintf(whole, PATH_SIZE, "%s/%s", listing->roots.folders[0], path) < PATH_SIZE;
}

/* Git may give a text other line ends on the disk than in its history. */
static void drop_carriage_returns(Buffer *text) {
    size_t size = 0;
    for (size_t i = 0; i < text->size; i++) {
        text->data[size] = text->data[i];
        size += text->data[i] != '\r';
    }
    text->size = size;
}

static bool read_side(Listing *listing, const char *path, lk_error *error) {
    char whole[PATH_SIZE];
    bool done = (locate(listing, path, whole) || FAIL(error, LK_ERROR_LIMIT, "its path is too long")) &&
                file_read(whole, MAX_ICON_FILE_BYTES, &listing->bytes, error);
    if (done && kind_of(path) == JSON_FILE) {
        drop_carriage_returns(&listing->bytes);
    }
    return done;
}

static bool is_private(const Listing *listing, const char *path) {
    char whole[PATH_SIZE];
    return locate(listing, path, whole) && is_private_path(&listing->roots, 1, whole);
}

/* A DMI that cannot be read, such as one with a conflict's markers, is one more difference. */
static bool diff_icon(Report *report, const Listing listings[SIDES], const char *const paths[SIDES],
                      lk_error *fault, lk_error *error) {
    const char *path = paths[paths[AFTER] ? AFTER : BEFORE];
    lk_icon *icons[SIDES] = {0};
    for (int side = 0; side < SIDES && fault->status == LK_OK; side++) {
        const Buffer *bytes = &listings[side].bytes;
        icons[side] = paths[side] ? lk_icon_decode(bytes->data, bytes->size, fault) : NULL;
        if (paths[side] && !icons[side]) {
            error_prefix(fault, "%s", side == BEFORE ? "before" : "after");
        } else {
            fault->status = LK_OK;
        }
    }
    Difference unread = {.kind = DIFF_FILE,
                         .change = !paths[BEFORE]  ? DIFF_ADDED
                                   : !paths[AFTER] ? DIFF_REMOVED
                                                   : DIFF_CHANGED,
                         .name = path,
                         .note = fault->message};
    bool done = fault->status == LK_OK ? diff_states(report, path, icons, error)
                                       : (fault->status != LK_ERROR_MEMORY || FAIL_MEMORY(error)) &&
                                             report_add(report, &unread, NULL, error);
    lk_icon_free(icons[BEFORE]);
    lk_icon_free(icons[AFTER]);
    return done;
}

static bool diff_file(Report *report, Listing listings[SIDES], const char *const paths[SIDES],
                      ChangedFiles *changed, lk_error *error) {
    const char *path = paths[paths[AFTER] ? AFTER : BEFORE];
    FileKind kind = kind_of(path);
    if (kind == CODE_FILE && changed->has_code) {
        return true;
    }
    lk_error fault = {0};
    bool is_read = true;
    for (int side = 0; side < SIDES; side++) {
        if (paths[side] && is_private(&listings[side], path)) {
            return true;
        }
        buffer_clear(&listings[side].bytes);
        is_read = is_read && (!paths[side] || read_side(&listings[side], path, &fault));
    }
    const Buffer *a = &listings[BEFORE].bytes;
    const Buffer *b = &listings[AFTER].bytes;
    if (is_read && paths[BEFORE] && paths[AFTER] && a->size == b->size &&
        (!a->size || memcmp(a->data, b->data, a->size) == 0)) {
        return true;
    }
    changed->has_code |= kind == CODE_FILE;
    size_t total = report->total;
    if (kind == DMI_FILE && !diff_icon(report, listings, paths, &fault, error)) {
        return false;
    }
    /* A DMI may only have been saved again. */
    if (kind != CODE_FILE && (kind != DMI_FILE || report->total != total)) {
        buffer_append(&changed->art, path, strlen(path) + 1);
    }
    return true;
}

bool diff_files(Report *report, const char *const folders[SIDES], ChangedFiles *changed, lk_error *error) {
    char resolved[PATH_SIZE];
    const char *output = path_resolve(report->path, resolved) ? resolved : NULL;
    Listing listings[SIDES] = {0};
    bool done = list_files(&listings[BEFORE], folders[BEFORE], output, error) &&
                list_files(&listings[AFTER], folders[AFTER], output, error);
    const char *const *before = (const char *const *)(void *)listings[BEFORE].paths.data;
    const char *const *after = (const char *const *)(void *)listings[AFTER].paths.data;
    while (done && (*before || *after)) {
        int order = !*before ? 1 : !*after ? -1 : strcmp(*before, *after);
        const char *paths[SIDES] = {order <= 0 ? *before++ : NULL, order >= 0 ? *after++ : NULL};
        done = diff_file(report, listings, paths, changed, error);
    }
    for (int side = 0; side < SIDES; side++) {
        roots_free(&listings[side].roots);
        buffer_free(&listings[side].paths);
        buffer_free(&listings[side].bytes);
    }
    return done && buffer_finish(&changed->art, error);
}
