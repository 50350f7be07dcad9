#include "base/bounds.h"
#include "base/file.h"
#include "base/json.h"
#include "base/util.h"
#include "support/command.h"
#include "support/failing_alloc.h"
#include "support/station.h"
#include "support/tiny_dmi.h"

#include <likeness/likeness.h>

static void append_member(Buffer *out, const Json *sprite, const char *key, const char *label) {
    const Json *value = json_member(sprite, key);
    if (value && value->type == JSON_NUMBER) {
        buffer_print(out, " %s%g", label, value->number);
    } else if (value && value->type == JSON_STRING) {
        buffer_print(out, " %s%s", label, value->text);
    }
}

static void list_sprites(Buffer *out, const Json *node) {
    if (json_member(node, "icon")) {
        buffer_append_text(out, json_member(node, "icon")->text);
        append_member(out, node, "icon_state", "");
        append_member(out, node, "layer", "");
        append_member(out, node, "color", "");
        append_member(out, node, "alpha", "alpha=");
        append_member(out, node, "pixel_w", "x=");
        append_member(out, node, "pixel_z", "y=");
        const Json *filters = json_member(node, "filters");
        for (const Json *filter = filters ? filters->first : NULL; filter; filter = filter->next) {
            append_member(out, filter, "icon_state", "cut=");
        }
        buffer_append_text(out, "\n");
    }
    const Json *overlays = json_member(node, "overlays");
    for (const Json *overlay = overlays ? overlays->first : NULL; overlay; overlay = overlay->next) {
        list_sprites(out, overlay);
    }
}

/* A line for each sprite of the character, or of one part of it. */
static const char *sprites_of(Fixture *fixture, const char *only, const char *character) {
    Outcome outcome = CLI_FED(fixture, json_of(fixture, "%s", character), "dress", "-", "--game", ".",
                              only ? "--only" : NULL, only);
    assert_status(outcome, 0);
    assert_string_equal(outcome.messages, "");
    JsonDocument look = {0};
    Buffer lines = {0};
    assert_ok(json_parse(&look, span_of(outcome.output), &fixture->error), fixture->error);
    list_sprites(&lines, look.root);
    json_free(&look);
    require(buffer_finish(&lines, NULL));
    return keep_bytes(fixture, &(lk_bytes){lines.data, lines.size});
}

static void the_default_is_a_human_at_work_on_the_games_own_layers(void **state) {
    Fixture *fixture = station(state, false);
    const char *sprites = sprites_of(fixture, NULL, "{'hairstyle_name': 'Mop', 'hair_color': '#102030'}");
    assert_contains(sprites, "icons/limbs.dmi person_chest_m -38 #ffe0d1\n");
    assert_contains(sprites, "icons/limbs.dmi person_l_hand -28 #ffe0d1\n");
    assert_contains(sprites, "icons/face.dmi eyes_r -34 #000000\n");
    assert_contains(sprites, "icons/face.dmi mop -14 #102030 y=3\n");
    assert_contains(sprites, "icons/uniforms.dmi overalls -30\n");
    assert_contains(sprites, "icons/left.dmi spoon -8\n");
    assert_null(strstr(sprites, "right.dmi"));
}

static void species_bring_their_limbs_parts_and_hair(void **state) {
    Fixture *fixture = station(state, false);
    const char *newt = sprites_of(fixture, NULL,
                                  "{'species': 'Newt', 'mutant_colors_color': '#336699', 'digitigrade_legs': "
                                  "true, 'hairstyle_name': 'Mop'}");
    assert_contains(newt, "icons/limbs.dmi newt_head -38 #336699\n");
    assert_contains(newt, "icons/limbs.dmi bent_l_leg -38 #336699 cut=left_near\n");
    assert_contains(newt, "icons/parts.dmi m_rudder_stub_BEHIND -40 #336699\n");
    assert_null(strstr(newt, "face.dmi"));
    assert_string_equal(
        sprites_of(fixture, "hair",
                   "{'species': 'ooze', 'mutant_colors_color': '#336699', 'hairstyle_name': 'Mop'}"),
        "icons/face.dmi mop -14 #336699 alpha=51 y=3\n");
}

