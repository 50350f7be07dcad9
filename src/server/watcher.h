/* Hears of changes to the files in trees of folders, through inotify. One thread at a time may use it. */
#ifndef SERVER_WATCHER_H
#define SERVER_WATCHER_H

#include "base/buffer.h"
#include "base/table.h"

#include <likeness/core.h>
#include <sys/queue.h>

typedef enum {
    FILE_CHANGING, /* It is being written, or has gone and may well come back. */
    FILE_SAVED,
    FILES_UNKNOWN /* This whole folder came or went. Without a path, changes were missed. */
} FileNews;

typedef void NewsHandler(void *user, FileNews news, const char *path);
typedef bool FolderFilter(void *user, const char *path);

typedef struct {
    int descriptor; /* Readable when there is news. */
    FolderFilter *passes_over;
    void *user; /* For the filter and the handler. */
    lk_warnings log;
    Buffer tops; /* The folders that were added, each with a NUL. */
    Table folders;
    LIST_HEAD(, WatchedFolder) all_folders;
    bool is_full;
} Watcher;

bool watcher_open(Watcher *watcher, FolderFilter *passes_over, void *user, lk_warnings log, lk_error *error);
/* Leaves the descriptor open. */
void watcher_free(Watcher *watcher);

/* Watches the folder, which has no links in its path, and all that are or come to be inside it, except hidden
 * ones, node_modules and those that the filter passes over. Adding one twice costs little. */
void watcher_add(Watcher *watcher, const char *folder);
/* Does not wait. */
void watcher_read(Watcher *watcher, NewsHandler *handle);

#endif
