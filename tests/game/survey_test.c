/* What we add to a look that a game made. The outpost's sprites are blocks, the same in every facing: the
 * head is at 12,3, the chest at 12,10, the left arm at 19,11 with its hand at 19,18, and the left leg at
 * 16,21. */
#include "base/base64.h"
#include "game/listing.h"
#include "pixel/picture.h"
#include "pixel/png_read.h"
#include "spriter/fitting.h"
#include "support/failing_alloc.h"
#include "support/outpost.h"
#include "support/tiny_dmi.h"
#include "support/wardrobe_fixture.h"
#include "wardrobe/sheets.h"

#include <likeness/icon.h>

#define CYBORG_ARM "'augments': {'Left Arm': 'Cyborg left arm'}"

static const Pixel BRASS = RGB(0xc0, 0x90, 0x30), BLUE_PAINT = RGB(0, 0, 255), RED_PAINT = RGB(255, 0, 0);

/* Stacked on the game. The finish has a skin and a plate, and the visor hides hair. */
static const char ours[] =
    "{'wardrobe': 1,"
    " 'finishes': [{'id': 'slab', 'name': 'Slab', 'zones': ['l_arm'], 'channels': {'paint': 'Plate'},"
    "   'colors': '#0000ff#000000#000000#000000', 'sprites': ["
    "   {'zones': ['l_arm'], 'icon': 'icons/bodies.dmi', 'state': 'human_chest', 'offset': [7, 0], 'color': "
    "'#00ff00'},"
    "   {'zones': ['l_arm'], 'icon': 'icons/bodies.dmi', 'state': 'human_l_hand', 'offset': [1, 5],"
    "    'color': 1, 'over_markings': true}]}],"
    " 'clothing': [{'id': 'visor', 'name': 'Visor', 'slot': 'head', 'icon': 'icons/bodies.dmi', 'state': "
    "'eyes',"
    "   'color': '#ff0000', 'hides': ['hair']}],"
    " 'augments': [{'id': 'gone', 'name': 'Gone', 'missing': true, 'slots': ['Right Arm']}],"
    " 'heights': [{'id': 'giant', 'name': 'Giant', 'maps': [{'icon': 'builtin/heights.dmi',"
    "   'state': 'lengthen_legs'}]}],"
    " 'skin_tones': [{'id': 'cyan', 'name': 'Cyan', 'colors': ['#00ffff']}],"
    " 'gradients': [{'id': 'dip', 'name': 'Dip', 'icon': 'icons/features.dmi', 'state': 'band_head'}],"
    " 'limbs': [{'id': 'ore', 'name': 'Ore', 'icon': 'icons/brass.dmi', 'state': 'robotic_{zone}'}],"
    " 'species': [{'id': 'statue', 'name': 'Statue', 'limbs': ['ore']}],"
    " 'hair': [{'id': 'bun', 'name': 'Bun', 'icon': 'icons/features.dmi', 'state': 'tuft', 'color': 1,"
    "   'colors': '#ff0000'}]}";

static WardrobeFixture *with_ours_stacked(WardrobeFixture *test) {
    Fixture *fixture = test->fixture;
    const char *file = write_text(fixture, "ours.json", json_of(fixture, "%s", ours));
    Checkout checkout;
    assert_ok(checkout_find(fixture->folder, &checkout, &fixture->error), fixture->error);
    StartedGame *game = game_start((WorldOptions){.checkout = &checkout}, NULL, 0, &fixture->error);
    assert_ok(game, fixture->error);
    lk_wardrobe_options options = {.size = sizeof options, .files = &file, .file_count = 1};
    test->wardrobe = game_list(game, &options, NULL, &fixture->error);
    game_release(game);
    assert_ok(test->wardrobe, fixture->error);
    buffer_append(&test->wardrobes, (const void *)&test->wardrobe, sizeof(void *));
    return test;
}

/* `code` is added to the game's. */
static WardrobeFixture *in_outpost(void **state, const char *code) {
    WardrobeFixture *test = *state;
    write_text(outpost((void **)&test->fixture), "likeness_adapter.dm", code);
    return with_ours_stacked(test);
}

