/* Characters that the small game dresses with its own procs. */
#include "base/util.h"
#include "support/command.h"
#include "support/outpost.h"

#include <likeness/likeness.h>

/* Places in the south facing of the game's blocks. */
#define HEAD 13, 8
#define EYE 13, 6
#define CAP 11, 2
#define HOOD 11, 5
#define CHEST 12, 12
#define BIB 15, 12
#define HIPS 12, 20
#define BELT 12, 19
#define BOOTS 13, 30
#define TAIL 4, 22
#define HORN 11, 1
#define LEFT_ARM 20, 15
#define LEFT_FLAG 23, 10
#define RIGHT_FLAG 7, 10
#define SPOON 9, 15

static Image picture_of(WardrobeFixture *test, const char *character) {
    const lk_appearance *look = dressed(test, character_of(test, "%s", character), NULL);
    return tile_strip(test, look, LK_LIGHTS_ON);
}

static Pixel pixel_at(Image picture, int x, int y) {
    return picture.pixels[y * STRIP_WIDTH + x];
}

static void documented_keys_keep_their_meaning(void **state) {
    static const struct {
        const char *character;
        int x, y;
        Pixel expected;
    } cases[] = {
        {"{}", HEAD, 0xff90b0e0},
        {"{}", CHEST, 0xff807060},
        {"{}", CAP, 0},
        {"{'preview_pref': 'underwear'}", HIPS, 0xff90b0e0},
        {"{'preview_pref': 'underwear', 'underwear': 'BRIEFS', 'underwear_color': 'red'}", HIPS, 0xff0000ff},
        {"{'preview_pref': 'naked', 'underwear': 'Briefs', 'skin_tone': 'albino'}", HIPS, 0xffe8f4ff},
        {"{'hairstyle_name': 'hair/mop', 'hair_color': '#123'}", CAP, 0xff332211},
        {"{'species': 'newt', 'mutant_colors_color': [null, '#010203']}", TAIL, 0xff030201},
        {"{'species': 'newt', 'tail_color': '#0000ff#00ff00'}", TAIL, 0xffff0000},
        {"{'species': 'newt', 'feature_tail': 'None'}", TAIL, 0},
        {"{'species': 'newt', 'tail_toggle': 0}", TAIL, 0},
        {"{'species': 'shade', 'mutant_colors_color': '#102030'}", HEAD, 0xff302010},
        {"{'feature_horns': 'Spikes', 'horns_color': '#ff0000'}", HORN, 0xff0000ff},
        {"{'job': 'Cook'}", HOOD, 0xff3030d0},
        {"{'job': 'cook'}", SPOON, 0xffa89080},
        {"{'job': 'cook', 'held_right': 'None', 'skin_tone': 'albino'}", SPOON, 0xffa0a8b0},
        {"{'job': 'cook', 'preview_pref': 'loadout'}", HOOD, 0},
        {"{'job': 'unassigned'}", CHEST, 0xff90b0e0},
        {"{'job': 'cyborg'}", CHEST, 0xffa89080},
        {"{'job': 'cook', 'loadout_list': {'Work Cap': {'greyscale': '#00ff00'}}}", CAP, 0xff00ff00},
        {"{'job': 'cook', 'loadout_list': {'Work Cap': {}}}", HOOD, 0},
        {"{'loadout_list': {'/obj/item/tool_belt:belt': {}}}", BELT, 0xff3090c0},
        {"{'loadout_list': {'/obj/item/lighter': {}}}", BELT, 0xff807060},
        {"{'loadout_list': {'/obj/item/spoon/flag': {}}}", LEFT_FLAG, 0xff40a020},
        {"{'held_right': '/obj/item/spoon/flag', 'held_right_color': '#0000ff'}", RIGHT_FLAG, 0xffff0000},
        {"{'preview_pref': 'naked', 'held_left': '/obj/item/spoon/flag'}", LEFT_FLAG, 0},
        {"{'preview_pref': 'naked', 'body_markings': {'chest': [{'id': 'Bib', 'color': '#010203'}]}}", BIB,
         0xff030201},
        {"{'augments': {'Left Arm': 'Cyborg left arm'}, 'augment_limb_styles': {'Left Arm': 'brass'}}",
         LEFT_ARM, 0xff3090c0},
    };
    WardrobeFixture *test = *state;
    load_outpost(test);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Pixel got = pixel_at(picture_of(test, cases[i].character), cases[i].x, cases[i].y);
        if (got != cases[i].expected) {
            fail_msg("%s: %08x, not %08x", cases[i].character, got, cases[i].expected);
        }
    }
}

