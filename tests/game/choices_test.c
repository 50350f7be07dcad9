/* The wardrobe that a game's adapter lists, and characters over it. */
#include "base/util.h"
#include "support/command.h"
#include "support/outpost.h"

#include <likeness/likeness.h>

static const char *look_of(WardrobeFixture *test, const lk_character *character) {
    return saved(test->fixture, dressed(test, character, NULL));
}

static const char *refusal_of(WardrobeFixture *test, const lk_character *character, const char *patch) {
    assert_null(try_change(test, character, "%s", patch));
    return test->fixture->error.message;
}

static void the_catalogue_has_the_games_names_and_rules(void **state) {
    static const char *const cases[][2] = {
        {"species.0.id", "'human'"},
        {"species.newt.skin", "'color'"},
        {"species.shade.family", "'Not playable'"},
        {"hair.hair/mop.name", "'Mop'"},
        {"hair.hair/mop.aliases", "['/datum/sprite_accessory/hair/mop']"},
        {"parts.tails/long.slot", "'tail'"},
        {"parts.tails/none", ""},
        {"markings.body_marking/band.zones", "['head','chest','l_arm','r_arm']"},
        {"clothing./obj/item/clothing/head/cap.name", "'Work Cap'"},
        {"clothing./obj/item/clothing/head/cap.loadout", "true"},
        {"clothing./obj/item/tool_belt:belt.slot", "'belt'"},
        {"held./obj/item/spoon.name", "'Spoon'"},
        {"skin_tones.0.id", "'caucasian1'"},
        {"jobs.0.id", "'assistant'"},
        {"brands.0.id", "'robotic_style/steel'"},
        {"quirks.Faint.cost", "-1"},
        {"augment_points", "2"},
    };
    WardrobeFixture *test = *state;
    load_outpost(test);
    const char *catalogue = catalogue_of(test);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(json_at(test, catalogue, cases[i][0]), cases[i][1]);
    }
}

static void the_view_names_what_the_games_procs_issue(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture),
             "/datum/outfit/assistant/cook/New()\n\thead = /obj/item/clothing/head/cap\n");
    load_game(test);
    const lk_character *cook = character_of(test, "{'job': 'Cook'}");
    assert_string_equal(described_at(test, cook, "slots.head.shown"), "'/obj/item/clothing/head/cap'");
    assert_string_equal(described_at(test, cook, "slots.r_hand.shown"), "'/obj/item/spoon'");
}

static void a_preference_that_a_fork_adds_is_offered_checked_and_drawn(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture),
             "/datum/preference/numeric/lean{savefile_key = \"lean_angle\"; sets = \"pixel_w\"; minimum = 0; "
             "maximum = 9; usual = 0}\n");
    load_game(test);
    const lk_character *upright = character_of(test, "{}");
    assert_contains(
        json_at(test, catalogue_of(test), "preferences"),
        "{'key':'lean_angle','name':'Lean angle','type':'number','group':'Looks','least':0,'most':9");
    assert_string_equal(described_at(test, upright, "preferences.lean_angle"), "0");
    const lk_character *leaning = changed(test, upright, "{'lean_angle': 7}");
    assert_string_equal(described_at(test, leaning, "preferences.lean_angle"), "7");
    assert_string_not_equal(look_of(test, leaning), look_of(test, upright));
    assert_contains(refusal_of(test, upright, "{'lean_angle': 10}"), "from 0 to 9");
    assert_contains(refusal_of(test, upright, "{'ringtone': 'Chimes'}"), "did you mean \"Chime\"");
    assert_contains(refusal_of(test, upright, "{'banner_colors': 3}"), "banner_colors");

    const lk_character *stored = character_of(test, "{'character': 1, 'lean_angle': 10}");
    assert_string_equal(saved_at(test, stored, "lean_angle"), "10");
    assert_string_equal(described_at(test, stored, "hidden.0.key"), "'lean_angle'");
    assert_string_equal(look_of(test, stored), look_of(test, upright));
}