static Pixel pixel_of(WardrobeFixture *test, const lk_appearance *look, int x, int y) {
    Image strip = tile_strip(test, look, LK_LIGHTS_ON);
    return image_get(&strip, x, y);
}

static Pixel worn_pixel(WardrobeFixture *test, const char *members, int x, int y) {
    return pixel_of(test, dressed(test, character_of(test, "{%s}", members), NULL), x, y);
}

static const lk_appearance *fitted(WardrobeFixture *test, const char *members) {
    Fixture *fixture = test->fixture;
    Fitting fitting;
    bool done = fitting_read(&fitting, test->wardrobe, span_of(json_of(fixture, "{%s}", members)), NULL,
                             &fixture->error);
    const lk_appearance *look = done ? fitting_look(&fitting, fixture->context, &fixture->error) : NULL;
    fitting_free(&fitting);
    return keep(fixture, look);
}

static const char *layers_of(WardrobeFixture *test, const char *members) {
    Fixture *fixture = test->fixture;
    Fitting fitting;
    lk_bytes json = {0};
    bool done = fitting_read(&fitting, test->wardrobe, span_of(json_of(fixture, "{%s}", members)), NULL,
                             &fixture->error) &&
                fitting_layers(&fitting, test->renderer, (lk_work_limits){0}, &json, &fixture->error);
    fitting_free(&fitting);
    assert_ok(done, fixture->error);
    return keep_bytes(fixture, &json);
}

/* Of the layer that has this state. */
static const char *layer_fact(WardrobeFixture *test, const char *layers, const char *state,
                              const char *fact) {
    for (int i = 0;; i++) {
        const char *found = json_at(test, layers, text_of(test->fixture, "layers.%d.state", i));
        require(*found);
        if (text_equal(found, text_of(test->fixture, "'%s'", state))) {
            return json_at(test, layers, text_of(test->fixture, "layers.%d.%s", i, fact));
        }
    }
}

/* The pixel at x, y of a sheet's sprite. Frees both. */
static Pixel sheet_pixel(WardrobeFixture *test, lk_bytes *png, lk_bytes *index, const char *name, int x,
                         int y) {
    Fixture *fixture = test->fixture;
    const char *places = keep_bytes(fixture, index);
    Image sheet = {0};
    assert_true(decode_png(png->data, png->size, &sheet, NULL, NULL));
    lk_bytes_free(png);
    const char *left = json_at(test, places, text_of(fixture, "%s-south.0", name));
    const char *top = json_at(test, places, text_of(fixture, "%s-south.1", name));
    Pixel pixel =
        *left ? image_get(&sheet, (int)strtol(left, NULL, 10) + x, (int)strtol(top, NULL, 10) + y) : 0;
    image_free(&sheet);
    return pixel;
}

static void a_look_that_is_taken_apart_is_put_together_the_same(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    const char *glowing = "{'hairstyle_name': 'Mop', 'preview_pref': 'naked',"
                          " 'body_markings': {'chest': [{'id': 'Bib', 'emissive': true}]}}";
    const char *const characters[] = {
        "{'job': 'cook', 'species': 'newt', 'body_size': 1.2, 'all_quirks': ['Faint']}", glowing,
        "{'job': 'cyborg'}"};
    for (size_t i = 0; i < sizeof characters / sizeof *characters; i++) {
        const lk_appearance *whole = dressed(test, character_of(test, "%s", characters[i]), NULL);
        const lk_appearance *again = fitted(test, text_of(test->fixture, "'character': %s", characters[i]));
        for (lk_lights lights = LK_LIGHTS_ON; lights <= LK_GLOW_MASK; lights++) {
            Image wanted = tile_strip(test, whole, lights);
            Image found = tile_strip(test, again, lights);
            assert_true(lights != LK_LIGHTS_ON || count_visible(&wanted) > 0);
            assert_true(image_same_pixels(&found, &wanted));
        }
    }
}

