#include "support/tailor.h"

#include "base/json_writer.h"
#include "base/util.h"
#include "pixel/picture.h"

#include <stdio.h>

int tailor_setup(void **state) {
    Tailor *tailor = calloc(1, sizeof *tailor);
    require(tailor && fixture_setup((void **)&tailor->fixture) == 0);
    tailor->renderer = lk_renderer_new(tailor->fixture->context, NULL);
    require(tailor->renderer && try_load(tailor, (lk_wardrobe_options){0}));
    *state = tailor;
    return 0;
}

int tailor_teardown(void **state) {
    Tailor *tailor = *state;
    for (size_t i = 0; i < tailor->characters.size / sizeof(void *); i++) {
        lk_character_release(((void **)tailor->characters.data)[i]);
    }
    for (size_t i = 0; i < tailor->wardrobes.size / sizeof(void *); i++) {
        lk_wardrobe_free(((void **)tailor->wardrobes.data)[i]);
    }
    buffer_free(&tailor->characters);
    buffer_free(&tailor->wardrobes);
    lk_renderer_free(tailor->renderer);
    int status = fixture_teardown((void **)&tailor->fixture);
    free(tailor);
    return status;
}

static lk_warnings fresh_warnings(Tailor *tailor) {
    tailor->warnings.count = 0;
    tailor->warnings.text[0] = '\0';
    return warnings_into(&tailor->warnings);
}

__attribute__((format(printf, 2, 0))) static const char *json_from(Tailor *tailor, const char *format,
                                                                   va_list arguments) {
    char *text = NULL;
    require(vasprintf(&text, format, arguments) >= 0);
    const char *json = json_of(tailor->fixture, "%s", text);
    free(text);
    return json;
}

const lk_wardrobe *try_load(Tailor *tailor, lk_wardrobe_options options) {
    options.size = sizeof options;
    options.warnings = fresh_warnings(tailor);
    const lk_wardrobe *wardrobe = lk_wardrobe_load(&options, &tailor->fixture->error);
    buffer_append(&tailor->wardrobes, &wardrobe, sizeof(void *));
    tailor->wardrobe = wardrobe ? wardrobe : tailor->wardrobe;
    return wardrobe;
}

const lk_wardrobe *try_additions(Tailor *tailor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *members = json_from(tailor, format, arguments);
    va_end(arguments);
    const char *json = json_of(tailor->fixture, "{'wardrobe': 1, 'include': ['builtin'], %s}", members);
    return try_load(tailor,
                    (lk_wardrobe_options){.json = json, .json_size = strlen(json), .json_name = "mine"});
}

const lk_character *keep_character(Tailor *tailor, const lk_character *character) {
    assert_ok(character, tailor->fixture->error);
    buffer_append(&tailor->characters, &character, sizeof(void *));
    return character;
}

const lk_character *character_of(Tailor *tailor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *json = json_from(tailor, format, arguments);
    va_end(arguments);
    lk_character_options options = {.size = sizeof options, .warnings = fresh_warnings(tailor)};
    return keep_character(
        tailor, lk_character_parse(tailor->wardrobe, json, strlen(json), &options, &tailor->fixture->error));
}

const lk_character *try_change(Tailor *tailor, const lk_character *character, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *json = json_from(tailor, format, arguments);
    va_end(arguments);
    const lk_character *result = lk_character_change(character, json, strlen(json), &tailor->fixture->error);
    return result ? keep_character(tailor, result) : NULL;
}

const lk_character *changed(Tailor *tailor, const lk_character *character, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *json = json_from(tailor, format, arguments);
    va_end(arguments);
    return keep_character(tailor,
                          lk_character_change(character, json, strlen(json), &tailor->fixture->error));
}

const lk_appearance *try_dress(Tailor *tailor, const lk_character *character, const char *only) {
    lk_dress_options options = {.size = sizeof options, .only = only, .warnings = fresh_warnings(tailor)};
    const lk_appearance *look =
        lk_dress(tailor->fixture->context, character, &options, &tailor->fixture->error);
    return look ? keep(tailor->fixture, look) : NULL;
}

const lk_appearance *dressed(Tailor *tailor, const lk_character *character, const char *only) {
    const lk_appearance *look = try_dress(tailor, character, only);
    assert_ok(look, tailor->fixture->error);
    return look;
}

static Image draw_strip(Tailor *tailor, const lk_appearance *look, lk_lights lights, WarningLog *log) {
    lk_draw_options options = {
        .size = sizeof options, .canvas = LK_CANVAS_TILE, .lights = lights, .warnings = warnings_into(log)};
    lk_picture *picture = lk_draw(tailor->renderer, look, &options, &tailor->fixture->error);
    assert_ok(picture, tailor->fixture->error);
    Image strip = {.pixels = arena_array(&tailor->fixture->arena, STRIP_PIXELS, sizeof(Pixel)),
                   .stride = STRIP_WIDTH,
                   .area = {0, 0, STRIP_WIDTH, 32}};
    require(strip.pixels);
    image_copy(&strip, &picture->sheet);
    lk_picture_free(picture);
    return strip;
}

Image tile_strip(Tailor *tailor, const lk_appearance *look, lk_lights lights) {
    WarningLog log = {0};
    Image strip = draw_strip(tailor, look, lights, &log);
    assert_string_equal(log.text, "");
    return strip;
}

Image builtin_strip(Tailor *tailor, const char *icon, const char *state) {
    WarningLog log = {0};
    return draw_strip(tailor,
                      look(tailor->fixture, "{'icon': 'builtin/%s', 'icon_state': '%s'}", icon, state),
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

const char *json_at(Tailor *tailor, const char *json, const char *path) {
    Fixture *fixture = tailor->fixture;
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

const char *described_at(Tailor *tailor, const lk_character *character, const char *path) {
    lk_bytes json;
    require(lk_character_describe(character, &json, NULL));
    return json_at(tailor, keep_bytes(tailor->fixture, &json), path);
}

const char *catalogue_of(Tailor *tailor) {
    lk_bytes json;
    require(lk_wardrobe_catalogue(tailor->wardrobe, &json, NULL));
    return keep_bytes(tailor->fixture, &json);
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

int stature(Tailor *tailor, const lk_appearance *look) {
    lk_picture *picture = lk_draw(tailor->renderer, look, NULL, NULL);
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
