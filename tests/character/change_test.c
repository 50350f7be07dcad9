/* What survives a save, and what follows from a change. */
#include "base/util.h"
#include "support/failing_alloc.h"
#include "support/wardrobe_fixture.h"

#define COLORS "#112233#445566#778899#aabbcc"
#define MERC_ARM "'augments': {'Left Arm': 'cyborg'}, 'augment_limb_styles': {'Left Arm': 'Merc'}"

static const lk_character *painted_merc(WardrobeFixture *test) {
    return character_of(test, "{" MERC_ARM ", 'augment_limb_colors': {'Left Arm': '" COLORS "'}}");
}

static void a_save_is_understood_in_any_spelling_and_keeps_its_own(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *character = character_of(
        test, "\xef\xbb\xbf{'Species': 'LIZARD',\r\n'hair_color': '#AABBCC', 'eye_emissives': 1, 'augments': "
              "{'left arm': 'Cyborg', 'Head': 'None'}, 'augment_limb_styles': {'LEFT ARM': 'iron_brute'}, "
              "'augment_limb_colors': [], 'age': 3.0e1\t}");
    assert_string_equal(test->warnings.text, "");
    assert_string_equal(lk_character_json(character),
                        json_of(test->fixture,
                                "{'character':1,'Species':'LIZARD','hair_color':'#AABBCC','eye_emissives':1,"
                                "'augments':{'left arm':'Cyborg','Head':'None'},'augment_limb_styles':"
                                "{'LEFT ARM':'iron_brute'},'augment_limb_colors':[],'age':3.0e1}"));
    assert_string_equal(described_at(test, character, "species"), "'lizard'");
    assert_string_equal(described_at(test, character, "slots.eyes.glows"), "true");
    assert_string_equal(described_at(test, character, "augments.Left Arm.id"), "'iron_brute'");
    assert_string_equal(lk_character_json(character_of(test, "%s", lk_character_json(character))),
                        lk_character_json(character));
}

typedef struct {
    const char *members, *path, *message;
} Fault;

static void an_invalid_value_is_hidden_on_loading_and_refused_in_a_change(void **state) {
    static const Fault faults[] = {
        {"'hair_color': 'bluish'", "hair_color", "bluish"},
        {"'hair_color': '#11223344'", "hair_color", "is not opaque"},
        {"'gender': 'femal'", "gender", "did you mean \"female\""},
        {"'body_size': 3", "body_size", "from 0.8 to 1.5"},
        {"'species': 5", "species", "expected text, not a number"},
        {"'loadout_list': ['cap']", "loadout_list", "expected an object"},
        {"'body_markings': {'tail': ['spots']}", "body_markings", "no zone \"tail\""},
        {"'body_markings': {'head': ['spots', 'stripes']}", "body_markings.head.1",
         "Stripes cannot go with Spots"},
        {"'body_markings': {'head': ['spots', 'scar', 'blush', 'runes']}", "body_markings.head.3",
         "takes 3 markings"},
        {"'augments': {'Head': 'peg'}", "augments", "Peg is not made for the Head"},
        {"'augments': {'Heart': 'optic_eyes'}", "augments", "goes in \"Eyes\""},
        {"'augment_limb_styles': {'Head': 'Phantom'}", "augment_limb_styles",
         "no augment that takes a style"},
        {"'augments': {'Head': 'cyborg'}, 'augment_limb_styles': {'Head': 'Merc'}", "augment_limb_styles",
         "Merc is not made for the Head"},
        {"'species': 'lizard', 'augments': {'Head': 'cyborg'}, 'augment_limb_styles': {'Head': 'Samovar'}",
         "augment_limb_styles", "digitigrade"},
        {"'augments': {'Head': 'cyborg'}, 'augment_limb_colors': {'Head': '" COLORS "'}",
         "augment_limb_colors", "no recolourable finish"},
        {MERC_ARM ", 'augment_limb_colors': {'Left Arm': '#112233#445566#778899'}", "augment_limb_colors",
         "expected four"},
        {MERC_ARM ", 'augment_limb_colors': {'Left Arm': '#112233#445566#778899#abc   '}",
         "augment_limb_colors", "expected four"},
        {MERC_ARM ", 'augment_limb_colors': {'Left Arm': 'red                         '}",
         "augment_limb_colors", "expected four"},
    };
    WardrobeFixture *test = *state;
    const lk_character *plain = character_of(test, "{}");
    for (const Fault *fault = faults; fault < faults + COUNT_OF(faults); fault++) {
        const lk_character *character = character_of(test, "{%s, 'height': 'tall'}", fault->members);
        assert_contains(test->warnings.text, fault->message);
        assert_contains(test->warnings.text, "(kept, but not drawn)");
        assert_string_not_equal(json_at(test, lk_character_hidden(character), "0.why"), "");
        assert_int_equal(test->warnings.count, 1);
        assert_string_not_equal(saved_at(test, character, fault->path), "");
        assert_string_equal(described_at(test, character, "height"), "'tall'");
        assert_null(try_change(test, plain, "{%s}", fault->members));
        assert_error(test->fixture->error, LK_ERROR_INPUT, fault->message);
    }
}

