/* The rebuild and the region map. */
#include "base/util.h"
#include "support/failing_alloc.h"
#include "support/page.h"
#include "support/tiny_dmi.h"
#include "support/wardrobe_fixture.h"

static Image strip_of(WardrobeFixture *test, const lk_character *character, const char *only) {
    return tile_strip(test, dressed(test, character, only), LK_LIGHTS_ON);
}

static void each_outfit_shows_in_the_very_next_look(void **state) {
    static const char *const modes[][4] = {{"job", "'chef_whites'", "'cap'", "'briefs'"},
                                           {"loadout", "null", "'cap'", "'briefs'"},
                                           {"underwear", "null", "null", "'briefs'"},
                                           {"naked", "null", "null", "null"}};
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    const lk_character *chef =
        character_of(test, "{'job': 'chef', 'underwear': 'briefs', 'loadout_list': {'cap': {}}}");
    const lk_appearance *last = NULL;
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const lk_character *character = changed(test, chef, "{'preview_pref': '%s'}", modes[i][0]);
        assert_string_equal(described_at(test, character, "slots.uniform.shown"), modes[i][1]);
        assert_string_equal(described_at(test, character, "slots.head.shown"), modes[i][2]);
        assert_string_equal(described_at(test, character, "slots.underwear.shown"), modes[i][3]);
        lk_dress_options options = {.size = sizeof options, .outfit = LK_OUTFIT_JOB + (lk_outfit)i};
        assert_ptr_not_equal(dressed(test, character, NULL), last);
        last = dressed(test, character, NULL);
        assert_same_look(fixture, keep(fixture, lk_dress(fixture->context, chef, &options, NULL)), last);
    }
}

static void a_silicon_job_is_one_whole_image(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *borg =
        character_of(test, "{'job': 'cyborg', 'species': 'moth', 'silicon_colors': '#123456'}");
    const char *json = saved(test->fixture, dressed(test, borg, NULL));
    assert_contains(json, "#123456");
    assert_null(strstr(json, "wings"));
    assert_null(lk_character_species(borg));
    assert_string_equal(lk_character_species(changed(test, borg, "{'preview_pref': 'naked'}")), "moth");
}

static void write_blocks(WardrobeFixture *test, const char *members) {
    Pixel top[32 * 32] = {0};
    for (int i = 0; i < 32 * 8; i++) {
        top[i] = RGB(255, 255, 255);
    }
    write_filled_icon(test->fixture, "all.dmi", 32, 32, RGB(255, 255, 255));
    write_icon(test->fixture, "top.dmi", 32, 32, top);
    add_to_wardrobe(
        test,
        "'templates': {'all': {'icon': 'all.dmi', 'state': ''}, 'top': {'icon': 'top.dmi', 'state': ''}}, %s",
        members);
}

static void clothes_cover_hide_mask_and_block(void **state) {
    WardrobeFixture *test = *state;
    write_blocks(test, "'hair': [{'id': 'mop', 'template': 'all', 'color': 1}], 'gradients': [{'id': "
                       "'crown', 'template': 'top'}],"
                       "'clothing': [{'id': 'band', 'slot': 'head', 'template': 'top', 'color': '#0000ff'},"
                       "{'id': 'net', 'slot': 'head', 'masks': {'hair': {'icon': 'top.dmi'}}},"
                       "{'id': 'veil', 'slot': 'head', 'template': 'top', 'blocks': false},"
                       "{'id': 'sack', 'slot': 'head', 'hides': ['hair', 'l_arm']}]");
    const lk_character *hairy =
        character_of(test, "{'hairstyle_name': 'mop', 'hair_color': '#ff0000', 'hair_emissive': true}");
    const lk_character *banded = changed(test, hairy, "{'loadout_list': {'band': {}}}");
    Image strip = strip_of(test, banded, NULL);
    assert_int_equal(image_get(&strip, 0, 7), RGB(0, 0, 255));
    assert_int_equal(image_get(&strip, 0, 8), RGB(255, 0, 0));
    strip = tile_strip(test, dressed(test, banded, NULL), LK_GLOW_MASK);
    assert_int_equal(pixel_channel(image_get(&strip, 0, 7), 0), 0);
    assert_int_equal(pixel_channel(image_get(&strip, 0, 8), 0), 255);
    strip = tile_strip(test, dressed(test, changed(test, hairy, "{'loadout_list': {'veil': {}}}"), NULL),
                       LK_GLOW_MASK);
    assert_int_equal(pixel_channel(image_get(&strip, 0, 7), 0), 255);

    strip = strip_of(test, changed(test, hairy, "{'loadout_list': {'net': {}}}"), "hair");
    assert_int_equal(count_visible(&strip), 8 * STRIP_WIDTH);
    strip = strip_of(
        test, changed(test, hairy, "{'hair_gradient': 'crown', 'hair_gradient_color': '#00ff00'}"), NULL);
    assert_int_equal(image_get(&strip, 0, 7), RGB(0, 255, 0));
    assert_int_equal(image_get(&strip, 0, 8), RGB(255, 0, 0));
    const lk_character *sacked = changed(test, hairy, "{'loadout_list': {'sack': {}}}");
    assert_string_equal(described_at(test, sacked, "slots.hair.shown"), "null");
    strip = strip_of(test, sacked, "Left Arm");
    assert_int_equal(count_visible(&strip), 0);
}

