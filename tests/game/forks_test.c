/* The adapter on games that have more or less than the outpost. */
#include "base/util.h"
#include "support/command.h"
#include "support/outpost.h"
#include "support/tiny_dmi.h"

#include <likeness/likeness.h>

static const char *look_of(WardrobeFixture *test, const char *character) {
    return saved(test->fixture, dressed(test, character_of(test, "%s", character), NULL));
}

static void replace_in(Fixture *fixture, const char *path, const char *old, const char *replacement) {
    const char *text = read_bytes(fixture, path, NULL);
    const char *at = strstr(text, old);
    require(at);
    write_text(fixture, path,
               text_of(fixture, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old)));
}

static void a_fork_may_lack_layers_flags_and_heights(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture), "#undef BODY_ADJ_LAYER\n#undef SUIT_STORE_LAYER\n"
                                               "#undef ITEM_SLOT_NECK\n#undef HIDESNOUT\n"
                                               "#define HUMAN_HEIGHT_MEDIUM 12\n");
    load_game(test);
    assert_string_equal(json_at(test, catalogue_of(test), "heights.0.id"), "'medium'");
    assert_non_null(try_dress(test, character_of(test, "{}"), "Head"));
}

/* A newt is short. Its dummy is squeezed whole, where a real one has its hat moved down. */
static const char short_newts[] =
    "#define HUMAN_HEIGHT_MEDIUM 12\n"
    "/mob/living/carbon/human/consistent\n"
    "/mob/living/carbon/human/dummy/consistent\n"
    "/mob/living/carbon/human/var/mob_height = HUMAN_HEIGHT_MEDIUM\n"
    "/mob/living/carbon/human/proc/apply_height_filters(image/whole)\n\treturn\n"
    "/mob/living/carbon/human/dummy/apply_height_filters(image/whole)\n"
    "\twhole.filters = filter(type = \"displace\", icon = icon('icons/worn.dmi', \"hood\"), size = 2)\n"
    "/mob/living/carbon/human/set_species(path)\n\t..()\n"
    "\tif(dna.species.id == \"newt\")\n\t\tmob_height = 4\n\t\tapply_height_filters(src)\n"
    "/mob/living/carbon/human/set_layer(layer, list/images)\n"
    "\tif(layer == HEAD_LAYER && mob_height == 4 && !istype(src, /mob/living/carbon/human/dummy))\n"
    "\t\tfor(var/image/hat in images)\n\t\t\that.pixel_z = -7\n\t..()\n";

static void a_short_species_wears_its_hat_as_in_a_round(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture), short_newts);
    load_game(test);
    const char *newt = look_of(test, "{'species': 'newt', 'job': 'cook'}");
    assert_null(strstr(newt, "displace"));
    assert_contains(newt, "\"pixel_z\":-7");
    assert_null(strstr(look_of(test, "{'job': 'cook'}"), "\"pixel_z\":-7"));
    Outcome spawned = assert_status(
        CLI(test->fixture, "spawn", "/datum/outfit/assistant/cook", "--species", "newt", "--game", "."), 0);
    assert_null(strstr(spawned.output, "displace"));
    assert_contains(spawned.output, "\"pixel_z\":-7");
}

static void a_locked_part_is_drawn_but_not_offered(void **state) {
    WardrobeFixture *test = *state;
    add_code(
        outpost((void **)&test->fixture),
        "/datum/preference/choiced/mutant_choice/tail/init_possible_values()\n\treturn ..() - \"Stub\"\n");
    load_game(test);
    assert_string_equal(json_at(test, catalogue_of(test), "parts.tails/stub"), "");
    assert_contains(look_of(test, "{'feature_tail': 'tails/stub'}"), "m_tail_stub");
    const lk_character *locked = character_of(test, "{'feature_tail': 'tails/stub'}");
    assert_string_equal(described_at(test, locked, "slots.tail.name"), "'Stub'");
}

static void a_game_without_augments_has_a_brand_for_each_file_of_their_art(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = outpost((void **)&test->fixture);
    replace_in(fixture, "code/preferences.dm", "\tvar/list/augments\n", "");
    replace_in(fixture, "code/preferences.dm", "\"augments\", ", "");
    replace_in(fixture, "code/preferences.dm", "\"augments\", ", "");
    replace_in(fixture, "code/preferences.dm", "in augments)", "in list())");
    replace_in(fixture, "code/preferences.dm", "augments[slot])", "slot)");
    write_text(fixture, "icons/mob/augmentation/notes.txt", "");
    write_dmi(fixture, "icons/mob/augmentation/augments_mining.dmi", 1, 1,
              &(TinyState){"robotic_l_arm", .fills = (Pixel[]){RGB(9, 9, 9)}}, 1);
    load_game(test);
    assert_string_equal(json_at(test, catalogue_of(test), "brands.mining.zones"), "['l_arm','l_hand']");
    assert_contains(
        look_of(test, "{'augments': {'Left Arm': 'cyborg'}, 'augment_limb_styles': {'Left Arm': 'mining'}}"),
        "augments_mining.dmi");
}