static void a_finish_replaces_the_limb_around_the_games_marking(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    const lk_appearance *look = dressed(
        test,
        character_of(
            test,
            "{" CYBORG_ARM ", 'augment_limb_styles': {'Left Arm': 'Slab'},"
            "'body_markings': {'l_arm': [{'id': 'Band', 'color': '#ff0000'}]}, 'preview_pref': 'naked'}"),
        NULL);
    assert_string_equal(test->warnings.text, "");
    assert_int_equal(pixel_of(test, look, 19, 11), RGB(0, 255, 0));
    assert_int_equal(pixel_of(test, look, 19, 13), RED_PAINT);
    assert_int_equal(pixel_of(test, look, 20, 13), BLUE_PAINT);
    assert_int_equal(pixel_of(test, look, 19, 19), RGB(0, 255, 0));
    assert_int_equal(worn_pixel(test,
                                CYBORG_ARM
                                ", 'augment_limb_styles': {'Left Arm': 'Slab'},"
                                "'augment_limb_colors': {'Left Arm': '#ff0000#000000#000000#000000'}",
                                20, 13),
                     RED_PAINT);
    assert_int_equal(worn_pixel(test, CYBORG_ARM ", 'augment_limb_styles': {'Left Arm': 'Brass'}", 20, 13),
                     BRASS);
}

/* The overalls are drawn as the left arm, which ends at column 21. */
static void the_games_sleeves_widen_over_a_finish(void **state) {
    WardrobeFixture *test =
        in_outpost(state, "/obj/item/clothing/under{worn_icon = 'icons/bodies.dmi'; worn_icon_state = "
                          "\"human_l_arm\"; greyscale_colors = \"#ff0000\"}\n");
    static const char finish[] = CYBORG_ARM ", 'augment_limb_styles': {'Left Arm': 'Slab'}";
    Pixel sleeve = worn_pixel(test, CYBORG_ARM, 21, 12);
    assert_int_equal(sleeve, RGB(0xb0, 0, 0));
    assert_int_equal(worn_pixel(test, finish, 22, 12), sleeve);
    assert_int_equal(worn_pixel(test, finish, 23, 12), RGB(0, 255, 0));
    assert_int_equal(worn_pixel(test, CYBORG_ARM ", 'augment_limb_styles': {'Left Arm': 'Brass'}", 22, 12),
                     0);
}

static void our_lights_glow_on_the_games_plane(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    const lk_character *lit =
        character_of(test, "{" CYBORG_ARM ", 'augment_limb_styles': {'Left Arm': 'Phantom'}}");
    Image glow = tile_strip(test, dressed(test, lit, NULL), LK_GLOW_MASK);
    const lk_character *unlit = changed(test, lit, "{'allow_emissives_toggle': false}");
    Image dark = tile_strip(test, dressed(test, unlit, NULL), LK_GLOW_MASK);
    size_t lights[2] = {0};
    for (int at = 0; at < STRIP_PIXELS; at++) {
        lights[0] += pixel_channel(image_get(&glow, at % STRIP_WIDTH, at / STRIP_WIDTH), RED) > 0;
        lights[1] += pixel_channel(image_get(&dark, at % STRIP_WIDTH, at / STRIP_WIDTH), RED) > 0;
    }
    assert_true(lights[0] > 0);
    assert_int_equal(lights[1], 0);
}

static void stacked_entries_and_the_games_hide_each_other(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    const char *visored = "'job': 'cook', 'hairstyle_name': 'Tuft', 'loadout_list': {'visor': {}}";
    assert_int_equal(worn_pixel(test, visored, 13, 6), RED_PAINT);
    /* Neither the cook's hood nor the hair. */
    assert_int_equal(worn_pixel(test, visored, 11, 2), 0);
    assert_int_equal(worn_pixel(test, visored, 15, 0), 0);
    assert_int_equal(worn_pixel(test, "'hairstyle_name': 'Bun'", 15, 0), RED_PAINT);
    assert_int_equal(worn_pixel(test, "'hairstyle_name': 'Bun', 'job': 'cook'", 15, 0), 0);
}

