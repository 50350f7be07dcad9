/* Hears of changes to the files in trees of folders, in an event loop. */
#ifndef SERVER_WATCHER_H
#define SERVER_WATCHER_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/table.h"

#include <uv.h>

typedef enum {
    FILE_CHANGING, /* It is empty, or has gone and may well come back. */
    FILE_SAVED,
    FILES_UNKNOWN /* This whole folder came or went. Without a path, changes may have been missed. */
} FileNews;

typedef struct {
    uv_loop_t *loop;
    bool (*heeds)(void *user, const char *path, bool is_folder);
    void (*hear)(void *user, FileNews news, const char *path);
    void *user;
    size_t most_folders;
    lk_warnings log;
} WatcherOptions;

typedef struct {
    WatcherOptions options;
    Buffer tops; /* The folders that were added, each with a NUL. */
    Table folders;
    struct WatchedFolder *first_folder;
    bool is_full;

    uint64_t burst_ms; /* The loop's time at the latest event. */
    size_t burst_size; /* The events that have come at that time. */

    /* Where reads are told as changes, these tell the two apart. */
    uv_timeval64_t started_at;
    Table versions;
    Arena arena;
} Watcher;

/* It must not move afterwards. */
void watcher_start(Watcher *watcher, const WatcherOptions *options);
/* The loop must run once more, to free the watches. */
void watcher_close(Watcher *watcher);

/* Watches the folder, which has no links in its path, and all that are or come to be inside it, except hidden
 * ones, node_modules and those that are not heeded. Adding one twice costs little. */
void watcher_add(Watcher *watcher, const char *folder);

#endif
