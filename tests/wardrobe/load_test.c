/* Stacking wardrobes, their templates, and what is wrong with them. */
#include "base/util.h"
#include "support/failing_alloc.h"
#include "support/tiny_dmi.h"
#include "support/wardrobe_fixture.h"

static const char *write_wardrobe(WardrobeFixture *test, const char *name, const char *members) {
    return write_text(test->fixture, name, json_of(test->fixture, "{'wardrobe': 1, %s}", members));
}

static const lk_wardrobe *try_file(WardrobeFixture *test, const char *path) {
    return try_load(test, (lk_wardrobe_options){.files = &path, .file_count = 1});
}

static const char *listed(WardrobeFixture *test, const char *path) {
    return json_at(test, catalogue_of(test), path);
}

static void a_later_entry_takes_the_place_of_an_earlier_one(void **state) {
    WardrobeFixture *test = *state;
    const char *files[] = {
        "builtin",
        write_wardrobe(
            test, "a.json",
            "'hair': [{'id': 'BUZZ', 'name': 'Shorn'}, {'id': 'crew', 'remove': true}, {'id': 'mop'}]"),
        write_wardrobe(test, "b/b.json", "'hair': [{'id': 'mop', 'name': 'Mop'}]")};
    assert_ok(try_load(test, (lk_wardrobe_options){.files = files, .file_count = 3}), test->fixture->error);
    assert_string_equal(test->warnings.text, "");
    assert_string_equal(listed(test, "hair.0"), "{'id':'BUZZ','name':'Shorn'}");
    assert_string_equal(listed(test, "hair.crew"), "");
    assert_string_equal(listed(test, "hair.mop.name"), "'Mop'");
    assert_string_equal(lk_wardrobe_folder(test->wardrobe, 0), path_of(test->fixture, "b/."));
    assert_null(lk_wardrobe_folder(test->wardrobe, 2));
}

static void a_removed_entry_leaves_jobs_and_species_without_it(void **state) {
    WardrobeFixture *test = *state;
    add_to_wardrobe(
        test,
        "'clothing': [{'id': 'chef_hat', 'remove': true}], 'parts': [{'id': 'smooth', 'remove': true}]");
    const lk_character *chef = character_of(test, "{'job': 'chef', 'species': 'lizard'}");
    assert_string_equal(described_at(test, chef, "slots.head.shown"), "null");
    assert_string_equal(described_at(test, chef, "slots.tail.shown"), "null");
}

static void a_file_is_stacked_once_by_whatever_path(void **state) {
    WardrobeFixture *test = *state;
    write_wardrobe(test, "base.json", "'include': ['./all.json'], 'hair': [{'id': 'mop', 'name': 'Base'}]");
    write_wardrobe(test, "a/a.json", "'include': ['../base.json'], 'hair': [{'id': 'mop', 'name': 'Mine'}]");
    write_wardrobe(test, "b/b.json", "'include': ['..\\\\base.json']");
    assert_ok(try_file(test, write_wardrobe(test, "all.json", "'include': ['a/a.json', 'b/b.json']")),
              test->fixture->error);
    assert_string_equal(listed(test, "hair"), "[{'id':'mop','name':'Mine'}]");
}

static void sprites_inherit_from_templates_and_parents(void **state) {
    static const Pixel fills[] = {RGB(255, 255, 255), RGB(255, 128, 0)};
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    const TinyState states[] = {{"fez_f", .fills = fills},
                                {"fez_m", .fills = fills},
                                {"{fez}_a", .fills = fills + 1},
                                {"#102030", .fills = fills}};
    write_dmi(fixture, "art/hats.dmi", 1, 1, states, COUNT_OF(states));
    add_to_wardrobe(
        test, "'icons': 'art', 'layers': {'HAT': -4}, 'templates': {'base': {'icon': 'hats.dmi', 'color': "
              "1, 'layer': -9}, 'hat': {'template': 'base', 'layer': 'HAT'}},"
              "'clothing': [{'id': 'tarboosh', 'art': 'fez', 'slot': 'head', 'template': 'hat', 'colors': "
              "['#102030'], 'sprites': ["
              "{'state': '{art}_{gender}'},"
              "{'state': '{{fez}', 'offset': [1, 0], 'tints': {'_a': [1, '#00ff00', 'skin'], '_b': null}},"
              "{'state': '{colors}', 'offset': [2, 0], 'when': ['!feminine'], 'alpha': 51, 'color': "
              "[0,0,1, 0,0,0, 0,0,0]},"
              "{'state': 'absent', 'optional': true}]}]");
    assert_string_equal(test->warnings.text, "");
    const lk_character *man = character_of(test, "{'loadout_list': {'tarboosh': {}}}");
    const lk_appearance *hat = dressed(test, man, "head");
    assert_string_equal(test->warnings.text, "");
    assert_contains(saved(fixture, hat), json_of(fixture, "'icon':'art/hats.dmi','icon_state':'fez_m'"));
    assert_contains(saved(fixture, hat), "\"layer\":-4");
    Image strip = tile_strip(test, hat, LK_LIGHTS_ON);
    assert_int_equal(image_get(&strip, 0, 31), RGB(0x10, 0x20, 0x30));
    assert_int_equal(image_get(&strip, 1, 31), RGB(0x10, 0x20 + 128, 0x30));
    assert_int_equal(image_get(&strip, 2, 31), RGBA(0, 0, 255, 51));
    hat = dressed(test, changed(test, man, "{'gender': 'female'}"), "head");
    assert_contains(saved(fixture, hat), "fez_f");
    strip = tile_strip(test, hat, LK_LIGHTS_ON);
    assert_int_equal(image_get(&strip, 2, 31), 0);
}

