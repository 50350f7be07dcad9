#include "byond/exports/host.h"

#include "base/bounds.h"
#include "base/context.h"
#include "base/thread.h"
#include "base/util.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Two at least, so that one long sheet holds up nothing else. */
enum { FEWEST_THREADS = 2, MOST_THREADS = 4 };
/* A game loads all its greyscale configs at once, and some have more than a thousand. */
enum { MOST_JOBS = 16384, KEEP_SECONDS = 600 };

/* Thread-local storage would outlive the library's code, so replies are kept by thread number instead. */
typedef struct Caller {
    struct Caller *next;
    uint64_t thread;
    lk_bytes reply;
} Caller;

struct Host {
    lk_context *context;
    lk_greyscale_set *configs;
    Jobs *jobs;
    Handles handles;
    Previews previews;
    atomic_bool is_unloading;
    /* The lock guards these. */
    Workspace *idle_workspaces;
    Caller *callers;
    size_t calls_under_way;
};

static Mutex lock = MUTEX_STATIC;
static Host *the_host;

static void host_free(Host *host) {
    host->is_unloading = true;
    jobs_free(host->jobs);
    handles_free(&host->handles);
    previews_free(&host->previews);
    while (host->idle_workspaces) {
        Workspace *workspace = host->idle_workspaces;
        host->idle_workspaces = workspace->next;
        lk_sheet_maker_free(workspace->maker);
        lk_renderer_free(workspace->renderer);
        free(workspace);
    }
    while (host->callers) {
        Caller *caller = host->callers;
        host->callers = caller->next;
        lk_bytes_free(&caller->reply);
        free(caller);
    }
    lk_greyscale_set_free(host->configs);
    lk_context_free(host->context);
    free(host);
}

static Host *host_new(lk_error *error) {
    size_t processors = processor_count();
    JobLimits limits = {CLAMP(processors, FEWEST_THREADS, MOST_THREADS), MOST_JOBS, MAX_JSON_BYTES,
                        KEEP_SECONDS};
    Host *host = calloc(1, sizeof *host);
    if (!host) {
        error_set_memory(error);
        return NULL;
    }
    host->handles.mutex = MUTEX_UNLOCKED;
    host->previews.mutex = MUTEX_UNLOCKED;
    host->context = open_game_folder(".", error);
    host->configs = lk_greyscale_set_new(error);
    host->jobs = jobs_new(limits, error);
    if (!host->context || !host->configs || !host->jobs) {
        host_free(host);
        return NULL;
    }
    return host;
}

bool host_reset(void) {
    mutex_lock(&lock);
    Host *host = the_host;
    bool is_idle = !host || host->calls_under_way == 0;
    the_host = is_idle ? NULL : host;
    mutex_unlock(&lock);
    if (host && is_idle) {
        host_free(host);
    }
    return is_idle;
}

/* A world's reboot unloads the library, so no thread may be left running its code. A call can only be under
 * way if the process is ending, and then nothing needs freeing. */
REALIGNS_STACK static void unload(void) {
    host_reset();
}

AT_UNLOAD(unload)

Host *host_enter(lk_error *error) {
    mutex_lock(&lock);
    Host *host = the_host = the_host ? the_host : host_new(error);
    if (host) {
        host->calls_under_way++;
    }
    mutex_unlock(&lock);
    if (host) {
        jobs_expire(host->jobs, monotonic_seconds());
        handles_sweep(&host->handles, jobs_count(host->jobs).first_unfinished);
    }
    return host;
}

static Caller *this_caller(Host *host) {
    uint64_t thread = thread_number();
    Caller *caller = host->callers;
    while (caller && caller->thread != thread) {
        caller = caller->next;
    }
    if (caller) {
        return caller;
    }
    caller = malloc(sizeof *caller);
    if (caller) {
        *caller = (Caller){.next = host->callers, .thread = thread};
        host->callers = caller;
    }
    return caller;
}

const char *host_leave(Host *host, lk_bytes reply) {
    mutex_lock(&lock);
    Caller *caller = this_caller(host);
    lk_bytes unwanted = caller ? caller->reply : reply;
    if (caller) {
        caller->reply = reply;
    }
    host->calls_under_way--;
    mutex_unlock(&lock);
    lk_bytes_free(&unwanted);
    return caller && reply.data ? reply.data : "out of memory";
}

Jobs *host_jobs(Host *host) {
    return host->jobs;
}

static bool is_unloading(void *host) {
    return ((Host *)host)->is_unloading;
}

Workspace *host_take_workspace(Host *host, lk_error *error) {
    mutex_lock(&lock);
    Workspace *workspace = host->idle_workspaces;
    host->idle_workspaces = workspace ? workspace->next : NULL;
    mutex_unlock(&lock);
    if (workspace) {
        return workspace;
    }
    size_t processors = processor_count();
    /* The game is trusted, and its hosts often link folders in from elsewhere. */
    lk_sheet_maker_options options = {.size = sizeof options,
                                      .any_path = true,
                                      .threads = MIN(processors, MOST_THREADS),
                                      .should_stop = is_unloading,
                                      .user = host};
    lk_sheet_maker *maker = lk_sheet_maker_new(host->context, &options, error);
    lk_renderer *renderer = lk_renderer_new(host->context, error);
    workspace = maker && renderer ? malloc(sizeof *workspace) : NULL;
    if (!workspace) {
        lk_sheet_maker_free(maker);
        lk_renderer_free(renderer);
        error_set_memory(error);
        return NULL;
    }
    *workspace = (Workspace){.context = host->context,
                             .configs = host->configs,
                             .jobs = host->jobs,
                             .handles = &host->handles,
                             .previews = &host->previews,
                             .maker = maker,
                             .renderer = renderer};
    return workspace;
}

void host_return_workspace(Host *host, Workspace *workspace) {
    mutex_lock(&lock);
    workspace->next = host->idle_workspaces;
    host->idle_workspaces = workspace;
    mutex_unlock(&lock);
}
