#include "support/raw_png.h"

#include "support/check.h"

#include <libdeflate.h>
#include <string.h>

static void append_big_endian(Buffer *out, uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        buffer_append(out, &(uint8_t){(uint8_t)(number >> shift)}, 1);
    }
}

void raw_png_chunk(Buffer *png, const char *type, Span data) {
    append_big_endian(png, (uint32_t)data.length);
    buffer_append(png, type, 4);
    buffer_append(png, data.start, data.length);
    require(!png->failed);
    append_big_endian(png, libdeflate_crc32(0, png->data + png->size - data.length - 4, data.length + 4));
}

void raw_png_begin(Buffer *png, RawHeader header) {
    Buffer data = {0};
    append_big_endian(&data, header.width);
    append_big_endian(&data, header.height);
    buffer_append(&data, (const uint8_t[]){header.depth, header.color_type, 0, 0, header.interlaced}, 5);
    buffer_append_text(png, "\x89PNG\r\n\x1a\n");
    raw_png_chunk(png, "IHDR", (Span){data.data, data.size});
    buffer_free(&data);
}

void raw_png_packed_chunk(Buffer *png, const char *type, Span plain, Span packed) {
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    size_t bound = libdeflate_zlib_compress_bound(deflater, packed.length);
    Buffer data = {0};
    buffer_append(&data, plain.start, plain.length);
    char *end = buffer_reserve(&data, bound);
    require(end);
    data.size += libdeflate_zlib_compress(deflater, packed.start, packed.length, end, bound);
    raw_png_chunk(png, type, (Span){data.data, data.size});
    buffer_free(&data);
    libdeflate_free_compressor(deflater);
}

void raw_png_end(Buffer *png, Span rows) {
    raw_png_packed_chunk(png, "IDAT", BYTES(""), rows);
    raw_png_chunk(png, "IEND", BYTES(""));
}

Buffer raw_dmi(uint32_t width, uint32_t height, Span description) {
    Buffer rows = {0};
    for (uint32_t n = 0; n < width * height; n++) {
        buffer_append(&rows, "", n % width == 0);
        buffer_append(&rows, (const uint8_t[]){(uint8_t)n, 0, 0, 255}, 4);
    }
    Buffer png = {0};
    raw_png_begin(&png, (RawHeader){width, height, 8, PNG_RGBA, 0});
    raw_png_packed_chunk(&png, "zTXt", BYTES("Description\0\0"), description);
    raw_png_end(&png, (Span){rows.data, rows.size});
    buffer_free(&rows);
    return png;
}

uint32_t read_big_endian(const char *bytes, size_t size) {
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | (uint8_t)bytes[i];
    }
    return number;
}

Span find_chunk(Span png, const char *type, int index) {
    for (size_t at = 8; at + 12 <= png.length; at += 12 + read_big_endian(png.start + at, 4)) {
        if (memcmp(png.start + at + 4, type, 4) == 0 && index-- == 0) {
            return (Span){png.start + at + 8, read_big_endian(png.start + at, 4)};
        }
    }
    return (Span){NULL, 0};
}
