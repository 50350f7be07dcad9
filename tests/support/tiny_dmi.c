#include "support/tiny_dmi.h"

#include "pixel/png_write.h"

static int image_count(const TinyState *state) {
    return MAX(state->dirs, 1) * MAX(state->frames, 1);
}

const char *write_dmi(Fixture *fixture, const char *name, int width, int height, const TinyState *states,
                      size_t count) {
    Buffer text = {0};
    int images = 0;
    buffer_print(&text, "# BEGIN DMI\nversion = 4.0\n\twidth = %d\n\theight = %d\n", width, height);
    for (const TinyState *state = states; state < states + count; state++) {
        buffer_print(&text, "state = \"%s\"\n\tdirs = %d\n\tframes = %d\n", state->name ? state->name : "",
                     MAX(state->dirs, 1), MAX(state->frames, 1));
        if (state->extra) {
            buffer_print(&text, "\t%s\n", state->extra);
        }
        images += image_count(state);
    }
    buffer_append_text(&text, "# END DMI\n");
    assert_ok(buffer_finish(&text, &fixture->error), fixture->error);

    Image column;
    assert_ok(image_new(&column, width, (int64_t)height * images, &fixture->error), fixture->error);
    int at = 0;
    for (const TinyState *state = states; state < states + count; state++) {
        for (int i = 0; i < image_count(state) * width * height; i++, at++) {
            *image_at(&column, at % width, at / width) =
                state->fills ? state->fills[i / (width * height)] : state->pixels[i];
        }
    }
    Buffer png = {0};
    assert_ok(encode_png_small(&column, span_of(text.data), &png, &fixture->error), fixture->error);
    const char *path = write_bytes(fixture, name, png.data, png.size);
    buffer_free(&png);
    buffer_free(&text);
    image_free(&column);
    return path;
}

const char *write_icon(Fixture *fixture, const char *name, int width, int height, const Pixel *pixels) {
    return write_dmi(fixture, name, width, height, &(TinyState){.pixels = pixels}, 1);
}

const char *write_filled_icon(Fixture *fixture, const char *name, int width, int height, Pixel color) {
    return write_dmi(fixture, name, width, height, &(TinyState){.fills = &color}, 1);
}

const char *write_pixel_icon(Fixture *fixture, const char *name, Pixel color) {
    return write_filled_icon(fixture, name, 1, 1, color);
}
