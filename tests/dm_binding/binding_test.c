/* Runs the binding as it is shipped, and the manual's examples, in the small game beside this file. */
#include "base/file.h"
#include "support/command.h"
#include "support/tiny_dmi.h"

typedef struct {
    const char *proc;
    const char *logged; /* A part of each line of the world's log. */
    size_t lines;
} Case;

static bool copy_file(void *fixture, const char *path, const char *name, lk_error *error) {
    Buffer text = {0};
    require(file_read(path, 1 << 20, &text, error));
    write_text(fixture, name, text.data);
    buffer_free(&text);
    return true;
}

static void write_examples(Fixture *fixture) {
    copy_file(fixture, SOURCE_FOLDER "/docs/guides/maintainer.md", "guide.md", NULL);
    const char *examples = "";
    int count = 0;
    for (const char *at = read_bytes(fixture, "guide.md", NULL); (at = strstr(at, "\n```dm\n")); count++) {
        at += strlen("\n```dm\n");
        /* The one example that is a lone statement belongs in this proc of the game's. */
        const char *header = *at == '\t' ? "/datum/preferences/proc/make_view()\n" : "";
        examples = text_of(fixture, "%s%s%.*s", examples, header, (int)(strstr(at, "```") - at), at);
    }
    assert_int_equal(count, 5);
    write_text(fixture, "examples.dm", examples);
}

static void write_icons(Fixture *fixture) {
    static const Pixel dot[32 * 32] = {[31 * 32] = RGB(0, 255, 0)};
    const Pixel fills[] = {RGB(255, 0, 0), RGB(0, 255, 0), RGB(0, 0, 255), RGB(255, 255, 255)};
    const TinyState things[] = {{"white", .fills = &fills[3]},
                                {"dot", .pixels = dot},
                                {"facing", .dirs = 4, .fills = fills},
                                {"blink", .frames = 2, .fills = (const Pixel[]){fills[0], fills[2]}}};
    write_dmi(fixture, "things.dmi", 32, 32, things, COUNT_OF(things));
    write_dmi(fixture, "wide.dmi", 64, 64, &(TinyState){"wide", .fills = &fills[2]}, 1);
}

static void run_cases(Fixture *fixture, const Case *cases, size_t count) {
    Streams joiner = {.launcher = (const char *const[]){SOURCE_FOLDER "/scripts/join-dm", NULL}};
    write_text(fixture, "likeness.dm", assert_status(CLI_WITH(fixture, joiner, NULL), 0).output);
    require(folder_visit(SOURCE_FOLDER "/tests/dm_binding/game", "", copy_file, fixture, NULL));
    write_examples(fixture);
    write_icons(fixture);
    size_t files = count_files(fixture);
    for (const Case *each = cases; each < cases + count; each++) {
        Outcome outcome = assert_status(CLI(fixture, "run", "game.dme", "--call", each->proc), 0);
        size_t lines = 0;
        for (Span rest = span_of(outcome.messages); rest.length > 0; lines++) {
            Span line = span_take(&rest, '\n');
            assert_contains(text_of(fixture, "%.*s", (int)line.length, line.start),
                            each->logged ? each->logged : "(no line at all)");
        }
        assert_int_equal(lines, each->lines);
    }
    assert_status(CLI(fixture, "run", "game.dme", "--check"), 0);
    assert_int_equal(count_files(fixture), files);
}

static void it_draws_pictures(void **state) {
    static const Case cases[] = {{.proc = "flat_icons_of_nothing"},
                                 {.proc = "flat_icons_take_every_argument"},
                                 {"flat_icons_ignore_what_the_game_ignores", "a transform holds", 1},
                                 {.proc = "flat_icons_choose_a_facing_and_a_canvas"},
                                 {.proc = "pictures_say_where_the_thing_is"},
                                 {.proc = "pictures_leave_no_file_and_no_name"},
                                 {.proc = "drawing_gives_a_file_or_a_url"}};
    run_cases(*state, cases, COUNT_OF(cases));
}

static void it_reads_looks(void **state) {
    static const Case cases[] = {{.proc = "run_time_icons_are_named_by_content"},
                                 {.proc = "every_var_is_known_to_the_library"},
                                 {.proc = "every_filter_is_read"},
                                 {"unreadable_filters_are_logged_once", "filters cannot be read", 1},
                                 {"a_bad_colour_is_logged_once", "not a colour", 1},
                                 {.proc = "handles_are_reused_and_released"}};
    run_cases(*state, cases, COUNT_OF(cases));
}

static void it_stands_in_for_iconforge(void **state) {
    static const Case cases[] = {{"lost_sprites_are_logged", "left out of a sheet", 3},
                                 {.proc = "greyscale_icons_are_drawn"}};
    run_cases(*state, cases, COUNT_OF(cases));
}

static void it_paces_previews(void **state) {
    static const Case cases[] = {{.proc = "a_window_follows_its_character"},
                                 {.proc = "the_hooks_carry_a_page_from_opening_to_closing"},
                                 {.proc = "a_window_is_served_before_the_first_tick"},
                                 {"a_failed_preview_ends_its_wait", "missing.dmi", 1}};
    run_cases(*state, cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(it_draws_pictures), FIXTURE_TEST(it_reads_looks),
                                       FIXTURE_TEST(it_stands_in_for_iconforge),
                                       FIXTURE_TEST(it_paces_previews)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
