/* A wardrobe's art: the check, the editor's sheets and the backgrounds. */
#include "base/json.h"
#include "base/util.h"
#include "support/failing_alloc.h"
#include "support/page.h"
#include "support/tiny_dmi.h"
#include "support/wardrobe_fixture.h"

static size_t check(WardrobeFixture *test, WarningLog *log) {
    size_t count = 0;
    lk_warnings faults = warnings_into(log);
    require(lk_wardrobe_check(test->wardrobe, test->fixture->context, &faults, &count, NULL));
    assert_int_equal(count, log->count);
    return count;
}

static void the_built_in_wardrobe_lacks_nothing(void **state) {
    WarningLog log = {0};
    check(*state, &log);
    assert_string_equal(log.text, "");
}

static void the_check_names_each_thing_that_some_character_would_miss(void **state) {
    static const Pixel fill = RGB(1, 2, 3);
    WardrobeFixture *test = *state;
    const TinyState states[] = {{"vest_m", .fills = &fill},
                                {"boot_l_leg", .fills = &fill},
                                {"boot_r_leg", .fills = &fill},
                                {"boot_l_leg_digi", .fills = &fill},
                                {"pole_l_hand", .fills = &fill}};
    write_dmi(test->fixture, "a.dmi", 1, 1, states, COUNT_OF(states));
    add_to_wardrobe(
        test,
        "'clothing': [{'id': 'vest', 'slot': 'suit', 'icon': 'a.dmi', 'state': 'vest_{gender}'},"
        "{'id': 'tux', 'slot': 'suit', 'icon': 'a.dmi', 'state': 'vest_{gender}', 'needs': ['!feminine']},"
        "{'id': 'boot', 'slot': 'shoes', 'icon': 'a.dmi', 'state': 'boot_{zone}{digi}', 'zones': ['l_leg', "
        "'r_leg']},"
        "{'id': 'fez', 'slot': 'head', 'icon': 'lost.dmi', 'state': '{gender}', 'masks': {'hair': {'icon': "
        "'a.dmi', 'state': 'brim'}}}],"
        "'held': [{'id': 'pole', 'icon': 'a.dmi', 'state': 'pole_{zone}'}], 'heights': [{'id': 'giant', "
        "'maps': [{'icon': 'a.dmi', 'state': 'stretch'}]}]");
    WarningLog log = {0};
    assert_int_equal(check(test, &log), 6);
    assert_contains(log.text, "mine: clothing \"vest\": a.dmi: no state \"vest_f\"");
    assert_contains(log.text, "no state \"boot_r_leg_digi\"");
    assert_contains(log.text, "clothing \"fez\": lost.dmi");
    assert_contains(log.text, "no state \"brim\"");
    assert_contains(log.text, "no state \"pole_r_hand\"");
    assert_contains(log.text, "height \"giant\": a.dmi: no state \"stretch\"");
}

typedef struct {
    Image image;
    const char *index;
} Sheet;

static Sheet sheet_of(WardrobeFixture *test, lk_sheet which) {
    Fixture *fixture = test->fixture;
    lk_bytes png;
    lk_bytes index;
    assert_ok(lk_wardrobe_sheet(test->wardrobe, fixture->context, which, &png, &index, &fixture->error),
              fixture->error);
    Sheet sheet = {decoded_png(fixture, png.data, png.size), keep_bytes(fixture, &index)};
    lk_bytes_free(&png);
    return sheet;
}

static void assert_holds(WardrobeFixture *test, const Sheet *sheet, const char *name, const char *icon,
                         const char *state) {
    static const char *const facings[] = {"south", "north", "east", "west"};
    Image art = builtin_strip(test, icon, state);
    assert_true(count_visible(&art) > 0);
    for (int facing = 0; facing < 4; facing++) {
        char *place =
            (char *)json_at(test, sheet->index, text_of(test->fixture, "%s-%s", name, facings[facing]));
        assert_contains(place, "[");
        int left = (int)strtol(place + 1, &place, 10);
        int top = (int)strtol(place + 1, NULL, 10);
        for (int y = 0; y < 32; y++) {
            assert_memory_equal(image_at(&sheet->image, left, top + y), image_at(&art, 32 * facing, y),
                                32 * sizeof(Pixel));
        }
    }
}