static void what_the_game_would_not_take_is_a_warning(void **state) {
    WardrobeFixture *test = *state;
    load_outpost(test);
    const lk_character *newt =
        character_of(test, "{'species': 'newt', 'loadout_list': {'/obj/item/clothing/shoes/boots': {}}}");
    const lk_appearance *look = try_dress(test, newt, NULL);
    assert_contains(test->warnings.text,
                    "would not let this character put on /obj/item/clothing/shoes/boots");
    assert_int_equal(pixel_at(tile_strip(test, look, LK_LIGHTS_ON), BOOTS), 0xff383030);
}

static void a_glow_that_the_game_lacks_is_a_warning(void **state) {
    WardrobeFixture *test = *state;
    load_outpost(test);
    dressed(test, character_of(test, "{'eye_emissives': false}"), NULL);
    try_dress(test, character_of(test, "{'eye_emissives': true}"), NULL);
    assert_contains(test->warnings.text, "eye_emissives: the game has no such preference");
}

static void a_loadout_is_worn_where_the_games_preview_forgets_it(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture), "/mob/living/carbon/human/equip_outfit_and_loadout(datum/"
                                               "outfit/outfit, preferences)\n\toutfit.equip(src)\n");
    load_game(test);
    Image picture = picture_of(test, "{'loadout_list': {'Work Cap': {}, '/obj/item/spoon/flag': {}}}");
    assert_int_equal(pixel_at(picture, CAP), 0xffc04020);
    assert_int_equal(pixel_at(picture, LEFT_FLAG), 0xff40a020);
}

static void the_games_random_picks_do_not_vary_with_other_choices(void **state) {
    WardrobeFixture *test = *state;
    add_code(
        outpost((void **)&test->fixture),
        "/obj/item/clothing/under/New()\n\tgreyscale_colors = rgb(rand(0, 255), rand(0, 255), rand(0, 255))\n"
        "/datum/preference/choiced/style/hair/deserialize(saved)\n\tif(saved == "
        "\"Mop\")\n\t\trand()\n\treturn ..()\n");
    load_game(test);
    assert_int_equal(pixel_at(picture_of(test, "{}"), CHEST),
                     pixel_at(picture_of(test, "{'hairstyle_name': 'Mop'}"), CHEST));
}

static void a_look_has_the_games_glow_plane_and_our_size(void **state) {
    WardrobeFixture *test = *state;
    load_outpost(test);
    const char *look = saved(test->fixture, dressed(test, character_of(test, "{'body_size': 1.5}"), NULL));
    assert_string_equal(json_at(test, look, "emissive_plane"), "14");
    assert_string_equal(json_at(test, look, "transform"), "[1.5,0,0,0,1.5,8]");
}

static void eye_style_gives_a_species_eyes_or_none(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture), "/datum/species/var/mutanteyes = /obj/item/organ\n"
                                               "/obj/item/organ/huge{eye_icon_state = \"human_head\"}\n"
                                               "/datum/species/newt{mutanteyes = /obj/item/organ/huge}\n");
    load_game(test);
    assert_int_equal(pixel_at(picture_of(test, "{'eye_color': '#f00'}"), EYE), 0xff0000ff);
    assert_int_equal(pixel_at(picture_of(test, "{'eye_color': '#f00', 'eye_style': 'None'}"), EYE),
                     0xff90b0e0);
    assert_int_equal(pixel_at(picture_of(test, "{'eye_color': '#f00', 'eye_style': 'NEWT'}"), HEAD),
                     0xff0000ff);
    Image shared = picture_of(test, "{'eye_color': '#f00', 'eye_style': 'shade'}");
    assert_int_equal(pixel_at(shared, EYE), 0xff0000ff);
    assert_int_equal(pixel_at(shared, HEAD), 0xff90b0e0);
}

static void an_accessory_stands_for_the_offered_one_with_its_sprite(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture),
             "/datum/sprite_accessory/tail/old{name = \"Old\"; icon_state = \"long\"}\n");
    load_game(test);
    assert_int_equal(pixel_at(picture_of(test, "{'feature_tail': 'tail/old', 'tail_color': '#00f'}"), TAIL),
                     0xffff0000);
}

static void a_batch_goes_on_after_a_bad_line(void **state) {
    Fixture *fixture = outpost(state);
    const char *lines = json_of(
        fixture,
        "{'name': 'a', 'character': {}}\r\n\n{'name': 'b'}\n{'name': 'c', 'character': {'job': 'cook'}}");
    Outcome outcome = assert_status(CLI_FED(fixture, lines, "dress", "--batch", "-", "--game", "."), 1);
    assert_contains(outcome.messages, "line 3");
    assert_contains(outcome.messages, "1 of 3 characters were not dressed");
    const char *alone =
        assert_status(CLI_FED(fixture, "{\"job\": \"cook\"}", "dress", "-", "--game", "."), 0).output;
    assert_contains(outcome.output,
                    text_of(fixture, "\n{\"name\":\"c\",\"look\":%.*s}\n", (int)strlen(alone) - 1, alone));
    assert_status(CLI_FED(fixture, outcome.output, "draw", "--batch", "-", "-o", "out"), 0);
    assert_non_null(read_bytes(fixture, "out/a.png", NULL));
}

