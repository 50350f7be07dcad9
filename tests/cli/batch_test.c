/* likeness draw --batch */
#include "support/command.h"
#include "support/page.h"
#include "support/tiny_dmi.h"

#include <unistd.h>

#define DRAW_LINES(fixture, lines, ...)                                                                      \
    CLI_FED(fixture, lines, "draw", "--batch", "-", "-o", "out", __VA_ARGS__)

/* A dot whose red is `red`. */
static const char *line(Fixture *fixture, const char *name, int red) {
    return json_of(fixture, "{'name':'%s','look':{'icon':'dot.dmi','color':'#%02x0000'}}\n", name, red);
}

static unsigned red_in(Fixture *fixture, const char *name) {
    Image strip = png_file(fixture, text_of(fixture, "out/%s.png", name));
    return pixel_channel(image_get(&strip, 0, 31), 0);
}

static size_t count_drawn(Fixture *fixture) {
    return count_files(&(Fixture){.folder = path_of(fixture, "out")});
}

static int setup(void **state) {
    fixture_setup(state);
    write_pixel_icon(*state, "dot.dmi", RGB(255, 255, 255));
    return 0;
}

static void each_line_becomes_a_file_on_any_number_of_threads(void **state) {
    Fixture *fixture = *state;
    enum { LINES = 100 };
    static const char *const threads[] = {"--threads=1", "--threads=5"};
    for (int round = 0; round < 2; round++) {
        const char *lines = "";
        for (int i = 0; i < LINES; i++) {
            lines = text_of(fixture, "%s%s", lines, line(fixture, text_of(fixture, "%d", i), i + round));
        }
        Outcome outcome = assert_status(DRAW_LINES(fixture, lines, threads[round]), 0);
        assert_int_equal(outcome.output_size + strlen(outcome.messages), 0);
        assert_int_equal(count_drawn(fixture), LINES);
        for (int i = 0; i < LINES; i++) {
            assert_int_equal(red_in(fixture, text_of(fixture, "%d", i)), i + round);
        }
    }
}

static void the_options_apply_to_every_line(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "crew.jsonl", line(fixture, "a", 9));
    assert_status(CLI(fixture, "draw", "--batch=crew.jsonl", "-o", "new/v1.0", "--scale=2", "--facing=east"),
                  0);
    assert_true(rect_equal(png_file(fixture, "new/v1.0/a.png").area, (Rect){0, 0, 64, 64}));
    assert_status(DRAW_LINES(fixture, line(fixture, "a", 9), "--format=gif"), 0);
    assert_memory_equal(read_bytes(fixture, "out/a.gif", NULL), "GIF89a", 6);
}

static void a_file_from_windows_or_with_a_long_line_is_read(void **state) {
    Fixture *fixture = *state;
    const char *lines = json_of(fixture,
                                "\xef\xbb\xbf{'name':'a','look':{}}\r\n\r\n \t\r\n"
                                "{'look':{},%*s'name':'b'}\r\n{'name':'c','look':{}}",
                                600000, "");
    assert_string_equal(assert_status(DRAW_LINES(fixture, lines, NULL), 0).messages, "");
    assert_int_equal(count_drawn(fixture), 3);
}

static void bad_lines_are_reported_in_order_and_the_rest_are_drawn(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"{'name':'a','look':", "JSON"},
        {"[]", "expected an object with a \"name\" and a \"look\", not a list"},
        {"{'look':{}}", "a line needs a \"name\""},
        {"{'name':5,'look':{}}", "a line needs a \"name\", which is text"},
        {"{'name':'a'}", "a line needs a \"look\""},
        {"{'name':'a','look':{'alpha':[]}}", "$.look.alpha"},
        {"{'name':'a','look':{'icon':'gone.dmi'}}", "gone.dmi"},
        {"{'name':'0','look':{}}", "line 1 has the same name"},
    };
    const char *lines = "";
    for (int i = 0; i < (int)COUNT_OF(cases); i++) {
        lines = json_of(fixture, "%s%s\n\n\n\n\n\n\n\n%s\n", lines,
                        line(fixture, text_of(fixture, "%d", i), 7), cases[i][0]);
    }
    Span rest = span_of(assert_status(DRAW_LINES(fixture, lines, "--threads=4"), 1).messages);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Span message = span_take(&rest, '\n');
        const char *text = text_of(fixture, "%.*s", (int)message.length, message.start);
        assert_contains(text, text_of(fixture, "likeness: standard input: line %zu", 10 * (i + 1)));
        assert_contains(text, cases[i][1]);
    }
    assert_string_equal(rest.start, "likeness: 8 of 16 looks were not drawn\n");
    assert_int_equal(count_drawn(fixture), COUNT_OF(cases));
    assert_int_equal(red_in(fixture, "0"), 7);
}

static void a_slow_line_keeps_its_name_and_its_place_from_later_ones(void **state) {
    enum { LATER_LINES = 600 };
    Fixture *fixture = *state;
    const char *lines =
        json_of(fixture, "{'name':'slow','look':{'icon':'builtin/silicon.dmi','icon_state':'cyborg',"
                         "'transform':[12,0,0,0,12,0],'filters':[{'type':'blur','size':5}]}}\n");
    for (int i = 0; i < LATER_LINES; i++) {
        lines = json_of(fixture, "%s{'name':'slow','look':{}}\n", lines);
    }
    Span rest = span_of(assert_status(DRAW_LINES(fixture, lines, "--threads=3"), 1).messages);
    for (int i = 0; i < LATER_LINES; i++) {
        Span message = span_take(&rest, '\n');
        assert_contains(text_of(fixture, "%.*s", (int)message.length, message.start),
                        text_of(fixture, "line %d: line 1 has the same name", i + 2));
    }
    assert_int_equal(count_drawn(fixture), 1);
}