static void parts_take_their_overlays_layers_and_are_centred(void **state) {
    Fixture *fixture = station(state, false);
    assert_string_equal(sprites_of(fixture, "tail", "{'feature_tail': 'Long'}"),
                        "icons/parts.dmi m_rudder_long_BEHIND -40 #ffe0d1 x=-16\n"
                        "icons/parts.dmi m_rudder_long_FRONT -6 #ffe0d1 x=-16\n");
    assert_string_equal(sprites_of(fixture, "gill", "{'feature_gill': 'Pink', 'gill_color': '#ff8888'}"),
                        "icons/parts.dmi m_gill_pink_ADJ -36.5 #ff8888\n");
}

static void clothes_fit_the_body(void **state) {
    Fixture *fixture = station(state, false);
    const char *bent =
        "{'species': 'newt', 'digitigrade_legs': true, 'loadout_list': {'/obj/item/clothing/under/%s': {}}}";
    assert_string_equal(sprites_of(fixture, "uniform", text_of(fixture, bent, "overalls")),
                        "icons/uniforms_bent.dmi overalls -30\n");
    assert_string_equal(sprites_of(fixture, "uniform", text_of(fixture, bent, "overalls/smock")),
                        "icons/uniforms.dmi smock -30\n");
    assert_string_equal(sprites_of(fixture, "uniform", text_of(fixture, bent, "slacks")),
                        "icons/uniforms.dmi smock -30 cut=digi_leg_mask\n"
                        "configs/cloth.json|icons/templates.dmi#ffffff jumpsuit_worn -30 #123456\n");
    assert_string_equal(
        sprites_of(fixture, "uniform",
                   "{'gender': 'female', 'loadout_list': {'/obj/item/clothing/under/slacks': {}}}"),
        "icons/uniforms.dmi smock -30 cut=female_full\n");
}

static void a_greyscale_hood_follows_references_and_hides_hair(void **state) {
    Fixture *fixture = station(state, false);
    const char *sprites =
        sprites_of(fixture, NULL, "{'hairstyle_name': 'Mop', 'loadout_list': {'Cosy Hood': {}}}");
    assert_contains(sprites, "configs/hood.json|icons/templates.dmi|/datum/greyscale_config/digitigrade="
                             "configs/cloth.json|icons/templates.dmi#ff0000 hood -12\n");
    assert_null(strstr(sprites, "mop"));
}

static void a_fork_adds_taurs_markings_and_brands(void **state) {
    Fixture *fixture = station(state, true);
    const char *sprites =
        sprites_of(fixture, NULL,
                   "{'species': 'scuttler', 'mutant_colors_color': '#010101#020202#030303', 'body_markings': "
                   "{'chest': ['Bib']},"
                   "'augments': {'Left Arm': 'Steel arm'}, 'augment_limb_styles': {'Left Arm': 'Brass'}}");
    assert_contains(
        sprites,
        "m_taur_crab_ADJ_primary -36 #010101\nicons/parts.dmi m_taur_crab_ADJ_tertiary -36 #030303\n");
    assert_contains(sprites, "icons/parts.dmi bib_chest_m -38 #020202\n");
    assert_contains(sprites, "icons/brass.dmi robot_l_arm -38\n");
    assert_null(strstr(sprites, "_leg"));
    assert_contains(
        sprites_of(
            fixture, "Left Arm",
            "{'augments': {'Left Arm': 'Steel arm'}, 'augment_limb_styles': {'Left Arm': 'Chrome Rebel'}}"),
        "builtin/augments_paint.dmi chrome_rebel_l_arm_paint -38");
}

static void the_check_names_what_is_missing_or_left_out(void **state) {
    Fixture *fixture = station(state, false);
    Outcome outcome = assert_status(CLI(fixture, "wardrobe", "check", "--game", "station.dme"), 1);
    assert_contains(outcome.output,
                    "left out: code/accessories.dm:18: /datum/sprite_accessory/hair/fickle: its icon or");
    assert_contains(outcome.output, "/datum/sprite_accessory/aura: no key, overlay or convention");
    assert_contains(outcome.output, "code/accessories.dm:16: hair \"hair/typo\": icons/face.dmi: no state "
                                    "\"mopp\"; did you mean \"mop\"?");
    assert_contains(outcome.output, "code/accessories.dm:47: part \"tails/lizard/undrawn\"");
    assert_contains(outcome.messages, "2 files or states are missing");
}

