#include "support/page.h"

#include "base/base64.h"
#include "base/json_writer.h"
#include "icon/icon.h"
#include "pixel/png_read.h"

#include <math.h>

static Image blank_image(Fixture *fixture, int width, int height) {
    Pixel *pixels = arena_array(&fixture->arena, (size_t)width * (size_t)height + PIXEL_SLACK, sizeof(Pixel));
    require(pixels);
    return (Image){pixels, width, {0, 0, width, height}, false};
}

Image decoded_png(Fixture *fixture, const void *bytes, size_t size) {
    Image image;
    Buffer description = {0};
    assert_ok(decode_png(bytes, size, &image, &description, &fixture->error), fixture->error);
    Image kept = blank_image(fixture, rect_width(image.area), rect_height(image.area));
    image_copy(&kept, &image);
    image_free(&image);
    buffer_free(&description);
    return kept;
}

static const Json *find(const Json *value, const char *path) {
    for (Span rest = span_of(path); value && rest.length > 0;) {
        Span key = span_take(&rest, '.');
        for (value = value->first; value && !span_is(key, value->key);) {
            value = value->next;
        }
    }
    return value;
}

static int whole(const Json *object, const char *key) {
    const Json *value = find(object, key);
    require(value && value->type == JSON_NUMBER);
    return (int)value->number;
}

static double entry(const Json *list, int index) {
    const Json *value = list->first;
    for (; value && index > 0; index--) {
        value = value->next;
    }
    require(value);
    return value->number;
}

static Image image_at_path(const Page *page, const char *path) {
    const Json *url = find(page->root, path);
    Buffer png = {0};
    if (!url) {
        return (Image){0};
    }
    assert_ok(data_url_decode(url->text, &png, &page->fixture->error), page->fixture->error);
    Image image = decoded_png(page->fixture, png.data, png.size);
    buffer_free(&png);
    return image;
}

static const Json *kept_tree(Fixture *fixture, const Json *value) {
    if (!value) {
        return NULL;
    }
    Json *copy = arena_take(&fixture->arena, sizeof *copy);
    require(copy);
    *copy = *value;
    copy->key = value->key ? text_of(fixture, "%s", value->key) : NULL;
    copy->next = kept_tree(fixture, value->next);
    if (value->type == JSON_STRING) {
        copy->text = text_of(fixture, "%s", value->text);
    } else if (value->type == JSON_ARRAY || value->type == JSON_OBJECT) {
        copy->first = kept_tree(fixture, value->first);
    }
    return copy;
}

Page page_of(Fixture *fixture, const lk_appearance *look, lk_preview_options options) {
    lk_error *error = &fixture->error;
    lk_renderer *renderer = lk_renderer_new(fixture->context, error);
    lk_bytes json;
    options.size = sizeof options;
    const lk_drawing *drawing = renderer ? lk_preview(renderer, look, &options, error) : NULL;
    assert_ok(drawing && lk_drawing_json(drawing, NULL, &json, error), *error);
    Page page = {.fixture = fixture, .look = look, .text = keep_bytes(fixture, &json)};
    page.awaits_reading = lk_drawing_get_info(drawing)->awaits_reading;
    lk_drawing_release(drawing);
    lk_renderer_free(renderer);

    JsonDocument document = {0};
    assert_ok(json_parse(&document, span_of(page.text), error), *error);
    page.root = kept_tree(fixture, document.root);
    json_free(&document);
    page.strip = image_at_path(&page, "image");
    page.patches = image_at_path(&page, "animation.image");
    return page;
}

const char *page_text(const Page *page, const char *path) {
    const Json *value = find(page->root, path);
    Buffer out = {0};
    lk_bytes bytes;
    if (!value) {
        return "";
    }
    json_write_tree(&(JsonWriter){.out = &out}, value);
    require(buffer_give(&out, &bytes, NULL));
    char *text = keep_bytes(page->fixture, &bytes);
    for (char *quote = strchr(text, '"'); quote; quote = strchr(quote, '"')) {
        *quote = '\'';
    }
    return text;
}

static int offset_at(const Json *steps, int64_t ms) {
    int64_t period = 0;
    JSON_FOR_EACH (step, steps) {
        require(entry(step, 1) > 0);
        period += (int64_t)entry(step, 1);
    }
    require(period > 0);
    const Json *step = steps->first;
    for (ms %= period; ms >= (int64_t)entry(step, 1); step = step->next) {
        ms -= (int64_t)entry(step, 1);
    }
    return (int)entry(step, 0);
}