static void a_variables_default_may_come_first(void **state) {
    WardrobeFixture *test = *state;
    const lk_appearance *woman = dressed(test, character_of(test, "{'gender': 'female'}"), NULL);
    add_to_wardrobe(test, "'variables': {'gender': {'': 'm', 'feminine': 'f'}}");
    assert_same_look(test->fixture, dressed(test, character_of(test, "{'gender': 'female'}"), NULL), woman);
}

static void a_fault_is_named_with_its_place(void **state) {
    static const char *const faults[][2] = {
        {"'hair': {}", "mine: line 1, column 49: $.hair: expected a list, not an object"},
        {"'hair': [{'name': 'Mop'}]", "$.hair[0]: \"id\" is missing"},
        {"'hair': [{'id': 'a', 'state': 'a'}]", "\"icon\" is missing"},
        {"'hair': [{'id': 'a', 'template': 'inkd'}]", "no template \"inkd\"; did you mean \"inked\"?"},
        {"'hair': [{'id': 'a', 'layer': 'HAIRS'}]", "no layer \"HAIRS\"; did you mean \"HAIR\""},
        {"'hair': [{'id': 'a', 'layer': 3}]", "expected a number from"},
        {"'hair': [{'id': 'a', 'icon': '{size}.dmi'}]", "no variable {size}"},
        {"'hair': [{'id': 'a', 'color': 9}]", "from 1 to 8"},
        {"'hair': [{'id': 'a', 'color': 1, 'tints': {'': 1}}]", "no \"color\" beside them"},
        {"'hair': [{'id': 'a', 'offset': [1]}]", "expected [right, up]"},
        {"'clothing': [{'id': 'a', 'slot': 'haed'}]", "no slot \"haed\""},
        {"'clothing': [{'id': 'a', 'slot': 'tail'}]", "that slot is for \"parts\""},
        {"'markings': [{'id': 'a', 'zones': ['tail']}]", "no zone \"tail\""},
        {"'species': [{'id': 'a'}]", "a species has \"limbs\" or a \"body\""},
        {"'species': [{'id': 'a', 'limbs': ['lizzard']}]", "did you mean \"lizard\""},
        {"'jobs': [{'id': 'a', 'outfit': {'head': 'scarf'}}]", "has no head \"scarf\""},
        {"'finishes': [{'id': 'a', 'colors': ['#111111']}]", "a finish has four"},
        {"'augments': [{'id': 'a', 'slots': ['Head'], 'limbs': 'peg'}]", "\"peg\" has no Head"},
        {"'augments': [{'id': 'a', 'limbs': 'peg', 'missing': true}]", "an augment has one of"},
        {"'zones': {'l_leg': {'near': {'icon': 'a.dmi'}}}", "go together"},
        {"'wardrobe': 2", "version 1 only"},
        {"'include': ['other.json']", "can include only built-in ones"},
    };
    WardrobeFixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_null(try_additions(test, "%s", faults[i][0]));
        assert_error(test->fixture->error, LK_ERROR_INPUT, faults[i][1]);
    }
    assert_null(try_file(test, write_wardrobe(test, "a.json", "'clothing': [{'id': 'a', 'slot': 'head'}]")));
    assert_error(test->fixture->error, LK_ERROR_INPUT, "write \"include\": [\"builtin\"]");
    assert_null(try_file(test, write_wardrobe(test, "a.json", "'include': ['lost.json']")));
    assert_error(test->fixture->error, LK_ERROR_NOT_FOUND, "lost.json");
}

