/* The man page. tests/packages/completions tries the completions, in the shells themselves. */
#include "support/command.h"

#include <string.h>

static size_t count_of(const char *text, const char *fragment) {
    size_t count = 0;
    for (; (text = strstr(text, fragment)); text++) {
        count++;
    }
    return count;
}

static void the_man_page_has_each_command_and_option(void **state) {
    Fixture *fixture = *state;
    const char *page = assert_status(CLI(fixture, "describe"), 0).output;
    assert_contains(page, text_of(fixture, ".TH LIKENESS 1 \"\" \"Likeness %s\"\n", lk_version()));
    assert_contains(page, ".SS likeness icon copy IN OUT\n");
    assert_contains(page, ".TP\n\\fB\\-\\-scale \\fIN\\fR\n\\&Enlarge each pixel to N by N.\n");
    assert_contains(page, "\\fB\\-\\-max\\-patches \\fIN\\fR");
    assert_contains(page, "\\(aq#ff0000#00ff00\\(aq");
    assert_int_equal(count_of(page, "\n.SS "), count_of(CLI(fixture, "--help").output, "\n  likeness "));

    char *serve = strstr(text_of(fixture, "%s", page), ".SS likeness serve\n");
    require(serve && strstr(serve, "\n.SS "));
    *strstr(serve, "\n.SS ") = '\0';
    assert_int_equal(count_of(serve, "\n.TP\n"), count_of(CLI(fixture, "serve", "--help").output, "\n  -"));
}

static void another_reader_is_refused(void **state) {
    assert_refused(CLI(*state, "describe", "--for", "csh"), 2, "--for takes man|bash|zsh|fish");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_man_page_has_each_command_and_option),
        FIXTURE_TEST(another_reader_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