static void a_name_cannot_leave_the_folder(void **state) {
    Fixture *fixture = *state;
    const char *const names[] = {
        "../up",     path_of(fixture, "absolute"), "a/b", "..\\\\up", "", "a\\nb", "\\u001b[2J",
        "a\\u0000b", text_of(fixture, "%0252d", 0)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Outcome outcome = DRAW_LINES(fixture, line(fixture, names[i], 1), NULL);
        assert_refused(outcome, 1, "line 1");
        assert_null(strchr(outcome.messages, '\033'));
    }
    assert_int_equal(count_drawn(fixture), 0);
    assert_int_equal(count_files(fixture), 2);
}

static void odd_names_are_only_text(void **state) {
    Fixture *fixture = *state;
    const char *const names[] = {"..", "-o", "%s%n", "$(a); *", "Zo\xc3\xab", text_of(fixture, "%0251d", 0)};
    const char *lines = "";
    for (int i = 0; i < (int)COUNT_OF(names); i++) {
        lines = text_of(fixture, "%s%s", lines, line(fixture, names[i], i + 1));
    }
    assert_status(DRAW_LINES(fixture, lines, NULL), 0);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(red_in(fixture, names[i]), i + 1);
    }
}

static void a_link_is_replaced_and_a_failed_write_is_counted(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "precious", "as it was");
    write_text(fixture, "out/taken.png/file", "");
    require(symlink("../precious", path_of(fixture, "out/link.png")) == 0);
    const char *lines = text_of(fixture, "%s%s", line(fixture, "taken", 1), line(fixture, "link", 2));
    Outcome outcome = DRAW_LINES(fixture, lines, NULL);
    assert_refused(outcome, 1, "out/taken.png: cannot write it");
    assert_contains(outcome.messages, "1 of 2 looks");
    assert_int_equal(red_in(fixture, "link"), 2);
    assert_string_equal(read_bytes(fixture, "precious", NULL), "as it was");
    assert_int_equal(count_drawn(fixture), 2);
}

static void a_batch_that_cannot_start_says_why(void **state) {
    Fixture *fixture = *state;
    assert_refused(CLI(fixture, "draw", "--batch", "gone", "-o", "out"), 1, "gone: cannot open it");
    assert_int_equal(count_files(fixture), 1);
    assert_refused(CLI(fixture, "draw", "--batch", "-", "-o", "dot.dmi"), 1,
                   "dot.dmi: cannot use it as a folder");
    write_bytes(fixture, "wide.jsonl", "\xff\xfe{\0}\0\n\0", 8);
    assert_refused(CLI(fixture, "draw", "--batch", "wide.jsonl", "-o", "out"), 1, "UTF-16");
}

static void a_file_of_another_shape_is_explained(void **state) {
    Fixture *fixture = *state;
    static const char *const shapes[] = {"[\n{'name':'a',\n'look':{}}\n]\n", "[{'name':'a','look':{}}]",
                                         "{'name':'a','look':{}}\r{'name':'b','look':{}}\r"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_refused(DRAW_LINES(fixture, json_of(fixture, "%s", shapes[i]), NULL), 1,
                       "one whole object on each line, and lines end in LF or CRLF");
    }
    assert_string_equal(assert_status(DRAW_LINES(fixture, "\n", NULL), 0).messages,
                        "likeness: warning: standard input: it holds no looks\n");
}

static void a_terminal_shows_progress(void **state) {
    Fixture *fixture = *state;
    Streams streams = {.input = text_of(fixture, "%s%s[]\n", line(fixture, "a", 1), line(fixture, "b", 1)),
                       .on_terminal = true};
    Outcome outcome = assert_status(CLI_WITH(fixture, streams, "draw", "--batch", "-", "-o", "out"), 1);
    assert_contains(outcome.messages, "\r\033[Klikeness: standard input: line 3");
    assert_contains(outcome.messages, "\r\033[K2 drawn, 1 failed, ");
    assert_contains(outcome.messages, " a second\r\nlikeness: 1 of 3");
}

#define BATCH_TEST(test) cmocka_unit_test_setup_teardown(test, setup, fixture_teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        BATCH_TEST(each_line_becomes_a_file_on_any_number_of_threads),
        BATCH_TEST(the_options_apply_to_every_line),
        BATCH_TEST(a_file_from_windows_or_with_a_long_line_is_read),
        BATCH_TEST(bad_lines_are_reported_in_order_and_the_rest_are_drawn),
        BATCH_TEST(a_slow_line_keeps_its_name_and_its_place_from_later_ones),
        BATCH_TEST(a_name_cannot_leave_the_folder),
        BATCH_TEST(odd_names_are_only_text),
        BATCH_TEST(a_link_is_replaced_and_a_failed_write_is_counted),
        BATCH_TEST(a_batch_that_cannot_start_says_why),
        BATCH_TEST(a_file_of_another_shape_is_explained),
        BATCH_TEST(a_terminal_shows_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
