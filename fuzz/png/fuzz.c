/* PNG files, whose pixels must be those that libpng alone reads. Checksums are mended and a chunk named
 * "plan" becomes a compressed IDAT, or no mutation would get as far as the rows. */
#include "support/harness.h"

#include "base/bounds.h"
#include "pixel/png_read.h"
#include "support/raw_png.h"

#include <png.h>

enum { SIGNATURE_BYTES = 8, CHUNK_FRAME_BYTES = 12, MOST_PIXELS = 1 << 16 };

static Buffer mended(Span input) {
    Buffer file = {0};
    size_t at = MIN(SIGNATURE_BYTES, input.length);
    buffer_append(&file, input.start, at);
    while (input.length - at >= CHUNK_FRAME_BYTES) {
        const char *type = input.start + at + 4;
        Span data = {type + 4, MIN(read_big_endian(type - 4, 4), input.length - at - CHUNK_FRAME_BYTES)};
        if (memcmp(type, "plan", 4) == 0) {
            raw_png_packed_chunk(&file, "IDAT", BYTES(""), data);
        } else {
            raw_png_chunk(&file, type, data);
        }
        at += CHUNK_FRAME_BYTES + data.length;
    }
    return file;
}

static void give_bytes(png_structp png, png_bytep out, size_t count) {
    Span *unread = png_get_io_ptr(png);
    if (count > unread->length) {
        png_longjmp(png, 1);
    }
    memcpy(out, unread->start, count);
    *unread = (Span){unread->start + count, unread->length - count};
}

static void give_up(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void carry_on(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static bool read_whole(png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SCALE_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    return true;
}

/* libpng may still refuse a file that we read, since we pass over chunks that it does not know. */
static void compare_with_libpng(Span file, const Image *ours, const lk_error *error) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, carry_on);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, give_bytes);
    if (read_whole(png, info)) {
        assert_ok(ours || strstr(error->message, "description"), *error);
        for (int y = 0; ours && y < ours->area.bottom; y++) {
            size_t bytes = (size_t)ours->area.right * sizeof(Pixel);
            require(png_get_rowbytes(png, info) == bytes);
            require(memcmp(image_at(ours, 0, y), png_get_rows(png, info)[y], bytes) == 0);
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
}

static void check_file(Fixture *fixture, Span file) {
    uint64_t pixels = png_claimed_pixels(file.start, file.length);
    if (pixels > MOST_PIXELS && pixels <= (uint64_t)MAX_IMAGE_PIXELS) {
        return;
    }
    Image image;
    Buffer description = {0};
    bool done = decode_png(file.start, file.length, &image, &description, &fixture->error);
    if (pixels <= MOST_PIXELS && (done || fixture->error.status != LK_ERROR_LIMIT)) {
        compare_with_libpng(file, done ? &image : NULL, &fixture->error);
    }
    accepted(fixture, done);
    image_free(&image);
    buffer_free(&description);
}

void fuzz_case(Fixture *fixture, Span input) {
    Buffer file = mended(input);
    if (file.size > 0) {
        check_file(fixture, (Span){file.data, file.size});
        check_file(fixture, input);
    }
    buffer_free(&file);
}
