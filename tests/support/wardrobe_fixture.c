#include "support/wardrobe_fixture.h"

#include "base/json_writer.h"
#include "base/util.h"
#include "pixel/picture.h"

#include <stdio.h>

int wardrobe_fixture_setup(void **state) {
    WardrobeFixture *test = calloc(1, sizeof *test);
    require(test && fixture_setup((void **)&test->fixture) == 0);
    test->renderer = lk_renderer_new(test->fixture->context, NULL);
    require(test->renderer && try_load(test, (lk_wardrobe_options){0}));
    *state = test;
    return 0;
}

int wardrobe_fixture_teardown(void **state) {
    WardrobeFixture *test = *state;
    for (size_t i = 0; i < test->characters.size / sizeof(void *); i++) {
        lk_character_release(((void **)test->characters.data)[i]);
    }
    for (size_t i = 0; i < test->wardrobes.size / sizeof(void *); i++) {
        lk_wardrobe_free(((void **)test->wardrobes.data)[i]);
    }
    buffer_free(&test->characters);
    buffer_free(&test->wardrobes);
    lk_renderer_free(test->renderer);
    int status = fixture_teardown((void **)&test->fixture);
    free(test);
    return status;
}

static lk_warnings fresh_warnings(WardrobeFixture *test) {
    test->warnings.count = 0;
    test->warnings.text[0] = '\0';
    return warnings_into(&test->warnings);
}

__attribute__((format(printf, 2, 0))) static const char *json_from(WardrobeFixture *test, const char *format,
                                                                   va_list arguments) {
    char *text = NULL;
    require(vasprintf(&text, format, arguments) >= 0);
    const char *json = json_of(test->fixture, "%s", text);
    free(text);
    return json;
}

const lk_wardrobe *try_load(WardrobeFixture *test, lk_wardrobe_options options) {
    options.size = sizeof options;
    options.warnings = fresh_warnings(test);
    const lk_wardrobe *wardrobe = lk_wardrobe_load(&options, &test->fixture->error);
    buffer_append(&test->wardrobes, &wardrobe, sizeof(void *));
    test->wardrobe = wardrobe ? wardrobe : test->wardrobe;
    return wardrobe;
}

const lk_wardrobe *try_additions(WardrobeFixture *test, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *members = json_from(test, format, arguments);
    va_end(arguments);
    const char *json = json_of(test->fixture, "{'wardrobe': 1, 'include': ['builtin'], %s}", members);
    return try_load(test,
                    (lk_wardrobe_options){.json = json, .json_size = strlen(json), .json_name = "mine"});
}

const lk_character *keep_character(WardrobeFixture *test, const lk_character *character) {
    assert_ok(character, test->fixture->error);
    buffer_append(&test->characters, &character, sizeof(void *));
    return character;
}

const lk_character *character_of(WardrobeFixture *test, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *json = json_from(test, format, arguments);
    va_end(arguments);
    lk_character_options options = {.size = sizeof options, .warnings = fresh_warnings(test)};
    return keep_character(
        test, lk_character_parse(test->wardrobe, json, strlen(json), &options, &test->fixture->error));
}

const lk_character *try_change(WardrobeFixture *test, const lk_character *character, const char *format,
                               ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *json = json_from(test, format, arguments);
    va_end(arguments);
    const lk_character *result = lk_character_change(character, json, strlen(json), &test->fixture->error);
    return result ? keep_character(test, result) : NULL;
}

const lk_character *changed(WardrobeFixture *test, const lk_character *character, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *json = json_from(test, format, arguments);
    va_end(arguments);
    return keep_character(test, lk_character_change(character, json, strlen(json), &test->fixture->error));
}

const lk_appearance *try_dress(WardrobeFixture *test, const lk_character *character, const char *only) {
    lk_dress_options options = {.size = sizeof options, .only = only, .warnings = fresh_warnings(test)};
    const lk_appearance *look = lk_dress(test->fixture->context, character, &options, &test->fixture->error);
    return look ? keep(test->fixture, look) : NULL;
}

const lk_appearance *dressed(WardrobeFixture *test, const lk_character *character, const char *only) {
    const lk_appearance *look = try_dress(test, character, only);
    assert_ok(look, test->fixture->error);
    return look;
}

