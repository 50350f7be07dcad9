#include "server/reloader.h"

#include "base/context.h"
#include "base/private_folders.h"
#include "base/util.h"
#include "server/door.h"
#include "server/watcher.h"

#include <stdlib.h>
#include <sys/timerfd.h>

/* A save is read almost at once, a file that is still open or is missing gets time to become whole, and a
 * stream of changes is not waited out. */
enum { AFTER_SAVE_MS = 10, AFTER_CHANGE_MS = 200, LONGEST_WAIT_MS = 1000 };

struct Reloader {
    Errand errand;
    Server *server;
    Publisher *publisher;
    Watcher watcher;
    int timer;
    Changes heard, taken;
    double first_heard_ms; /* 0 while there is no news. */
    bool is_due, is_reading;
    Edition *made;
};

static void watch_folder(void *watcher, const char *folder) {
    watcher_add(watcher, folder);
}

static void read_changes(Errand *errand) {
    Reloader *reloader = (Reloader *)errand;
    reloader->made = publisher_next(reloader->publisher, &reloader->taken);
}

static void start_if_due(Reloader *reloader);

static void show_changes(Errand *errand) {
    Reloader *reloader = (Reloader *)errand;
    changes_free(&reloader->taken);
    reloader->is_reading = false;
    if (reloader->made) {
        service_swap_edition(errand->service, reloader->made);
        publisher_visit_folders(reloader->publisher, watch_folder, &reloader->watcher);
    }
    service_set_reload_error(errand->service, publisher_trouble(reloader->publisher));
    start_if_due(reloader);
}

static void start_if_due(Reloader *reloader) {
    if (!reloader->is_due || reloader->is_reading || reloader->server->is_stopping) {
        return;
    }
    reloader->taken = reloader->heard;
    reloader->heard = (Changes){0};
    reloader->first_heard_ms = 0;
    reloader->is_due = false;
    reloader->is_reading = true;
    reloader->errand = (Errand){.run = read_changes, .finish = show_changes};
    service_run_errand(reloader->server->service, &reloader->errand);
}

static void end_wait(int timer, void *user) {
    Reloader *reloader = user;
    uint64_t count = 0;
    reloader->is_due |= read(timer, &count, sizeof count) > 0;
    start_if_due(reloader);
}

/* A running game writes pictures and logs there all the time. */
static bool is_private(void *user, const char *path) {
    const Roots *roots = &service_edition(((Reloader *)user)->server->service)->source.context->roots;
    return is_private_path(roots, roots->count, path);
}

static void note_news(void *user, FileNews news, const char *path) {
    Reloader *reloader = user;
    if (path &&
        (!publisher_heeds(reloader->publisher, path, news == FILES_UNKNOWN) || is_private(user, path))) {
        return;
    }
    if (news == FILES_UNKNOWN) {
        reloader->heard.is_partial = true;
    } else {
        changes_add(&reloader->heard, path);
    }
    double now = monotonic_seconds() * 1000;
    reloader->first_heard_ms = reloader->first_heard_ms > 0 ? reloader->first_heard_ms : now;
    double left = reloader->first_heard_ms + LONGEST_WAIT_MS - now;
    if (left >= 1) {
        long wait_ms = (long)MIN(left, news == FILE_SAVED ? AFTER_SAVE_MS : AFTER_CHANGE_MS);
        reloader->is_due = false;
        timerfd_settime(reloader->timer, 0, &(struct itimerspec){.it_value.tv_nsec = wait_ms * 1000000},
                        NULL);
    }
}

static void hear_news(int descriptor, void *user) {
    (void)descriptor;
    watcher_read(&((Reloader *)user)->watcher, note_news);
}

static bool start_watching(Reloader *reloader, lk_error *error) {
    Server *server = reloader->server;
    reloader->timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    return (reloader->timer >= 0 || FAIL_SYSTEM(error, "cannot make a timer")) &&
           server_watch(server, reloader->timer, end_wait, reloader, error) &&
           watcher_open(&reloader->watcher, is_private, reloader, server->options.service.log, error) &&
           server_watch(server, reloader->watcher.descriptor, hear_news, reloader, error);
}

Reloader *reloader_start(Server *server, Publisher *publisher) {
    lk_error error;
    Reloader *reloader = calloc(1, sizeof *reloader);
    if (reloader) {
        reloader->server = server;
        reloader->publisher = publisher;
    }
    if (!(reloader ? start_watching(reloader, &error) : FAIL_MEMORY(&error))) {
        /* The timer was never set, so the server will not call back. */
        report_warning(&server->options.service.log, "saves will not show until a restart: %s",
                       error.message);
        free(reloader);
        return NULL;
    }
    publisher_visit_folders(publisher, watch_folder, &reloader->watcher);
    return reloader;
}

void reloader_free(Reloader *reloader) {
    if (reloader) {
        watcher_free(&reloader->watcher);
        changes_free(&reloader->heard);
        free(reloader);
    }
}
