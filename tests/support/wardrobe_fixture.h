/* A fixture with a wardrobe, at first the built-in one, and a renderer. It owns all that these functions
 * return. JSON is written as for json_of(). The try_ functions return NULL and leave the fixture's error; the
 * others fail the test. */
#ifndef SUPPORT_WARDROBE_FIXTURE_H
#define SUPPORT_WARDROBE_FIXTURE_H

#include "pixel/image.h"
#include "support/fixture.h"

#include <likeness/character.h>

typedef struct {
    Fixture *fixture;
    const lk_wardrobe *wardrobe;
    lk_renderer *renderer;
    WarningLog warnings; /* Of the last wardrobe, character or look that was made. */
    Buffer wardrobes, characters;
} WardrobeFixture;

int wardrobe_fixture_setup(void **state);
int wardrobe_fixture_teardown(void **state);
#define WARDROBE_TEST(function)                                                                              \
    cmocka_unit_test_setup_teardown(function, wardrobe_fixture_setup, wardrobe_fixture_teardown)

/* These make it the fixture's wardrobe. */
const lk_wardrobe *try_load(WardrobeFixture *test, lk_wardrobe_options options);
/* The built-in wardrobe with these members laid over it. */
PRINTF_LIKE(2) const lk_wardrobe *try_additions(WardrobeFixture *test, const char *format, ...);
#define add_to_wardrobe(test, ...) assert_ok(try_additions(test, __VA_ARGS__), (test)->fixture->error)

/* Takes over a reference. NULL fails the test. */
const lk_character *keep_character(WardrobeFixture *test, const lk_character *character);
PRINTF_LIKE(2) const lk_character *character_of(WardrobeFixture *test, const char *format, ...);
PRINTF_LIKE(3)
const lk_character *try_change(WardrobeFixture *test, const lk_character *character, const char *format, ...);
PRINTF_LIKE(3)
const lk_character *changed(WardrobeFixture *test, const lk_character *character, const char *format, ...);

/* `only` is a limb or a slot, or NULL for all. */
const lk_appearance *try_dress(WardrobeFixture *test, const lk_character *character, const char *only);
const lk_appearance *dressed(WardrobeFixture *test, const lk_character *character, const char *only);
/* The four facings of the tile, side by side. A warning fails the test. */
Image tile_strip(WardrobeFixture *test, const lk_appearance *look, lk_lights lights);
/* The same for a state of a built-in icon. It is clear if there is no such state. */
Image builtin_strip(WardrobeFixture *test, const char *icon, const char *state);

/* The value at a path such as "slots.hair.id" or "zones.0", with ' for ". A step into a list may also be an
 * item's id. Empty if there is none, and the whole text for "". */
const char *json_at(WardrobeFixture *test, const char *json, const char *path);
#define saved_at(test, character, path) json_at(test, lk_character_json(character), path)
const char *described_at(WardrobeFixture *test, const lk_character *character, const char *path);
const char *catalogue_of(WardrobeFixture *test);

enum { STRIP_WIDTH = 128, STRIP_PIXELS = STRIP_WIDTH * 32 };

size_t count_visible(const Image *image);

/* The game's heights, medium first, and how many rows each lifts the head. */
enum { HEIGHTS = 7 };
typedef struct {
    const char *id;
    int rise;
} Height;
extern const Height heights[HEIGHTS];

/* How many rows a look rises above the floor, within the tile's columns. */
int stature(WardrobeFixture *test, const lk_appearance *look);

#endif
