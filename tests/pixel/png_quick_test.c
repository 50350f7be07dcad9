#include "pixel/png_quick.h"
#include "pixel/png_read.h"
#include "pixel/png_strip.h"
#include "pixel/png_write.h"
#include "support/check.h"
#include "support/random.h"
#include "support/raw_png.h"

/* Runs, repeats from above and lone pixels, as in a sprite sheet. */
static Image random_sheet(Random *random, int width, int height) {
    Image image;
    require(image_new(&image, width, height, NULL));
    for (int i = 0; i < width * height;) {
        int kind = random_int(random, 0, 3);
        int back = kind == 0 ? width : random_int(random, 1, 9000);
        Pixel color = random_pixel(random);
        for (int run = random_int(random, 1, random_one_in(random, 9) ? 200 : 9);
             run > 0 && i < width * height; run--, i++) {
            color = kind == 3 ? (Pixel)random_bits(random) : color;
            image.pixels[i] = kind < 2 && i >= back ? image.pixels[i - back] : color;
        }
    }
    return image;
}

static int predicted(int filter, int a, int b, int c) {
    int p = a + b - c;
    int nearer = abs(p - b) <= abs(p - c) ? b : c;
    const int guesses[] = {0, a, b, (a + b) / 2, abs(p - a) <= abs(p - nearer) ? a : nearer};
    return guesses[filter];
}

static void append_filtered(Buffer *rows, const Image *image, int y, char filter) {
    buffer_append(rows, &filter, 1);
    for (int i = 0; i < 4 * image->area.right; i++) {
        int near[4];
        for (int k = 0; k < 4; k++) {
            near[k] = (int)pixel_channel(image_get(image, i / 4 - k % 2, y - k / 2), i % 4);
        }
        uint8_t byte = (uint8_t)(near[0] - predicted(filter, near[1], near[2], near[3]));
        buffer_append(rows, &byte, 1);
    }
}

static void assert_unpacks(Buffer *rows, const PngLayout *layout, Image *expected) {
    Buffer chunks = {0};
    Image image;
    raw_png_end(&chunks, (Span){rows->data, rows->size});
    require(png_unpack_quickly((Span){chunks.data, chunks.size}, layout, &image));
    assert_true(image_same_pixels(&image, expected));
    image_free(&image);
    assert_false(png_unpack_quickly((Span){chunks.data, chunks.size - 1}, layout, &image));
    image_free(expected);
    buffer_free(&chunks);
    buffer_free(rows);
}

static void every_filter_is_undone(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        PngLayout layout = {random_int(&random, 1, 40), random_int(&random, 1, 24), 0, NULL};
        Image sheet = random_sheet(&random, layout.width, layout.height);
        Buffer rows = {0};
        for (int y = 0; y < layout.height; y++) {
            append_filtered(&rows, &sheet, y, (char)random_int(&random, 0, 4));
        }
        assert_unpacks(&rows, &layout, &sheet);
    }
}

static void indices_of_every_depth_are_looked_up(void **state) {
    (void)state;
    Random random = {2};
    Pixel palette[256];
    for (size_t i = 0; i < COUNT_OF(palette); i++) {
        palette[i] = (Pixel)random_bits(&random);
    }
    for (int round = 0; round < 80; round++) {
        int bits = 1 << round % 4;
        PngLayout layout = {random_int(&random, 1, 20), 3, bits, palette};
        Image sheet = random_sheet(&random, layout.width, layout.height);
        Buffer rows = {0};
        for (int y = 0; y < layout.height; y++) {
            uint8_t row[21] = {0};
            for (int x = 0; x < layout.width; x++) {
                int index = random_int(&random, 0, (1 << bits) - 1);
                *image_at(&sheet, x, y) = palette[index];
                row[1 + x * bits / 8] |= (uint8_t)(index << (8 - bits - x * bits % 8));
            }
            buffer_append(&rows, row, 1 + (size_t)(layout.width * bits + 7) / 8);
        }
        assert_unpacks(&rows, &layout, &sheet);
    }
}

static void a_strip_decodes_to_its_pixels(void **state) {
    (void)state;
    Random random = {3};
    const int widths[] = {1, 2, 3, 64, 65, 500, STRIP_WINDOW_PIXELS + 1, 5 * STRIP_WINDOW_PIXELS};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        Image sheet = random_sheet(&random, widths[i], 5);
        Buffer png = {0};
        Image back;
        lk_error error;
        assert_ok(encode_png_strip(&sheet, &png, &error), error);
        assert_ok(decode_png(png.data, png.size, &back, &(Buffer){0}, &error), error);
        assert_true(rect_equal(back.area, sheet.area) && image_same_pixels(&back, &sheet));
        assert_true(widths[i] < 500 || png.size < (size_t)rect_area(sheet.area) * sizeof(Pixel) * 3 / 4);
        image_free(&back);
        image_free(&sheet);
        buffer_free(&png);
    }
}

/* Rows of one pixel, rows longer than deflate's window, and pictures larger than it, in few colours and many.
 */
static void a_sprite_decodes_to_its_pixels(void **state) {
    (void)state;
    Random random = {4};
    const int sizes[][2] = {{1, 1},    {2, 1},    {1, 700},
                            {3, 300},  {128, 32}, {384, 96},
                            {8191, 4}, {8192, 4}, {MOST_SPRITE_PIXELS, 1}};
    PngEncoder encoder = {0};
    for (size_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        Image sheet = random_sheet(&random, sizes[i / 4][0], sizes[i / 4][1]);
        const Pixel kept_bits[] = {0, 0x80000001, 0x83030003, 0xffffffff};
        for (int64_t at = 0; at < rect_area(sheet.area); at++) {
            sheet.pixels[at] &= kept_bits[i % 4];
        }
        Buffer png = {0};
        Image back;
        lk_error error;
        assert_ok(encode_png_fast(&encoder, &sheet, &png, &error), error);
        assert_ok(decode_png(png.data, png.size, &back, &(Buffer){0}, &error), error);
        assert_true(rect_equal(back.area, sheet.area) && image_same_pixels(&back, &sheet));
        assert_true(i % 4 > 0 || png.size < 100 + encoder.rows.bytes.size / 50);
        image_free(&back);
        image_free(&sheet);
        buffer_free(&png);
    }
    png_encoder_free(&encoder);
}

static void no_line_feed_ends_the_alphas(void **state) {
    (void)state;
    Pixel pixels[2 + PIXEL_SLACK] = {0, 0x0a123456};
    PngEncoder encoder = {0};
    Buffer png = {0};
    require(encode_png_fast(&encoder, &(Image){pixels, 2, {0, 0, 2, 1}, false}, &png, NULL));
    Span alphas = find_chunk((Span){png.data, png.size}, "tRNS", 0);
    assert_int_equal(alphas.length, 3);
    assert_memory_equal(alphas.start, "\0\n\xff", 3);
    assert_int_equal(find_chunk((Span){png.data, png.size}, "PLTE", 0).length, 9);
    png_encoder_free(&encoder);
    buffer_free(&png);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_line_feed_ends_the_alphas),
        cmocka_unit_test(every_filter_is_undone),
        cmocka_unit_test(indices_of_every_depth_are_looked_up),
        cmocka_unit_test(a_strip_decodes_to_its_pixels),
        cmocka_unit_test(a_sprite_decodes_to_its_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
