/* The chunks are framed here, because libpng can only compress with zlib, at several times libdeflate's cost.
 */
#include "pixel/png_write.h"

#include "base/bounds.h"
#include "pixel/png_strip.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { FASTEST_LEVEL = 1, USUAL_LEVEL = 6, THOROUGH_LEVEL = 9, SMALLEST_LEVEL = 12 };
enum { COLOR_TYPE_PALETTE = 3, COLOR_TYPE_RGBA = 6, CHUNK_HEADER_BYTES = 8 };

/* The smallest level manages only a few megabytes a second. */
#define MOST_BYTES_AT_SMALLEST_LEVEL (16 * MEBIBYTE)

static void put_number(Buffer *out, uint32_t number) {
    uint32_t big_endian = __builtin_bswap32(number);
    buffer_append(out, &big_endian, sizeof big_endian);
}

static size_t begin_chunk(Buffer *out, const char *type) {
    size_t start = out->size;
    put_number(out, 0);
    buffer_append(out, type, 4);
    return start;
}

static void end_chunk(Buffer *out, size_t start) {
    if (out->failed) {
        return;
    }
    size_t length = out->size - start - CHUNK_HEADER_BYTES;
    uint32_t big_endian = __builtin_bswap32((uint32_t)length);
    memcpy(out->data + start, &big_endian, sizeof big_endian);
    put_number(out, libdeflate_crc32(0, out->data + start + 4, length + 4));
}

static void put_compressed(Buffer *out, struct libdeflate_compressor *deflater, const char *bytes,
                           size_t size) {
    size_t bound = deflater ? libdeflate_zlib_compress_bound(deflater, size) : 0;
    out->failed |= !deflater;
    char *end = buffer_reserve(out, bound);
    if (end) {
        out->size += libdeflate_zlib_compress(deflater, bytes, size, end, bound);
    }
}

static void put_header(Buffer *out, const PngRows *rows, int height) {
    out->failed |= rows->bytes.failed;
    buffer_append(out, "\x89PNG\r\n\x1a\n", 8);
    size_t chunk = begin_chunk(out, "IHDR");
    put_number(out, (uint32_t)rows->width);
    put_number(out, (uint32_t)height);
    const uint8_t format[5] = {rows->depth ? (uint8_t)rows->depth : 8,
                               rows->depth ? COLOR_TYPE_PALETTE : COLOR_TYPE_RGBA};
    buffer_append(out, format, sizeof format);
    end_chunk(out, chunk);
}

static void put_description(Buffer *out, struct libdeflate_compressor *deflater, Span description) {
    size_t chunk = begin_chunk(out, "zTXt");
    buffer_append(out, "Description\0", sizeof "Description\0");
    put_compressed(out, deflater, description.start, description.length);
    end_chunk(out, chunk);
}

static void put_palette(Buffer *out, const PngRows *rows) {
    if (!rows->depth) {
        return;
    }
    uint8_t colors[PALETTE_COLORS * 3] = {0};
    uint8_t alphas[PALETTE_COLORS];
    size_t alpha_count = 0;
    for (size_t i = 0; i < (size_t)rows->palette.count; i++) {
        memcpy(colors + 3 * i, &rows->palette.colors[i], 3);
        alphas[i] = (uint8_t)pixel_alpha(rows->palette.colors[i]);
        alpha_count = alphas[i] < 255 ? i + 1 : alpha_count;
    }
    /* Pillow overlooks a last alpha that is a line feed, so an opaque entry follows one. */
    if (alpha_count > 0 && alphas[alpha_count - 1] == '\n' && alpha_count < (size_t)1 << rows->depth) {
        alphas[alpha_count++] = 255;
    }
    size_t chunk = begin_chunk(out, "PLTE");
    buffer_append(out, colors, 3 * MAX((size_t)rows->palette.count, alpha_count));
    end_chunk(out, chunk);
    if (alpha_count > 0) {
        chunk = begin_chunk(out, "tRNS");
        buffer_append(out, alphas, alpha_count);
        end_chunk(out, chunk);
    }
}

static void end_pixels(Buffer *out, size_t chunk) {
    end_chunk(out, chunk);
    end_chunk(out, begin_chunk(out, "IEND"));
}

static void put_pixels_and_end(Buffer *out, const PngRows *rows, struct libdeflate_compressor *deflater) {
    put_palette(out, rows);
    size_t chunk = begin_chunk(out, "IDAT");
    put_compressed(out, deflater, rows->bytes.data, rows->bytes.size);
    end_pixels(out, chunk);
}

void png_encoder_free(PngEncoder *encoder) {
    libdeflate_free_compressor(encoder->deflater);
    encoder->deflater = NULL;
    buffer_free(&encoder->rows.bytes);
}

bool encode_png_fast(PngEncoder *encoder, const Image *image, Buffer *out, lk_error *error) {
    if (rect_area(image->area) > MOST_SPRITE_PIXELS) {
        return encode_png_described(encoder, image, (Span){0}, out, error);
    }
    if (encoder->codes.symbols[0].count == 0) {
        fixed_codes_fill(&encoder->codes);
    }
    png_rows_plain(&encoder->rows, image);
    put_header(out, &encoder->rows, encoder->rows.height);
    put_palette(out, &encoder->rows);
    size_t chunk = begin_chunk(out, "IDAT");
    sprite_compress(&encoder->rows, &encoder->codes, out);
    end_pixels(out, chunk);
    return buffer_finish(out, error);
}