static void an_export_is_the_same_wardrobe(void **state) {
    Fixture *fixture = station(state, true);
    assert_status(CLI(fixture, "wardrobe", "export", "--game", ".", "-o", "export.json"), 0);
    assert_contains(read_bytes(fixture, "export.json", NULL), "\"emissive_plane\":14");
    Outcome live = assert_status(CLI(fixture, "wardrobe", "list", "--json", "--game", "."), 0);
    Outcome saved = assert_status(CLI(fixture, "wardrobe", "list", "--json", "--wardrobe", "export.json"), 0);
    assert_string_equal(saved.output, live.output);
    assert_string_equal(saved.messages, "");
    assert_null(strstr(live.output, "\"/obj/item/clothing/under\""));
    assert_refused(CLI(fixture, "wardrobe", "export"), 2, "--game CHECKOUT");
}

static void what_is_no_checkout_is_refused(void **state) {
    Fixture *fixture = *state;
    assert_refused(CLI(fixture, "wardrobe", "list", "--game", "."), 1,
                   "this is not a game checkout: it has no .dme");
    assert_refused(CLI(fixture, "wardrobe", "list", "--game", "gone"), 1, "gone: cannot list it");
    write_text(fixture, "a.dme", "/mob/player");
    write_text(fixture, "a.test.dme", "");
    assert_refused(CLI(fixture, "wardrobe", "list", "--game", "."), 1,
                   "not a checkout of the tgstation family");
    write_text(fixture, "b.dme", "");
    assert_refused(CLI(fixture, "wardrobe", "list", "--game", "."), 1, "several .dme files");
}

static bool export_contains(lk_game *game, Fixture *fixture, const char *fragment) {
    lk_bytes json;
    assert_ok(lk_game_export(game, &json, &fixture->error), fixture->error);
    return strstr(keep_bytes(fixture, &json), fragment) != NULL;
}

