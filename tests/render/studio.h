/* A renderer over a few tiny icons. Coordinates are BYOND's: (0, 0) is the tile's bottom left pixel, and y
 * runs up. Art is rows of letters from the top, such as "rg/bw", where a dot is clear. */
#ifndef RENDER_STUDIO_H
#define RENDER_STUDIO_H

#include "pixel/picture.h"
#include "support/tiny_dmi.h"

#include <likeness/render.h>
#include <math.h>

/* Single pixels. */
#define R "'icon':'r.dmi'"
#define G "'icon':'g.dmi'"
#define B "'icon':'b.dmi'"
#define W "'icon':'w.dmi'"
/* One pixel of (200, 100, 40). */
#define TAN "'icon':'tan.dmi'"
/* "rg/bw" */
#define QUAD "'icon':'quad.dmi'"
/* One pixel, with the states that studio_setup lists. */
#define SET "'icon':'set.dmi'"
#define WAYS SET ",'icon_state':'ways'"
#define BLINK SET ",'icon_state':'blink'"

#define FLAGS(names) "'appearance_flags':'" names "'"
#define TOGETHER FLAGS("KEEP_TOGETHER")
#define APART FLAGS("KEEP_APART")

typedef struct {
    Fixture *fixture;
    lk_renderer *renderer;
    lk_draw_options options;
    WarningLog warnings; /* This and the rest are of the last drawing. */
    const char *json;
    lk_picture *picture;
} Studio;

/* Art that starts at (left, bottom), with nothing else in the picture. */
typedef struct {
    const char *look, *art;
    int left, bottom;
} ArtCase;
#define ART_AT(look, art, left, bottom) ((ArtCase){look, art, left, bottom})
#define ART(look, art) ART_AT(look, art, 0, 0)

/* The pixel at the origin. */
typedef struct {
    const char *look;
    Pixel pixel;
} PixelCase;

static inline Pixel letter_color(char letter) {
    static const char letters[] = ".rgbwky";
    static const Pixel colors[] = {0,
                                   RGB(255, 0, 0),
                                   RGB(0, 255, 0),
                                   RGB(0, 0, 255),
                                   RGB(255, 255, 255),
                                   RGB(0, 0, 0),
                                   RGB(255, 255, 0)};
    const char *found = strchr(letters, letter);
    require(found && letter);
    return colors[found - letters];
}

static inline Image art_image(Studio *studio, const char *art) {
    int width = (int)strcspn(art, "/");
    int height = ((int)strlen(art) + 1) / (width + 1);
    Pixel *pixels = arena_array(&studio->fixture->arena, strlen(art), sizeof *pixels);
    require(pixels);
    for (int i = 0; i < width * height; i++) {
        pixels[i] = letter_color(art[i + i / width]);
    }
    return (Image){pixels, width, {0, 0, width, height}, false};
}

static inline void write_art(Studio *studio, const char *name, const char *art) {
    Image image = art_image(studio, art);
    write_icon(studio->fixture, name, image.area.right, image.area.bottom, image.pixels);
}

static inline int studio_setup(void **state) {
    void *fixture = NULL;
    require(fixture_setup(&fixture) == 0);
    Studio *studio = arena_array(&((Fixture *)fixture)->arena, 1, sizeof *studio);
    require(studio);
    *studio = (Studio){.fixture = fixture, .options.size = sizeof studio->options};
    studio->renderer = lk_renderer_new(studio->fixture->context, NULL);
    require(studio->renderer);
    for (const char *letter = "rgbw"; *letter; letter++) {
        write_pixel_icon(fixture, text_of(fixture, "%c.dmi", *letter), letter_color(*letter));
    }
    write_pixel_icon(fixture, "tan.dmi", RGB(200, 100, 40));
    write_art(studio, "quad.dmi", "rg/bw");
    const Pixel *rgbw = art_image(studio, "rgbw").pixels;
    const TinyState states[] = {
        {.fills = rgbw + 3},
        {.name = "r", .fills = rgbw},
        {.name = "g", .fills = rgbw + 1},
        {.name = "ways", .dirs = 4, .fills = rgbw},
        {.name = "blink", .frames = 2, .extra = "delay = 1,2", .fills = rgbw},
        {.name = "slow", .frames = 2, .extra = "delay = 1,1", .fills = rgbw + 2},
        {.name = "twice", .frames = 2, .extra = "delay = 1,2\n\tloop = 2", .fills = rgbw},
        {.name = "back", .frames = 3, .extra = "delay = 1,2,3\n\trewind = 1", .fills = rgbw},
        {.name = "step", .fills = rgbw},
        {.name = "step", .extra = "movement = 1", .fills = rgbw + 1},
        {.name = "run", .frames = 2, .extra = "delay = 1,1\n\tmovement = 1", .fills = rgbw + 1},
    };
    write_dmi(fixture, "set.dmi", 1, 1, states, COUNT_OF(states));
    *state = studio;
    return 0;
}

static inline int studio_teardown(void **state) {
    Studio *studio = *state;
    void *fixture = studio->fixture;
    lk_picture_free(studio->picture);
    lk_renderer_free(studio->renderer);
    return fixture_teardown(&fixture);
}

#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, studio_setup, studio_teardown)

