/* likeness dress, and likeness wardrobe list, check and build */
#include "support/command.h"
#include "support/page.h"
#include "support/tiny_dmi.h"
#include "wardrobe/built_in.h"

#include <glob.h>

static void a_random_character_is_drawn_with_no_files(void **state) {
    Fixture *fixture = *state;
    Outcome dressed = assert_status(CLI(fixture, "dress", "--random", "7"), 0);
    Outcome drawn = assert_status(
        CLI_FED(fixture, dressed.output, "draw", "-", "-o", "me.png", "--background", "plasteel"), 0);
    assert_string_equal(dressed.messages, "");
    assert_string_equal(drawn.messages, "");
    Image picture = png_file(fixture, "me.png");
    assert_int_equal(pixel_alpha(picture.pixels[0]), 255);
    const char *save = assert_status(CLI(fixture, "dress", "--random=7", "--print=character"), 0).output;
    assert_string_equal(assert_status(CLI_FED(fixture, save, "dress", "-"), 0).output, dressed.output);
}

static void options_change_the_character_and_choose_what_is_printed(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "me.json", "{\"job\": \"chef\",\n\"height\": \"huge\"}");
    Outcome outcome = assert_status(CLI(fixture, "dress", "me.json", "--change", "{\"age\": 3}", "--change",
                                        "{\"job\": null}", "--print", "character"),
                                    0);
    assert_string_equal(outcome.output, "{\"character\":1,\"height\":\"huge\",\"age\":3}\n");
    assert_contains(outcome.messages, "me.json: line 2");
    assert_contains(CLI(fixture, "dress", "me.json", "--only", "head").output, "chef_hat");
    assert_null(
        strstr(assert_status(CLI(fixture, "dress", "me.json", "--outfit", "naked"), 0).output, "chef"));
    assert_contains(CLI(fixture, "dress", "me.json", "--print", "regions").output,
                    "{\"width\":32,\"zones\":[\"head\"");
}

static void refusals_say_what_to_do(void **state) {
    Fixture *fixture = *state;
    assert_refused(CLI(fixture, "dress"), 2, "give one character, or --random SEED");
    assert_refused(CLI(fixture, "dress", "me.json", "--random", "1"), 2, "give one character");
    assert_refused(CLI(fixture, "dress", "lost.json"), 1, "lost.json");
    assert_refused(CLI_FED(fixture, "{}", "dress", "-", "--change", "{\"species\": \"lizzard\"}"), 1,
                   "did you mean \"lizard\"?");
    assert_refused(CLI(fixture, "wardrobe", "list", "--wardrobe", "lost.json"), 1, "lost.json");
    assert_refused(CLI(fixture, "wardrobe", "build", "."), 2, "-o FOLDER");
    assert_refused(CLI_FED(fixture, "{}", "draw", "-", "-o", "a.png", "--background", "plasteal"), 1,
                   "did you mean \"plasteel\"");
}

static void the_example_hat_is_built_checked_listed_and_worn(void **state) {
    static const char folder[] = SOURCE_FOLDER "/examples/wardrobe_hat";
    static const char hat[] = SOURCE_FOLDER "/examples/wardrobe_hat/wardrobe.json";
    Fixture *fixture = *state;
    Outcome lacking = assert_status(CLI(fixture, "wardrobe", "check", "--wardrobe", hat), 1);
    assert_contains(lacking.output, "clothing \"fez\": fez.dmi");
    assert_contains(lacking.messages, "1 file or state is missing");
    assert_status(CLI(fixture, "wardrobe", "build", folder, "-o", "mine"), 0);
    assert_string_equal(
        assert_status(CLI(fixture, "wardrobe", "check", "--wardrobe", hat, "--root", "mine"), 0).output,
        "Nothing is missing.\n");
    assert_contains(CLI(fixture, "wardrobe", "list", "--json", "--wardrobe", hat).output,
                    json_of(fixture, "{'kind':'clothing','id':'fez','name':'Fez','slot':'head'}"));
    assert_contains(CLI(fixture, "wardrobe", "list").output, " Iron Brute\n");
    Outcome worn = CLI_FED(fixture, "{\"loadout_list\": {\"fez\": {}}}", "dress", "-", "--wardrobe", hat,
                           "--root", "mine");
    assert_contains(worn.output, "fez.dmi");
    assert_string_equal(
        assert_status(CLI_FED(fixture, worn.output, "draw", "-", "--root", "mine", "-o", "a.png"), 0)
            .messages,
        "");
}

static void the_art_sources_build_to_the_very_bytes_that_are_built_in(void **state) {
    static const char folder[] = SOURCE_FOLDER "/wardrobe/art";
    Fixture *fixture = *state;
    assert_status(CLI(fixture, "wardrobe", "build", folder, "-o", "builtin"), 0);
    glob_t sheets = {0};
    require(glob(path_of(fixture, "builtin/*"), 0, NULL, &sheets) == 0 && sheets.gl_pathc > 30);
    for (size_t i = 0; i < sheets.gl_pathc; i++) {
        const char *name = sheets.gl_pathv[i] + strlen(fixture->folder) + 1;
        const EmbeddedFile *embedded = embedded_find(built_in_files, name);
        size_t size = 0;
        const char *bytes = read_bytes(fixture, name, &size);
        require(embedded && embedded->size == size);
        assert_memory_equal(bytes, embedded->bytes, size);
    }
    globfree(&sheets);
}

static void the_example_characters_dress_without_a_warning(void **state) {
    glob_t files = {0};
    require(glob(SOURCE_FOLDER "/examples/characters/*.json", 0, NULL, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        assert_string_equal(assert_status(CLI(*state, "dress", files.gl_pathv[i]), 0).messages, "");
    }
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_random_character_is_drawn_with_no_files),
        FIXTURE_TEST(options_change_the_character_and_choose_what_is_printed),
        FIXTURE_TEST(refusals_say_what_to_do),
        FIXTURE_TEST(the_example_hat_is_built_checked_listed_and_worn),
        FIXTURE_TEST(the_art_sources_build_to_the_very_bytes_that_are_built_in),
        FIXTURE_TEST(the_example_characters_dress_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