static void quirks_follow_the_games_rules_and_open_their_preferences(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture), "/datum/augment_item/l_arm/cost = 1\n");
    load_game(test);
    const lk_character *plain = character_of(test, "{}");
    const lk_character *tinted = changed(test, plain, "{'all_quirks': ['tinted'], 'tint_color': '#123456'}");
    assert_string_equal(described_at(test, plain, "preferences.tint_color"), "");
    assert_string_equal(described_at(test, tinted, "preferences.tint_color"), "'#123456'");
    assert_string_equal(described_at(test, tinted, "quirks"), "['Tinted']");
    assert_contains(look_of(test, tinted), "#123456");
    assert_contains(refusal_of(test, plain, "{'all_quirks': ['Tinted', 'Faint']}"), "cannot go with Tinted");

    const lk_character *punctual = changed(test, plain, "{'all_quirks': ['Punctual']}");
    const char *arm = "{'augments': {'Left Arm': 'Cyborg left arm'}}";
    assert_contains(refusal_of(test, punctual, arm), "points");
    assert_string_equal(described_at(test, changed(test, plain, "%s", arm), "augments.Left Arm.item"),
                        "'/datum/augment_item/l_arm'");
    assert_contains(
        refusal_of(test, plain, "{'species': 'newt', 'augments': {'Left Leg': 'Cyborg left leg'}}"),
        "does not suit");
}

static void a_marking_set_puts_on_all_its_markings(void **state) {
    WardrobeFixture *test = *state;
    load_outpost(test);
    const lk_character *badger =
        keep_character(test, lk_character_wear(character_of(test, "{}"), "marking_set", "Badger", NULL));
    assert_string_equal(saved_at(test, badger, "body_markings.chest"),
                        "['body_marking/bib','body_marking/band']");
    assert_string_equal(saved_at(test, badger, "body_markings.head"), "['body_marking/band']");
}

static void a_part_that_the_game_has_switched_off_comes_back_when_one_is_chosen(void **state) {
    WardrobeFixture *test = *state;
    load_outpost(test);
    const lk_character *saved_off =
        character_of(test, "{'feature_tail': 'Long', 'tail_toggle': 0, 'allow_mismatched_parts_toggle': 0}");
    assert_string_equal(described_at(test, saved_off, "hidden"), "[]");
    assert_string_equal(described_at(test, saved_off, "slots.tail.id"), "null");
    assert_null(strstr(look_of(test, saved_off), "m_tail_"));
    assert_contains(look_of(test, changed(test, saved_off, "{'feature_tail': 'tails/stub'}")), "m_tail_stub");
}

static void what_is_shared_has_only_the_games_preferences_that_are_drawn(void **state) {
    WardrobeFixture *test = *state;
    load_outpost(test);
    const lk_character *own = character_of(test, "{'hovering': 1, 'ringtone': 'Chime', 'all_quirks': "
                                                 "['Faint', 'Punctual'], 'job_preferences': {'Cook': 1}}");
    lk_bytes bytes = {0};
    require(lk_character_shareable(own, &bytes, NULL));
    const char *shared = keep_bytes(test->fixture, &bytes);
    assert_string_equal(json_at(test, shared, "hovering"), "1");
    assert_string_equal(json_at(test, shared, "all_quirks"), "['Faint']");
    assert_string_equal(json_at(test, shared, "ringtone"), "");
    assert_string_equal(json_at(test, shared, "job_preferences"), "");
}

