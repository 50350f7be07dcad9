/* A wardrobe's art: the check, the editor's sheets and the backgrounds. */
#include "base/json.h"
#include "base/util.h"
#include "support/failing_alloc.h"
#include "support/page.h"
#include "support/tailor.h"
#include "support/tiny_dmi.h"

static size_t check(Tailor *tailor, WarningLog *log) {
    size_t count = 0;
    lk_warnings faults = warnings_into(log);
    require(lk_wardrobe_check(tailor->wardrobe, tailor->fixture->context, &faults, &count, NULL));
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
    Tailor *tailor = *state;
    const TinyState states[] = {{"vest_m", .fills = &fill},
                                {"boot_l_leg", .fills = &fill},
                                {"boot_r_leg", .fills = &fill},
                                {"boot_l_leg_digi", .fills = &fill},
                                {"pole_l_hand", .fills = &fill}};
    write_dmi(tailor->fixture, "a.dmi", 1, 1, states, COUNT_OF(states));
    add_to_wardrobe(
        tailor,
        "'clothing': [{'id': 'vest', 'slot': 'suit', 'icon': 'a.dmi', 'state': 'vest_{gender}'},"
        "{'id': 'tux', 'slot': 'suit', 'icon': 'a.dmi', 'state': 'vest_{gender}', 'needs': ['!feminine']},"
        "{'id': 'boot', 'slot': 'shoes', 'icon': 'a.dmi', 'state': 'boot_{zone}{digi}', 'zones': ['l_leg', "
        "'r_leg']},"
        "{'id': 'fez', 'slot': 'head', 'icon': 'lost.dmi', 'state': '{gender}', 'masks': {'hair': {'icon': "
        "'a.dmi', 'state': 'brim'}}}],"
        "'held': [{'id': 'pole', 'icon': 'a.dmi', 'state': 'pole_{zone}'}], 'heights': [{'id': 'giant', "
        "'maps': [{'icon': 'a.dmi', 'state': 'stretch'}]}]");
    WarningLog log = {0};
    assert_int_equal(check(tailor, &log), 6);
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

static Sheet sheet_of(Tailor *tailor, lk_sheet which) {
    Fixture *fixture = tailor->fixture;
    lk_bytes png;
    lk_bytes index;
    assert_ok(lk_wardrobe_sheet(tailor->wardrobe, fixture->context, which, &png, &index, &fixture->error),
              fixture->error);
    Sheet sheet = {decoded_png(fixture, png.data, png.size), keep_bytes(fixture, &index)};
    lk_bytes_free(&png);
    return sheet;
}

static void assert_holds(Tailor *tailor, const Sheet *sheet, const char *name, const char *icon,
                         const char *state) {
    static const char *const facings[] = {"south", "north", "east", "west"};
    Image art = builtin_strip(tailor, icon, state);
    assert_true(count_visible(&art) > 0);
    for (int facing = 0; facing < 4; facing++) {
        char *place =
            (char *)json_at(tailor, sheet->index, text_of(tailor->fixture, "%s-%s", name, facings[facing]));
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
    Tailor *tailor = *state;
    Sheet sheet = sheet_of(tailor, LK_SHEET_PAINT);
    assert_holds(tailor, &sheet, "phantom-l_arm-skin", "augments.dmi", "phantom_l_arm");
    assert_holds(tailor, &sheet, "phantom-l_arm-skinh", "augments_humanoid.dmi", "phantom_l_arm");
    assert_holds(tailor, &sheet, "merc-r_leg_digi-paint", "augments_paint.dmi", "merc_r_leg_digi_paint");
    assert_holds(tailor, &sheet, "iron_brute-chest_f-glow", "augments_paint.dmi", "iron_brute_chest_f_glow");
    assert_holds(tailor, &sheet, "street_wired-r_hand-lights", "augments.dmi", "street_wired_r_hand_e");
    assert_contains(sheet.index, "\"body-west\"");
    assert_null(strstr(sheet.index, "merc-head"));
    assert_null(strstr(sheet.index, "merc-l_arm-lights"));
    assert_null(strstr(sheet.index, "brand-"));

    add_to_wardrobe(tailor, "'offer_finishes': false");
    assert_string_equal(json_at(tailor, sheet_of(tailor, LK_SHEET_PAINT).index, ""),
                        "{'body-south':[0,0],'body-north':[32,0],'body-east':[64,0],'body-west':[96,0]}");
}

static void the_brand_sheet_has_only_the_shapes_that_a_brand_has(void **state) {
    Tailor *tailor = *state;
    Sheet sheet = sheet_of(tailor, LK_SHEET_BRANDS);
    assert_holds(tailor, &sheet, "brand-celadon-chest", "brands.dmi", "celadon_chest_m");
    assert_holds(tailor, &sheet, "brand-celadon-chest_f", "brands.dmi", "celadon_chest_f");
    assert_holds(tailor, &sheet, "brand-cyborg-l_hand", "brands.dmi", "cyborg_l_hand");
    assert_holds(tailor, &sheet, "brand-springbok-l_leg_digi", "brands.dmi", "springbok_l_leg_digi");
    assert_null(strstr(sheet.index, "cyborg-chest_f"));
    assert_null(strstr(sheet.index, "samovar-l_leg_digi"));
    assert_null(strstr(sheet.index, "springbok-l_arm"));
    const char *catalogue = catalogue_of(tailor);
    assert_string_equal(json_at(tailor, catalogue, "augments.cyborg_greyscale.default_style"), "'cyborg'");
    assert_string_equal(json_at(tailor, catalogue, "augments.prosthetic.default_style"), "'surplus'");
    assert_string_equal(json_at(tailor, catalogue, "augments.peg.default_style"), "");
}

static void a_background_is_found_by_id_or_name(void **state) {
    Tailor *tailor = *state;
    Fixture *fixture = tailor->fixture;
    add_to_wardrobe(tailor, "'backgrounds': [{'id': 'lava', 'icon': 'builtin/backgrounds.dmi'}]");
    const lk_appearance *floor =
        keep(fixture, lk_wardrobe_background(tailor->wardrobe, fixture->context, "White Tiles", NULL));
    assert_string_equal(lk_appearance_text(floor, "icon_state"), "white_tiles");
    floor = keep(fixture, lk_wardrobe_background(tailor->wardrobe, fixture->context, NULL, NULL));
    assert_string_equal(lk_appearance_text(floor, "icon_state"), "dark_tiles");
    assert_null(lk_wardrobe_background(tailor->wardrobe, fixture->context, "lava", &fixture->error));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "background \"lava\"");
}

static bool check_and_cut(void *state, lk_error *error) {
    const Tailor *tailor = state;
    size_t count = 0;
    lk_bytes png = {0};
    lk_bytes index = {0};
    bool done =
        lk_wardrobe_check(tailor->wardrobe, tailor->fixture->context, NULL, &count, error) &&
        lk_wardrobe_sheet(tailor->wardrobe, tailor->fixture->context, LK_SHEET_BRANDS, &png, &index, error);
    require(!done || count == 1);
    lk_bytes_free(&png);
    lk_bytes_free(&index);
    return done;
}

static void the_check_and_sheets_survive_lack_of_memory(void **state) {
    Tailor *tailor = *state;
    write_pixel_icon(tailor->fixture, "a.dmi", RGB(1, 2, 3));
    const char *json =
        json_of(tailor->fixture,
                "{'wardrobe': 1, 'hair': [{'id': 'mop', 'icon': 'a.dmi'}], 'brands': [{'id': 'a', 'zones': "
                "['head'], 'icon': 'a.dmi', 'state': ''}], 'slots': [{'id': 'hair', 'kind': 'hair'}]}");
    require(try_load(tailor, (lk_wardrobe_options){.json = json, .json_size = strlen(json)}));
    assert_survives_allocation_failures(check_and_cut, tailor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TAILOR_TEST(the_built_in_wardrobe_lacks_nothing),
        TAILOR_TEST(the_check_names_each_thing_that_some_character_would_miss),
        TAILOR_TEST(the_paint_sheet_has_each_layer_as_it_is_in_its_file),
        TAILOR_TEST(the_brand_sheet_has_only_the_shapes_that_a_brand_has),
        TAILOR_TEST(a_background_is_found_by_id_or_name),
        TAILOR_TEST(the_check_and_sheets_survive_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