static void what_the_wardrobe_lacks_is_kept_but_not_drawn(void **state) {
    static const Fault faults[] = {
        {"'species': 'vox'", "species", "has no species \"vox\""},
        {"'hairstyle_name': 'afor'", "hairstyle_name", "did you mean \"afro\""},
        {"'feature_gills': {'on': [1]}", "feature_gills.on.0", "no such preference"},
        {"'loadout_list': {'fez': {'greyscale': '#ff0000'}}", "loadout_list.fez.greyscale",
         "has no clothing"},
        {"'body_markings': {'head': [{'id': 'war_paint'}]}", "body_markings.head.0.id", "has no marking"},
        {"'feature_ipc_screen': 'smile'", "feature_ipc_screen", "does not suit this body"},
        {"'digitigrade_legs': true", "digitigrade_legs", "no such legs"},
        {"'augments': {'Left Arm': 'claw'}, 'augment_limb_styles': {'Left Arm': 'Merc'}, "
         "'augment_limb_colors': {'Left Arm': '" COLORS "'}",
         "augment_limb_colors.Left Arm", "has no augment \"claw\""},
    };
    WardrobeFixture *test = *state;
    const lk_character *plain = character_of(test, "{}");
    for (const Fault *fault = faults; fault < faults + COUNT_OF(faults); fault++) {
        const lk_character *character = character_of(test, "{'character': 1, %s}", fault->members);
        assert_contains(test->warnings.text, fault->message);
        assert_contains(test->warnings.text, "(kept, but not drawn)");
        assert_same_look(test->fixture, dressed(test, character, NULL), dressed(test, plain, NULL));
        const lk_character *later =
            changed(test, character, "{'loadout_list': {'cap': {}}, 'augments': {'Head': 'cyborg'}}");
        assert_string_not_equal(saved_at(test, later, fault->path), "");
        assert_null(try_change(test, plain, "{%s}", fault->members));
        assert_error(test->fixture->error, LK_ERROR_INPUT, fault->message);
    }
}

static void assert_unreadable(WardrobeFixture *test, const char *json, lk_status status,
                              const char *message) {
    assert_null(lk_character_parse(test->wardrobe, json, strlen(json), NULL, &test->fixture->error));
    assert_error(test->fixture->error, status, message);
}

static void what_is_no_character_is_an_error(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    assert_unreadable(test, "[]", LK_ERROR_INPUT, "expected an object");
    static const char *const others[] = {
        "{'name': 'app', 'version': '1.0.0', 'scripts': {}}", "{'wardrobe': 1, 'species': [{'id': 'vox'}]}",
        "{'width': 32, 'height': 32}", "{'name': 'a', 'character': {}}", "{'icon': 'a.dmi'}"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_unreadable(test, json_of(fixture, "%s", others[i]), LK_ERROR_INPUT, "Not a character");
    }
    assert_unreadable(test, json_of(fixture, "{'character1': {}}"), LK_ERROR_INPUT, "Import it");
    character_of(test, "{'version': 52, 'real_name': 'Ash', 'tgui_fancy': 1}");
    character_of(test, "{'character': 1, 'feature_gills': 'pink'}");
    assert_unreadable(test, "{\"character\": 2}", LK_ERROR_INPUT, "version 1 only");
    assert_unreadable(test, json_of(fixture, "{'flavor_text': '%300000s'}", ""), LK_ERROR_LIMIT, "256 KiB");
    assert_unreadable(test, json_of(fixture, "{%1100000s}", ""), LK_ERROR_LIMIT, "1 MiB");
    assert_null(try_change(test, character_of(test, "{}"), "{%300000s}", ""));
    assert_error(fixture->error, LK_ERROR_LIMIT, "256 KiB");
}

