/* Editors write in place, rename a new file over the old, or move the old one away first. Only the folder
 * sees all three, so it is folders that are watched. An event gives only a name, so every folder is listed
 * here even where one watch covers a tree: that is how a name that has gone is known to have been a folder.
 */
#include "server/watcher.h"

#include "base/event_loop.h"
#include "base/hash.h"
#include "base/roots.h"
#include "base/system.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* libuv does not say when Linux's queue of 16,384 events overflows, but it does give them all at once. */
enum { SUSPICIOUS_BURST = 4096 };

typedef struct WatchedFolder {
    TableLink link;
    struct WatchedFolder *next;
    Watcher *watcher;
    bool has_watch;
    uv_fs_event_t watch;
    char path[];
} WatchedFolder;

/* What a file was when it was last told of. The hash of its path is the key. */
typedef struct {
    TableLink link;
    uint64_t version;
} FileVersion;

void watcher_start(Watcher *watcher, const WatcherOptions *options) {
    *watcher = (Watcher){.options = *options};
    uv_gettimeofday(&watcher->started_at);
}

static bool has_path(const TableLink *link, const void *path) {
    return text_equal(((const WatchedFolder *)link)->path, path);
}

static bool is_watched(const Watcher *watcher, const char *path) {
    return table_find(&watcher->folders, hash_text(path), has_path, path) != NULL;
}

static void free_watch(uv_handle_t *watch) {
    free(watch->data);
}

static void folder_free(WatchedFolder *folder) {
    if (folder->has_watch) {
        uv_close((uv_handle_t *)&folder->watch, free_watch);
    } else {
        free(folder);
    }
}

/* Forgets the folder and all inside it, or with NULL every folder. */
static void forget_tree(Watcher *watcher, const char *top) {
    for (WatchedFolder **place = &watcher->first_folder; *place;) {
        WatchedFolder *folder = *place;
        if (top && !path_inside(top, folder->path)) {
            place = &folder->next;
        } else {
            *place = folder->next;
            table_remove(&watcher->folders, &folder->link);
            folder_free(folder);
        }
    }
}

void watcher_close(Watcher *watcher) {
    forget_tree(watcher, NULL);
    table_free(&watcher->folders);
    table_free(&watcher->versions);
    arena_free(&watcher->arena);
    buffer_free(&watcher->tops);
}

static bool report_full(Watcher *watcher, const char *path, const char *cause) {
    if (!watcher->is_full) {
        report_warning(&watcher->options.log, "saves in %s and other folders will not show: %s", path, cause);
    }
    watcher->is_full = true;
    return false;
}

static void hear_event(uv_fs_event_t *watch, const char *name, int events, int status);

static bool start_watch(WatchedFolder *folder) {
    uv_fs_event_init(folder->watcher->options.loop, &folder->watch);
    folder->watch.data = folder;
    folder->has_watch = true;
    unsigned flags = folder_watching().is_recursive ? UV_FS_EVENT_RECURSIVE : 0;
    char path[PATH_SIZE];
    int status = path_for_library(folder->path, path)
                     ? uv_fs_event_start(&folder->watch, hear_event, path, flags)
                     : UV_ENAMETOOLONG;
    if (status == UV_ENOSPC) {
        return report_full(folder->watcher, folder->path, "raise the system's fs.inotify.max_user_watches");
    }
    /* A folder that has gone, or that may not be read, is not an error. */
    return status == 0 || (status != UV_ENOENT && status != UV_EACCES &&
                           report_full(folder->watcher, folder->path, uv_strerror(status)));
}

/* True if it was not yet watched. */
static bool watch_folder(Watcher *watcher, const char *path, bool needs_watch) {
    if (is_watched(watcher, path) || !watcher->options.heeds(watcher->options.user, path, true)) {
        return false;
    }
    if (watcher->folders.count >= watcher->options.most_folders) {
        return report_full(watcher, path, "past the limit on watched folders");
    }
    size_t size = strlen(path) + 1;
    WatchedFolder *folder = calloc(1, sizeof *folder + size);
    if (!folder) {
        return report_full(watcher, path, "out of memory");
    }
    folder->watcher = watcher;
    memcpy(folder->path, path, size);
    if ((needs_watch && !start_watch(folder)) ||
        !(table_insert(&watcher->folders, &folder->link, hash_text(path)) ||
          report_full(watcher, path, "out of memory"))) {
        folder_free(folder);
        return false;
    }
    folder->next = watcher->first_folder;
    watcher->first_folder = folder;
    return true;
}

static bool is_passed_over(const char *name) {
    return name[0] == '.' || text_equal(name, "node_modules");
}

/* All is zero for what is missing. */
static uv_stat_t status_of(const Watcher *watcher, const char *path) {
    char full[PATH_SIZE];
    uv_fs_t request = {0};
    bool is_there =
        path_for_library(path, full) && uv_fs_stat(watcher->options.loop, &request, full, NULL) == 0;
    uv_stat_t status = is_there ? request.statbuf : (uv_stat_t){0};
    uv_fs_req_cleanup(&request);
    return status;
}

/* A root such as "/" or "C:/" has its slash already. */
static bool join(const char *folder, const char *name, char path[PATH_SIZE]) {
    return snprintf(path, PATH_SIZE, "%s%s%s", folder, text_ends_any_case(folder, "/") ? "" : "/", name) <
           PATH_SIZE;
}

