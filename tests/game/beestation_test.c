#include "base/bounds.h"
#include "base/file.h"
#include "support/command.h"
#include "support/outpost.h"

static const char *look_of_character(Fixture *fixture, const char *character) {
    Outcome outcome = CLI_FED(fixture, json_of(fixture, "%s", character), "dress", "-", "--game", ".");
    assert_string_equal(assert_status(outcome, 0).messages, "");
    return outcome.output;
}

static void a_character_reaches_the_games_preview_under_its_keys(void **state) {
    Fixture *fixture = outpost(state);
    Buffer hive = {0};
    require(file_read(SOURCE_FOLDER "/tests/game/hive.dm", MAX_JSON_BYTES, &hive, NULL));
    write_text(
        fixture, "outpost.dme",
        text_of(fixture, "#include \"code/defines.dm\"\n#include \"code/controllers.dm\"\n%s", hive.data));
    buffer_free(&hive);
    assert_contains(look_of_character(fixture, "{}"), "/datum/species/human, Bald, #44cc44, Assistant.");
    assert_contains(look_of_character(fixture,
                                      "{'species':'Bee','job':'keeper','hairstyle_name':'Quiff','mutant_"
                                      "colors_color':'#102030#405060#708090'}"),
                    "/datum/species/bee, Quiff, #102030, Keeper.");
    assert_contains(look_of_character(fixture, "{'job':'keeper','preview_pref':'underwear'}"), "#44cc44, .");
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(a_character_reaches_the_games_preview_under_its_keys)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