static void a_head_that_leans_takes_its_hat_and_markings_along(void **state) {
    static const char *const parts[] = {"head", "Head"};
    static const int lean[] = {0, 0, 2, -2};
    WardrobeFixture *test = *state;
    Pixel dot[32 * 32] = {[5 * 32 + 10] = RGB(1, 2, 3)};
    write_icon(test->fixture, "dot.dmi", 32, 32, dot);
    add_to_wardrobe(test, "'clothing': [{'id': 'dot', 'slot': 'head', 'icon': 'dot.dmi', 'state': ''}], "
                          "'markings': [{'id': 'dot', 'icon': 'dot.dmi', 'state': ''}]");
    const lk_character *character = character_of(
        test, "{'species': 'automaton', 'loadout_list': {'dot': {}}, 'body_markings': {'head': ['dot']}}");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Image strip = strip_of(
            test, changed(test, character, "{'%s': null}", i ? "loadout_list" : "body_markings"), NULL);
        for (int facing = 0; facing < 4; facing++) {
            assert_int_equal(image_get(&strip, 32 * facing + 10 + lean[facing], 5), RGB(1, 2, 3));
        }
    }
}

static void the_far_leg_goes_behind_in_profile(void **state) {
    WardrobeFixture *test = *state;
    write_blocks(test, "'species': [{'id': 'post', 'limbs': ['legs']}], 'limbs': [{'id': 'legs', "
                       "'template': 'all', 'zones': ['l_leg', 'r_leg'], 'sprites': [{'zones': ['l_leg'], "
                       "'color': '#ff0000'}, {'zones': ['r_leg'], 'color': '#00ff00'}]}]");
    Image strip = strip_of(test, character_of(test, "{'species': 'post', 'preview_pref': 'naked'}"), NULL);
    assert_int_equal(image_get(&strip, 64 + 15, 28), RGB(0, 255, 0));
    assert_int_equal(image_get(&strip, 96 + 15, 28), RGB(255, 0, 0));
}

static void height_moves_the_top_of_any_hat_and_leaves_a_lower_body_alone(void **state) {
    static const char *const bodies[] = {"'job': 'wizard'", "'hairstyle_name': 'afro'",
                                         "'feature_taur': 'equine', 'job': 'chef'",
                                         "'feature_taur': 'naga', 'feature_horns': 'antlers'"};
    WardrobeFixture *test = *state;
    for (size_t body = 0; body < COUNT_OF(bodies); body++) {
        const lk_character *character = character_of(test, "{%s}", bodies[body]);
        int medium = stature(test, dressed(test, character, NULL));
        Image before = strip_of(test, character, NULL);
        for (size_t i = 0; i < HEIGHTS; i++) {
            const lk_appearance *look =
                dressed(test, changed(test, character, "{'height': '%s'}", heights[i].id), NULL);
            assert_int_equal(stature(test, look), medium + heights[i].rise);
            Image after = tile_strip(test, look, LK_LIGHTS_ON);
            bool is_taur = body >= 2;
            Page page = PLAIN_PAGE(test->fixture, look);
            assert_int_equal(*page_text(&page, "rows") == '[', !is_taur && i > 0);
            assert_page_shows_look(&page, 0);
            assert_true(!is_taur || memcmp(image_at(&before, 0, 28), image_at(&after, 0, 28),
                                           sizeof(Pixel) * 4 * STRIP_WIDTH) == 0);
        }
    }
}

static void height_and_size_go_on_the_root(void **state) {
    WardrobeFixture *test = *state;
    Page page = PLAIN_PAGE(
        test->fixture,
        dressed(test, character_of(test, "{'height': 'short', 'body_size': 1.25, 'preview_pref': 'naked'}"),
                NULL));
    long headroom =
        strtol(page_text(&page, "height"), NULL, 10) - strtol(page_text(&page, "y"), NULL, 10) - 32;
    assert_string_equal(page_text(&page, "rows"),
                        text_of(test->fixture, "[[0,1,-1],[1,%ld,0]]", headroom + 26));
    assert_string_equal(page_text(&page, "transform"), "[1.25,0,0,0,1.25,4]");
}

