/* Each format is encoded, then decoded again. */
#include "icon/icon.h"
#include "pixel/picture.h"
#include "pixel/png_read.h"
#include "support/failing_alloc.h"
#include "support/random.h"
#include "support/raw_png.h"
#include "support/tiny_dmi.h"

#include <gif_lib.h>

/* Four facings of 9x7, with 100 ms more for each frame than for the one before. */
static lk_picture *random_picture(Random *random, int frames, int color_count) {
    lk_picture *picture = picture_new(
        &(lk_picture_info){.facings = 4, .facing_width = 9, .height = 7, .frames = frames}, 1, NULL);
    require(picture);
    for (int64_t i = 0; i < rect_area(picture->sheet.area); i++) {
        picture->sheet.pixels[i] =
            i % 36 < 10 ? 0 : random_pixel(&(Random){(uint64_t)random_int(random, 1, color_count)});
    }
    for (int frame = 0; frame < frames; frame++) {
        picture->frame_ms[frame] = 25 + 100 * (uint32_t)frame;
    }
    return picture;
}

static Span encoded(Fixture *fixture, const lk_picture *picture, lk_format format) {
    lk_bytes file;
    assert_ok(lk_picture_encode(picture, format, &file, &fixture->error), fixture->error);
    size_t size = file.size;
    return (Span){keep_bytes(fixture, &file), size};
}

static void check_png(Span png, const Image *expected) {
    Image image;
    lk_error error;
    assert_ok(decode_png(png.start, png.length, &image, &(Buffer){0}, &error), error);
    assert_true(rect_equal(image.area, expected->area) && image_same_pixels(&image, expected));
    image_free(&image);
}

static void a_png_has_a_palette_up_to_256_colours(void **state) {
    Fixture *fixture = *state;
    Random random = {5};
    for (int colors = 255; colors <= 257; colors++) {
        lk_picture *picture = random_picture(&random, 2, 1);
        for (int i = 0; i < 2 * 36 * 7; i++) {
            picture->sheet.pixels[i] = i < colors - 1 ? RGBA(i, 7, 0, 1 + i % 255) : 0;
        }
        Span png = encoded(fixture, picture, LK_FORMAT_PNG);
        check_png(png, &picture->sheet);
        assert_int_equal(find_chunk(png, "PLTE", 0).length, colors <= 256 ? 3 * colors : 0);
        lk_picture_free(picture);
    }
}

/* Makes a still PNG of one frame's data. */
static void check_apng_frame(Span apng, const lk_picture *picture, int frame) {
    Buffer still = {0};
    buffer_append(&still, apng.start, 8);
    static const char *const shared[] = {"IHDR", "PLTE", "tRNS"};
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        if (find_chunk(apng, shared[i], 0).start) {
            raw_png_chunk(&still, shared[i], find_chunk(apng, shared[i], 0));
        }
    }
    Span data = frame ? find_chunk(apng, "fdAT", frame - 1) : find_chunk(apng, "IDAT", 0);
    if (frame) {
        assert_int_equal(read_big_endian(data.start, 4), 2 * frame);
        data = (Span){data.start + 4, data.length - 4};
    }
    raw_png_chunk(&still, "IDAT", data);
    raw_png_chunk(&still, "IEND", BYTES(""));
    Image expected = picture_frame(picture, frame);
    check_png((Span){still.data, still.size}, &expected);
    buffer_free(&still);

    const char *control = find_chunk(apng, "fcTL", frame).start;
    assert_int_equal(read_big_endian(control, 4), frame ? 2 * frame - 1 : 0);
    assert_int_equal(read_big_endian(control + 20, 2) * 1000,
                     picture->frame_ms[frame] * read_big_endian(control + 22, 2));
    assert_int_equal(control[25], 0); /* The frame replaces the last, and is not blended over it. */
}

static void an_apng_keeps_every_frame_and_time(void **state) {
    Fixture *fixture = *state;
    Random random = {6};
    for (int colors = 10; colors <= 10000; colors *= 1000) {
        lk_picture *picture = random_picture(&random, 4, colors);
        picture->frame_ms[3] = 123450;
        picture->info.plays = 3;
        Span apng = encoded(fixture, picture, LK_FORMAT_APNG);
        assert_memory_equal(find_chunk(apng, "acTL", 0).start, "\0\0\0\4\0\0\0\3", 8);
        Image first = picture_frame(picture, 0);
        check_png(apng, &first);
        for (int frame = 0; frame < 4; frame++) {
            check_apng_frame(apng, picture, frame);
        }
        lk_picture_free(picture);
    }
}

static GifFileType *as_gif(Fixture *fixture, const lk_picture *picture) {
    Span file = encoded(fixture, picture, LK_FORMAT_GIF);
    GifFileType *gif = DGifOpenFileName(write_bytes(fixture, "a.gif", file.start, file.length), NULL);
    require(gif && DGifSlurp(gif) == GIF_OK);
    return gif;
}

static GraphicsControlBlock control_of(GifFileType *gif, int frame) {
    GraphicsControlBlock control;
    require(DGifSavedExtensionToGCB(gif, frame, &control) == GIF_OK);
    return control;
}