static void a_shared_character_looks_the_same(void **state) {
    WardrobeFixture *test = *state;
    static const char *const saves[] = {
        "{}",
        "{'species': 'newt', 'tail_emissive': [0, 1, 0], 'hairstyle_name': 'Odd'}",
        "{'loadout_list': {'flag': {'greyscale': '#102030'}}}",
    };
    add_code(outpost((void **)&test->fixture),
             "/datum/sprite_accessory/hair/OddOne{name = \"Odd\"; icon_state = \"tuft\"}\n");
    load_game(test);
    assert_contains(look_of(test, character_of(test, "%s", saves[1])), "tuft");
    for (uint64_t seed = 0; seed < 8; seed++) {
        const lk_character *own = seed < COUNT_OF(saves)
                                      ? character_of(test, "%s", saves[seed])
                                      : keep_character(test, lk_character_random(test->wardrobe, seed, NULL));
        lk_bytes bytes = {0};
        require(lk_character_shareable(own, &bytes, NULL));
        const lk_character *shared = character_of(test, "%s", keep_bytes(test->fixture, &bytes));
        assert_same_look(test->fixture, try_dress(test, shared, NULL), try_dress(test, own, NULL));
    }
}

static void a_look_does_not_depend_on_what_was_drawn_before(void **state) {
    WardrobeFixture *test = *state;
    load_outpost(test);
    const lk_character *cook = character_of(test, "{'job': 'cook', 'hairstyle_name': 'mop'}");
    const char *first = look_of(test, cook);
    for (uint64_t seed = 0; seed < 8; seed++) {
        assert_non_null(
            try_dress(test, keep_character(test, lk_character_random(test->wardrobe, seed, NULL)), NULL));
        assert_string_equal(look_of(test, cook), first);
    }
}

static Outcome dress_in_game(Fixture *fixture, const char *character, const char *option) {
    return assert_status(
        CLI_FED(fixture, json_of(fixture, "%s", character), "dress", "-", "--game", ".", option), 0);
}

static void adult_content_is_off_unless_it_is_asked_for(void **state) {
    Fixture *fixture = outpost(state);
    Outcome off = dress_in_game(fixture, "{'character': 1, 'blushing': 1}", NULL);
    assert_null(strstr(off.output, "#ff80c0"));
    assert_contains(off.messages, "no such preference as \"blushing\"");
    assert_contains(CLI(fixture, "wardrobe", "check", "--game", ".").output,
                    "left out: blushing: adult content is off");
    assert_contains(dress_in_game(fixture, "{'blushing': 1}", "--adult-content").output, "#ff80c0");
}

static void a_listing_about_one_character_gives_the_same_look_and_warnings(void **state) {
    static const char *const characters[] = {
        "{'species':'newt', 'loadout_list':{'/obj/item/clothing/head/cap':{}}}",
        "{'held_right': '/obj/item/spoon'}",
        "{'loadout_list': {'work cap': {}}}",
        "{'species': 'neut', 'held_left': '/obj/item/spon'}",
    };
    Fixture *fixture = outpost(state);
    for (size_t i = 0; i < COUNT_OF(characters); i++) {
        Outcome alone = dress_in_game(fixture, characters[i], NULL);
        Outcome among_all = dress_in_game(fixture, characters[i], "--change={}");
        assert_string_equal(alone.output, among_all.output);
        assert_string_equal(alone.messages, among_all.messages);
        assert_int_equal(strstr(alone.messages, "did you mean") != NULL, i == 3);
    }
}

static void the_check_names_what_is_missing_and_where_it_is_declared(void **state) {
    Fixture *fixture = outpost(state);
    assert_null(strstr(CLI(fixture, "wardrobe", "check", "--game", ".").output, "no state"));
    add_code(fixture, "\n/datum/sprite_accessory/hair/typo{name = \"Typo\"; icon_state = \"mopp\"}\n");
    const char *output = assert_status(CLI(fixture, "wardrobe", "check", "--game", "."), 1).output;
    assert_contains(output, "code/more.dm:2: hair \"hair/typo\": ");
    assert_contains(output, "\"mopp\"");
}

static void collect_fault(void *faults, const char *message) {
    buffer_print(faults, "%s\n", message);
}