static void a_stacked_species_skin_tone_and_gradient_show(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    assert_int_equal(worn_pixel(test, "'species': 'statue'", 20, 13), BRASS);
    assert_int_equal(worn_pixel(test, "'species': 'statue'", 15, 15), worn_pixel(test, "", 15, 15));
    assert_int_equal(worn_pixel(test, "'skin_tone': 'cyan'", 15, 8), RGB(0, 255, 255));
    const char *dipped = "'hairstyle_name': 'Mop', 'hair_color': '#ff0000', 'hair_gradient': 'dip',"
                         " 'hair_gradient_color': '#0000ff'";
    assert_int_equal(worn_pixel(test, dipped, 15, 3), RED_PAINT);
    assert_int_equal(worn_pixel(test, dipped, 15, 4), BLUE_PAINT);
}

static void a_stacked_height_moves_the_games_body_and_our_entries(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    const char *visored = "'loadout_list': {'visor': {}}";
    const char *raised = "'loadout_list': {'visor': {}}, 'height': 'giant'";
    assert_int_equal(worn_pixel(test, raised, 13, 5), RED_PAINT);
    assert_int_not_equal(worn_pixel(test, visored, 13, 5), RED_PAINT);
    for (int y = 1; y < 16; y++) {
        assert_int_equal(worn_pixel(test, "'height': 'giant'", 15, y), worn_pixel(test, "", 15, y + 1));
    }
}

static void a_stacked_hat_moves_as_the_games_hats_do(void **state) {
    WardrobeFixture *test = *state;
    add_code(
        outpost((void **)&test->fixture),
        "/datum/controller/global_vars/var/list/layers_to_offset = list(\"[HEAD_LAYER]\" = 3)\n"
        "/mob/living/carbon/human/proc/apply_height_filters()\n\treturn\n"
        "/mob/living/carbon/human/proc/apply_height_offsets(image/worn, rise)\n\tworn.pixel_z += rise\n");
    with_ours_stacked(test);
    const char *visored = "'loadout_list': {'visor': {}}";
    assert_int_equal(worn_pixel(test, visored, 13, 3), RED_PAINT);
    assert_int_not_equal(worn_pixel(test, visored, 13, 6), RED_PAINT);
}

static void a_games_gradient_colours_stacked_hair(void **state) {
    WardrobeFixture *test = in_outpost(
        state, "/datum/sprite_accessory/gradient/all{name = \"All\"; icon = 'icons/features.dmi'; "
               "icon_state = \"tuft\"}\n"
               "/datum/controller/global_vars/var/list/hair_gradients_list = "
               "by_name(/datum/sprite_accessory/gradient)\n"
               "/datum/preference/choiced/style/fade{savefile_key = \"hair_gradient\"; sets = \"name\"; "
               "list_name = \"hair_gradients_list\"}\n");
    const char *faded = "'hairstyle_name': 'Bun', 'hair_gradient': 'All', 'hair_gradient_color': '#0000ff'";
    assert_int_equal(worn_pixel(test, faded, 15, 0), BLUE_PAINT);
}

static void a_missing_arm_of_ours_takes_what_its_hand_held(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    assert_int_equal(worn_pixel(test, "'job': 'cook'", 9, 15), RGB(0x80, 0x90, 0xa8));
    assert_int_equal(worn_pixel(test, "'job': 'cook', 'augments': {'Right Arm': 'gone'}", 9, 15), 0);
}

typedef struct {
    WardrobeFixture *test;
    const lk_character *character;
} Dressing;

static bool dress_once(void *state, lk_error *error) {
    const Dressing *dressing = state;
    const lk_appearance *look = lk_dress(dressing->test->fixture->context, dressing->character, NULL, error);
    lk_appearance_release(look);
    return look != NULL;
}