static void a_change_is_a_merge_patch(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *character = character_of(
        test, "{'height': 'tall', 'age': 3, 'all_quirks': {'a': 1, 'b': {'c': 2, 'd': 3}, 'e': [1]}}");
    character = changed(test, character,
                        "{'height': null, 'age': {'x': null}, 'all_quirks': {'a': null, 'b': {'c': null}, "
                        "'e': [null], 'f': {'g': null, 'h': 4}}}");
    assert_string_equal(saved_at(test, character, ""),
                        "{'character':1,'age':{},'all_quirks':{'b':{'d':3},'e':[null],'f':{'h':4}}}");
}

static void of_two_members_with_one_key_the_last_counts(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *character =
        character_of(test, "{'augments': {'Left Arm': 'cyborg', 'left arm': 'cyborg'}}");
    character =
        changed(test, character, "{'augments': {'Left Arm': null}, 'age': {'a': 1}, 'AGE': {'b': 2}}");
    assert_string_equal(saved_at(test, character, ""), "{'character':1,'AGE':{'b':2}}");
}

static void a_repeated_key_does_not_copy_its_object_again(void **state) {
    enum { MEMBERS = 2000, MOST_ALLOCATIONS = 200 };
    WardrobeFixture *test = *state;
    Buffer members = {0};
    Buffer repeats = {0};
    for (int i = 0; i < MEMBERS; i++) {
        buffer_print(&members, "'%d':1,", i);
        buffer_print(&repeats, "'age':{},");
    }
    const lk_character *character = character_of(test, "{'age':{%s'last':1}}", members.data);
    const char *patch = json_of(test->fixture, "{%s'age':{'last':2}}", repeats.data);
    buffer_free(&members);
    buffer_free(&repeats);
    fail_allocation_after(MOST_ALLOCATIONS, true);
    character = lk_character_change(character, patch, strlen(patch), &test->fixture->error);
    stop_failing_allocations();
    assert_string_equal(saved_at(test, keep_character(test, character), "age.last"), "2");
}

static void another_species_starts_with_its_own_parts_and_colours(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *lizard =
        character_of(test, "{'species': 'lizard', 'feature_horns': 'ram', 'horns_color': '#ff0000', "
                           "'digitigrade_legs': false, 'mutant_colors_color': '#010203', 'job': 'chef'}");
    assert_string_equal(
        saved_at(test, changed(test, lizard, "{'species': 'moth', 'feature_wings': 'dusk'}"), ""),
        "{'character':1,'species':'moth','job':'chef','feature_wings':'dusk'}");
    assert_string_equal(saved_at(test, changed(test, lizard, "{'species': 'Lizard'}"), "feature_horns"),
                        "'ram'");
}

static void colours_go_with_the_finish_and_not_with_the_item(void **state) {
    static const char *const keeping[] = {"'augments': {'Left Arm': 'prosthetic'}",
                                          "'augment_limb_styles': {'Left Arm': 'merc'}",
                                          "'augments': {'Right Arm': 'peg'}"};
    static const char *const clearing[] = {"'augment_limb_styles': {'Left Arm': 'Brawler'}",
                                           "'augment_limb_styles': {'Left Arm': 'Samovar'}",
                                           "'augment_limb_styles': {'Left Arm': null}",
                                           "'augment_limb_styles': null",
                                           "'augments': {'Left Arm': 'peg'}",
                                           "'augments': {'Left Arm': 'None'}"};
    WardrobeFixture *test = *state;
    const lk_character *merc = painted_merc(test);
    for (size_t i = 0; i < COUNT_OF(keeping); i++) {
        assert_string_equal(saved_at(test, changed(test, merc, "{%s}", keeping[i]), "augment_limb_colors"),
                            "{'Left Arm':'" COLORS "'}");
    }
    for (size_t i = 0; i < COUNT_OF(clearing); i++) {
        assert_string_equal(saved_at(test, changed(test, merc, "{%s}", clearing[i]), "augment_limb_colors"),
                            "");
    }
}

