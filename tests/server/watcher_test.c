/* The watcher, when inotify cannot keep up. */
#include "base/file.h"
#include "base/text.h"
#include "server/watcher.h"
#include "support/fixture.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    bool has_overflowed;
    WarningLog saved;
} News;

static bool passes_over_nothing(void *user, const char *path) {
    (void)user;
    (void)path;
    return false;
}

static void note(void *user, FileNews kind, const char *path) {
    News *news = user;
    news->has_overflowed |= !path;
    if (kind == FILE_SAVED && text_ends_any_case(path, ".dmi")) {
        lk_warnings log = warnings_into(&news->saved);
        report_warning(&log, "%s", path);
    }
}

static void read_all(Watcher *watcher) {
    while (poll(&(struct pollfd){watcher->descriptor, POLLIN, 0}, 1, 0) > 0) {
        watcher_read(watcher, note);
    }
}

static void folders_that_come_during_an_overflow_are_watched(void **state) {
    Fixture *fixture = *state;
    News news = {0};
    Watcher watcher;
    Buffer limit = {0};
    require(file_read("/proc/sys/fs/inotify/max_queued_events", PATH_SIZE, &limit, NULL));
    long most_events = strtol(limit.data, NULL, 10);
    buffer_free(&limit);
    const char *names[] = {write_text(fixture, "old/a", ""), path_of(fixture, "old/b")};
    require(watcher_open(&watcher, passes_over_nothing, &news, (lk_warnings){0}, NULL));
    watcher_add(&watcher, fixture->folder);
    /* Each makes two events. */
    for (long i = 0; i <= most_events / 2; i++) {
        require(rename(names[i % 2], names[1 - i % 2]) == 0);
    }
    write_text(fixture, "old/new/deep/a", "");
    require(rename(path_of(fixture, "old"), path_of(fixture, "moved")) == 0);
    read_all(&watcher);
    assert_true(news.has_overflowed);
    write_text(fixture, "moved/new/deep/hat.dmi", "");
    read_all(&watcher);
    assert_contains(news.saved.text, "/moved/new/deep/hat.dmi");
    close(watcher.descriptor);
    watcher_free(&watcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(folders_that_come_during_an_overflow_are_watched)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
