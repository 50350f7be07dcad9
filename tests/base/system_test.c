/* What base has in place of calls that Windows lacks, held against this system's own. */
#include "base/calendar.h"
#include "base/file.h"
#include "base/file_index.h"
#include "base/folder.h"
#include "base/system.h"
#include "base/util.h"
#include "support/fixture.h"
#include "support/random.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* It is plain C, so it can be tried here, under the sanitizers. */
const char *windows_span_find(Span text, Span wanted);
#define span_find windows_span_find
#include "base/windows/text.c" /* NOLINT(bugprone-suspicious-include) */
#undef span_find
#include "base/windows/link_text.c" /* NOLINT(bugprone-suspicious-include) */

static void the_search_for_windows_finds_what_memmem_does(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < 50000; round++) {
        char bytes[60];
        int period = random_int(&random, 1, 6);
        for (int i = 0; i < (int)sizeof bytes; i++) {
            bytes[i] = (char)(i < period || random_one_in(&random, 7) ? "ab\xff"[random_int(&random, 0, 2)]
                                                                      : bytes[i - period]);
        }
        Span wanted = {bytes, (size_t)random_int(&random, 0, 12)};
        Span text = {bytes + random_int(&random, 1, 12), (size_t)random_int(&random, 0, 48)};
        assert_ptr_equal(windows_span_find(text, wanted),
                         memmem(text.start, text.length, wanted.start, wanted.length));
    }
}

static void dates_are_written_as_strftime_does(void **state) {
    (void)state;
    require(setenv("TZ", "UTC", 1) == 0);
    Random random = {2};
    Buffer ours = {0};
    for (int round = 0; round < 1000; round++) {
        /* Weeks are hardest about a year's end. */
        int64_t day = round % 2
                          ? random_int(&random, -300000, 400000)
                          : (int64_t)(random_int(&random, -500, 900) * 365.2425) + random_int(&random, -5, 5);
        time_t seconds = day * 86400 + random_int(&random, 0, 86399);
        struct tm date;
        require(gmtime_r(&seconds, &date));
        for (const char *code = "aAbBcCdDeFgGhHIjklmMnpPrRsStTuUVwWxXyYzZ%q"; *code; code++) {
            char theirs[64] = "";
            (void)strftime(theirs, sizeof theirs, (char[]){'%', *code, 0}, &date);
            buffer_clear(&ours);
            calendar_append(&ours, *code, seconds);
            require(buffer_finish(&ours, NULL));
            assert_string_equal(ours.data, theirs);
        }
    }
    buffer_free(&ours);
}

static void removing_a_folder_follows_no_link(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "kept/a", "");
    write_text(fixture, "gone/deep/b", "");
    require(symlink("../kept", path_of(fixture, "gone/link")) == 0);
    folder_remove(path_of(fixture, "gone"));
    assert_int_equal(count_files(fixture), 1);
    assert_int_equal(path_kind(path_of(fixture, "kept/a")), PATH_FILE);
}

/* Only text is compared, and nothing is opened. */
static void a_windows_link_is_followed_only_within_this_computer(void **state) {
    static const char *const elsewhere[] = {"\\??\\UNC\\studio\\art",
                                            "\\??\\unc\\studio\\art",
                                            "\\\\studio\\art",
                                            "//studio/art",
                                            "\\\\?\\UNC\\studio\\art",
                                            "\\Device\\Mup\\studio\\art",
                                            "\\??\\GLOBALROOT\\Device\\Mup\\studio\\art",
                                            "\\??\\Global\\UNC\\studio\\art",
                                            "\\??\\pipe\\art",
                                            "\\??\\C:art",
                                            "\\??\\",
                                            "C:art",
                                            ""};
    const Span folder = span_of("C:/game/icons/");
    char out[PATH_SIZE];
    (void)state;
    for (size_t i = 0; i < COUNT_OF(elsewhere); i++) {
        assert_false(link_destination(folder, elsewhere[i], false, out));
        assert_false(link_destination(folder, elsewhere[i], true, out));
        assert_false(link_is_volume(elsewhere[i]));
    }
    assert_true(link_destination(folder, "\\??\\D:\\art\\hat.dmi", false, out));
    assert_string_equal(out, "D:\\art\\hat.dmi");
    assert_true(link_is_volume("\\??\\Volume{0a1b2c3d-0000-4000-8000-00112233aabb}\\"));
    assert_false(link_is_volume("\\??\\Volume{0a}\\game\\link"));
    assert_true(link_destination(folder, "..\\art", true, out));
    assert_string_equal(out, "C:/game/icons/..\\art");
    assert_false(link_destination(folder, "UNC\\studio\\art", false, out));
}

static void an_index_has_only_exact_files_with_no_link_on_their_way(void **state) {
    static const char *const lacking[] = {
        "",       "code",          "code/HAT.dm",    "code/hat",     "code/hat.dm/a",
        "hat.dm", "linked/hat.dm", "code/linked.dm", "code/pipe.dm", "none/hat.dm"};
    Fixture *fixture = *state;
    write_text(fixture, "code/hat.dm", "");
    write_text(fixture, "code/code/cap.dm", "");
    require(symlink("code", path_of(fixture, "linked")) == 0 &&
            symlink("hat.dm", path_of(fixture, "code/linked.dm")) == 0 &&
            mkfifo(path_of(fixture, "code/pipe.dm"), 0600) == 0);
    FileIndex index = {.top = fixture->folder};
    assert_true(file_index_has(&index, "code/code/cap.dm") && file_index_has(&index, "code/hat.dm"));
    size_t count = index.entries.count;
    for (size_t i = 0; i < COUNT_OF(lacking); i++) {
        assert_false(file_index_has(&index, lacking[i]));
    }
    assert_int_equal(index.entries.count, count);
    file_index_free(&index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_for_windows_finds_what_memmem_does),
        cmocka_unit_test(dates_are_written_as_strftime_does),
        cmocka_unit_test(a_windows_link_is_followed_only_within_this_computer),
        FIXTURE_TEST(an_index_has_only_exact_files_with_no_link_on_their_way),
        FIXTURE_TEST(removing_a_folder_follows_no_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
