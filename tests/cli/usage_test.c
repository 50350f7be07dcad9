/* Help, and mistakes in the command itself, which exit with 2. */
#include "base/util.h"
#include "support/command.h"

static void help_lists_the_commands(void **state) {
    Fixture *fixture = *state;
    static const char *const ways[][2] = {{"--help"}, {"-h"}, {"help"}, {"icon", "--help"}, {"help", "icon"}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Outcome outcome = assert_status(CLI(fixture, ways[i][0], ways[i][1]), 0);
        assert_contains(outcome.output, "likeness draw LOOK -o OUT");
        assert_contains(outcome.output, "likeness icon extract");
        assert_string_equal(outcome.messages, "");
    }
    assert_refused(CLI(fixture, NULL), 2, "likeness draw LOOK");
    assert_refused(CLI(fixture, "icon"), 2, "likeness icon info FILE");
    assert_string_equal(assert_status(CLI(fixture, "--version"), 0).output,
                        text_of(fixture, "likeness %s\n", lk_version()));
}

static void each_command_has_its_own_help(void **state) {
    Fixture *fixture = *state;
    const char *help = assert_status(CLI(fixture, "draw", "--help"), 0).output;
    assert_contains(help, "Usage: likeness draw LOOK -o OUT [options]");
    assert_contains(help, "--canvas grow|tile");
    assert_string_equal(assert_status(CLI(fixture, "help", "draw"), 0).output, help);
    assert_contains(assert_status(CLI(fixture, "help", "icon", "copy"), 0).output, "icon copy IN OUT\n");
    assert_contains(assert_status(CLI(fixture, "preview", "-h"), 0).output, "--max-patches N");
}

static void mistakes_are_named(void **state) {
    Fixture *fixture = *state;
    static const struct {
        const char *message, *words[8];
    } cases[] = {
        {"no command \"drwa\"; did you mean \"draw\"?\nTry: likeness --help", {"drwa"}},
        {"no command \"icon inof\"; did you mean \"icon info\"", {"icon", "inof", "a.dmi"}},
        {"no option --sclae; did you mean \"scale\"?\nTry: likeness draw --help", {"draw", "--sclae=2"}},
        {"no option -r; a long option starts with two dashes", {"draw", "-root", "."}},
        {"no option --f", {"draw", "--f", "south"}},
        {"--scale takes a whole number", {"draw", "--sca", "x"}},
        {"\"--scale\" is one argument too many", {"draw", "a.json", "--", "--scale"}},
        {"-o needs a value", {"draw", "a.json", "-o"}},
        {"--animate takes no value", {"draw", "--animate=yes"}},
        {"--root needs a value", {"draw", "a.json", "--root"}},
        {"give one look, or --batch FILE", {"draw", "-o", "a.png"}},
        {"give one look, or --batch FILE", {"draw", "a.json", "--batch", "b", "-o", "c"}},
        {"\"b.json\" is one argument too many", {"draw", "a.json", "b.json", "-o", "a.png"}},
        {"with -o OUT", {"draw", "a.json"}},
        {"with -o OUT", {"draw", "a.json", "-o", ""}},
        {"with -o OUT", {"draw", "--batch", "a", "-o", ""}},
        {"a.jpg: the ending must be .png, .apng, .gif or .dmi", {"draw", "a.json", "-o", "a.jpg"}},
        {"--scale takes a whole number from 1 to 256, not \"1.5\"", {"draw", "--scale", "1.5"}},
        {"not \"0\"", {"draw", "--scale", "0"}},
        {"not \"257\"", {"draw", "--scale", "257"}},
        {"not \"2s\"", {"draw", "--time", "2s"}},
        {"from 0 to 5", {"draw", "--bloom", "6"}},
        {"--canvas takes grow|tile, not \"?[2J\"", {"draw", "--canvas", "\033[2J"}},
        {"--plane takes a plane's number or all", {"draw", "a", "-o", "b", "--plane", "glow"}},
        {"--time draws one moment", {"draw", "a", "--time=5", "--turntable", "-o-"}},
        {"expected: likeness preview LOOK", {"preview"}},
        {"expected: likeness icon copy IN OUT", {"icon", "copy", "a.dmi"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(run_cli(fixture, (Streams){0}, cases[i].words), 2, cases[i].message);
    }
    const char *many_roots[67] = {"draw"};
    for (size_t i = 1; i <= 65; i++) {
        many_roots[i] = "--root=.";
    }
    assert_refused(run_cli(fixture, (Streams){0}, many_roots), 2, "--root may be given 64 times at most");
    assert_int_equal(count_files(fixture), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(help_lists_the_commands),
        FIXTURE_TEST(each_command_has_its_own_help),
        FIXTURE_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
