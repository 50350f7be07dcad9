/* A fixture with a wardrobe, at first the built-in one, and a renderer. It owns all that these functions
 * return. JSON is written as for json_of(). The try_ functions return NULL and leave the fixture's error; the
 * others fail the test. */
#ifndef SUPPORT_TAILOR_H
#define SUPPORT_TAILOR_H

#include "pixel/image.h"
#include "support/fixture.h"

#include <likeness/character.h>

typedef struct {
    Fixture *fixture;
    const lk_wardrobe *wardrobe;
    lk_renderer *renderer;
    WarningLog warnings; /* Of the last wardrobe, character or look that was made. */
    Buffer wardrobes, characters;
} Tailor;

int tailor_setup(void **state);
int tailor_teardown(void **state);
#define TAILOR_TEST(test) cmocka_unit_test_setup_teardown(test, tailor_setup, tailor_teardown)

/* These make it the tailor's wardrobe. */
const lk_wardrobe *try_load(Tailor *tailor, lk_wardrobe_options options);
/* The built-in wardrobe with these members laid over it. */
PRINTF_LIKE(2) const lk_wardrobe *try_additions(Tailor *tailor, const char *format, ...);
#define add_to_wardrobe(tailor, ...) assert_ok(try_additions(tailor, __VA_ARGS__), (tailor)->fixture->error)

/* Takes over a reference. NULL fails the test. */
const lk_character *keep_character(Tailor *tailor, const lk_character *character);
PRINTF_LIKE(2) const lk_character *character_of(Tailor *tailor, const char *format, ...);
PRINTF_LIKE(3)
const lk_character *try_change(Tailor *tailor, const lk_character *character, const char *format, ...);
PRINTF_LIKE(3)
const lk_character *changed(Tailor *tailor, const lk_character *character, const char *format, ...);

/* `only` is a limb or a slot, or NULL for all. */
const lk_appearance *try_dress(Tailor *tailor, const lk_character *character, const char *only);
const lk_appearance *dressed(Tailor *tailor, const lk_character *character, const char *only);
/* The four facings of the tile, side by side. A warning fails the test. */
Image tile_strip(Tailor *tailor, const lk_appearance *look, lk_lights lights);
/* The same for a state of a built-in icon. It is clear if there is no such state. */
Image builtin_strip(Tailor *tailor, const char *icon, const char *state);

/* The value at a path such as "slots.hair.id" or "zones.0", with ' for ". A step into a list may also be an
 * item's id. Empty if there is none, and the whole text for "". */
const char *json_at(Tailor *tailor, const char *json, const char *path);
#define saved_at(tailor, character, path) json_at(tailor, lk_character_json(character), path)
const char *described_at(Tailor *tailor, const lk_character *character, const char *path);
const char *catalogue_of(Tailor *tailor);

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
int stature(Tailor *tailor, const lk_appearance *look);

#endif
