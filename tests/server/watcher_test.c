/* The watcher, with more events or more folders than it can take. */
#include "base/file.h"
#include "base/text.h"
#include "server/watcher.h"
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    uv_loop_t loop;
    Watcher watcher;
    bool has_missed_some;
    WarningLog saved, log;
} Listener;

static bool heeds_all(void *user, const char *path, bool is_folder) {
    (void)user;
    (void)path;
    (void)is_folder;
    return true;
}

static void note(void *user, FileNews news, const char *path) {
    Listener *listener = user;
    listener->has_missed_some |= !path;
    if (news == FILE_SAVED && text_ends_any_case(path, ".dmi")) {
        lk_warnings log = warnings_into(&listener->saved);
        report_warning(&log, "%s", path);
    }
}

static void start(Listener *listener, const char *folder, size_t most_folders) {
    *listener = (Listener){0};
    require(uv_loop_init(&listener->loop) == 0);
    watcher_start(&listener->watcher, &(WatcherOptions){&listener->loop, heeds_all, note, listener,
                                                        most_folders, warnings_into(&listener->log)});
    watcher_add(&listener->watcher, folder);
}

static void hear_all(Listener *listener) {
    uv_run(&listener->loop, UV_RUN_NOWAIT);
}

static void stop(Listener *listener) {
    watcher_close(&listener->watcher);
    uv_run(&listener->loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&listener->loop), 0);
}

static void folders_that_come_during_an_overflow_are_watched(void **state) {
    Fixture *fixture = *state;
    Buffer limit = {0};
    require(file_read("/proc/sys/fs/inotify/max_queued_events", PATH_SIZE, &limit, NULL));
    long most_events = strtol(limit.data, NULL, 10);
    buffer_free(&limit);
    const char *names[] = {write_text(fixture, "old/a", ""), path_of(fixture, "old/b")};
    Listener listener;
    start(&listener, fixture->folder, SIZE_MAX);
    /* Each makes two events. */
    for (long i = 0; i <= most_events / 2; i++) {
        require(rename(names[i % 2], names[1 - i % 2]) == 0);
    }
    write_text(fixture, "old/new/deep/a", "");
    require(rename(path_of(fixture, "old"), path_of(fixture, "moved")) == 0);
    hear_all(&listener);
    assert_true(listener.has_missed_some);
    write_text(fixture, "moved/new/deep/hat.dmi", "x");
    hear_all(&listener);
    assert_contains(listener.saved.text, "/moved/new/deep/hat.dmi");
    stop(&listener);
}

static void a_folder_that_is_deleted_and_made_again_is_watched(void **state) {
    Fixture *fixture = *state;
    const char *file = write_text(fixture, "icons/mob/a", "");
    Listener listener;
    start(&listener, fixture->folder, SIZE_MAX);
    require(unlink(file) == 0 && rmdir(path_of(fixture, "icons/mob")) == 0);
    write_text(fixture, "icons/mob/a", "");
    hear_all(&listener);
    write_text(fixture, "icons/mob/hat.dmi", "x");
    hear_all(&listener);
    assert_contains(listener.saved.text, "/icons/mob/hat.dmi");
    assert_false(listener.has_missed_some);
    stop(&listener);
}

static void the_nearest_folders_are_watched_up_to_the_limit(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "a/deep/x", "");
    write_text(fixture, "z/x", "");
    write_text(fixture, ".git/x", "");
    write_text(fixture, "node_modules/x", "");
    Listener listener;
    start(&listener, fixture->folder, 3);
    assert_contains(listener.log.text, "/a/deep and other folders will not show");
    write_text(fixture, "a/deep/far.dmi", "x");
    write_text(fixture, "z/near.dmi", "x");
    hear_all(&listener);
    assert_contains(listener.saved.text, "/z/near.dmi");
    assert_null(strstr(listener.saved.text, "far.dmi"));
    stop(&listener);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(folders_that_come_during_an_overflow_are_watched),
                                       FIXTURE_TEST(a_folder_that_is_deleted_and_made_again_is_watched),
                                       FIXTURE_TEST(the_nearest_folders_are_watched_up_to_the_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
