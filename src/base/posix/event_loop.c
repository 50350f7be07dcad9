#include "base/event_loop.h"

#include "base/util.h"

#include <signal.h>
#include <sys/resource.h>

size_t allow_open_files(size_t wanted) {
    struct rlimit limit = {0};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < wanted) {
        struct rlimit raised = {MIN(wanted, limit.rlim_max), limit.rlim_max};
        limit = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised : limit;
    }
    return (size_t)MIN(wanted, limit.rlim_cur);
}

void ignore_write_signals(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

/* SIGHUP is left out, since handling it would defeat nohup. */
const int stop_signals[MOST_STOP_SIGNALS] = {SIGINT, SIGTERM};

FolderWatching folder_watching(void) {
    return (FolderWatching){.is_recursive = false, .hears_reads = false};
}