bool encode_png_described(PngEncoder *encoder, const Image *image, Span description, Buffer *out,
                          lk_error *error) {
    if (!encoder->deflater) {
        encoder->deflater = libdeflate_alloc_compressor(FASTEST_LEVEL);
    }
    png_rows_plain(&encoder->rows, image);
    put_header(out, &encoder->rows, encoder->rows.height);
    if (description.length > 0) {
        put_description(out, encoder->deflater, description);
    }
    put_pixels_and_end(out, &encoder->rows, encoder->deflater);
    if (encoder->rows.bytes.capacity > MEBIBYTE) {
        buffer_free(&encoder->rows.bytes);
    }
    return buffer_finish(out, error);
}

bool encode_png_strip(const Image *image, Buffer *out, lk_error *error) {
    put_header(out, &(PngRows){.width = rect_width(image->area)}, rect_height(image->area));
    size_t chunk = begin_chunk(out, "IDAT");
    strip_compress(image, out);
    end_pixels(out, chunk);
    return buffer_finish(out, error);
}

static void keep_if_smaller(Buffer *best, const PngRows *rows, Span description) {
    bool is_huge = rows->bytes.size > MOST_BYTES_AT_SMALLEST_LEVEL;
    struct libdeflate_compressor *deflater =
        libdeflate_alloc_compressor(is_huge ? THOROUGH_LEVEL : SMALLEST_LEVEL);
    Buffer file = {0};
    put_header(&file, rows, rows->height);
    put_description(&file, deflater, description);
    put_pixels_and_end(&file, rows, deflater);
    libdeflate_free_compressor(deflater);
    if (!best->failed && (file.failed || !best->data || file.size < best->size)) {
        buffer_free(best);
        *best = file;
    } else {
        buffer_free(&file);
    }
}

bool encode_png_small(const Image *image, Span description, Buffer *out, lk_error *error) {
    PngRows rows = {0};
    Buffer best = {0};
    png_rows_plain(&rows, image);
    keep_if_smaller(&best, &rows, description);
    if (!best.failed) {
        if (rows.depth) {
            png_rows_pack(&rows);
        } else {
            png_rows_filtered(&rows, image);
        }
        keep_if_smaller(&best, &rows, description);
    }
    out->failed |= best.failed;
    buffer_append(out, best.data, best.size);
    buffer_free(&best);
    buffer_free(&rows.bytes);
    return buffer_finish(out, error);
}

static void put_frame_control(Buffer *out, const lk_picture *picture, uint32_t ms, uint32_t sequence) {
    /* A fraction of a second in 16 bits each, which past a minute needs coarser units. */
    uint32_t numerator = ms;
    uint32_t denominator = 1000;
    for (; numerator > UINT16_MAX && denominator > 1; denominator /= 10) {
        numerator /= 10;
    }
    size_t chunk = begin_chunk(out, "fcTL");
    const uint32_t numbers[] = {sequence,
                                (uint32_t)picture->info.width,
                                (uint32_t)picture->info.height,
                                0,
                                0,
                                MIN(numerator, UINT16_MAX) << 16 | denominator};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        put_number(out, numbers[i]);
    }
    const uint8_t keep_then_replace[2] = {0};
    buffer_append(out, keep_then_replace, sizeof keep_then_replace);
    end_chunk(out, chunk);
}

bool encode_apng(const lk_picture *picture, Buffer *out, lk_error *error) {
    int count = 0;
    ShownFrame *shown = picture_frames_to_show(picture, 1, &count);
    if (!shown) {
        return FAIL_MEMORY(error);
    }
    PngEncoder encoder = {.deflater = libdeflate_alloc_compressor(USUAL_LEVEL)};
    png_rows_plain(&encoder.rows, &picture->sheet);
    put_header(out, &encoder.rows, picture->info.height);
    size_t chunk = begin_chunk(out, "acTL");
    put_number(out, (uint32_t)count);
    put_number(out, (uint32_t)picture->info.plays);
    end_chunk(out, chunk);
    put_palette(out, &encoder.rows);
    size_t frame_bytes = encoder.rows.stride * (size_t)picture->info.height;
    uint32_t sequence = 0;
    for (int frame = 0; frame < count && !out->failed; frame++) {
        put_frame_control(out, picture, shown[frame].ms, sequence++);
        chunk = begin_chunk(out, frame == 0 ? "IDAT" : "fdAT");
        if (frame > 0) {
            put_number(out, sequence++);
        }
        put_compressed(out, encoder.deflater,
                       encoder.rows.bytes.data + (size_t)shown[frame].frame * frame_bytes, frame_bytes);
        end_chunk(out, chunk);
    }
    end_chunk(out, begin_chunk(out, "IEND"));
    png_encoder_free(&encoder);
    free(shown);
    return buffer_finish(out, error);
}