static void a_preview_that_resets_its_limbs_keeps_what_the_species_did(void **state) {
    WardrobeFixture *test = *state;
    add_code(
        outpost((void **)&test->fixture),
        "/obj/item/bodypart/proc/change_appearance()\n\treturn\n"
        "/obj/item/bodypart/proc/reset_appearance()\n\tlimb_id = \"human\"\n"
        "/datum/preference_middleware/limbs_and_markings/proc/apply_to_human(mob/living/carbon/human/H)\n"
        "\tfor(var/obj/item/bodypart/limb in H.bodyparts)\n\t\tlimb.reset_appearance()\n"
        "/mob/living/carbon/human/set_species(path)\n\t..()\n"
        "\tvar/datum/preference_middleware/limbs_and_markings/step = new\n\tstep.apply_to_human(src)\n");
    load_game(test);
    assert_contains(look_of(test, "{'species': 'newt'}"), "newt_chest");
}

static void an_accessory_goes_on_a_uniform_that_the_loadout_lacks(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture),
             "/obj/item/clothing/under/smock{icon_state = \"apron\"}\n"
             "/obj/item/clothing/accessory{name = \"pin\"}\n"
             "/obj/item/clothing/under/proc/attach_accessory(obj/item/pin)\n"
             "\tpin.loc = src\n\tcolor = pin.color\n\treturn TRUE\n"
             "/datum/outfit/equip(mob/living/carbon/human/wearer)\n\t..()\n"
             "\tvar/obj/item/pin = accessory && new accessory\n\tpin?.color = \"#123456\"\n"
             "\tif(pin)\n\t\twearer.get_item_by_slot(ITEM_SLOT_ICLOTHING)?:attach_accessory(pin)\n"
             "/mob/living/carbon/human/var/w_uniform\n"
             "/mob/living/carbon/human/update_clothing()\n"
             "\tw_uniform = get_item_by_slot(ITEM_SLOT_ICLOTHING)\n\t..()\n"
             "/datum/loadout_item/pin{item_path = /obj/item/clothing/accessory; place = \"accessory\"}\n");
    load_game(test);
    for (int has_job = 0; has_job < 2; has_job++) {
        const char *look = look_of(
            test, text_of(test->fixture,
                          "{'preview_pref': '%s', 'loadout_list': {'/obj/item/clothing/accessory': {}, "
                          "'/obj/item/clothing/under/smock': {}}}",
                          has_job ? "Job" : "Loadout"));
        assert_contains(look, "apron");
        /* Only the game's own outfit gives it this skin. */
        assert_contains(look, "#123456");
    }
}

static void an_outfit_is_told_which_slots_the_loadout_has_filled(void **state) {
    WardrobeFixture *test = *state;
    add_code(outpost((void **)&test->fixture),
             "/datum/outfit/var/modified_outfit_slots = 0\n"
             "/datum/loadout_item/cap/insert_path_into_outfit(datum/outfit/outfit)\n"
             "\t..()\n\toutfit.modified_outfit_slots |= ITEM_SLOT_HEAD\n"
             "/mob/living/carbon/human/equip_outfit_and_loadout(datum/outfit/outfit)\n"
             "\tif(!(outfit.modified_outfit_slots & ITEM_SLOT_HEAD))\n"
             "\t\toutfit.head = /obj/item/clothing/head/hood\n\toutfit.equip(src)\n");
    load_game(test);
    assert_contains(look_of(test, "{}"), "\"hood\"");
    assert_contains(look_of(test, "{'loadout_list': {'/obj/item/clothing/head/cap': {}}}"), "\"cap\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(a_short_species_wears_its_hat_as_in_a_round),
        WARDROBE_TEST(a_fork_may_lack_layers_flags_and_heights),
        WARDROBE_TEST(a_locked_part_is_drawn_but_not_offered),
        WARDROBE_TEST(a_game_without_augments_has_a_brand_for_each_file_of_their_art),
        WARDROBE_TEST(an_accessory_goes_on_a_uniform_that_the_loadout_lacks),
        WARDROBE_TEST(an_outfit_is_told_which_slots_the_loadout_has_filled),
        WARDROBE_TEST(a_preview_that_resets_its_limbs_keeps_what_the_species_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
