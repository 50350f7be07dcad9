/* A game's languages, personalities, carried items and skins. */
#include "base/util.h"
#include "character/choices.h"
#include "support/outpost.h"

#include <likeness/likeness.h>

#define LANGUAGE "/datum/language/"
#define CAP "/obj/item/clothing/head/cap"

static const lk_character *load_with_lists(WardrobeFixture *test) {
    add_code(outpost((void **)&test->fixture), "#include \"lists.dm\"\n");
    load_game(test);
    return character_of(test, "{}");
}

static const char *refusal_of(WardrobeFixture *test, const lk_character *character, const char *patch) {
    assert_null(try_change(test, character, "%s", patch));
    return test->fixture->error.message;
}

static const char *choices_at(WardrobeFixture *test, const lk_character *character, const char *path) {
    Buffer text = {0};
    lk_bytes bytes = {0};
    write_choices(&(JsonWriter){.out = &text}, character);
    require(buffer_give(&text, &bytes, NULL));
    return json_at(test, keep_bytes(test->fixture, &bytes), path);
}

static void personalities_keep_the_games_limit_and_groups(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *plain = load_with_lists(test);
    assert_contains(catalogue_of(test), "{\"value\":\"bold\",\"name\":\"Bold\",\"description\":\"You go");
    assert_string_equal(described_at(test, plain, "preferences.personalities"), "[]");
    const lk_character *bold = changed(test, plain, "{'personalities': ['bold']}");
    assert_string_equal(choices_at(test, bold, "preferences.personalities"),
                        "[{'sort':'rival','why':'It cannot go with Bold.','ids':['timid']}]");
    assert_int_not_equal(choices_stamp(bold, 0), choices_stamp(plain, 0));
    assert_contains(refusal_of(test, bold, "{'personalities': ['bold', 'timid']}"), "cannot go with Bold");
    assert_contains(refusal_of(test, bold, "{'personalities': ['bold', 'tidy', 'wry']}"), "room for only 2");
    assert_contains(refusal_of(test, bold, "{'personalities': ['rash']}"), "no such choice");
    assert_contains(refusal_of(test, bold, "{'personalities': 'bold'}"), "not valid");
}

static void a_hidden_name_in_a_list_outlasts_a_change(void **state) {
    WardrobeFixture *test = *state;
    load_with_lists(test);
    const lk_character *old = character_of(test, "{'personalities': ['rash'], 'all_quirks': ['Gone']}");
    const lk_character *now =
        changed(test, old, "{'personalities': ['rash', 'wry'], 'all_quirks': ['Gone', 'Faint']}");
    assert_string_equal(saved_at(test, now, "personalities"), "['rash','wry']");
    assert_string_equal(described_at(test, now, "preferences.personalities"), "['wry']");
    assert_string_equal(described_at(test, now, "quirks"), "['Faint']");
    assert_contains(refusal_of(test, now, "{'all_quirks': ['Tinted', 'Faint']}"), "cannot go with");
}

static void languages_follow_the_species_and_the_quirks(void **state) {
    static const char three[] =
        "{'languages': {'" LANGUAGE "trade': 2, '" LANGUAGE "sign': 1, '" LANGUAGE "whistle': 2}}";
    WardrobeFixture *test = *state;
    const lk_character *human = load_with_lists(test);
    const lk_character *newt = character_of(test, "{'species': 'newt', 'languages': []}");
    assert_null(strstr(catalogue_of(test), "Cipher"));
    assert_string_equal(described_at(test, human, "preferences.languages"), "{'" LANGUAGE "trade':2}");
    assert_contains(described_at(test, newt, "preferences.languages"), "'" LANGUAGE "bubble':2");
    assert_string_equal(choices_at(test, newt, "preferences.languages.0.sort"), "'full'");
    assert_contains(refusal_of(test, human, "{'languages': {'" LANGUAGE "bubble': 2}}"), "does not suit");
    assert_contains(refusal_of(test, human, "{'languages': {'" LANGUAGE "sign': 3}}"), "no such level");
    assert_contains(refusal_of(test, human, three), "room for only 2 in Languages");

    const lk_character *fluent = changed(test, changed(test, human, "{'all_quirks': ['Punctual']}"), three);
    assert_contains(described_at(test, fluent, "preferences.languages"), "'" LANGUAGE "sign':1");
    const lk_character *late = changed(test, fluent, "{'all_quirks': []}");
    assert_string_equal(described_at(test, late, "hidden.0.name"), "'Whistle'");
    assert_string_equal(saved_at(test, late, "languages"), saved_at(test, fluent, "languages"));
}

static void a_carried_item_takes_room_in_its_category_and_no_slot(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *laden =
        changed(test, load_with_lists(test),
                "{'loadout_list': {'/obj/item/tool_belt:belt': {}, '/obj/item/lighter': {}, "
                "'/obj/item/coin': {'reskin': 'Bent'}}}");
    assert_string_equal(json_at(test, catalogue_of(test), "held./obj/item/lighter.group"), "'Pockets'");
    assert_string_equal(described_at(test, laden, "slots.belt.id"), "'/obj/item/tool_belt:belt'");
    assert_string_equal(described_at(test, laden, "carried"),
                        "[{'id':'/obj/item/lighter'},{'id':'/obj/item/coin','skin':'Bent'}]");
    assert_string_equal(choices_at(test, laden, "entries.carried.0.ids"), "['/obj/item/comb']");
    assert_contains(refusal_of(test, laden, "{'loadout_list': {'/obj/item/comb': {}}}"), "only 2 in Pockets");
    assert_non_null(try_change(test, laden, "{'loadout_list': {'/obj/item/spoon/flag': {}}}"));
    /* The game limits only new choices. */
    const lk_character *stored =
        character_of(test, "{'loadout_list': {'lighter': {}, 'coin': {}, 'comb': {}}}");
    assert_string_equal(described_at(test, stored, "hidden"), "[]");
}

static void a_skin_is_checked_drawn_and_shared(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *capped = changed(test, load_with_lists(test), "{'loadout_list': {'" CAP "': {}}}");
    const lk_character *hooded = changed(test, capped, "{'loadout_list': {'" CAP "': {'reskin': 'hooded'}}}");
    assert_string_equal(json_at(test, catalogue_of(test), "clothing." CAP ".skins"), "['Hooded']");
    assert_string_equal(described_at(test, hooded, "slots.head.skin"), "'Hooded'");
    assert_null(strstr(saved(test->fixture, dressed(test, capped, NULL)), "\"hood\""));
    assert_contains(saved(test->fixture, dressed(test, hooded, NULL)), "\"hood\"");
    assert_contains(refusal_of(test, capped, "{'loadout_list': {'" CAP "': {'reskin': 'Tall'}}}"),
                    "Work Cap has no skin \"Tall\"");
    lk_bytes bytes = {0};
    require(lk_character_shareable(hooded, &bytes, NULL));
    assert_string_equal(json_at(test, keep_bytes(test->fixture, &bytes), "loadout_list." CAP ".reskin"),
                        "'Hooded'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(personalities_keep_the_games_limit_and_groups),
        WARDROBE_TEST(a_hidden_name_in_a_list_outlasts_a_change),
        WARDROBE_TEST(languages_follow_the_species_and_the_quirks),
        WARDROBE_TEST(a_carried_item_takes_room_in_its_category_and_no_slot),
        WARDROBE_TEST(a_skin_is_checked_drawn_and_shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
