#include "server/reloader.h"

#include "base/system.h"
#include "base/util.h"
#include "server/parts.h"
#include "server/watcher.h"

#include <stdlib.h>

/* A save is read almost at once, a file that is empty, missing or held gets time to become whole, and a
 * stream of changes is not waited out. */
enum { AFTER_SAVE_MS = 10, AFTER_CHANGE_MS = 200, LONGEST_WAIT_MS = 1000 };

typedef struct Reloader {
    WorkItem work_item;
    Server *server;
    Publisher *publisher;
    Watcher watcher;
    uv_timer_t timer, error_timer;
    lk_error error;             /* The latest reading's. */
    uint64_t error_deadline_ms; /* 0 unless that waits to be shown. */
    Changes heard, taken;
    uint64_t deadline_ms; /* 0 while there is no news. */
    bool is_due, is_reading;
    Generation *made;
} Reloader;

static void watch_folder(void *watcher, const char *folder) {
    watcher_add(watcher, folder);
}

static void read_changes(WorkItem *work_item) {
    Reloader *reloader = (Reloader *)work_item;
    reloader->made = publisher_next(reloader->publisher, &reloader->taken);
}

static void start_if_due(Reloader *reloader);

static void show_error(uv_timer_t *timer) {
    Reloader *reloader = timer->data;
    /* The rest of the file may have come, and the next reading will tell. */
    bool has_news = reloader->deadline_ms || reloader->is_reading;
    if (has_news && uv_now(timer->loop) < reloader->error_deadline_ms) {
        return;
    }
    uv_timer_stop(timer);
    reloader->error_deadline_ms = 0;
    service_set_reload_error(reloader->server->service, reloader->error.message);
}

/* Nothing tells when an editor has closed a file, so a broken one may be only half written. */
static void note_error(Reloader *reloader, const char *message) {
    uv_timer_t *timer = &reloader->error_timer;
    if (!message) {
        uv_timer_stop(timer);
        reloader->error_deadline_ms = 0;
        service_set_reload_error(reloader->server->service, NULL);
        return;
    }
    uv_update_time(timer->loop);
    uint64_t now = uv_now(timer->loop);
    uint64_t *deadline = &reloader->error_deadline_ms;
    *deadline = *deadline ? *deadline : now + LONGEST_WAIT_MS;
    error_set(&reloader->error, LK_ERROR_INPUT, "%s", message);
    uv_timer_start(timer, show_error, now < *deadline ? AFTER_CHANGE_MS : 0, AFTER_CHANGE_MS);
}

static void show_changes(WorkItem *work_item) {
    Reloader *reloader = (Reloader *)work_item;
    Service *service = reloader->server->service;
    changes_free(&reloader->taken);
    reloader->is_reading = false;
    if (reloader->made) {
        service_swap_generation(service, reloader->made);
        publisher_visit_folders(reloader->publisher, watch_folder, &reloader->watcher);
    }
    note_error(reloader, publisher_error(reloader->publisher));
    start_if_due(reloader);
}

static void end_wait(uv_timer_t *timer) {
    Reloader *reloader = timer->data;
    reloader->is_due = true;
    start_if_due(reloader);
}

/* On Windows an editor can keep others out of a file for as long as it likes, and no news comes when it lets
 * go. */
static bool is_held_open(uv_loop_t *loop, const char *path) {
    char full[PATH_SIZE];
    uv_fs_t request;
    if (!path_for_library(path, full)) {
        return false;
    }
    int file = uv_fs_open(loop, &request, full, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK, 0, NULL);
    uv_fs_req_cleanup(&request);
    if (file >= 0) {
        uv_fs_close(loop, &request, file, NULL);
        uv_fs_req_cleanup(&request);
    }
    return file == UV_EBUSY;
}

/* Moves the changed files to the next reload's list. Those that another program has locked are tried again
 * later. */
static void take_changes(Reloader *reloader) {
    Changes all = reloader->heard;
    reloader->heard = (Changes){0};
    reloader->taken = (Changes){.is_partial = all.is_partial};
    for (size_t at = 0; at < all.paths.size; at += strlen(all.paths.data + at) + 1) {
        const char *path = all.paths.data + at;
        changes_add(is_held_open(reloader->timer.loop, path) ? &reloader->heard : &reloader->taken, path);
    }
    changes_free(&all);
    if (reloader->heard.count > 0) {
        uv_timer_start(&reloader->timer, end_wait, AFTER_CHANGE_MS, 0);
    }
}

static void start_if_due(Reloader *reloader) {
    if (!reloader->is_due || reloader->is_reading || reloader->server->is_stopping) {
        return;
    }
    reloader->deadline_ms = 0;
    reloader->is_due = false;
    take_changes(reloader);
    if (reloader->taken.count > 0 || reloader->taken.is_partial) {
        reloader->is_reading = true;
        reloader->work_item = (WorkItem){.run = read_changes, .finish = show_changes};
        service_run_work_item(reloader->server->service, &reloader->work_item);
    }
}

/* A running game writes pictures and logs in its private folders all the time. */
static bool heeds(void *user, const char *path, bool is_folder) {
    const Reloader *reloader = user;
    return publisher_watches(reloader->publisher, path, is_folder) &&
           !generation_is_private_path(service_generation(reloader->server->service), path);
}

static void note_news(void *user, FileNews news, const char *path) {
    Reloader *reloader = user;
    if (news == FILES_UNKNOWN) {
        reloader->heard.is_partial = true;
    } else {
        changes_add(&reloader->heard, path);
    }
    uv_update_time(reloader->timer.loop);
    uint64_t now = uv_now(reloader->timer.loop);
    reloader->deadline_ms = reloader->deadline_ms ? reloader->deadline_ms : now + LONGEST_WAIT_MS;
    if (now < reloader->deadline_ms) {
        uint64_t wait_ms = news == FILE_SAVED ? AFTER_SAVE_MS : AFTER_CHANGE_MS;
        reloader->is_due = false;
        uv_timer_start(&reloader->timer, end_wait, MIN(reloader->deadline_ms - now, wait_ms), 0);
    }
}

void reloader_start(Server *server, Publisher *publisher) {
    const ServerOptions *options = &server->options;
    Reloader *reloader = calloc(1, sizeof *reloader);
    if (!reloader) {
        report_warning(&options->service.log, "saves will not show until a restart: out of memory");
        return;
    }
    server->reloader = reloader;
    reloader->server = server;
    reloader->publisher = publisher;
    uv_timer_init(&server->loop, &reloader->timer);
    uv_timer_init(&server->loop, &reloader->error_timer);
    reloader->timer.data = reloader->error_timer.data = reloader;
    watcher_start(&reloader->watcher,
                  &(WatcherOptions){&server->loop, heeds, note_news, reloader,
                                    options->limits.watched_folders, options->service.log});
    publisher_visit_folders(publisher, watch_folder, &reloader->watcher);
}

void reloader_close(Reloader *reloader) {
    if (reloader) {
        watcher_close(&reloader->watcher);
        uv_close((uv_handle_t *)&reloader->timer, NULL);
        uv_close((uv_handle_t *)&reloader->error_timer, NULL);
    }
}

void reloader_free(Reloader *reloader) {
    if (reloader) {
        changes_free(&reloader->heard);
        free(reloader);
    }
}