static void running_out_of_memory_is_an_error(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    Dressing dressing = {test,
                         character_of(test, "{" CYBORG_ARM ", 'augment_limb_styles': {'Left Arm': 'Slab'}}")};
    dressed(test, dressing.character, NULL);
    assert_survives_allocation_failures(dress_once, &dressing);
}

static void one_limb_or_slot_is_drawn_alone(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    const lk_character *cook = character_of(test, "{'job': 'cook'}");
    Image arm = tile_strip(test, dressed(test, cook, "Left Arm"), LK_LIGHTS_ON);
    assert_int_equal(count_visible(&arm), 4 * 3 * 10);
    Image uniform = tile_strip(test, dressed(test, cook, "uniform"), LK_LIGHTS_ON);
    assert_int_equal(count_visible(&uniform), 4 * 7 * 11);
}

static void the_region_map_has_the_games_limbs(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    lk_bytes json = {0};
    const lk_character *cook =
        character_of(test, "{'job': 'cook', 'body_size': 1.3, 'all_quirks': ['Tinted']}");
    assert_ok(lk_character_regions(test->renderer, cook, &json, &test->fixture->error), test->fixture->error);
    const char *map = keep_bytes(test->fixture, &json);
    assert_string_equal(json_at(test, map, "zones"),
                        "['head','chest','l_arm','l_hand','r_arm','r_hand','l_leg','r_leg']");
    assert_string_equal(json_at(test, map, "rows.south.6"), "'00000000000011111110000000000000'");
    assert_string_equal(json_at(test, map, "rows.south.12"), "'00000000055522222223330000000000'");
    assert_string_equal(json_at(test, map, "rows.south.19"), "'00000000066622222224440000000000'");
    assert_string_equal(json_at(test, map, "rows.south.30"), "'00000000000088807770000000000000'");
}

static void the_backdrops_lack_the_games_limbs_and_markings(void **state) {
    enum { EXPOSED = 1, WITHOUT_MARKING = 2, WITHOUT_HEAD = 5, WITHOUT_LEFT_ARM = 7, OVER_CHEST = 12 };
    WardrobeFixture *test = in_outpost(state, "");
    const lk_character *marked =
        character_of(test, "{'hairstyle_name': 'Mop', 'skin_tone': 'albino',"
                           "'body_markings': {'head': [{'id': 'Band', 'color': '#ff0000'}], 'l_arm': "
                           "[{'id': 'Band', 'color': '#ff0000'}]}}");
    lk_bytes json = {0};
    assert_true(lk_character_backdrops(test->renderer, marked, &json, NULL));
    const char *quoted = json_at(test, keep_bytes(test->fixture, &json), "image");
    Buffer png = {0};
    Image image = {0};
    assert_true(
        data_url_decode(text_of(test->fixture, "%.*s", (int)strlen(quoted) - 2, quoted + 1), &png, NULL));
    assert_true(decode_png(png.data, png.size, &image, NULL, NULL));
    assert_int_equal(image_get(&image, 15, EXPOSED * 32 + 2), RGB(0, 255, 0));
    assert_int_equal(image_get(&image, 15, EXPOSED * 32 + 15), BLUE_PAINT);
    assert_int_equal(image_get(&image, 20, EXPOSED * 32 + 15), RED_PAINT);
    assert_int_equal(image_get(&image, 20, WITHOUT_MARKING * 32 + 13), image_get(&image, 20, 14));
    assert_int_equal(image_get(&image, 20, (WITHOUT_MARKING + 1) * 32 + 13), RED_PAINT);
    assert_int_equal(pixel_alpha(image_get(&image, 13, WITHOUT_HEAD * 32 + 6)), 0);
    assert_int_equal(pixel_alpha(image_get(&image, 20, WITHOUT_LEFT_ARM * 32 + 13)), 0);
    assert_int_equal(pixel_alpha(image_get(&image, 20, OVER_CHEST * 32 + 13)), 255);
    assert_int_equal(pixel_alpha(image_get(&image, 15, OVER_CHEST * 32 + 6)), 0);
    image_free(&image);
    buffer_free(&png);
}