static void a_likely_slip_is_a_warning(void **state) {
    WardrobeFixture *test = *state;
    assert_string_equal(test->warnings.text, "");
    add_to_wardrobe(
        test,
        "'hairs': [], 'templates': {'t': {'colour': 1}}, 'hair': [{'id': 'a'}, {'id': 'A', 'nane': 'A'}]");
    assert_contains(test->warnings.text, "$.hairs: unknown key; did you mean \"hair\"");
    assert_contains(test->warnings.text, "$.templates.t.colour: unknown key; did you mean \"color\"");
    assert_contains(test->warnings.text, "$.hair[1].nane: unknown key");
    assert_contains(test->warnings.text, "\"A\" is defined twice");
}

/* `count` items with commas between them. Each is `before`, its number and `after`. */
static const char *many(WardrobeFixture *test, int count, const char *before, const char *after) {
    Buffer text = {0};
    lk_bytes bytes;
    for (int i = 0; i < count; i++) {
        buffer_print(&text, "%s%s%d%s", i ? "," : "", before, i, after);
    }
    require(buffer_give(&text, &bytes, NULL));
    return keep_bytes(test->fixture, &bytes);
}

static void assert_past_limit(WardrobeFixture *test, const lk_wardrobe *wardrobe, const char *limit) {
    assert_null(wardrobe);
    assert_error(test->fixture->error, LK_ERROR_LIMIT, limit);
}

static void each_limit_is_named(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    assert_past_limit(
        test,
        try_additions(test, "'templates': {'a': {'template': 'a'}}, 'hair': [{'id': 'a', 'template': 'a'}]"),
        "16 levels");
    assert_past_limit(test,
                      try_additions(test, "'hair': [{'id': 'a', 'icon': 'a', 'sprites': [%s]}]",
                                    many(test, 257, "{'state': '", "'}")),
                      "256 sprites");
    assert_past_limit(test,
                      try_additions(test, "'hair': [{'id': 'a', 'traits': [%s]}]", many(test, 64, "'", "'")),
                      "64 traits");
    assert_past_limit(test,
                      try_additions(test, "'slots': [%s]", many(test, 64, "{'kind': 'part', 'id': '", "'}")),
                      "64 slots");
    assert_past_limit(test, try_additions(test, "'jobs': [%s]", many(test, 65537, "{'id': '", "'}")),
                      "65536 names");
    assert_past_limit(test, try_additions(test, "'hidden_preferences': [%s]", many(test, 4097, "'", "'")),
                      "4096 names");
    assert_past_limit(test,
                      try_additions(test, "'templates': {'a': {'lights': '%1000000s'}}, 'hair': [%s]", "",
                                    many(test, 300, "{'template': 'a', 'id': '", "'}")),
                      "with templates filled in");
    const char *path = NULL;
    for (int i = 17; i >= 0; i--) {
        path = write_wardrobe(test, text_of(fixture, "%d.json", i),
                              text_of(fixture, "'include': ['%d.json']", MIN(i + 1, 17)));
    }
    assert_past_limit(test, try_file(test, path), "16 includes");
}

static bool load_and_list(void *path, lk_error *error) {
    lk_wardrobe_options options = {
        .size = sizeof options, .files = (const char *const[]){path}, .file_count = 1};
    lk_wardrobe *wardrobe = lk_wardrobe_load(&options, error);
    lk_bytes texts[2] = {{0}};
    bool done = wardrobe && lk_wardrobe_list(wardrobe, &texts[0], error) &&
                lk_wardrobe_catalogue(wardrobe, &texts[1], error);
    lk_bytes_free(&texts[0]);
    lk_bytes_free(&texts[1]);
    lk_wardrobe_free(wardrobe);
    return done;
}

static void loading_survives_lack_of_memory(void **state) {
    assert_survives_allocation_failures(load_and_list,
                                        (void *)write_wardrobe(*state, "a.json", "'include': ['builtin']"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(a_later_entry_takes_the_place_of_an_earlier_one),
        WARDROBE_TEST(a_removed_entry_leaves_jobs_and_species_without_it),
        WARDROBE_TEST(a_file_is_stacked_once_by_whatever_path),
        WARDROBE_TEST(sprites_inherit_from_templates_and_parents),
        WARDROBE_TEST(a_variables_default_may_come_first),
        WARDROBE_TEST(a_fault_is_named_with_its_place),
        WARDROBE_TEST(a_likely_slip_is_a_warning),
        WARDROBE_TEST(each_limit_is_named),
        WARDROBE_TEST(loading_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
