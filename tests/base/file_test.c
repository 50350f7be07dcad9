#include "base/bounds.h"
#include "base/file.h"
#include "base/util.h"
#include "support/fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void writing_replaces_the_file_and_keeps_its_mode(void **state) {
    Fixture *fixture = *state;
    const char *path = write_text(fixture, "a.png", "the old bytes");
    require(chmod(path, 0640) == 0);
    int reader = open(path, O_RDONLY | O_CLOEXEC);
    assert_ok(lk_write_file(path, "new", 3, &fixture->error), fixture->error);
    assert_string_equal(read_bytes(fixture, "a.png", NULL), "new");
    assert_int_equal(count_files(fixture), 1);
    struct stat facts;
    require(stat(path, &facts) == 0);
    assert_int_equal(facts.st_mode & ACCESSPERMS, 0640);

    char seen[32] = {0};
    assert_int_equal(read(reader, seen, sizeof seen), 13);
    assert_string_equal(seen, "the old bytes");
    close(reader);
}

static void a_write_that_fails_half_way_changes_nothing(void **state) {
    Fixture *fixture = *state;
    const char *path = write_text(fixture, "a.png", "old");
    const char *fresh = path_of(fixture, "b.png");
    int folder = folder_open(fixture->folder, NULL);
    struct rlimit usual;
    require(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, usual.rlim_max}) == 0);
    bool any_done = lk_write_file(fresh, "0123456789", 10, NULL) ||
                    folder_write(folder, "c.png", "0123456789", 10, NULL) ||
                    folder_write(folder, "a.png", "0123456789", 10, NULL) ||
                    lk_write_file(path, "0123456789", 10, &fixture->error);
    require(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    file_close(folder);
    assert_false(any_done);
    assert_error(fixture->error, LK_ERROR_SYSTEM, "a.png: cannot write it: File too large");
    assert_string_equal(read_bytes(fixture, "a.png", NULL), "old");
    assert_int_equal(count_files(fixture), 1);
}

static void links_and_pipes_are_written_through(void **state) {
    Fixture *fixture = *state;
    require(symlink(write_text(fixture, "real", "old"), path_of(fixture, "link")) == 0);
    assert_true(lk_write_file(path_of(fixture, "link"), "new", 3, NULL));
    assert_string_equal(read_bytes(fixture, "real", NULL), "new");

    require(mkfifo(path_of(fixture, "pipe"), 0600) == 0);
    int reader = open(path_of(fixture, "pipe"), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    assert_true(lk_write_file(path_of(fixture, "pipe"), "abc", 3, NULL));
    char seen[8];
    assert_int_equal(read(reader, seen, sizeof seen), 3);
    close(reader);
}

static void a_bad_target_is_named(void **state) {
    Fixture *fixture = *state;
    assert_false(lk_write_file(path_of(fixture, "no/a.png"), "x", 1, &fixture->error));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "no/a.png: cannot write it");
    assert_false(lk_write_file(fixture->folder, "x", 1, &fixture->error));
    assert_error(fixture->error, LK_ERROR_SYSTEM, "Is a directory");

    /* Cut to the longest path, the temporary file's name would be the folder's own. */
    char *path = text_of(fixture, "%s%*s", fixture->folder, PATH_SIZE, "a");
    memset(path + strlen(fixture->folder), '/', PATH_SIZE - 1);
    assert_false(lk_write_file(path, "x", 1, &fixture->error));
    assert_error(fixture->error, LK_ERROR_SYSTEM, "too long");
}

static void a_folder_is_made_and_written_into(void **state) {
    Fixture *fixture = *state;
    int folder = folder_open(path_of(fixture, "a/b/"), &fixture->error);
    assert_true(folder_write(folder, "x", "first", 5, NULL) && folder_write(folder, "x", "2nd", 3, NULL));
    file_close(folder);
    assert_string_equal(read_bytes(fixture, "a/b/x", NULL), "2nd");
    assert_int_equal(folder_open(path_of(fixture, "a/b/x"), &fixture->error), -1);
    assert_error(fixture->error, LK_ERROR_SYSTEM, "cannot use it as a folder");
}

static void reading_stops_at_the_limit(void **state) {
    Fixture *fixture = *state;
    const char *path = write_text(fixture, "big", "");
    Buffer bytes = {0};
    require(truncate(path, MEBIBYTE) == 0);
    assert_true(file_read(path, MEBIBYTE, &bytes, NULL));
    assert_int_equal(bytes.size, MEBIBYTE);
    buffer_free(&bytes);
    require(truncate(path, MEBIBYTE + 1) == 0);
    assert_false(file_read(path, MEBIBYTE, &bytes, &fixture->error));
    assert_error(fixture->error, LK_ERROR_LIMIT, "limit of 1 MiB");
    assert_int_equal(bytes.size, 0);
}

static void a_path_beside_a_file_starts_from_its_folder(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"a/b.json", "c\\d.art", "a/c/d.art"},
                                           {"b.json", "d.art", "d.art"},
                                           {"a/b.json", "/d.art", "/d.art"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char out[PATH_SIZE];
        assert_true(path_beside(cases[i][0], cases[i][1], out, NULL));
        assert_string_equal(out, cases[i][2]);
    }
}

static void a_file_is_recent_on_either_side_of_our_clock(void **state) {
    FileStamp stamp;
    require(file_stamp(write_text(*state, "a", ""), &stamp));
    stamp.changed_ns += COARSEST_FILE_TICK_NS / 2;
    assert_true(file_stamp_is_recent(&stamp));
    stamp.changed_ns -= 2 * COARSEST_FILE_TICK_NS;
    assert_false(file_stamp_is_recent(&stamp));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(writing_replaces_the_file_and_keeps_its_mode),
        FIXTURE_TEST(a_write_that_fails_half_way_changes_nothing),
        FIXTURE_TEST(links_and_pipes_are_written_through),
        FIXTURE_TEST(a_bad_target_is_named),
        FIXTURE_TEST(a_folder_is_made_and_written_into),
        FIXTURE_TEST(reading_stops_at_the_limit),
        FIXTURE_TEST(a_file_is_recent_on_either_side_of_our_clock),
        cmocka_unit_test(a_path_beside_a_file_starts_from_its_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
