#include "pixel/png_read.h"
#include "support/raw_png.h"
#include "support/tiny_dmi.h"

/* Frees the file. */
static bool decode(Buffer *png, Image *image, lk_error *error) {
    Buffer description = {0};
    bool done = decode_png(png->data, png->size, image, &description, error);
    buffer_free(&description);
    buffer_free(png);
    return done;
}

#define GREY(level) RGB(level, level, level)
#define NONE                                                                                                 \
    { NULL, 0 }
#define TEXT(literal)                                                                                        \
    { literal, sizeof(literal) - 1 }

static void every_colour_type_and_depth_is_read(void **state) {
    Fixture *fixture = *state;
    static const struct {
        uint8_t type, depth;
        Span row, transparency;
        Pixel pixels[2];
    } cases[] = {
        {PNG_GREY, 1, TEXT("\0\x40"), NONE, {GREY(0), GREY(255)}},
        {PNG_GREY, 2, TEXT("\0\x60"), NONE, {GREY(85), GREY(170)}},
        {PNG_GREY, 4, TEXT("\0\x1e"), NONE, {GREY(0x11), GREY(0xee)}},
        {PNG_GREY, 4, TEXT("\0\x1e"), TEXT("\0\x0e"), {GREY(0x11), 0}},
        {PNG_GREY, 8, TEXT("\0\x07\xc0"), TEXT("\0\xc0"), {GREY(7), 0}},
        /* 0x00ff of 0xffff is nearer 1 than 0 of 255. */
        {PNG_GREY, 16, TEXT("\0\x80\x80\x00\xff"), NONE, {GREY(128), GREY(1)}},
        {PNG_GREY, 16, TEXT("\0\x80\x80\x80\x81"), TEXT("\x80\x81"), {GREY(128), 0}},
        {PNG_RGB, 8, TEXT("\0\1\2\3\4\5\6"), NONE, {RGB(1, 2, 3), RGB(4, 5, 6)}},
        {PNG_RGB, 8, TEXT("\0\1\2\3\4\5\6"), TEXT("\0\1\0\2\0\3"), {0, RGB(4, 5, 6)}},
        {PNG_RGB, 16, TEXT("\0\1\1\2\2\3\3\4\4\5\5\6\6"), NONE, {RGB(1, 2, 3), RGB(4, 5, 6)}},
        {PNG_PALETTE, 1, TEXT("\0\x80"), NONE, {RGB(4, 5, 6), RGB(1, 2, 3)}},
        {PNG_PALETTE, 2, TEXT("\0\x40"), TEXT("\0"), {RGB(4, 5, 6), 0}},
        {PNG_PALETTE, 4, TEXT("\0\x01"), TEXT("\xff\x80"), {RGB(1, 2, 3), RGBA(4, 5, 6, 128)}},
        {PNG_PALETTE, 8, TEXT("\0\1\0"), TEXT("\x09"), {RGB(4, 5, 6), RGBA(1, 2, 3, 9)}},
        {PNG_GREY_ALPHA, 8, TEXT("\0\7\x80\xc0\0"), NONE, {RGBA(7, 7, 7, 128), 0}},
        {PNG_GREY_ALPHA, 16, TEXT("\0\7\7\x80\x80\1\1\xff\xff"), NONE, {RGBA(7, 7, 7, 128), GREY(1)}},
        {PNG_RGBA, 8, TEXT("\0\1\2\3\4\xc0\xc0\xc0\0"), NONE, {RGBA(1, 2, 3, 4), 0}},
        {PNG_RGBA, 16, TEXT("\0\1\1\2\2\3\3\4\4\5\5\6\6\7\7\0\1"), NONE, {RGBA(1, 2, 3, 4), 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer png = {0};
        raw_png_begin(&png, (RawHeader){2, 1, cases[i].depth, cases[i].type, 0});
        raw_png_chunk(&png, "gAMA", BYTES("\0\1\x86\xa0")); /* 1.0, which must change nothing. */
        if (cases[i].type == PNG_PALETTE) {
            raw_png_chunk(&png, "PLTE", BYTES("\1\2\3\4\5\6"));
        }
        if (cases[i].transparency.start) {
            raw_png_chunk(&png, "tRNS", cases[i].transparency);
        }
        raw_png_end(&png, cases[i].row);
        Image image;
        assert_ok(decode(&png, &image, &fixture->error), fixture->error);
        image_zero_clear(&image);
        assert_memory_equal(image.pixels, cases[i].pixels, sizeof cases[i].pixels);
        image_free(&image);
    }
}

static void an_interlaced_file_is_read(void **state) {
    Fixture *fixture = *state;
    Buffer png = {0};
    raw_png_begin(&png, (RawHeader){3, 3, 8, PNG_GREY, 1});
    /* The pixels 1 to 9, in Adam7's passes 1, 4, 5, 6 (two rows) and 7. */
    raw_png_end(&png, BYTES("\0\1\0\3\0\7\x09\0\2\0\x08\0\4\5\6"));
    Image image;
    assert_ok(decode(&png, &image, &fixture->error), fixture->error);
    for (int i = 0; i < 9; i++) {
        assert_int_equal(image.pixels[i], GREY(i + 1));
    }
    image_free(&image);
}

static void a_description_is_found_in_any_text_chunk(void **state) {
    Fixture *fixture = *state;
    for (int kind = 0; kind < 5; kind++) {
        Buffer png = {0};
        raw_png_begin(&png, (RawHeader){1, 1, 8, PNG_GREY, 0});
        raw_png_chunk(&png, "tEXt", BYTES("Comment\0other"));
        if (kind == 0) {
            raw_png_chunk(&png, "tEXt", BYTES("Description\0wanted"));
        } else if (kind == 1) {
            raw_png_packed_chunk(&png, "zTXt", BYTES("Description\0\0"), BYTES("wanted"));
        } else if (kind == 2) {
            raw_png_chunk(&png, "iTXt", BYTES("Description\0\0\0de\0Text\0wanted"));
        } else if (kind == 3) {
            raw_png_packed_chunk(&png, "iTXt", BYTES("Description\0\1\0\0\0"), BYTES("wanted"));
        }
        raw_png_packed_chunk(&png, "IDAT", BYTES(""), BYTES("\0\1"));
        raw_png_chunk(&png, "tEXt", kind == 4 ? BYTES("Description\0wanted") : BYTES("Description\0later"));
        raw_png_chunk(&png, "IEND", BYTES(""));
        Image image;
        Buffer text = {0};
        assert_ok(decode_png(png.data, png.size, &image, &text, &fixture->error), fixture->error);
        assert_int_equal(text.size, 6);
        assert_memory_equal(text.data, "wanted", 6);
        image_free(&image);
        buffer_free(&text);
        buffer_free(&png);
    }
}

static void every_truncation_and_every_flipped_byte_is_refused(void **state) {
    Fixture *fixture = *state;
    Buffer png = raw_dmi(3, 2, span_of("# BEGIN DMI"));
    Buffer text = {0};
    Image image;
    for (size_t at = 0; at < png.size; at++) {
        buffer_clear(&text);
        assert_false(decode_png(png.data, at, &image, &text, &fixture->error));
        assert_error(fixture->error, LK_ERROR_INPUT, "truncated PNG");
        buffer_clear(&text);
        png.data[at] ^= 0x40;
        assert_false(decode_png(png.data, png.size, &image, &text, &fixture->error));
        assert_contains(fixture->error.message, "PNG");
        assert_null(image.pixels);
        png.data[at] ^= 0x40;
    }
    buffer_free(&text);
    buffer_free(&png);
}

static void sound_chunks_with_bad_contents_are_refused(void **state) {
    Fixture *fixture = *state;
    Buffer png = {0};
    Image image;
    raw_png_begin(&png, (RawHeader){1, 2, 8, PNG_GREY, 0});
    raw_png_end(&png, BYTES("\0\1"));
    assert_false(decode(&png, &image, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "damaged PNG");

    raw_png_begin(&png, (RawHeader){1, 1, 8, PNG_GREY, 0});
    raw_png_chunk(&png, "zTXt", BYTES("Description\0\0not zlib"));
    raw_png_end(&png, BYTES("\0\1"));
    assert_false(decode(&png, &image, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "its description does not unpack");
}

static void area_is_limited_and_width_is_not(void **state) {
    Fixture *fixture = *state;
    Buffer png = {0};
    Image image;
    raw_png_begin(&png, (RawHeader){8193, 8192, 8, PNG_GREY, 0});
    raw_png_end(&png, BYTES(""));
    assert_false(decode(&png, &image, &fixture->error));
    assert_error(fixture->error, LK_ERROR_LIMIT, "8193x8192 is past the limit of 64 M pixels");

    raw_png_begin(&png, (RawHeader){2000000, 1, 1, PNG_GREY, 0});
    raw_png_end(&png, (Span){arena_array(&fixture->arena, 250001, 1), 250001});
    assert_ok(decode(&png, &image, &fixture->error), fixture->error);
    assert_int_equal(image_get(&image, 1999999, 0), GREY(0));
    image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_colour_type_and_depth_is_read),
        FIXTURE_TEST(an_interlaced_file_is_read),
        FIXTURE_TEST(a_description_is_found_in_any_text_chunk),
        FIXTURE_TEST(every_truncation_and_every_flipped_byte_is_refused),
        FIXTURE_TEST(sound_chunks_with_bad_contents_are_refused),
        FIXTURE_TEST(area_is_limited_and_width_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
