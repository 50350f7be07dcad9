/* Help, and mistakes in the command itself, which exit with 2. */
#include "base/util.h"
#include "support/command.h"

static void help_lists_the_commands(void **state) {
    Fixture *fixture = *state;
    static const char *const ways[] = {"--help", "-h", "help"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Outcome outcome = assert_status(CLI(fixture, ways[i]), 0);
        assert_contains(outcome.output, "likeness draw LOOK -o OUT");
        assert_contains(outcome.output, "likeness icon extract");
        assert_string_equal(outcome.messages, "");
    }
    assert_refused(CLI(fixture, NULL), 2, "likeness draw LOOK");
    assert_string_equal(assert_status(CLI(fixture, "--version"), 0).output,
                        text_of(fixture, "likeness %s\n", lk_version()));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(help_lists_the_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