static void a_save_shows_and_a_half_written_file_spoils_nothing(void **state) {
    Fixture *fixture = station(state, false);
    lk_game *game = lk_game_open(fixture->folder, &fixture->error);
    assert_false(export_contains(game, fixture, "ladle"));
    assert_contains(lk_game_file(game, 4), "/code/items.dm");
    assert_contains(lk_game_file(game, 5), "/configs/");
    const char *items = read_bytes(fixture, "code/items.dm", NULL);
    write_text(fixture, "code/items.dm", "\n/obj/item/spoon/name = \"lad");
    assert_null(lk_game_wardrobe(game, NULL, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "code/items.dm:2: this string never ends");
    assert_contains(lk_game_file(game, 4), "/code/items.dm");
    write_text(fixture, "code/items.dm",
               text_of(fixture, "%s\n/datum/loadout_item/inhand/spoon/name = \"ladle\"", items));
    assert_true(export_contains(game, fixture, "\"name\":\"ladle\""));
    lk_game_free(game);
}

static void odd_values_cannot_spoil_the_wardrobe(void **state) {
    static const char *const values[] = {
        "\"{x}\"", "-1e30", "list(1, \"a\" = null)", "/obj", "'a'", "\"#12\"", "null", "1"};
    static const char *const vars[] = {"name",
                                       "id",
                                       "icon",
                                       "icon_state",
                                       "key",
                                       "layers",
                                       "layer",
                                       "color",
                                       "alpha",
                                       "center",
                                       "dimension_x",
                                       "limb_id",
                                       "greyscale_colors",
                                       "json_config",
                                       "alternate_worn_layer",
                                       "worn_y_offset",
                                       "body_zone",
                                       "path",
                                       "outfit",
                                       "default_color",
                                       "fixed_mut_color",
                                       "feature_key",
                                       "spine_key",
                                       "hair_appendages_outer",
                                       "cost",
                                       "aux_layer"};
    Fixture *fixture = station(state, true);
    const char *fork = read_bytes(fixture, "code/fork.dm", NULL);
    lk_game *game = lk_game_open(fixture->folder, &fixture->error);
    for (size_t i = 0; i < COUNT_OF(values) * COUNT_OF(vars); i++) {
        static const char *const types[] = {"datum/species/newt",
                                            "datum/sprite_accessory/tails/lizard/stub",
                                            "datum/sprite_accessory/hair/mop",
                                            "datum/sprite_accessory/taur/crab",
                                            "datum/body_marking/bib",
                                            "datum/robotic_style/brass",
                                            "datum/augment_item/limb/steel_arm",
                                            "datum/bodypart_overlay/mutant/gill",
                                            "datum/job/cook",
                                            "datum/greyscale_config/hood",
                                            "obj/item/clothing/head/hood",
                                            "obj/item/bodypart/arm/left/robot"};
        const char *code = fork;
        for (size_t type = 0; type < COUNT_OF(types); type++) {
            code = text_of(fixture, "%s/%s/%s = %s\n", code, types[type], vars[i / COUNT_OF(values)],
                           values[i % COUNT_OF(values)]);
        }
        write_text(fixture, "code/fork.dm", code);
        lk_wardrobe *wardrobe = lk_game_wardrobe(game, NULL, &fixture->error);
        assert_ok(wardrobe, fixture->error);
        lk_wardrobe_free(wardrobe);
    }
    lk_game_free(game);
}

static void a_brand_is_offered_only_for_the_limbs_that_it_draws(void **state) {
    Fixture *fixture = station(state, true);
    write_text(
        fixture, "code/fork.dm",
        text_of(fixture,
                "%s/obj/item/bodypart/head/robot\n\tlimb_id = \"robot\"\n\tshould_draw_greyscale = FALSE\n",
                read_bytes(fixture, "code/fork.dm", NULL)));
    assert_contains(CLI(fixture, "wardrobe", "check", "--game", ".").output,
                    "/datum/robotic_style/brass: its Head, which its icon lacks\n");
    assert_contains(
        CLI(fixture, "wardrobe", "export", "--game", ".").output,
        json_of(fixture, "'zones':['l_arm'],'sprites':[{'zones':['l_arm'],'icon':'icons/brass.dmi'"));
}

static void a_players_characters_are_imported(void **state) {
    Fixture *fixture = station(state, true);
    Outcome outcome =
        assert_status(CLI(fixture, "import", "preferences.json", "--game", ".", "-o", "cast"), 0);
    assert_string_equal(outcome.output, "cast/character1.json: Dips-A-Toe\n"
                                        "  no match: underwear: no underwear \"Kilt\"\n"
                                        "  no match: loadout_list: no clothing \"/obj/item/fork\"\n"
                                        "cast/character3.json: Pat\n");
    const char *newt = sprites_of(fixture, NULL, read_bytes(fixture, "cast/character1.json", NULL));
    assert_contains(newt, "person_chest_f -38 #336699\n");
    assert_contains(newt, "m_rudder_long_FRONT -6 #336699 x=-16\n");
    assert_contains(newt, "uniforms_bent.dmi overalls");
    assert_contains(newt, "#00ff00 hood");
    assert_contains(newt, "right.dmi spoon");
    const char *pat = sprites_of(fixture, NULL, read_bytes(fixture, "cast/character3.json", NULL));
    assert_contains(pat, "person_head -38 #fff4e6\n");
    assert_contains(pat, "eyes_r -34 #0000ff\n");
    assert_contains(pat, "m_taur_crab_ADJ_tertiary -36 #030303\n");
    assert_contains(pat, "bib_chest_m -38 #abcdef\n");
    assert_contains(pat, "brass.dmi robot_l_arm");
    assert_null(strstr(pat, "rudder"));
    assert_null(strstr(pat, "gill"));
    assert_contains(assert_status(CLI(fixture, "import", "preferences.json"), 0).output,
                    "species: no species \\\"newt\\\"");
    assert_refused(CLI_FED(fixture, "{\"species\": \"newt\"}", "import", "-"), 1,
                   "not a game's exported preferences");
}

static void append_code(Fixture *fixture, const char *code) {
    write_text(fixture, "code/items.dm",
               text_of(fixture, "%s\n%s", read_bytes(fixture, "code/items.dm", NULL), code));
}

static void states_match_as_bytes_and_a_file_that_is_not_utf8_is_named(void **state) {
    Fixture *fixture = station(state, false);
    /* Two words in Windows-1251, and one in Windows-1252. */
    static const char *const states[] = {"\xea\xee\xf1\xe0", "\xf3\xf1\xfb\xff", "tup\xe9"};
    write_states(fixture, "old", RGB(1, 2, 3), text_of(fixture, "%s %s", states[0], states[2]));
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        append_code(fixture, text_of(fixture,
                                     "/datum/sprite_accessory/hair/old%zu\n\tname = \"%s\"\n"
                                     "\ticon = 'icons/old.dmi'\n\ticon_state = \"%s\"\n",
                                     i, states[i], states[i]));
    }
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        Outcome outcome = CLI_FED(fixture, json_of(fixture, "{'hairstyle_name': 'hair/old%zu'}", i), "dress",
                                  "-", "--game", ".", "--only", "hair");
        assert_contains(assert_status(outcome, 0).messages, "code/items.dm:60: this file is not UTF-8");
        assert_int_equal(strstr(outcome.messages, "no state") != NULL, i == 1);
        Outcome drawn = CLI_FED(fixture, outcome.output, "draw", "-", "--root", ".", "-o", "hair.png");
        assert_string_equal(assert_status(drawn, 0).messages, "");
        assert_int_equal(strstr(outcome.output, "icons/old.dmi") != NULL, i != 1);
    }
}