static void the_sheets_have_what_the_game_draws(void **state) {
    WardrobeFixture *test = in_outpost(state, "");
    Fixture *fixture = test->fixture;
    lk_bytes png = {0};
    lk_bytes index = {0};
    assert_ok(
        lk_wardrobe_sheet(test->wardrobe, fixture->context, LK_SHEET_BRANDS, &png, &index, &fixture->error),
        fixture->error);
    assert_int_equal(sheet_pixel(test, &png, &index, "brand-robotic_style/brass-l_hand", 20, 19), BRASS);
    assert_true(lk_wardrobe_sheet(test->wardrobe, fixture->context, LK_SHEET_BRANDS, &png, &index, NULL));
    assert_int_equal(sheet_pixel(test, &png, &index, "augment-/datum/augment_item/l_leg-l_leg", 17, 25),
                     RGB(0x80, 0x90, 0xa8));
    assert_true(lk_wardrobe_sheet(test->wardrobe, fixture->context, LK_SHEET_PAINT, &png, &index, NULL));
    assert_int_equal(sheet_pixel(test, &png, &index, "body", 15, 15), RGB(255, 255, 255));
    MarkedLimb chest = {.zone = CHEST, .body_colors = {RED_PAINT, RED_PAINT, RED_PAINT, BLUE_PAINT}};
    assert_true(wardrobe_marking_sheet(test->wardrobe, fixture->context, &chest, &png, &index, NULL));
    assert_int_equal(sheet_pixel(test, &png, &index, "body_marking/band", 12, 16), BLUE_PAINT);
    assert_contains(catalogue_of(test), "brand-robotic_style/brass");
}

static void a_game_that_cannot_draw_all_markings_at_once_still_gives_a_sheet(void **state) {
    WardrobeFixture *test = in_outpost(
        state, "/datum/body_marking/band/c{name = \"C\"; icon_state = \"bib\"}\n"
               "/datum/body_marking/band/d{name = \"D\"; icon = 'icons/bodies.dmi'; icon_state = \"newt\"}\n"
               "/datum/likeness_adapter/start()\n\t. = ..()\n\tGLOB.body_markings_per_limb[\"chest\"] += "
               "list(\"C\", \"D\")\n"
               "/obj/item/bodypart/get_limb_icon()\n\tASSERT(length(markings) < 4)\n\treturn ..()\n");
    lk_bytes png = {0};
    lk_bytes index = {0};
    MarkedLimb chest = {.zone = CHEST, .body_colors = {RED_PAINT, RED_PAINT, RED_PAINT, BLUE_PAINT}};
    assert_true(wardrobe_marking_sheet(test->wardrobe, test->fixture->context, &chest, &png, &index, NULL));
    assert_contains(index.data, "body_marking/bib-south");
    assert_int_equal(pixel_alpha(sheet_pixel(test, &png, &index, "body_marking/band/d", 12, 10)), 255);
}

static void the_inspector_names_the_line_that_made_a_layer(void **state) {
    WardrobeFixture *test =
        in_outpost(state, "/obj/item/clothing/shoes/boots/build_worn_icon(file, state, layer)\n"
                          "\treturn sprite(file, icon_state, layer)\n"
                          "/obj/item/clothing/suit/apron/worn_icon_state = \"aprn\"\n");
    const char *layers = layers_of(test, "'character': {'job': 'cook'}");
    assert_string_equal(layer_fact(test, layers, "boots", "source"), "'likeness_adapter.dm:2'");
    assert_string_equal(layer_fact(test, layers, "boots", "slot"), "'shoes'");
    assert_contains(layer_fact(test, layers, "human_l_hand", "source"), "'code/bodies.dm:");
    assert_string_equal(layer_fact(test, layers, "human_l_hand", "zone"), "'l_hand'");
    assert_string_equal(layer_fact(test, layers, "overalls", "icon"), "'made from icons/worn.dmi'");
    assert_contains(json_at(test, layers, "warnings.0"), "code/items.dm:");
    assert_contains(json_at(test, layers, "warnings.0"), "did you mean \\'apron\\'?");

    const char *key = layer_fact(test, layers, "overalls", "key");
    const lk_appearance *without =
        fitted(test, text_of(test->fixture, "'character': {'skin_tone': 'albino'}, 'hidden': [%s]", key));
    assert_int_equal(pixel_of(test, without, 15, 15), RGB(0xff, 0xf4, 0xe8));
    Image alone = tile_strip(test, fitted(test, text_of(test->fixture, "'only': %s", key)), LK_LIGHTS_ON);
    assert_int_equal(count_visible(&alone), 4 * 7 * 11);
}