static void a_program_can_check_a_games_wardrobe(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture),
             "\n/datum/sprite_accessory/hair/typo{name = \"Typo\"; icon_state = \"mopp\"}\n");
    const lk_wardrobe *wardrobe = load_game(test);
    Buffer faults = {0};
    size_t count = 0;
    require(lk_wardrobe_check(wardrobe, lk_game_context(wardrobe), &(lk_warnings){collect_fault, &faults},
                              &count, NULL) &&
            buffer_finish(&faults, NULL));
    assert_contains(faults.data, "code/more.dm:2: hair \"hair/typo\": ");
    assert_contains(CLI(test->fixture, "wardrobe", "check", "--game", ".").output, faults.data);
    assert_int_not_equal(count, 0);
    buffer_free(&faults);
}

static void a_file_that_is_not_utf8_is_named(void **state) {
    Fixture *fixture = outpost(state);
    add_code(fixture, "/datum/sprite_accessory/hair/old\n\tname = \"tup\xe9\"\n");
    assert_contains(assert_status(CLI(fixture, "wardrobe", "list", "--game", "."), 0).messages,
                    "code/more.dm:2: this file is not UTF-8");
}

static void a_running_games_private_folders_are_not_read(void **state) {
    static const char *const folders[] = {"data", "config", "tmp"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Fixture *fixture = outpost(state);
        add_code(fixture, text_of(fixture, "#include \"../%s/a.dm\"\n", folders[i]));
        Outcome absent = CLI(fixture, "wardrobe", "list", "--game", ".");
        write_text(fixture, text_of(fixture, "%s/a.dm", folders[i]),
                   "/datum/sprite_accessory/hair/mop/name = \"Secret\"\n");
        Outcome present = CLI(fixture, "wardrobe", "list", "--game", ".");
        assert_string_equal(assert_status(present, 1).messages, absent.messages);
    }
}

static void what_is_no_checkout_is_refused(void **state) {
    Fixture *fixture = *state;
    assert_refused(CLI(fixture, "wardrobe", "list", "--game", "."), 1,
                   "this is not a game checkout: it has no .dme");
    assert_refused(CLI(fixture, "wardrobe", "list", "--game", "gone"), 1, "gone: cannot list it");
    write_text(fixture, "a.dme", "/mob/player");
    write_text(fixture, "a.test.dme", "");
    assert_refused(CLI(fixture, "wardrobe", "list", "--game", "."), 1, "no adapter knows how to start");
    write_text(fixture, "b.dme", "");
    assert_refused(CLI(fixture, "wardrobe", "list", "--game", "."), 1, "several .dme files");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(the_catalogue_has_the_games_names_and_rules),
        WARDROBE_TEST(the_view_names_what_the_games_procs_issue),
        WARDROBE_TEST(a_preference_that_a_fork_adds_is_offered_checked_and_drawn),
        WARDROBE_TEST(quirks_follow_the_games_rules_and_open_their_preferences),
        WARDROBE_TEST(a_marking_set_puts_on_all_its_markings),
        WARDROBE_TEST(a_part_that_the_game_has_switched_off_comes_back_when_one_is_chosen),
        WARDROBE_TEST(what_is_shared_has_only_the_games_preferences_that_are_drawn),
        WARDROBE_TEST(a_shared_character_looks_the_same),
        WARDROBE_TEST(a_look_does_not_depend_on_what_was_drawn_before),
        FIXTURE_TEST(adult_content_is_off_unless_it_is_asked_for),
        FIXTURE_TEST(a_listing_about_one_character_gives_the_same_look_and_warnings),
        FIXTURE_TEST(the_check_names_what_is_missing_and_where_it_is_declared),
        WARDROBE_TEST(a_program_can_check_a_games_wardrobe),
        FIXTURE_TEST(a_file_that_is_not_utf8_is_named),
        FIXTURE_TEST(a_running_games_private_folders_are_not_read),
        FIXTURE_TEST(what_is_no_checkout_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