static void a_layer_has_one_entry_of_sprites_and_one_of_masks(void **state) {
    WardrobeFixture *test = *state;
    const lk_list *overlays = lk_appearance_children(
        dressed(test, character_of(test, "{'species': 'ethereal', 'job': 'captain'}"), NULL), LK_OVERLAYS);
    size_t masks = 0;
    for (size_t i = 0; i < lk_list_count(overlays); i++) {
        const lk_appearance *entry = lk_list_get(overlays, i);
        masks += lk_appearance_number(entry, "plane") == 13;
        for (size_t other = 0; other < i; other++) {
            assert_false(lk_appearance_number(entry, "layer") ==
                             lk_appearance_number(lk_list_get(overlays, other), "layer") &&
                         lk_appearance_number(entry, "plane") ==
                             lk_appearance_number(lk_list_get(overlays, other), "plane"));
        }
    }
    assert_true(masks > 3);
}

static void a_missing_file_or_limb_is_an_error_and_any_other_state_a_warning(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    add_to_wardrobe(test,
                    "'clothing': [{'id': 'a', 'slot': 'head', 'icon': 'lost.dmi'}, {'id': 'b', 'slot': "
                    "'head', 'icon': 'builtin/wear_hats.dmi', 'source': 'hats.dm:12'}], 'finishes': [{'id': "
                    "'new', 'template': 'finish_zones', 'colors': '#111111#222222#333333#444444'}]");
    assert_null(try_dress(test, character_of(test, "{'loadout_list': {'a': {}}}"), NULL));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "mine: clothing \"a\": lost.dmi");
    assert_non_null(try_dress(test, character_of(test, "{'loadout_list': {'b': {}}}"), NULL));
    assert_contains(test->warnings.text, "hats.dm:12: clothing \"b\": builtin/wear_hats.dmi: no state \"b\"");
    assert_null(try_dress(
        test,
        character_of(test,
                     "{'augments': {'Left Leg': 'cyborg'}, 'augment_limb_styles': {'Left Leg': 'new'}}"),
        NULL));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "no state \"new_l_leg\"");
    assert_null(try_dress(test, character_of(test, "{}"), "elbow"));
    assert_error(fixture->error, LK_ERROR_INPUT, "no limb or slot \"elbow\"");
}

static const char *regions_of(WardrobeFixture *test, const lk_character *character) {
    lk_bytes json;
    assert_ok(lk_character_regions(test->renderer, character, &json, &test->fixture->error),
              test->fixture->error);
    return keep_bytes(test->fixture, &json);
}

/* The map must cover just what the character shows, and give each limb only pixels that it has. */
static void check_regions(WardrobeFixture *test, const char *map, const lk_character *bare,
                          const char *const *parts, int margin) {
    static const char *const facings[] = {"south", "north", "east", "west"};
    Image whole = strip_of(test, bare, NULL);
    Image alone[8];
    for (size_t i = 0; parts && parts[i]; i++) {
        alone[i] = strip_of(test, bare, parts[i]);
    }
    for (int row = 0; row < 4 * 32; row++) {
        const char *digits =
            json_at(test, map, text_of(test->fixture, "rows.%s.%d", facings[row / 32], row % 32));
        assert_int_equal(strlen(digits), 2 + 32 + 2 * margin);
        for (int x = 0; x < 32; x++) {
            int digit = digits[1 + margin + x] - '0';
            assert_int_equal(digit > 0, image_get(&whole, row / 32 * 32 + x, row % 32) != 0);
            assert_true(!digit || !parts || image_get(&alone[digit - 1], row / 32 * 32 + x, row % 32));
        }
    }
}

static void the_region_map_is_of_the_bare_limbs(void **state) {
    static const char *const parts[] = {"Head",      "Chest",    "Left Arm",  "Left Arm", "Right Arm",
                                        "Right Arm", "Left Leg", "Right Leg", NULL};
    WardrobeFixture *test = *state;
    const lk_character *bare = character_of(test, "{'preview_pref': 'naked'}");
    const char *map = regions_of(test, bare);
    assert_string_equal(json_at(test, map, "zones"),
                        "['head','chest','l_arm','l_hand','r_arm','r_hand','l_leg','r_leg']");
    assert_string_equal(json_at(test, map, "augments"), "null");
    check_regions(test, map, bare, parts, 0);
    assert_string_equal(
        regions_of(
            test,
            character_of(test,
                         "{'job': 'wizard', 'height': 'dwarf', 'body_size': 1.5, 'hairstyle_name': 'afro'}")),
        map);

    const char *other = regions_of(
        test,
        changed(test, bare,
                "{'augments': {'Left Arm': 'missing', 'Eyes': 'optic_eyes', 'Heart': 'clockwork_heart'}}"));
    assert_string_equal(json_at(test, other, "zones"), "['head','chest','r_arm','r_hand','l_leg','r_leg']");
    assert_string_equal(json_at(test, other, "augments.zones"), "['Eyes']");
    assert_contains(json_at(test, other, "augments.rows.south"), "1");
    assert_string_not_equal(json_at(test, other, "key"), json_at(test, map, "key"));
}