/* This game lifts a newt's hat by a pixel. */
static const char lifted_hats[] = "/obj/item/clothing/head/build_worn_icon(file, state, layer)\n"
                                  "\tvar/image/made = ..()\n"
                                  "\tmade.pixel_y = loc:dna.species.id == \"newt\"\n"
                                  "\treturn made\n";

static void a_dropped_state_is_worn_by_the_games_rules(void **state) {
    WardrobeFixture *test = in_outpost(state, lifted_hats);
    Fixture *fixture = test->fixture;
    size_t size = 0;
    const char *file = read_bytes(fixture, "icons/features.dmi", &size);
    lk_bytes url = {0};
    assert_true(lk_icon_inline(file, size, &url, NULL));
    const char *trial =
        text_of(fixture, "'icon': '%s', 'state': 'band_head', 'color': 'blue'", keep_bytes(fixture, &url));
    const char *on_newt = text_of(
        fixture, "'character': {'species': 'newt', 'job': 'cook'}, 'try_on': [{'slot': 'head', %s}]", trial);
    assert_int_equal(pixel_of(test, fitted(test, on_newt), 12, 3), BLUE_PAINT);
    assert_int_equal(pixel_of(test, fitted(test, on_newt), 11, 2), 0);
    assert_string_equal(layer_fact(test, layers_of(test, on_newt), "band_head", "id"), "null");
    for (const char *const *slot = (const char *const[]){"head", "l_hand", "horns", NULL}; *slot; slot++) {
        const lk_appearance *human =
            fitted(test, text_of(fixture, "'try_on': [{'slot': '%s', %s}]", *slot, trial));
        assert_int_equal(pixel_of(test, human, 12, 4), BLUE_PAINT);
    }
}

static void a_line_up_has_each_of_the_games_species(void **state) {
    WardrobeFixture *test = in_outpost(state, lifted_hats);
    lk_lineup_options options = {.size = sizeof options, .id = "/obj/item/clothing/head/hood", .scale = 1};
    lk_picture *poster = lk_lineup(test->renderer, test->wardrobe, &options, &test->fixture->error);
    assert_ok(poster, test->fixture->error);
    Image hood = tile_strip(test, look(test->fixture, "{'icon': 'icons/worn.dmi', 'icon_state': 'hood'}"),
                            LK_LIGHTS_ON);
    size_t red = 0;
    for (int y = 0; y < rect_height(poster->sheet.area); y++) {
        for (int x = 0; x < rect_width(poster->sheet.area); x++) {
            red += image_get(&poster->sheet, x, y) == RGB(0xd0, 0x30, 0x30);
        }
    }
    lk_picture_free(poster);
    assert_int_equal(red, test->wardrobe->entries[KIND_SPECIES].count * count_visible(&hood));
}

static lk_picture *boots_lineup(WardrobeFixture *test, WarningLog *log) {
    lk_lineup_options options = {.size = sizeof options,
                                 .id = "/obj/item/clothing/shoes/boots",
                                 .scale = 1,
                                 .species = (const char *[]){"newt", "human"},
                                 .species_count = 2,
                                 .warnings = warnings_into(log)};
    lk_picture *poster = lk_lineup(test->renderer, test->wardrobe, &options, &test->fixture->error);
    assert_ok(poster, test->fixture->error);
    return poster;
}

