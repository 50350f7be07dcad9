/* likeness CHECKOUT */
#include "base/folder.h"
#include "support/command.h"
#include "support/outpost.h"

#include <sys/stat.h>

/* The stand-in for a browser writes down the address, and stops the server that opened it. */
static void a_checkout_is_served_and_shown(void **state) {
    Fixture *fixture = *state;
    write_outpost(fixture, "game/");
    write_outpost(fixture, "other/game/");
    require(chmod(write_text(fixture, "bin/xdg-open", "#!/bin/sh\necho \"$@\" >address\nkill $PPID\n"),
                  0700) == 0);
    const char *const launcher[] = {"/usr/bin/env", text_of(fixture, "PATH=%s/bin", fixture->folder),
                                    text_of(fixture, "XDG_DATA_HOME=%s/home", fixture->folder), CLI_PATH,
                                    NULL};
    static const char *const paths[] = {"game", "game/outpost.dme", "other/game"};
    for (size_t i = 0; i < 3; i++) {
        Outcome outcome =
            assert_status(CLI_WITH(fixture, (Streams){.launcher = launcher}, paths[i], "--port=0"), 0);
        assert_string_equal(outcome.output,
                            text_of(fixture, "Likeness is at %s", read_bytes(fixture, "address", NULL)));
    }
    assert_status(CLI_WITH(fixture, (Streams){.launcher = launcher}, "game", "--port=0", "--data=own"), 0);
    assert_contains(read_bytes(fixture, "own/saves.sqlite", NULL), "SQLite");
    FolderNames games;
    require(folder_names(path_of(fixture, "home/likeness/games"), &games));
    assert_int_equal(games.count, 2);
    const char *saves = text_of(fixture, "home/likeness/games/%s/saves.sqlite", games.items[0]);
    assert_contains(saves, "/game-");
    assert_contains(read_bytes(fixture, saves, NULL), "SQLite");
    folder_names_free(&games);
}

static void what_is_no_checkout_is_named(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "icons/hat.dmi", "");
    assert_refused(CLI(fixture, "./icons", "--data=data"), 1, "./icons: this is not a game checkout");
    assert_refused(CLI(fixture, "icons/hat.dmi"), 2,
                   "icons/hat.dmi is no command, no folder and no .dme file");
    assert_refused(CLI(fixture, "icons"), 2, "no command \"icons\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_checkout_is_served_and_shown),
        FIXTURE_TEST(what_is_no_checkout_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