static void a_taurs_region_map_is_wide_and_comes_already_moved(void **state) {
    WardrobeFixture *test = *state;
    for (size_t i = 0; i < HEIGHTS; i++) {
        const lk_character *bare = character_of(
            test, "{'preview_pref': 'naked', 'feature_taur': 'equine', 'height': '%s'}", heights[i].id);
        const char *map = regions_of(test, bare);
        assert_string_equal(json_at(test, map, "zones.6"), "'taur'");
        check_regions(test, map, bare, NULL, 16);
    }
}

static bool read_and_change(void *state, lk_error *error) {
    static const char save[] = "{\"species\": \"lizard\", \"gills\": 1, \"loadout_list\": {\"cap\": {}}}";
    const WardrobeFixture *test = state;
    const lk_character *steps[5] = {lk_character_parse(test->wardrobe, save, strlen(save), NULL, error)};
    steps[1] = steps[0] ? lk_character_wear(steps[0], "finish", "Merc", error) : NULL;
    steps[2] = steps[1] ? lk_character_restyle(steps[1], "Left Arm", "Phantom", error) : NULL;
    steps[3] = steps[2] ? lk_character_shuffle(steps[2], 1, NULL, 0, error) : NULL;
    steps[4] = steps[3] ? lk_character_random(test->wardrobe, 1, error) : NULL;
    lk_bytes texts[2] = {{0}};
    bool done = steps[4] && lk_character_describe(steps[2], &texts[0], error) &&
                lk_character_snapshot_limb(steps[2], "Left Arm", &texts[1], error);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        lk_character_release(steps[i]);
    }
    lk_bytes_free(&texts[0]);
    lk_bytes_free(&texts[1]);
    return done;
}

typedef struct {
    WardrobeFixture *test;
    const lk_character *character;
} Dressing;

static bool rebuild(void *state, lk_error *error) {
    const Dressing *dressing = state;
    const lk_appearance *look = lk_dress(dressing->test->fixture->context, dressing->character, NULL, error);
    lk_appearance_release(look);
    return look != NULL;
}

static bool map_regions(void *state, lk_error *error) {
    const Dressing *dressing = state;
    lk_bytes json = {0};
    bool done = lk_character_regions(dressing->test->renderer, dressing->character, &json, error);
    lk_bytes_free(&json);
    return done;
}

static void characters_survive_lack_of_memory(void **state) {
    WardrobeFixture *test = *state;
    Dressing dressing = {
        test,
        character_of(
            test,
            "{'species': 'automaton', 'feature_taur': 'naga', 'height': 'tall', 'hairstyle_name': 'bob', "
            "'hair_gradient': 'fade', 'preview_pref': 'naked', 'augments': {'Eyes': 'optic_eyes'}}")};
    assert_survives_allocation_failures(read_and_change, test);
    assert_survives_allocation_failures(rebuild, &dressing);
    assert_survives_allocation_failures(map_regions, &dressing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(each_outfit_shows_in_the_very_next_look),
        WARDROBE_TEST(a_silicon_job_is_one_whole_image),
        WARDROBE_TEST(clothes_cover_hide_mask_and_block),
        WARDROBE_TEST(a_head_that_leans_takes_its_hat_and_markings_along),
        WARDROBE_TEST(the_far_leg_goes_behind_in_profile),
        WARDROBE_TEST(height_moves_the_top_of_any_hat_and_leaves_a_lower_body_alone),
        WARDROBE_TEST(height_and_size_go_on_the_root),
        WARDROBE_TEST(a_layer_has_one_entry_of_sprites_and_one_of_masks),
        WARDROBE_TEST(a_missing_file_or_limb_is_an_error_and_any_other_state_a_warning),
        WARDROBE_TEST(the_region_map_is_of_the_bare_limbs),
        WARDROBE_TEST(a_taurs_region_map_is_wide_and_comes_already_moved),
        WARDROBE_TEST(characters_survive_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