static void what_every_human_has_is_no_warning(void **state) {
    static const char made[] = "tmp/likeness/0123456789abcdef0123456789abcdef.dmi";
    Fixture *fixture = outpost(state);
    write_bytes(fixture, "tmp/likeness/keep", "", 0);
    assert_status(CLI(fixture, "icon", "copy", "icons/swatch.dmi", made), 0);
    const char *human = json_of(
        fixture, "{'icon': 'icons/bodies.dmi', 'overlays': [{'icon': '%s', 'icon_state': 'leg'}]}", made);
    assert_string_equal(assert_status(CLI_FED(fixture, human, "draw", "-", "-o", "a.png"), 0).messages, "");
    const char *bare = json_of(fixture, "{'icon': 'icons/bodies.dmi'}");
    assert_contains(assert_status(CLI_FED(fixture, bare, "draw", "-", "-o", "a.png"), 0).messages,
                    "no state");
}

static const char *messages_of_drawing(Fixture *fixture, const char *character) {
    const char *look =
        assert_status(CLI_FED(fixture, json_of(fixture, "%s", character), "dress", "-", "--game", "."), 0)
            .output;
    return assert_status(CLI_FED(fixture, look, "draw", "-", "-o", "a.png"), 0).messages;
}

static void a_part_is_warned_of_only_if_it_has_none_of_its_layers(void **state) {
    Fixture *fixture = outpost(state);
    add_code(fixture, "/datum/sprite_accessory/tails/typo{name = \"Typo\"; icon_state = \"lung\"}\n"
                      "/mob/living/carbon/human/part_sprites(kind, ending, layer)\n"
                      "\treturn ..() + ..(kind, \"ADJ_primary\", layer)\n");
    assert_string_equal(messages_of_drawing(fixture, "{'feature_tail': 'Long'}"), "");
    assert_contains(messages_of_drawing(fixture, "{'feature_tail': 'Typo', 'feature_horns': 'Spikes'}"),
                    "no state \"m_tail_lung_BEHIND\"");
}

static void an_id_card_and_a_blank_need_no_state(void **state) {
    Fixture *fixture = outpost(state);
    add_code(fixture, "/mob/living/carbon/human/dress_up_as_job()\n\t..()\n"
                      "\toverlays += sprite('icons/bodies.dmi', \"card\", ID_LAYER)\n"
                      "\toverlays += sprite('icons/bodies.dmi', \"blank\", BODY_LAYER)\n"
                      "\toverlays += sprite('icons/bodies.dmi', \"mitten\", GLOVES_LAYER)\n");
    const char *messages = messages_of_drawing(fixture, "{}");
    assert_contains(messages, "\"mitten\"");
    assert_null(strstr(messages, "card"));
    assert_null(strstr(messages, "blank"));
}

static void a_held_item_with_no_hand_free_is_a_warning(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture),
             "/mob/living/carbon/human/put_in_hand()\n\treturn FALSE\n"
             "/mob/living/carbon/human/put_in_hands(item, del_on_fail)\n\tASSERT(del_on_fail)\n");
    load_game(test);
    try_dress(test, character_of(test, "{'loadout_list': {'/obj/item/spoon/flag': {}}}"), NULL);
    assert_contains(test->warnings.text, "no hand free for /obj/item/spoon/flag");
    assert_null(strstr(test->warnings.text, "del_on_fail"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(documented_keys_keep_their_meaning),
        WARDROBE_TEST(what_the_game_would_not_take_is_a_warning),
        WARDROBE_TEST(a_glow_that_the_game_lacks_is_a_warning),
        WARDROBE_TEST(a_loadout_is_worn_where_the_games_preview_forgets_it),
        WARDROBE_TEST(the_games_random_picks_do_not_vary_with_other_choices),
        WARDROBE_TEST(a_look_has_the_games_glow_plane_and_our_size),
        WARDROBE_TEST(eye_style_gives_a_species_eyes_or_none),
        WARDROBE_TEST(an_accessory_stands_for_the_offered_one_with_its_sprite),
        FIXTURE_TEST(a_part_is_warned_of_only_if_it_has_none_of_its_layers),
        FIXTURE_TEST(an_id_card_and_a_blank_need_no_state),
        WARDROBE_TEST(a_held_item_with_no_hand_free_is_a_warning),
        FIXTURE_TEST(a_batch_goes_on_after_a_bad_line),
        FIXTURE_TEST(what_every_human_has_is_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