static void a_line_up_names_the_species_that_refuses_or_fails(void **state) {
    WardrobeFixture *test = in_outpost(
        state,
        "/mob/living/carbon/human/proc/trip()\n\tCRASH(\"tripped\")\n"
        "/mob/living/carbon/human/set_species(path)\n\t..()\n\tif(dna.species.id == \"newt\")\n\t\ttrip()\n");
    WarningLog log = {0};
    lk_picture *refused = boots_lineup(test, &log);
    assert_int_equal(log.count, 2);
    assert_contains(log.text, "Newt: the game would not let this character put on /obj/item/clothing/shoes");
    assert_contains(log.text, "Newt: likeness_adapter.dm:2: tripped");

    /* The boots are drawn either way, so only the cell's label can differ. */
    add_code(test->fixture, "/obj/item/clothing/shoes/boots/mob_can_equip()\n\treturn TRUE\n");
    load_game(test);
    lk_picture *allowed = boots_lineup(test, &log);
    assert_true(rect_equal(refused->sheet.area, allowed->sheet.area));
    assert_memory_not_equal(refused->sheet.pixels, allowed->sheet.pixels,
                            (size_t)rect_area(allowed->sheet.area) * sizeof(Pixel));
    lk_picture_free(refused);
    lk_picture_free(allowed);
}

static void labels_that_make_no_sense_are_passed_over(void **state) {
    WardrobeFixture *test =
        in_outpost(state, "/datum/likeness_adapter/survey(list/job)\n"
                          "\tif(job[\"character\"][\"species\"])\n\t\treturn 7\n"
                          "\treturn list(dress(job), json_encode(list(\"labels\" = list(3, "
                          "list(\"kind\" = \"x\", \"zone\" = \"y\"),"
                          " list(\"kind\" = \"limbs\"), list(\"kind\" = \"marking\", \"zone\" = "
                          "\"head\", \"slot\" = 1)), \"tried\" = 2)))\n");
    assert_string_equal(layer_fact(test, layers_of(test, ""), "overalls", "kind"), "'part'");
    assert_null(try_dress(test, character_of(test, "{'species': 'newt'}"), "Head"));
    assert_error(test->fixture->error, LK_ERROR_INPUT, "survey() must give a look and a text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(a_look_that_is_taken_apart_is_put_together_the_same),
        WARDROBE_TEST(a_finish_replaces_the_limb_around_the_games_marking),
        WARDROBE_TEST(the_games_sleeves_widen_over_a_finish),
        WARDROBE_TEST(our_lights_glow_on_the_games_plane),
        WARDROBE_TEST(stacked_entries_and_the_games_hide_each_other),
        WARDROBE_TEST(a_stacked_species_skin_tone_and_gradient_show),
        WARDROBE_TEST(a_stacked_hat_moves_as_the_games_hats_do),
        WARDROBE_TEST(a_stacked_height_moves_the_games_body_and_our_entries),
        WARDROBE_TEST(a_games_gradient_colours_stacked_hair),
        WARDROBE_TEST(a_missing_arm_of_ours_takes_what_its_hand_held),
        WARDROBE_TEST(running_out_of_memory_is_an_error),
        WARDROBE_TEST(one_limb_or_slot_is_drawn_alone),
        WARDROBE_TEST(the_region_map_has_the_games_limbs),
        WARDROBE_TEST(the_backdrops_lack_the_games_limbs_and_markings),
        WARDROBE_TEST(the_sheets_have_what_the_game_draws),
        WARDROBE_TEST(a_game_that_cannot_draw_all_markings_at_once_still_gives_a_sheet),
        WARDROBE_TEST(the_inspector_names_the_line_that_made_a_layer),
        WARDROBE_TEST(a_dropped_state_is_worn_by_the_games_rules),
        WARDROBE_TEST(a_line_up_has_each_of_the_games_species),
        WARDROBE_TEST(a_line_up_names_the_species_that_refuses_or_fails),
        WARDROBE_TEST(labels_that_make_no_sense_are_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
