/* Each backdrop is compared with the drawing of a character who really lacks that part. */
#include "base/base64.h"
#include "base/util.h"
#include "pixel/png_read.h"
#include "support/failing_alloc.h"
#include "support/wardrobe_fixture.h"
#include "wardrobe/wardrobe.h"

enum {
    BARE,
    EXPOSED,
    WITHOUT_FIRST,
    WITHOUT_SECOND,
    WITHOUT_HEAD = 5,
    WITHOUT_LEFT_ARM = 7,
    OVER = 11,
    STRIPS = 19
};

#define MARKED "'body_markings': {'chest': ['belly', 'scar']}, 'hairstyle_name': 'bob'"

typedef struct {
    WardrobeFixture *test;
    const lk_character *character;
} Sitting;

static const char *backdrops_at(const Sitting *sitting, const char *path) {
    lk_bytes json = {0};
    WardrobeFixture *test = sitting->test;
    assert_true(lk_character_backdrops(test->renderer, sitting->character, &json, NULL));
    const char *value = json_at(test, json.data, path);
    lk_bytes_free(&json);
    return value;
}

static Image backdrops_of(const Sitting *sitting) {
    Buffer png = {0};
    Image image = {0};
    const char *quoted = backdrops_at(sitting, "image");
    const char *url = text_of(sitting->test->fixture, "%.*s", (int)strlen(quoted) - 2, quoted + 1);
    assert_true(data_url_decode(url, &png, NULL));
    assert_true(decode_png(png.data, png.size, &image, NULL, NULL));
    assert_int_equal(rect_height(image.area), STRIPS * 32);
    buffer_free(&png);
    return image;
}

static bool shows(const Sitting *sitting, const Image *backdrops, int strip, const char *change) {
    WardrobeFixture *test = sitting->test;
    const lk_character *other = changed(test, sitting->character, "%s", change);
    Image wanted = tile_strip(test, dressed(test, other, NULL), LK_LIGHTS_ON);
    Image found = image_cropped(*backdrops, (Rect){0, strip * 32, STRIP_WIDTH, strip * 32 + 32});
    found = image_placed(found, 0, 0);
    return image_same_pixels(&found, &wanted);
}

static void each_strip_lacks_its_own_part(void **state) {
    Sitting sitting = {*state, character_of(*state, "{" MARKED ", 'preview_pref': 'underwear'}")};
    Image image = backdrops_of(&sitting);
    assert_true(shows(&sitting, &image, WITHOUT_FIRST, "{'body_markings': {'chest': ['scar']}}"));
    assert_true(shows(&sitting, &image, WITHOUT_SECOND, "{'body_markings': {'chest': ['belly']}}"));
    assert_false(shows(&sitting, &image, WITHOUT_SECOND, "{}"));
    assert_true(shows(&sitting, &image, WITHOUT_LEFT_ARM, "{'augments': {'Left Arm': 'missing'}}"));
    assert_true(shows(&sitting, &image, BARE,
                      "{'body_markings': null, 'hairstyle_name': 'None', 'eye_style': 'None', "
                      "'preview_pref': 'naked'}"));

    Image crown = image_cropped(image, (Rect){0, WITHOUT_HEAD * 32, STRIP_WIDTH, WITHOUT_HEAD * 32 + 9});
    assert_int_equal(count_visible(&crown), 0);
    /* Hair, then a bare shin. */
    assert_int_equal(image_get(&image, 15, EXPOSED * 32 + 2), 0xff00ff00);
    assert_int_equal(image_get(&image, 13, EXPOSED * 32 + 27), 0xff0000ff);
    assert_string_equal(backdrops_at(&sitting, "height"), "");
    image_free(&image);

    sitting.character = character_of(*state, "{'job': 'cyborg'}");
    image = backdrops_of(&sitting);
    assert_true(shows(&sitting, &image, WITHOUT_HEAD, "{}"));
    image_free(&image);
}

static size_t count_over(const Image *backdrops, Zone zone, int facing) {
    int top = (OVER + (int)zone) * 32;
    Image tile = image_cropped(*backdrops, (Rect){facing * 32, top, facing * 32 + 32, top + 32});
    return count_visible(&tile);
}

static void the_wardrobes_layers_say_what_is_over_a_zone(void **state) {
    enum { FRONT, BACK, RIGHT_SIDE };
    Sitting sitting = {*state, character_of(*state, "{}")};
    Image image = backdrops_of(&sitting);
    assert_int_equal(count_over(&image, R_HAND, FRONT), 0);
    /* From the right, the chest is over the left leg alone. */
    assert_true(count_over(&image, L_LEG, RIGHT_SIDE) > count_over(&image, R_LEG, RIGHT_SIDE) + 30);
    assert_int_equal(image_get(&image, 15, EXPOSED * 32 + 15), 0xffff0000);
    image_free(&image);

    add_to_wardrobe(sitting.test, "'zones': {'r_hand': {'layer': 'MUTATIONS'}}");
    sitting.character = character_of(*state, "{}");
    image = backdrops_of(&sitting);
    assert_true(count_over(&image, R_HAND, FRONT) > 200);
    image_free(&image);
}

static bool make_backdrops(void *state, lk_error *error) {
    const Sitting *sitting = state;
    lk_bytes json = {0};
    bool done = lk_character_backdrops(sitting->test->renderer, sitting->character, &json, error);
    lk_bytes_free(&json);
    return done;
}

static void a_taurs_come_with_its_height(void **state) {
    Sitting sitting = {*state, character_of(*state, "{'species': 'centaur', 'height': 'tall', "
                                                    "'preview_pref': 'naked'}")};
    Image image = backdrops_of(&sitting);
    assert_true(shows(&sitting, &image, WITHOUT_LEFT_ARM, "{'augments': {'Left Arm': 'missing'}}"));
    /* The tile's first 26 rows rise by one, under a row of headroom. */
    assert_string_equal(backdrops_at(&sitting, "height.height"), "33");
    assert_string_equal(backdrops_at(&sitting, "height.rows"), "[[0,27,1]]");
    image_free(&image);
    assert_survives_allocation_failures(make_backdrops, &sitting);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(each_strip_lacks_its_own_part),
        WARDROBE_TEST(the_wardrobes_layers_say_what_is_over_a_zone),
        WARDROBE_TEST(a_taurs_come_with_its_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