static void lay_patches(const Page *page, const Json *regions, int64_t ms, const Image *frame) {
    JSON_FOR_EACH (region, regions) {
        const Json *box = find(region, "box");
        int offset = offset_at(find(region, "steps"), ms);
        if (offset >= 0) {
            int left = whole(page->root, "animation.left") + offset;
            Rect block = {left, 0, left + (int)entry(box, 2), (int)entry(box, 3)};
            Image patch = image_cropped(page->patches, block);
            require(rect_equal(patch.area, block));
            patch = image_placed(patch, (int)entry(box, 0), (int)entry(box, 1));
            image_copy(frame, &patch);
        }
    }
}

static Image with_rows_moved(const Page *page, const Json *runs, const Image *frame) {
    Image moved = blank_image(page->fixture, rect_width(frame->area), rect_height(frame->area));
    image_copy(&moved, frame);
    int left = whole(page->root, "x");
    JSON_FOR_EACH (run, runs) {
        int source = (int)entry(run, 2);
        for (int row = 0; row < entry(run, 1); row++) {
            for (int x = left; x < left + TILE; x++) {
                *image_at(&moved, x, (int)entry(run, 0) + row) =
                    source < 0 ? 0 : *image_at(frame, x, source + row);
            }
        }
    }
    return moved;
}

/* Before its transform, placed so that the tile's top left is the origin. */
static Image shown_frame(const Page *page, bool is_glow, int facing, int64_t ms) {
    const Json *root = page->root;
    Image frame = blank_image(page->fixture, whole(root, "width"), whole(root, "height"));
    int left = whole(find(root, is_glow ? "glow_frames" : "frames"), dir_names[facing]);
    Image strip = image_moved(page->strip, -left, 0);
    image_copy(&frame, &strip);
    const Json *regions = find(find(root, "animation.facings"), dir_names[facing]);
    if (regions && !is_glow) {
        lay_patches(page, regions, ms, &frame);
    }
    frame = find(root, "rows") ? with_rows_moved(page, find(root, "rows"), &frame) : frame;
    return image_moved(frame, -whole(root, "x"), whole(root, "y") + TILE - frame.area.bottom);
}

static Pixel sized_pixel(const Image *frame, const Affine *map, int x, int y) {
    double centre = TILE / 2.0;
    double u = x + 0.5 - centre - map->c;
    double v = centre - (y + 0.5) - map->f;
    double determinant = map->a * map->e - map->b * map->d;
    return determinant == 0
               ? 0
               : image_get(frame, (int)floor(centre + (map->e * u - map->b * v) / determinant - 1e-6),
                           (int)floor(centre - (map->a * v - map->d * u) / determinant - 1e-6));
}

static void compare_facing(const Page *page, bool is_glow, int facing, int64_t ms, const Image *drawn) {
    const Json *six = find(page->root, "transform");
    Affine map = six ? (Affine){entry(six, 0), entry(six, 1), entry(six, 2),
                                entry(six, 3), entry(six, 4), entry(six, 5)}
                     : AFFINE_IDENTITY;
    Image frame = shown_frame(page, is_glow, facing, ms);
    Rect area = rect_grown(rect_union(drawn->area, frame.area), 1, 1);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            Pixel shown = sized_pixel(&frame, &map, x, y);
            if (shown != image_get(drawn, x, y)) {
                fail_at(__FILE__, __LINE__, "%s at %d ms, pixel (%d, %d): %08x, not %08x, for\n%s",
                        dir_names[facing], (int)ms, x, y, shown, image_get(drawn, x, y),
                        saved(page->fixture, page->look));
            }
        }
    }
}

static void compare_facings(const Page *page, bool is_glow, int64_t ms) {
    lk_error *error = &page->fixture->error;
    lk_draw_options options = {
        .size = sizeof options, .time_ms = ms, .lights = is_glow ? LK_GLOW_MASK : LK_LIGHTS_ON};
    lk_renderer *renderer = lk_renderer_new(page->fixture->context, error);
    lk_picture *picture = renderer ? lk_draw(renderer, page->look, &options, error) : NULL;
    assert_ok(picture, *error);
    const lk_picture_info *info = lk_picture_get_info(picture);
    for (int facing = 0; facing < FACINGS; facing++) {
        Image drawn = {(Pixel *)(void *)lk_picture_pixels(picture, 0) + facing * info->facing_width,
                       info->width,
                       {0, 0, info->facing_width, info->height},
                       false};
        drawn = image_moved(drawn, -info->x, info->y + TILE - info->height);
        compare_facing(page, is_glow, facing, ms, &drawn);
    }
    lk_picture_free(picture);
    lk_renderer_free(renderer);
}

void assert_page_shows_look(const Page *page, int64_t ms) {
    compare_facings(page, false, ms);
}

void assert_page_shows_glow(const Page *page) {
    compare_facings(page, true, 0);
}

Image png_file(Fixture *fixture, const char *name) {
    size_t size = 0;
    const char *bytes = read_bytes(fixture, name, &size);
    return decoded_png(fixture, bytes, size);
}