static void queue_subfolders(const Watcher *watcher, const char *folder, Buffer *queue) {
    uv_fs_t listing;
    uv_dirent_t item;
    char path[PATH_SIZE];
    if (!path_for_library(folder, path)) {
        return;
    }
    /* Unlike path_list, this tells folders from files without asking after each. */
    bool is_listed = uv_fs_scandir(watcher->options.loop, &listing, path, 0, NULL) >= 0;
    while (is_listed && uv_fs_scandir_next(&listing, &item) == 0) {
        /* On Windows, libuv takes a folder that OneDrive keeps for a link. */
        if (item.type != UV_DIRENT_FILE && !is_passed_over(item.name) && join(folder, item.name, path) &&
            (item.type == UV_DIRENT_DIR || path_own_kind(path) == PATH_FOLDER)) {
            buffer_append(queue, path, strlen(path) + 1);
        }
    }
    uv_fs_req_cleanup(&listing);
}

/* The nearest folders come first, since a limit may leave some out. */
static void watch_tree(Watcher *watcher, const char *folder, bool is_top) {
    Buffer queue = {0};
    buffer_append(&queue, folder, strlen(folder) + 1);
    for (size_t at = 0; !queue.failed && at < queue.size; at += strlen(queue.data + at) + 1) {
        char path[PATH_SIZE];
        (void)snprintf(path, sizeof path, "%s", queue.data + at);
        if (watch_folder(watcher, path, (is_top && at == 0) || !folder_watching().is_recursive)) {
            queue_subfolders(watcher, path, &queue);
        }
    }
    buffer_free(&queue);
}

void watcher_add(Watcher *watcher, const char *folder) {
    Buffer *tops = &watcher->tops;
    size_t at = 0;
    while (at < tops->size && !text_equal(tops->data + at, folder)) {
        at += strlen(tops->data + at) + 1;
    }
    if (at == tops->size) {
        buffer_append(tops, folder, strlen(folder) + 1);
    }
    watch_tree(watcher, folder, true);
}

/* Folders may have been made, removed or moved without an event. */
static void start_again(Watcher *watcher) {
    forget_tree(watcher, NULL);
    for (size_t at = 0; at < watcher->tops.size; at += strlen(watcher->tops.data + at) + 1) {
        watch_tree(watcher, watcher->tops.data + at, true);
    }
    watcher->options.hear(watcher->options.user, FILES_UNKNOWN, NULL);
}

/* Whether the file has been written since it was last told of, or else since the start. */
static bool is_new_version(Watcher *watcher, const char *path, const uv_stat_t *status) {
    const uv_timespec_t *changed = &status->st_ctim;
    const int64_t marks[] = {changed->tv_sec, changed->tv_nsec, status->st_mtim.tv_nsec,
                             (int64_t)status->st_size, (int64_t)status->st_ino};
    uint64_t version = hash_bytes(marks, sizeof marks, 0);
    FileVersion *known = table_find(&watcher->versions, hash_text(path), NULL, NULL);
    const uv_timeval64_t *start = &watcher->started_at;
    int64_t age_us = (changed->tv_sec - start->tv_sec) * 1000000 + changed->tv_nsec / 1000 - start->tv_usec;
    if (known ? known->version == version : age_us < 0) {
        return false;
    }
    known = known ? known : arena_array(&watcher->arena, 1, sizeof *known);
    if (known && (known->version || table_insert(&watcher->versions, &known->link, hash_text(path)))) {
        known->version = version;
    }
    return true;
}

static void hear_of_file(Watcher *watcher, const char *path, int events) {
    const WatcherOptions *options = &watcher->options;
    if (!options->heeds(options->user, path, false) || path_links_to_share(path)) {
        return;
    }
    uv_stat_t status = status_of(watcher, path);
    if (!folder_watching().hears_reads || is_new_version(watcher, path, &status) || events & UV_RENAME) {
        options->hear(options->user, status.st_size > 0 ? FILE_SAVED : FILE_CHANGING, path);
    }
}

static void hear_of_name(Watcher *watcher, const char *path, int events) {
    const WatcherOptions *options = &watcher->options;
    bool was_folder = is_watched(watcher, path);
    bool is_new_folder = events == UV_RENAME && path_own_kind(path) == PATH_FOLDER;
    if (!was_folder && !is_new_folder) {
        hear_of_file(watcher, path, events);
    } else if (events == UV_RENAME && !is_passed_over(path_name(path)) &&
               options->heeds(options->user, path, true)) {
        if (was_folder) {
            forget_tree(watcher, path);
        }
        if (is_new_folder) {
            watch_tree(watcher, path, false);
        }
        /* A new folder may have been filled before it was watched. */
        options->hear(options->user, FILES_UNKNOWN, path);
    }
}

/* False if it lies in a folder that is passed over, which a recursive watch hears of too. */
static bool find_path(const WatchedFolder *folder, const char *name, char path[PATH_SIZE]) {
    if (!join(folder->path, name, path)) {
        return false;
    }
    char *last = NULL;
    for (char *at = strchr(path, '\\'); at && folder_watching().is_recursive; at = strchr(at, '\\')) {
        *(last = at) = '/';
    }
    if (!last) {
        return true;
    }
    *last = '\0';
    bool is_heard = is_watched(folder->watcher, path);
    *last = '/';
    return is_heard;
}

static void hear_event(uv_fs_event_t *watch, const char *name, int events, int status) {
    const WatchedFolder *folder = watch->data;
    Watcher *watcher = folder->watcher;
    char path[PATH_SIZE];
    watcher->burst_size = watcher->burst_ms == uv_now(watch->loop) ? watcher->burst_size + 1 : 1;
    watcher->burst_ms = uv_now(watch->loop);
    if (status != 0) {
        /* It has gone, or its drive has. A later watcher_add tries again. */
        (void)snprintf(path, sizeof path, "%s", folder->path);
        forget_tree(watcher, path);
    } else if (!name || watcher->burst_size == SUSPICIOUS_BURST) {
        start_again(watcher);
    } else if (find_path(folder, name, path)) {
        hear_of_name(watcher, path, events);
    }
}