static Image draw_strip(WardrobeFixture *test, const lk_appearance *look, lk_lights lights, WarningLog *log) {
    lk_draw_options options = {
        .size = sizeof options, .canvas = LK_CANVAS_TILE, .lights = lights, .warnings = warnings_into(log)};
    lk_picture *picture = lk_draw(test->renderer, look, &options, &test->fixture->error);
    assert_ok(picture, test->fixture->error);
    Image strip = {.pixels = arena_array(&test->fixture->arena, STRIP_PIXELS, sizeof(Pixel)),
                   .stride = STRIP_WIDTH,
                   .area = {0, 0, STRIP_WIDTH, 32}};
    require(strip.pixels);
    image_copy(&strip, &picture->sheet);
    lk_picture_free(picture);
    return strip;
}

Image tile_strip(WardrobeFixture *test, const lk_appearance *look, lk_lights lights) {
    WarningLog log = {0};
    Image strip = draw_strip(test, look, lights, &log);
    assert_string_equal(log.text, "");
    return strip;
}

Image builtin_strip(WardrobeFixture *test, const char *icon, const char *state) {
    WarningLog log = {0};
    return draw_strip(test, look(test->fixture, "{'icon': 'builtin/%s', 'icon_state': '%s'}", icon, state),
                      LK_LIGHTS_ON, &log);
}

static const Json *step_into(const Json *container, const char *step) {
    if (container->type != JSON_ARRAY) {
        return container->type == JSON_OBJECT ? json_member(container, step) : NULL;
    }
    char *end = NULL;
    long left = strtol(step, &end, 10);
    JSON_FOR_EACH (item, container) {
        const Json *id = item->type == JSON_OBJECT ? json_member(item, "id") : NULL;
        if (*end ? id && text_equal(id->text, step) : left-- == 0) {
            return item;
        }
    }
    return NULL;
}

const char *json_at(WardrobeFixture *test, const char *json, const char *path) {
    Fixture *fixture = test->fixture;
    JsonDocument document = {0};
    assert_ok(json_parse(&document, span_of(json), &fixture->error), fixture->error);
    const Json *value = document.root;
    for (Span rest = span_of(path); value && rest.length > 0;) {
        Span step = span_take(&rest, '.');
        value = step_into(value, text_of(fixture, "%.*s", (int)step.length, step.start));
    }
    Buffer out = {0};
    lk_bytes bytes;
    if (value) {
        json_write_tree(&(JsonWriter){.out = &out}, value);
    }
    json_free(&document);
    require(buffer_give(&out, &bytes, NULL));
    char *text = keep_bytes(fixture, &bytes);
    for (char *quote = strchr(text, '"'); quote; quote = strchr(quote, '"')) {
        *quote = '\'';
    }
    return text;
}

const char *described_at(WardrobeFixture *test, const lk_character *character, const char *path) {
    lk_bytes json;
    require(lk_character_describe(character, &json, NULL));
    return json_at(test, keep_bytes(test->fixture, &json), path);
}

const char *catalogue_of(WardrobeFixture *test) {
    lk_bytes json;
    require(lk_wardrobe_catalogue(test->wardrobe, &json, NULL));
    return keep_bytes(test->fixture, &json);
}

size_t count_visible(const Image *image) {
    size_t count = 0;
    for (int y = image->area.top; y < image->area.bottom; y++) {
        for (int x = image->area.left; x < image->area.right; x++) {
            count += *image_at(image, x, y) != 0;
        }
    }
    return count;
}

const Height heights[HEIGHTS] = {{"medium", 0}, {"dwarf", -5}, {"shortest", -2}, {"short", -1},
                                 {"tall", 1},   {"taller", 2}, {"tallest", 3}};

int stature(WardrobeFixture *test, const lk_appearance *look) {
    lk_picture *picture = lk_draw(test->renderer, look, NULL, NULL);
    require(picture);
    const lk_picture_info *info = &picture->info;
    int rows = 0;
    for (int facing = 0; facing < info->facings; facing++) {
        for (int y = 0; y < info->height; y++) {
            Image row =
                image_cropped(picture_cell(picture, 0, facing), (Rect){info->x, y, info->x + 32, y + 1});
            if (count_visible(&row) > 0) {
                rows = MAX(rows, info->height - info->y - y);
                break;
            }
        }
    }
    lk_picture_free(picture);
    return rows;
}