static void check_gif_frame(GifFileType *gif, const lk_picture *picture, int frame, double slack) {
    GraphicsControlBlock control = control_of(gif, frame);
    assert_int_equal(control.DisposalMode, DISPOSE_BACKGROUND);
    const uint8_t *pixel = lk_picture_pixels(picture, frame);
    for (int i = 0; i < picture->info.width * picture->info.height; i++, pixel += 4) {
        int index = gif->SavedImages[frame].RasterBits[i];
        assert_int_equal(index == control.TransparentColor, pixel[3] < 128);
        if (pixel[3] >= 128) {
            assert_near(gif->SColorMap->Colors[index].Red, pixel[0], slack);
            assert_near(gif->SColorMap->Colors[index].Green, pixel[1], slack);
            assert_near(gif->SColorMap->Colors[index].Blue, pixel[2], slack);
        }
    }
}

static void a_gif_is_exact_until_colours_run_out(void **state) {
    Fixture *fixture = *state;
    Random random = {7};
    static const int color_counts[] = {1, 3, 255, 100000};
    for (size_t i = 0; i < COUNT_OF(color_counts); i++) {
        lk_picture *picture = random_picture(&random, 8, color_counts[i]);
        GifFileType *gif = as_gif(fixture, picture);
        assert_int_equal(gif->ImageCount, 8);
        for (int frame = 0; frame < 8; frame++) {
            /* 255 boxes split the colour cube about 6 ways along each side: 43 levels each. */
            check_gif_frame(gif, picture, frame, color_counts[i] <= 255 ? 0 : 43);
        }
        DGifCloseFile(gif, NULL);
        lk_picture_free(picture);
    }
}

static void gif_rounding_never_adds_up(void **state) {
    Fixture *fixture = *state;
    lk_picture *picture = random_picture(&(Random){8}, 6, 5);
    /* These end at 25, 50, 52, 85, 118 and 1118 ms. The third is too short to show. */
    memcpy(picture->frame_ms, (uint32_t[]){25, 25, 2, 33, 33, 1000}, 6 * sizeof(uint32_t));
    static const int hundredths[] = {3, 2, 4, 3, 100};
    GifFileType *gif = as_gif(fixture, picture);
    assert_int_equal(gif->ImageCount, 5);
    for (int frame = 0; frame < 5; frame++) {
        assert_int_equal(control_of(gif, frame).DelayTime, hundredths[frame]);
    }
    DGifCloseFile(gif, NULL);
    lk_picture_free(picture);
}

static void frames_too_short_for_browsers_are_merged(void **state) {
    static const uint32_t lengths[] = {1, 10, 10, 10, 14, 20, 500};
    Fixture *fixture = *state;
    Random random = {12};
    for (int round = 0; round < 60; round++) {
        int frames = random_int(&random, 2, 9);
        lk_picture *picture = random_picture(&random, frames, 5);
        picture->info.plays = round % 2;
        int whole_ms = 0;
        for (int frame = 0; frame < frames; frame++) {
            picture->frame_ms[frame] = lengths[random_int(&random, frame < 2, COUNT_OF(lengths) - 1)];
            whole_ms += (int)picture->frame_ms[frame];
        }
        GifFileType *gif = as_gif(fixture, picture);
        int hundredths = 0;
        for (int frame = 0; frame < gif->ImageCount; frame++) {
            assert_true(control_of(gif, frame).DelayTime >= 2);
            hundredths += control_of(gif, frame).DelayTime;
        }
        assert_int_equal(hundredths, (whole_ms + 5) / 10);
        DGifCloseFile(gif, NULL);
        Span apng = encoded(fixture, picture, LK_FORMAT_APNG);
        for (int frame = 0; frame < (int)read_big_endian(find_chunk(apng, "acTL", 0).start, 4); frame++) {
            int ms = (int)read_big_endian(find_chunk(apng, "fcTL", frame).start + 20, 2);
            assert_true(ms > 10);
            whole_ms -= ms;
        }
        assert_int_equal(whole_ms, 0);
        lk_picture_free(picture);
    }
}

static void merging_keeps_long_frames_and_the_one_at_rest(void **state) {
    (void)state;
    lk_picture *picture = random_picture(&(Random){13}, 5, 5);
    memcpy(picture->frame_ms, (uint32_t[]){10, 500, 10, 300, 10}, 5 * sizeof(uint32_t));
    static const ShownFrame expected[][3] = {{{1, 510}, {3, 320}}, {{1, 510}, {3, 300}, {4, 20}}};
    for (int plays = 0; plays < 2; plays++) {
        int count = 0;
        picture->info.plays = plays;
        ShownFrame *shown = picture_frames_to_show(picture, 10, &count);
        assert_int_equal(count, 2 + plays);
        assert_memory_equal(shown, expected[plays], (size_t)count * sizeof *shown);
        free(shown);
    }
    lk_picture_free(picture);
}