static void a_running_games_private_folders_are_not_read(void **state) {
    static const char *const folders[] = {"data", "config", "tmp"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Fixture *fixture = station(state, false);
        write_text(fixture, "station.dme",
                   text_of(fixture, "%s\n#include \"%s/a.dm\"\n", read_bytes(fixture, "station.dme", NULL),
                           folders[i]));
        Outcome absent = CLI(fixture, "wardrobe", "list", "--game", ".");
        write_text(fixture, text_of(fixture, "%s/a.dm", folders[i]),
                   "/datum/sprite_accessory/hair/mop/name = \"Secret\"\n");
        Outcome present = CLI(fixture, "wardrobe", "list", "--game", ".");
        assert_string_equal(assert_status(present, 1).messages, absent.messages);
    }
}

static void entries_carry_their_names_in_the_code(void **state) {
    Tailor *tailor = *state;
    load_station(tailor, false);
    const char *catalogue = catalogue_of(tailor);
    assert_string_equal(json_at(tailor, catalogue, "hair.hair/mop.aliases"),
                        "['/datum/sprite_accessory/hair/mop']");
    assert_string_equal(json_at(tailor, catalogue, "clothing./obj/item/clothing/head/hood.aliases"),
                        "['hood']");
    assert_contains(json_at(tailor, catalogue, "species.newt.aliases"), "/datum/species/");
}

static bool export_and_import(void *state, lk_error *error) {
    const char *const *given = state;
    lk_bytes out = {0};
    lk_game *game = lk_game_open(given[0], error);
    lk_wardrobe *wardrobe = game ? lk_game_wardrobe(game, NULL, error) : NULL;
    bool done = wardrobe && lk_import_preferences(wardrobe, given[1], strlen(given[1]), NULL, &out, error);
    lk_bytes_free(&out);
    lk_wardrobe_free(wardrobe);
    lk_game_free(game);
    return done;
}

static void running_out_of_memory_is_an_error(void **state) {
    Fixture *fixture = station(state, true);
    const char *given[] = {fixture->folder, read_bytes(fixture, "preferences.json", NULL)};
    assert_survives_allocation_failures(export_and_import, given);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_default_is_a_human_at_work_on_the_games_own_layers),
        FIXTURE_TEST(species_bring_their_limbs_parts_and_hair),
        FIXTURE_TEST(parts_take_their_overlays_layers_and_are_centred),
        FIXTURE_TEST(clothes_fit_the_body),
        FIXTURE_TEST(a_greyscale_hood_follows_references_and_hides_hair),
        FIXTURE_TEST(a_fork_adds_taurs_markings_and_brands),
        FIXTURE_TEST(the_check_names_what_is_missing_or_left_out),
        FIXTURE_TEST(an_export_is_the_same_wardrobe),
        FIXTURE_TEST(what_is_no_checkout_is_refused),
        FIXTURE_TEST(a_save_shows_and_a_half_written_file_spoils_nothing),
        FIXTURE_TEST(odd_values_cannot_spoil_the_wardrobe),
        FIXTURE_TEST(a_brand_is_offered_only_for_the_limbs_that_it_draws),
        FIXTURE_TEST(a_players_characters_are_imported),
        FIXTURE_TEST(states_match_as_bytes_and_a_file_that_is_not_utf8_is_named),
        FIXTURE_TEST(a_running_games_private_folders_are_not_read),
        TAILOR_TEST(entries_carry_their_names_in_the_code),
        FIXTURE_TEST(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
