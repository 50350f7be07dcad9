/* What a program can and cannot reach. */
#include "support/program.h"

#include <unistd.h>

static void writes_stay_in_memory(void **state) {
    write_text(*state, "notes/old.txt", "\xEF\xBB\xBFone\r\n");
    assert_gives(
        *state,
        "text2file(\"two\", \"notes\\\\old.txt\")\nfile(\"notes/new/a.txt\") << 3\nfcopy(\"main.dm\", "
        "\"notes/b\")\n"
        ". = list(file2text(\"notes/old.txt\"), flist(\"notes/\"), fdel(\"main.dm\"), fexists(\"main.dm\"))\n"
        "fdel(\"notes/new/\")\n. += fexists(\"notes/new/a.txt\")",
        "[\"one\\ntwo\\n\",[\"old.txt\",\"new/\",\"b\"],1,0,0]");
    assert_string_equal(read_bytes(*state, "notes/old.txt", NULL), "\xEF\xBB\xBFone\r\n");
    assert_int_equal(count_files(*state), 2);
}

static void private_files_are_as_good_as_missing(void **state) {
    Fixture *fixture = *state;
    static const char *const written[] = {
        "game.dme", "data/save.json", "config/dbconfig.txt", "config/jobs.txt",
        "tmp/a",    ".git/config",    "strings/names.txt",   "strings/.git/config"};
    for (size_t i = 0; i < sizeof written / sizeof *written; i++) {
        write_text(fixture, written[i], "x");
    }
    require(symlink("../config/dbconfig.txt", path_of(fixture, "strings/link.txt")) == 0);
    require(symlink("/", path_of(fixture, "outside")) == 0);
    Program program;
    require(program_start(
        &program, fixture,
        text_of(fixture,
                ". = flist(\"\") + flist(\"config/\") + flist(\"STRINGS/\") + flist(\"Data/\") + "
                "flist(\"outside/\") + flist(\"../\")\n"
                "for(var/path in list(\"data/save.json\", \"DATA/save.json\", "
                "\"strings/../tmp/a\", \".git/config\", "
                "\"config/dbconfig.txt\", \"config/jobs.txt\", \"strings/link.txt\", "
                "\"%s/game.dme\", \"../x\"))\n"
                "\tif(fexists(path) || file2text(path) || md5(file(path)) || fcopy(path, "
                "\"copy\"))\n\t\t. += path",
                fixture->folder),
        (RuntimeOptions){.readable_configs = (const char *[]){"jobs.txt", NULL}}));
    assert_string_equal(
        program_call(&program, "main"),
        json_of(fixture, "['game.dme','main.dm','strings/','jobs.txt','names.txt','config/jobs.txt']"));
    program_free(&program);
    write_text(fixture, "config/keys.dm", "var/key = 1\n");
    assert_reports(fixture, "#include \"config/keys.dm\"\n" MAIN, "config/keys.dm");
}

static void what_would_reach_outside_is_an_error_that_names_it(void **state) {
    assert_reports(*state, "shell(\"true\")", "main.dm:2: shell() needs a hosted game");
    assert_reports(*state, "world.Export(\"x\")", "world.Export() needs a hosted game");
    assert_gives(*state, "usr << browse(\"page\")\nreturn world.GetConfig(\"env\", \"PATH\")", "null");
}

static void the_log_has_whole_lines_and_no_terminal_commands(void **state) {
    Program program;
    require(program_start(&program, *state,
                          "world.log << \"a\\tb[ascii2text(27)]\\n\\nc\\n\"\n"
                          "world.log << \"[jointext(new /list(1100), \"x\")]end\"",
                          (RuntimeOptions){0}));
    require(program_call(&program, "main"));
    assert_int_equal(program.log.count, 4);
    assert_contains(program.log.text, "a\tb?\n\nc\n");
    assert_contains(program.log.text, "xend");
    program_free(&program);
}

static void the_clock_and_the_dice_are_fixed_unless_asked(void **state) {
    const RuntimeOptions options[] = {{0}, {0}, {.seed = 2}, {.start_time = 1000000000}};
    const char *results[4];
    for (size_t i = 0; i < 4; i++) {
        Program program;
        require(program_start(&program, *state, "return list(rand(), time2text(world.realtime, \"YYYY\"))",
                              options[i]));
        results[i] = program_call(&program, "main");
        program_free(&program);
    }
    assert_string_equal(results[0], results[1]);
    assert_string_not_equal(results[0], results[2]);
    assert_contains(results[0], "2025");
    assert_contains(results[3], "2001");
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(writes_stay_in_memory),
                                       FIXTURE_TEST(private_files_are_as_good_as_missing),
                                       FIXTURE_TEST(what_would_reach_outside_is_an_error_that_names_it),
                                       FIXTURE_TEST(the_log_has_whole_lines_and_no_terminal_commands),
                                       FIXTURE_TEST(the_clock_and_the_dice_are_fixed_unless_asked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