static void one_limb_is_restyled_recoloured_and_regrown(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    const lk_character *merc = painted_merc(test);
    const lk_character *restyled =
        keep_character(test, lk_character_restyle(merc, "left arm", "Phantom", NULL));
    assert_string_equal(described_at(test, restyled, "augments.Left Arm.colors.2"), "'#808ca5'");
    assert_same_look(fixture, dressed(test, restyled, "Right Arm"), dressed(test, merc, "Right Arm"));
    assert_string_equal(saved_at(test,
                                 keep_character(test, lk_character_recolor(merc, "Left Arm", NULL, NULL)),
                                 "augment_limb_colors"),
                        "");
    assert_null(lk_character_recolor(merc, "Tail", COLORS, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "no limb \"Tail\"");
    assert_null(lk_character_restyle(merc, "Left Arm", "\"}, \"age\": {\"", &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "has no finish");

    lk_bytes snapshot;
    require(lk_character_snapshot_limb(merc, "Left Arm", &snapshot, NULL));
    const lk_character *maimed = changed(test, merc, "{'augments': {'Left Arm': 'missing'}}");
    assert_int_equal(lk_list_count(lk_appearance_children(dressed(test, maimed, "Left Arm"), LK_OVERLAYS)),
                     0);
    assert_same_look(fixture,
                     dressed(test, changed(test, maimed, "%s", keep_bytes(fixture, &snapshot)), NULL),
                     dressed(test, merc, NULL));
}

static void a_leg_augment_waits_beneath_a_lower_body(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *walker = character_of(
        test, "{'augments': {'Left Leg': 'cyborg'}, 'augment_limb_styles': {'Left Leg': 'Merc'}}");
    const lk_character *serpent = changed(test, walker, "{'feature_taur': 'naga'}");
    assert_string_equal(described_at(test, serpent, "augments"), "{}");
    assert_null(try_change(test, serpent, "{'augments': {'Right Leg': 'peg'}}"));
    assert_error(test->fixture->error, LK_ERROR_INPUT, "This body has no Right Leg.");
    assert_string_equal(lk_character_json(changed(test, serpent, "{'feature_taur': null}")),
                        lk_character_json(walker));
}

static void a_loadout_item_takes_the_place_of_all_in_its_slot(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *hatted =
        character_of(test, "{'loadout_list': {'cap': {}, 'scarf': {}, 'beret': {}}}");
    assert_string_equal(described_at(test, hatted, "slots.head.shown"), "'beret'");
    assert_string_equal(
        saved_at(test, changed(test, hatted, "{'loadout_list': {'halo': {}}}"), "loadout_list"),
        "{'scarf':{},'halo':{}}");
    assert_string_equal(saved_at(test,
                                 changed(test, hatted, "{'loadout_list': {'cap': {'greyscale': '#FF0000'}}}"),
                                 "loadout_list"),
                        "{'cap':{'greyscale':'#FF0000'},'scarf':{}}");
}

static void a_change_may_not_spend_past_the_points(void **state) {
    WardrobeFixture *test = *state;
    add_to_wardrobe(test, "'augment_points': 3");
    const lk_character *rich =
        character_of(test, "{'augments': {'Brain': 'reflex_booster', 'Ears': 'sonar_ears'}}");
    assert_string_equal(described_at(test, rich, "points"), "6");
    assert_null(try_change(test, rich, "{'augments': {'Heart': 'cybernetic_heart'}}"));
    assert_error(test->fixture->error, LK_ERROR_INPUT, "That would cost 7 points");
    assert_string_equal(
        described_at(test, changed(test, rich, "{'augments': {'Left Leg': 'peg'}}"), "points"), "4");
}

static void a_missing_arm_takes_no_implant_and_is_not_charged_for_one(void **state) {
    WardrobeFixture *test = *state;
    add_to_wardrobe(test, "'implants': [{'id': 'drill', 'slot': 'Wrist', 'zone': 'l_arm', 'cost': 5}]");
    const lk_character *maimed = character_of(test, "{'augments': {'Left Arm': 'missing'}}");
    assert_null(try_change(test, maimed, "{'augments': {'Wrist': 'drill'}}"));
    assert_string_equal(test->fixture->error.message, "This body has no Left Arm.");
    const lk_character *later = changed(test, character_of(test, "{'augments': {'Wrist': 'drill'}}"),
                                        "{'augments': {'Left Arm': 'missing'}}");
    assert_string_equal(described_at(test, later, "points"), described_at(test, maimed, "points"));
    assert_string_equal(json_at(test, lk_character_hidden(later), "0.member"), "'Wrist'");
    assert_string_equal(
        described_at(test, changed(test, later, "{'augments': {'Left Arm': null}}"), "points"), "5");
}

static void a_held_items_colour_stays_with_it_and_null_gives_back_the_issued_one(void **state) {
    WardrobeFixture *test = *state;
    add_to_wardrobe(test, "'jobs': [{'id': 'barista', 'outfit': {'r_hand': 'mug'}}], "
                          "'held': [{'id': 'stick', 'sprites': []}]");
    const lk_character *holding =
        character_of(test, "{'job': 'barista', 'held_right': 'stick', 'held_right_color': '#ff0000'}");
    assert_string_equal(saved_at(test, changed(test, holding, "{'held_right': 'mug'}"), "held_right_color"),
                        "");
    assert_string_equal(saved_at(test, changed(test, holding, "{'held_right': 'STICK'}"), "held_right_color"),
                        "'#ff0000'");
    assert_string_equal(
        described_at(test, changed(test, holding, "{'held_right': null}"), "slots.r_hand.shown"), "'mug'");
}

static void any_entry_can_be_put_on_by_its_kind(void **state) {
    static const char *const cases[][4] = {{"clothing", "Halo", "slots.head.shown", "'halo'"},
                                           {"hair", "afro", "slots.hair.id", "'afro'"},
                                           {"gradient", "fade", "slots.hair.gradient", "'fade'"},
                                           {"held", "mug", "slots.r_hand.id", "'mug'"},
                                           {"part", "luna", "slots.wings.id", "'luna'"},
                                           {"marking", "bands", "markings.r_leg.0.id", "'bands'"},
                                           {"implant", "reviver", "implants.Chest implant", "'reviver'"},
                                           {"augment", "peg", "augments.Left Leg.item", "'peg'"},
                                           {"finish", "Phantom", "augments.Right Arm.id", "'phantom'"},
                                           {"brand", "springbok", "augments.Left Leg.id", "'springbok'"},
                                           {"species", "moth", "species", "'moth'"}};
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    const lk_character *plain = character_of(test, "{}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const lk_character *wearing =
            keep_character(test, lk_character_wear(plain, cases[i][0], cases[i][1], &fixture->error));
        assert_string_equal(described_at(test, wearing, cases[i][2]), cases[i][3]);
    }
    assert_null(lk_character_wear(plain, "limbs", "peg", &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "no place for Peg");
    assert_null(lk_character_wear(plain, "hat", "cap", &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "no kind of entry \"hat\"");
}

static void hidden_preferences_do_not_show(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *plain = character_of(test, "{}");
    assert_false(lk_preference_shows(test->wardrobe, "real_name"));
    assert_true(lk_preference_shows(test->wardrobe, "hair_color"));
    assert_true(lk_preference_shows(test->wardrobe, "preview_pref"));
    assert_same_look(
        test->fixture,
        dressed(
            test,
            changed(test, plain,
                    "{'real_name': 'Ash', 'age': 40, 'all_quirks': ['Tall'], 'background_state': 'plating'}"),
            NULL),
        dressed(test, plain, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(a_save_is_understood_in_any_spelling_and_keeps_its_own),
        WARDROBE_TEST(an_invalid_value_is_hidden_on_loading_and_refused_in_a_change),
        WARDROBE_TEST(what_the_wardrobe_lacks_is_kept_but_not_drawn),
        WARDROBE_TEST(what_is_no_character_is_an_error),
        WARDROBE_TEST(a_change_is_a_merge_patch),
        WARDROBE_TEST(of_two_members_with_one_key_the_last_counts),
        WARDROBE_TEST(a_repeated_key_does_not_copy_its_object_again),
        WARDROBE_TEST(another_species_starts_with_its_own_parts_and_colours),
        WARDROBE_TEST(colours_go_with_the_finish_and_not_with_the_item),
        WARDROBE_TEST(one_limb_is_restyled_recoloured_and_regrown),
        WARDROBE_TEST(a_leg_augment_waits_beneath_a_lower_body),
        WARDROBE_TEST(a_loadout_item_takes_the_place_of_all_in_its_slot),
        WARDROBE_TEST(a_change_may_not_spend_past_the_points),
        WARDROBE_TEST(a_missing_arm_takes_no_implant_and_is_not_charged_for_one),
        WARDROBE_TEST(a_held_items_colour_stays_with_it_and_null_gives_back_the_issued_one),
        WARDROBE_TEST(any_entry_can_be_put_on_by_its_kind),
        WARDROBE_TEST(hidden_preferences_do_not_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