/* Replaces the studio's picture, or leaves the reason in the fixture's error. */
static inline bool try_draw(Studio *studio, const char *json) {
    lk_picture_free(studio->picture);
    studio->picture = NULL;
    studio->json = json;
    studio->warnings = (WarningLog){0};
    studio->options.warnings = warnings_into(&studio->warnings);
    const lk_appearance *parsed = look(studio->fixture, "%s", json);
    assert_null(strstr(studio->fixture->warnings.text, "unknown"));
    studio->picture = lk_draw(studio->renderer, parsed, &studio->options, &studio->fixture->error);
    return studio->picture != NULL;
}

static inline void draw_json(Studio *studio, const char *json) {
    if (!try_draw(studio, json)) {
        fail_at(__FILE__, __LINE__, "%s: %s", json, studio->fixture->error.message);
    }
}

/* These take a format, as look() does. */
#define draw(studio, ...) draw_json(studio, text_of((studio)->fixture, __VA_ARGS__))
#define assert_refused(studio, status, fragment, ...)                                                        \
    (require(!try_draw(studio, text_of((studio)->fixture, __VA_ARGS__))),                                    \
     assert_error((studio)->fixture->error, status, fragment))

static inline Pixel cell_pixel(const lk_picture *picture, int frame, int facing, int x, int y) {
    Image cell = picture_cell(picture, frame, facing);
    return image_get(&cell, x + picture->info.x, picture->info.height - 1 - picture->info.y - y);
}

static inline Pixel pixel_at(const Studio *studio, int x, int y) {
    return cell_pixel(studio->picture, 0, 0, x, y);
}

static inline void check_pixel(const Studio *studio, int x, int y, Pixel expected, int slack,
                               const char *file, int line) {
    Pixel actual = pixel_at(studio, x, y);
    for (int channel = 0; channel < 4; channel++) {
        if (abs((int)pixel_channel(actual, channel) - (int)pixel_channel(expected, channel)) > slack) {
            fail_at(file, line, "%s: (%d, %d) is ABGR %08x, not %08x", studio->json, x, y, actual, expected);
        }
    }
}

static inline void check_art(Studio *studio, const char *art, int left, int bottom, const char *file,
                             int line) {
    const lk_picture_info *info = &studio->picture->info;
    Image image = art_image(studio, art);
    /* In these, y is negated so that it runs down. */
    image = image_placed(image, left, 1 - bottom - image.area.bottom);
    Rect canvas = {-info->x, info->y + 1 - info->height, info->facing_width - info->x, info->y + 1};
    Rect all = rect_union(canvas, image.area);
    for (int y = all.top; y < all.bottom; y++) {
        for (int x = all.left; x < all.right; x++) {
            check_pixel(studio, x, -y, image_get(&image, x, y), 0, file, line);
        }
    }
}

static inline void check_arts(Studio *studio, const ArtCase *cases, size_t count, const char *file,
                              int line) {
    for (size_t i = 0; i < count; i++) {
        draw_json(studio, cases[i].look);
        check_art(studio, cases[i].art, cases[i].left, cases[i].bottom, file, line);
    }
}

/* Eight-bit premultiplied colour is a step or two from the exact value. */
enum { ROUNDING = 2 };

static inline void check_pixels(Studio *studio, const PixelCase *cases, size_t count, const char *file,
                                int line) {
    for (size_t i = 0; i < count; i++) {
        draw_json(studio, cases[i].look);
        check_pixel(studio, 0, 0, cases[i].pixel, pixel_alpha(cases[i].pixel) == 255 ? 1 : ROUNDING, file,
                    line);
    }
}

/* The letter of the origin's pixel in each facing, of each frame in turn. */
static inline const char *letters_at_origin(Studio *studio) {
    const lk_picture_info *info = &studio->picture->info;
    char *text = arena_array(&studio->fixture->arena, (size_t)info->frames * (size_t)info->facings + 1, 1);
    require(text);
    for (int i = 0; i < info->frames * info->facings; i++) {
        Pixel pixel = cell_pixel(studio->picture, i / info->facings, i % info->facings, 0, 0);
        const char *letter = ".rgbwky?";
        while (*letter != '?' && letter_color(*letter) != pixel) {
            letter++;
        }
        text[i] = *letter;
    }
    return text;
}

/* "32x32+0+0": a facing's size, and how far it reaches left of and below the tile. */
static inline const char *canvas_text(Studio *studio) {
    const lk_picture_info *info = &studio->picture->info;
    return text_of(studio->fixture, "%dx%d+%d+%d", info->facing_width, info->height, info->x, info->y);
}

/* A Gaussian's share at a distance. */
static inline double gaussian(double distance, double sigma) {
    return exp(-distance * distance / (2 * sigma * sigma)) / (sigma * sqrt(2 * M_PI));
}

#define assert_pixel(studio, x, y, pixel) check_pixel(studio, x, y, pixel, 0, __FILE__, __LINE__)
#define assert_pixel_near(studio, x, y, pixel) check_pixel(studio, x, y, pixel, ROUNDING, __FILE__, __LINE__)
#define assert_alpha(studio, x, y, share) assert_near(pixel_alpha(pixel_at(studio, x, y)), 255 * (share), 1.5)
#define assert_art(studio, art, left, bottom) check_art(studio, art, left, bottom, __FILE__, __LINE__)
#define assert_arts(studio, cases) check_arts(studio, cases, COUNT_OF(cases), __FILE__, __LINE__)
#define assert_pixels(studio, cases) check_pixels(studio, cases, COUNT_OF(cases), __FILE__, __LINE__)
#define assert_letters(studio, letters) assert_string_equal(letters_at_origin(studio), letters)
#define assert_canvas(studio, text) assert_string_equal(canvas_text(studio), text)

#endif