static void a_gif_counts_repeats_and_not_plays(void **state) {
    Fixture *fixture = *state;
    lk_picture *picture = random_picture(&(Random){9}, 2, 5);
    static const int plays_and_repeats[][2] = {{0, 0}, {1, -1}, {3, 2}};
    for (size_t i = 0; i < COUNT_OF(plays_and_repeats); i++) {
        picture->info.plays = plays_and_repeats[i][0];
        Span gif = encoded(fixture, picture, LK_FORMAT_GIF);
        const char *block = memmem(gif.start, gif.length, "NETSCAPE2.0\3\1", 13);
        assert_int_equal(block ? block[13] : -1, plays_and_repeats[i][1]);
    }
    lk_picture_free(picture);
}

static void a_dmi_has_a_direction_for_each_facing(void **state) {
    Fixture *fixture = *state;
    lk_picture *picture = random_picture(&(Random){10}, 3, 1000);
    picture->info.plays = 2;
    Span file = encoded(fixture, picture, LK_FORMAT_DMI);
    lk_icon *icon = lk_icon_decode(file.start, file.length, &fixture->error);
    lk_picture *back = icon ? lk_icon_extract(icon, NULL, &fixture->error) : NULL;
    assert_ok(back, fixture->error);
    assert_memory_equal(&back->info, &picture->info, sizeof back->info);
    assert_memory_equal(icon->states->facts.delays, ((double[]){0.25, 1.25, 2.25}), 3 * sizeof(double));
    assert_true(image_same_pixels(&back->sheet, &picture->sheet));
    lk_picture_free(back);
    lk_icon_free(icon);
    lk_picture_free(picture);
}

static void equal_neighbours_become_one_frame(void **state) {
    (void)state;
    lk_picture *picture =
        picture_new(&(lk_picture_info){.facings = 1, .facing_width = 1, .height = 1, .frames = 6}, 1, NULL);
    require(picture);
    memcpy(picture->sheet.pixels, (Pixel[]){1, 1, 2, 3, 3, 1}, 6 * sizeof(Pixel));
    memcpy(picture->frame_ms, (uint32_t[]){1, 2, 4, 8, 16, 32}, 6 * sizeof(uint32_t));
    picture_merge_repeats(picture);
    assert_int_equal(picture->info.frames, 4);
    assert_memory_equal(picture->sheet.pixels, ((Pixel[]){1, 2, 3, 1}), 4 * sizeof(Pixel));
    assert_memory_equal(picture->frame_ms, ((uint32_t[]){3, 4, 24, 32}), 4 * sizeof(uint32_t));
    lk_picture_free(picture);
}

static void what_a_format_cannot_hold_is_refused(void **state) {
    Fixture *fixture = *state;
    lk_bytes file;
    lk_picture *wide = picture_new(
        &(lk_picture_info){.facings = 4, .facing_width = 16384, .height = 1, .frames = 1}, 1, NULL);
    assert_false(lk_picture_encode(wide, LK_FORMAT_GIF, &file, &fixture->error));
    assert_error(fixture->error, LK_ERROR_LIMIT, "65535 pixels a side");
    lk_picture_free(wide);
    lk_picture *lengthy = picture_new(
        &(lk_picture_info){.facings = 1, .facing_width = 1, .height = 1, .frames = 4097}, 1, NULL);
    assert_false(lk_picture_encode(lengthy, LK_FORMAT_DMI, &file, &fixture->error));
    assert_error(fixture->error, LK_ERROR_LIMIT, "4096 frames");
    assert_null(file.data);
    lk_picture_free(lengthy);
}

typedef struct {
    const lk_picture *picture;
    lk_format format;
    Span expected;
} Encoding;

static bool encode_again(void *state, lk_error *error) {
    const Encoding *encoding = state;
    lk_bytes file;
    bool done = lk_picture_encode(encoding->picture, encoding->format, &file, error);
    assert_int_equal(file.size, done ? encoding->expected.length : 0);
    assert_memory_equal(file.data, encoding->expected.start, file.size);
    lk_bytes_free(&file);
    return done;
}

static void encoding_survives_lack_of_memory(void **state) {
    Fixture *fixture = *state;
    for (int colors = 10; colors <= 10000; colors *= 1000) {
        lk_picture *picture = random_picture(&(Random){11}, 4, colors);
        for (lk_format format = LK_FORMAT_PNG; format <= LK_FORMAT_DMI; format++) {
            Encoding encoding = {picture, format, encoded(fixture, picture, format)};
            assert_survives_allocation_failures(encode_again, &encoding);
        }
        lk_picture_free(picture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_png_has_a_palette_up_to_256_colours),
        FIXTURE_TEST(an_apng_keeps_every_frame_and_time),
        FIXTURE_TEST(a_gif_is_exact_until_colours_run_out),
        FIXTURE_TEST(gif_rounding_never_adds_up),
        FIXTURE_TEST(frames_too_short_for_browsers_are_merged),
        cmocka_unit_test(merging_keeps_long_frames_and_the_one_at_rest),
        FIXTURE_TEST(a_gif_counts_repeats_and_not_plays),
        FIXTURE_TEST(a_dmi_has_a_direction_for_each_facing),
        cmocka_unit_test(equal_neighbours_become_one_frame),
        FIXTURE_TEST(what_a_format_cannot_hold_is_refused),
        FIXTURE_TEST(encoding_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
