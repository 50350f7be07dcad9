/* Import and export, through the small game's own procs. */
#include "base/util.h"
#include "support/command.h"
#include "support/outpost.h"

#include <likeness/likeness.h>

typedef const char *const Expected[2];

static void assert_has(WardrobeFixture *test, const char *json, Expected *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(json_at(test, json, cases[i][0]), cases[i][1]);
    }
}

static const char *imported(Fixture *fixture, const char *file) {
    return assert_status(CLI(fixture, "import", file, "--game", "."), 0).output;
}

static void import_keeps_every_key_and_lets_the_game_migrate(void **state) {
    static Expected cases[] = {
        {"0.character.job", "'cook'"},
        {"0.character.job_preferences", "{'Assistant':1,'Cook':3}"},
        {"0.character.feature_tail", "'tails/stub'"},
        {"0.character.tail_emissive", "[1,0,0]"},
        {"0.character.horns_toggle", "0"},
        {"0.character.ringtone", "'Chime'"},
        {"0.character.underwear", "'Kilt'"},
        {"0.character.loadout_list./obj/item/clothing/head/cap.name", "'Lucky cap'"},
        {"0.character.loadout_list./obj/item/lighter", "{}"},
        {"0.unmatched.1", ""},
        {"1.slot", "3"},
        {"1.character.job", "'unassigned'"},
        {"1.character.hairstyle_name", "'Mop'"},
        {"1.character.hair_opacity", "200"},
        {"1.character.underwear", "'Briefs'"},
        {"1.character.allow_emissives_toggle", "false"},
        {"1.character.body_markings.chest", "[{'id':'body_marking/bib','color':'#abcdef','emissive':true}]"},
        {"1.unmatched", "[]"},
    };
    WardrobeFixture *test = *state;
    Fixture *fixture = outpost((void **)&test->fixture);
    assert_has(test, imported(fixture, "preferences.json"), cases, COUNT_OF(cases));
    const char *listed =
        assert_status(CLI(fixture, "import", "preferences.json", "--game", ".", "-o", "cast"), 0).output;
    assert_contains(listed, "cast/character1.json: Dips-A-Toe\n  no match: underwear: ");
    assert_contains(listed, "\ncast/character3.json: Pat\n");
}

static void a_save_survives_import_and_export(void **state) {
    static const char *const kept[] = {
        "character1.job_preferences", "character1.feature_tail",  "character1.feature_horns",
        "character1.horns_toggle",    "character1.tail_emissive", "character1.loadout_lists",
        "character1.loadout_index",   "character1.real_name",     "character3.body_markings",
        "character3.augments",        "character3.all_quirks",    "character3.augment_limb_styles",
        "character3.job_preferences",
    };
    WardrobeFixture *test = *state;
    Fixture *fixture = outpost((void **)&test->fixture);
    const char *rows = imported(fixture, "preferences.json");
    Outcome outcome =
        assert_status(CLI_FED(fixture, rows, "export", "-", "--game", ".", "-o", "again.json"), 0);
    assert_contains(outcome.messages, "character1: underwear: the game has no \"Kilt\"");
    const char *before = read_bytes(fixture, "preferences.json", NULL);
    const char *after = read_bytes(fixture, "again.json", NULL);
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        assert_string_equal(json_at(test, after, kept[i]), json_at(test, before, kept[i]));
    }
    load_game(test);
    const char *first = json_at(test, rows, "1.character");
    const char *second = json_at(test, imported(fixture, "again.json"), "1.character");
    assert_ptr_equal(dressed(test, character_of(test, "%s", first), NULL),
                     dressed(test, character_of(test, "%s", second), NULL));
}

static void export_converts_documented_keys_and_names_what_is_lost(void **state) {
    static Expected cases[] = {
        {"version", "3"},
        {"character1.feature_horns", "'Spikes'"},
        {"character1.horns_toggle", "1"},
        {"character1.allow_mismatched_parts_toggle", "1"},
        {"character1.job_preferences", "{'Assistant':2,'Cook':3}"},
        {"character1.loadout_lists", "{'Default':{'/obj/item/clothing/head/cap':{'greyscale':'#ff0000'}}}"},
        {"character1.of_another_fork", "7"},
        {"character1.job", ""},
    };
    WardrobeFixture *test = *state;
    Fixture *fixture = outpost((void **)&test->fixture);
    const char *character = json_of(
        fixture, "{'species': 'shade', 'feature_horns': 'horns/spikes', 'job': 'cook', 'job_preferences': "
                 "{'Assistant': 3}, "
                 "'held_left': '/obj/item/spoon', 'of_another_fork': 7, "
                 "'loadout_list': {'Work Cap': {'greyscale': 'red'}, '/obj/item/clothing/suit/apron': {}}}");
    Outcome outcome = assert_status(CLI_FED(fixture, character, "export", "-", "--game", "."), 0);
    assert_has(test, outcome.output, cases, COUNT_OF(cases));
    assert_contains(outcome.messages, "does not offer shade");
    assert_contains(outcome.messages, "held_left: the game's save has no place for it");
    assert_contains(outcome.messages, "/obj/item/clothing/suit/apron is not in the game's loadout");
}

static void without_a_game_choices_are_matched_by_name(void **state) {
    static Expected cases[] = {
        {"0.character.feature_horns", "'ram'"},
        {"0.character.height", "'tall'"},
        {"0.character.digitigrade_legs", "true"},
        {"0.unmatched", "['underwear: no underwear \\'Kilt\\'']"},
    };
    WardrobeFixture *test = *state;
    const char *file =
        json_of(test->fixture,
                "{'character1': {'species': 'lizard', 'feature_lizard_horns': 'Ram', 'height_scaling': 14, "
                "'feature_lizard_legs': 'Digitigrade Legs', 'underwear': 'Kilt', 'hairstyle_name': 'Bald'}}");
    assert_has(test, assert_status(CLI_FED(test->fixture, file, "import", "-"), 0).output, cases,
               COUNT_OF(cases));
}

static void what_cannot_be_converted_is_refused(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = outpost((void **)&test->fixture);
    assert_refused(CLI_FED(fixture, "{\"character2\": {\"version\": 1}}", "import", "-", "--game", "."), 1,
                   "does not load a save of version 1");
    assert_refused(CLI_FED(fixture, "{\"species\": \"newt\"}", "import", "-"), 1,
                   "not a game's exported preferences");
    assert_refused(CLI_FED(fixture, "{}", "export", "-"), 2, "--game");
    assert_refused(CLI_FED(fixture, "[]", "export", "-", "--game", "."), 1, "no character to export");
    assert_refused(CLI_FED(fixture, "[{}, {\"slot\": 1, \"character\": {}}]", "export", "-", "--game", "."),
                   1, "slot 1 is taken");
    lk_bytes file = {0};
    const lk_character *ours = character_of(test, "{}");
    assert_false(lk_export_preferences(&ours, 1, NULL, &file, &fixture->error));
    assert_contains(fixture->error.message, "one game's wardrobe");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(import_keeps_every_key_and_lets_the_game_migrate),
        WARDROBE_TEST(a_save_survives_import_and_export),
        WARDROBE_TEST(export_converts_documented_keys_and_names_what_is_lost),
        WARDROBE_TEST(without_a_game_choices_are_matched_by_name),
        WARDROBE_TEST(what_cannot_be_converted_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