static void the_paint_sheet_has_each_layer_as_it_is_in_its_file(void **state) {
    WardrobeFixture *test = *state;
    Sheet sheet = sheet_of(test, LK_SHEET_PAINT);
    assert_holds(test, &sheet, "phantom-l_arm-skin", "augments.dmi", "phantom_l_arm");
    assert_holds(test, &sheet, "phantom-l_arm-skinh", "augments_humanoid.dmi", "phantom_l_arm");
    assert_holds(test, &sheet, "merc-r_leg_digi-paint", "augments_paint.dmi", "merc_r_leg_digi_paint");
    assert_holds(test, &sheet, "iron_brute-chest_f-glow", "augments_paint.dmi", "iron_brute_chest_f_glow");
    assert_holds(test, &sheet, "street_wired-r_hand-lights", "augments.dmi", "street_wired_r_hand_e");
    assert_contains(sheet.index, "\"body-west\"");
    assert_null(strstr(sheet.index, "merc-head"));
    assert_null(strstr(sheet.index, "merc-l_arm-lights"));
    assert_null(strstr(sheet.index, "brand-"));

    add_to_wardrobe(test, "'offer_finishes': false");
    assert_string_equal(json_at(test, sheet_of(test, LK_SHEET_PAINT).index, ""),
                        "{'body-south':[0,0],'body-north':[32,0],'body-east':[64,0],'body-west':[96,0]}");
}

static void the_brand_sheet_has_only_the_shapes_that_a_brand_has(void **state) {
    WardrobeFixture *test = *state;
    Sheet sheet = sheet_of(test, LK_SHEET_BRANDS);
    assert_holds(test, &sheet, "brand-celadon-chest", "brands.dmi", "celadon_chest_m");
    assert_holds(test, &sheet, "brand-celadon-chest_f", "brands.dmi", "celadon_chest_f");
    assert_holds(test, &sheet, "brand-cyborg-l_hand", "brands.dmi", "cyborg_l_hand");
    assert_holds(test, &sheet, "brand-springbok-l_leg_digi", "brands.dmi", "springbok_l_leg_digi");
    assert_null(strstr(sheet.index, "cyborg-chest_f"));
    assert_null(strstr(sheet.index, "samovar-l_leg_digi"));
    assert_null(strstr(sheet.index, "springbok-l_arm"));
    const char *catalogue = catalogue_of(test);
    assert_string_equal(json_at(test, catalogue, "augments.cyborg_greyscale.default_style"), "'cyborg'");
    assert_string_equal(json_at(test, catalogue, "augments.prosthetic.default_style"), "'surplus'");
    assert_string_equal(json_at(test, catalogue, "augments.peg.default_style"), "");
}

static void a_background_is_found_by_id_or_name(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    add_to_wardrobe(test, "'backgrounds': [{'id': 'lava', 'icon': 'builtin/backgrounds.dmi'}]");
    const lk_appearance *floor =
        keep(fixture, lk_wardrobe_background(test->wardrobe, fixture->context, "White Tiles", NULL));
    assert_string_equal(lk_appearance_text(floor, "icon_state"), "white_tiles");
    floor = keep(fixture, lk_wardrobe_background(test->wardrobe, fixture->context, NULL, NULL));
    assert_string_equal(lk_appearance_text(floor, "icon_state"), "dark_tiles");
    assert_null(lk_wardrobe_background(test->wardrobe, fixture->context, "lava", &fixture->error));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "background \"lava\"");
}

static bool check_and_cut(void *state, lk_error *error) {
    const WardrobeFixture *test = state;
    size_t count = 0;
    lk_bytes png = {0};
    lk_bytes index = {0};
    bool done =
        lk_wardrobe_check(test->wardrobe, test->fixture->context, NULL, &count, error) &&
        lk_wardrobe_sheet(test->wardrobe, test->fixture->context, LK_SHEET_BRANDS, &png, &index, error);
    require(!done || count == 1);
    lk_bytes_free(&png);
    lk_bytes_free(&index);
    return done;
}

static void the_check_and_sheets_survive_lack_of_memory(void **state) {
    WardrobeFixture *test = *state;
    write_pixel_icon(test->fixture, "a.dmi", RGB(1, 2, 3));
    const char *json =
        json_of(test->fixture,
                "{'wardrobe': 1, 'hair': [{'id': 'mop', 'icon': 'a.dmi'}], 'brands': [{'id': 'a', 'zones': "
                "['head'], 'icon': 'a.dmi', 'state': ''}], 'slots': [{'id': 'hair', 'kind': 'hair'}]}");
    require(try_load(test, (lk_wardrobe_options){.json = json, .json_size = strlen(json)}));
    assert_survives_allocation_failures(check_and_cut, test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(the_built_in_wardrobe_lacks_nothing),
        WARDROBE_TEST(the_check_names_each_thing_that_some_character_would_miss),
        WARDROBE_TEST(the_paint_sheet_has_each_layer_as_it_is_in_its_file),
        WARDROBE_TEST(the_brand_sheet_has_only_the_shapes_that_a_brand_has),
        WARDROBE_TEST(a_background_is_found_by_id_or_name),
        WARDROBE_TEST(the_check_and_sheets_survive_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
