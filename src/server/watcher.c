#include "server/watcher.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/roots.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { MOST_FOLDERS = 16384, EVENT_BYTES = 16384 };

/* Editors write in place, rename a new file over the old, or move the old one away first. Only the folder
 * sees all three. */
#define EVENTS (IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ONLYDIR | IN_DONT_FOLLOW)

typedef struct WatchedFolder {
    TableLink link;
    LIST_ENTRY(WatchedFolder) among_all;
    char path[];
} WatchedFolder;

bool watcher_open(Watcher *watcher, FolderFilter *passes_over, void *user, lk_warnings log, lk_error *error) {
    *watcher = (Watcher){.descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
                         .passes_over = passes_over,
                         .user = user,
                         .log = log};
    return watcher->descriptor >= 0 || FAIL_SYSTEM(error, "cannot watch files");
}

static WatchedFolder *find_folder(const Watcher *watcher, int watch) {
    return table_find(&watcher->folders, (uint64_t)watch, NULL, NULL);
}

static void forget(Watcher *watcher, WatchedFolder *folder) {
    table_remove(&watcher->folders, &folder->link);
    LIST_REMOVE(folder, among_all);
    free(folder);
}

static void forget_all(Watcher *watcher) {
    for (WatchedFolder *folder = LIST_FIRST(&watcher->all_folders), *next = NULL; folder; folder = next) {
        next = LIST_NEXT(folder, among_all);
        free(folder);
    }
    LIST_INIT(&watcher->all_folders);
    table_clear(&watcher->folders);
}

void watcher_free(Watcher *watcher) {
    forget_all(watcher);
    table_free(&watcher->folders);
    buffer_free(&watcher->tops);
}

static void report_full(Watcher *watcher, const char *path, const char *cause) {
    if (!watcher->is_full) {
        report_warning(&watcher->log, "saves in %s and other folders will not show: %s", path, cause);
    }
    watcher->is_full = true;
}

/* True if it was not yet watched by this path. */
static bool watch_folder(Watcher *watcher, const char *path) {
    if (watcher->folders.count >= MOST_FOLDERS) {
        report_full(watcher, path, "past the limit of 16,384 watched folders");
        return false;
    }
    int watch = inotify_add_watch(watcher->descriptor, path, EVENTS);
    if (watch < 0 && errno == ENOSPC) {
        report_full(watcher, path, "raise the system's fs.inotify.max_user_watches");
    }
    WatchedFolder *known = watch < 0 ? NULL : find_folder(watcher, watch);
    if (watch < 0 || (known && text_equal(known->path, path))) {
        return false;
    }
    if (known) {
        forget(watcher, known);
    }
    size_t size = strlen(path) + 1;
    WatchedFolder *folder = calloc(1, sizeof *folder + size);
    if (!folder || !table_insert(&watcher->folders, &folder->link, (uint64_t)watch)) {
        free(folder);
        report_full(watcher, path, "out of memory");
        return false;
    }
    memcpy(folder->path, path, size);
    LIST_INSERT_HEAD(&watcher->all_folders, folder, among_all);
    return true;
}

static bool is_passed_over(const char *name) {
    return name[0] == '.' || text_equal(name, "node_modules");
}

static void queue_subfolders(const char *path, Buffer *queue) {
    DIR *folder = opendir(path);
    for (const struct dirent *item = NULL; folder && (item = readdir(folder));) {
        /* Where a file system does not tell the type, inotify turns away what is no folder. */
        if ((item->d_type == DT_DIR || item->d_type == DT_UNKNOWN) && !is_passed_over(item->d_name)) {
            buffer_print(queue, "%s/%s", path, item->d_name);
            buffer_append(queue, "", 1);
        }
    }
    if (folder) {
        closedir(folder);
    }
}

/* The nearest folders come first, since a limit may leave some out. */
static void watch_tree(Watcher *watcher, const char *folder) {
    Buffer queue = {0};
    buffer_append(&queue, folder, strlen(folder) + 1);
    for (size_t at = 0; !queue.failed && at < queue.size; at += strlen(queue.data + at) + 1) {
        char path[PATH_SIZE];
        if (snprintf(path, sizeof path, "%s", queue.data + at) < PATH_SIZE &&
            !watcher->passes_over(watcher->user, path) && watch_folder(watcher, path)) {
            queue_subfolders(path, &queue);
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
    watch_tree(watcher, folder);
}

/* Folders may have come, gone or moved unheard. inotify keeps its watches, and gives their numbers again. */
static void rescan(Watcher *watcher) {
    forget_all(watcher);
    for (size_t at = 0; at < watcher->tops.size; at += strlen(watcher->tops.data + at) + 1) {
        watch_tree(watcher, watcher->tops.data + at);
    }
}

static void hear(Watcher *watcher, const struct inotify_event *event, NewsHandler *handle) {
    if (event->mask & IN_Q_OVERFLOW) {
        rescan(watcher);
        handle(watcher->user, FILES_UNKNOWN, NULL);
        return;
    }
    WatchedFolder *folder = find_folder(watcher, event->wd);
    if (folder && event->mask & IN_IGNORED) {
        forget(watcher, folder);
        return;
    }
    char path[PATH_SIZE];
    if (!folder || event->len == 0 ||
        snprintf(path, sizeof path, "%s/%s", folder->path, event->name) >= PATH_SIZE) {
        return;
    }
    if (!(event->mask & IN_ISDIR)) {
        handle(watcher->user, event->mask & (IN_CLOSE_WRITE | IN_MOVED_TO) ? FILE_SAVED : FILE_CHANGING,
               path);
    } else if (!is_passed_over(event->name)) {
        if (event->mask & (IN_CREATE | IN_MOVED_TO)) {
            watch_tree(watcher, path);
        }
        /* A new folder may have been filled before it was watched. */
        handle(watcher->user, FILES_UNKNOWN, path);
    }
}

void watcher_read(Watcher *watcher, NewsHandler *handle) {
    alignas(struct inotify_event) char events[EVENT_BYTES];
    ssize_t size = read(watcher->descriptor, events, sizeof events);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const void *)(events + at);
        hear(watcher, event, handle);
        at += (ssize_t)(sizeof *event + event->len);
    }
}
