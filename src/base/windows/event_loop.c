#include "base/event_loop.h"

#include <signal.h>

/* libuv tells of a console that is being closed as SIGHUP, which Windows itself lacks. */
enum { CONSOLE_CLOSED = 1 };

const int stop_signals[MOST_STOP_SIGNALS] = {SIGINT, SIGBREAK, CONSOLE_CLOSED};

/* Sockets are handles, of which a process may have millions. */
size_t allow_open_files(size_t wanted) {
    return wanted;
}

/* Windows has no such signals. */
void ignore_write_signals(void) {
}

/* A watch on each folder would keep git from moving or deleting the folders above it. */
FolderWatching folder_watching(void) {
    return (FolderWatching){.is_recursive = true, .hears_reads = true};
}
