#include "pixel/png_quick.h"

#include "base/buffer.h"
#include "base/pages.h"
#include "pixel/png_rows.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { CHUNK_FRAME_BYTES = 12 };

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint32_t Quad __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));
/* One pixel's channels, in the first four. */
typedef int16_t Channels __attribute__((vector_size(16)));

static uint32_t number_at(const char *bytes) {
    uint32_t big_endian = 0;
    memcpy(&big_endian, bytes, sizeof big_endian);
    return __builtin_bswap32(big_endian);
}

/* Only sound IDAT chunks may come before the end. */
static bool join_chunks(Span rest, Buffer *packed) {
    while (rest.length >= CHUNK_FRAME_BYTES) {
        size_t length = number_at(rest.start);
        const char *type = rest.start + 4;
        if (length > rest.length - CHUNK_FRAME_BYTES ||
            libdeflate_crc32(0, type, 4 + length) != number_at(type + 4 + length)) {
            return false;
        }
        if (memcmp(type, "IDAT", 4) != 0) {
            return memcmp(type, "IEND", 4) == 0 && packed->size > 0 && !packed->failed;
        }
        buffer_append(packed, type + 4, length);
        rest = (Span){rest.start + CHUNK_FRAME_BYTES + length, rest.length - CHUNK_FRAME_BYTES - length};
    }
    return false;
}

static bool inflate_exactly(Span chunks, uint8_t *out, size_t size) {
    Buffer packed = {0};
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool done =
        inflater && join_chunks(chunks, &packed) &&
        libdeflate_zlib_decompress(inflater, packed.data, packed.size, out, size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    buffer_free(&packed);
    return done;
}

static inline Bytes load(const void *from) {
    Bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static inline Channels spread(Pixel pixel) {
    return (Channels)__builtin_shufflevector((Bytes)(Quad){pixel}, (Bytes){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4,
                                             20, 5, 21, 6, 22, 7, 23);
}

static inline Pixel gather(Channels channels) {
    typedef uint8_t Narrow __attribute__((vector_size(8)));
    Narrow bytes = __builtin_convertvector(channels, Narrow);
    Pixel pixel = 0;
    memcpy(&pixel, &bytes, sizeof pixel);
    return pixel;
}

static inline Channels guess(int filter, Channels left, Channels above, Channels corner) {
    if (filter != FILTER_PAETH) {
        const Channels guesses[] = {{0}, left, above, (left + above) >> 1};
        return guesses[filter];
    }
    /* Paeth's three distances, rearranged into two comparisons with one threshold. */
    Channels lower;
    Channels higher;
    for (size_t i = 0; i < sizeof lower / sizeof lower[0]; i++) {
        lower[i] = (int16_t)MIN(left[i], above[i]);
        higher[i] = (int16_t)MAX(left[i], above[i]);
    }
    Channels threshold = corner * 3 - above - left;
    Channels other = lower ^ ((lower ^ corner) & (higher > threshold));
    return higher ^ ((higher ^ other) & (threshold > lower));
}

static inline bool is_zero(Bytes bytes) {
    return (((Halves)bytes)[0] | ((Halves)bytes)[1]) == 0;
}

/* Four pixels at once, if they need not wait for each other. Paeth guesses the pixel above for as long as the
 * two rows agree, which they do across every clear stretch. */
static inline bool unfilter_four(int filter, Bytes *bytes, Bytes above, Pixel left, Pixel corner) {
    if (filter == FILTER_LEFT) {
        const Quad none = {0};
        *bytes +=
            (Bytes)((Quad)__builtin_shufflevector((Quad)*bytes, none, 0, 0, 1, 2) & (Quad){0, ~0U, ~0U, ~0U});
        *bytes += (Bytes)__builtin_shufflevector(none, (Quad)*bytes, 0, 1, 4, 5);
        *bytes += (Bytes)(Quad){left, left, left, left};
        return true;
    }
    bool is_above = filter == FILTER_ABOVE || (filter == FILTER_PAETH && left == corner && is_zero(*bytes));
    *bytes += is_above ? above : (Bytes){0};
    return is_above;
}

/* `in` may lie just after `row`, as each byte is read before its place is written. */
static inline __attribute__((always_inline)) void unfilter_row(int filter, Pixel *row, const uint8_t *in,
                                                               const Pixel *above, size_t width) {
    Pixel left = 0;
    Pixel corner = 0;
    for (size_t x = 0; x < width;) {
        size_t end = MIN(x + 4, width);
        Bytes bytes = load(in + 4 * x);
        if (end == x + 4 && unfilter_four(filter, &bytes, load(above + x), left, corner)) {
            memcpy(row + x, &bytes, sizeof bytes);
            left = ((Quad)bytes)[3];
            corner = above[end - 1];
            x = end;
            continue;
        }
        Channels previous = spread(left);
        for (; x < end; x++) {
            Pixel stored = 0;
            memcpy(&stored, in + 4 * x, sizeof stored);
            previous = (spread(stored) + guess(filter, previous, spread(above[x]), spread(corner))) & 255;
            row[x] = left = gather(previous);
            corner = above[x];
        }
    }
}

/* Each row moves down over the filter bytes before it. Each call is compiled for its own filter. */
static bool unfilter_in_place(const Image *image) {
    size_t width = (size_t)image->stride;
    Pixel *clear_row = calloc(width, sizeof(Pixel));
    bool done = clear_row != NULL;
    for (size_t y = 0; done && y < (size_t)image->area.bottom; y++) {
        Pixel *row = image->pixels + y * width;
        const Pixel *above = y > 0 ? row - width : clear_row;
        const uint8_t *in = (const uint8_t *)row + y + 1;
        if (in[-1] == FILTER_NONE) {
            memmove(row, in, width * sizeof(Pixel));
        } else if (in[-1] == FILTER_LEFT) {
            unfilter_row(FILTER_LEFT, row, in, above, width);
        } else if (in[-1] == FILTER_ABOVE) {
            unfilter_row(FILTER_ABOVE, row, in, above, width);
        } else if (in[-1] == FILTER_AVERAGE) {
            unfilter_row(FILTER_AVERAGE, row, in, above, width);
        } else if (in[-1] == FILTER_PAETH) {
            unfilter_row(FILTER_PAETH, row, in, above, width);
        } else {
            done = false;
        }
    }
    free(clear_row);
    return done;
}

/* Writes whole bytes' worth of pixels, so up to seven past the row's end. */
static inline __attribute__((always_inline)) void look_up_row(Pixel *row, const uint8_t *in, size_t count,
                                                              const Pixel *palette, int bits) {
    for (const uint8_t *end = in + count; in < end; in++) {
        for (int shift = 8 - bits; shift >= 0; shift -= bits) {
            *row++ = palette[*in >> shift & ((1 << bits) - 1)];
        }
    }
}

static bool look_up_rows(const Image *image, const uint8_t *in, size_t row_bytes, const PngLayout *layout) {
    for (int y = 0; y < layout->height; y++, in += row_bytes) {
        Pixel *row = image_at(image, 0, y);
        if (in[0] != FILTER_NONE) {
            return false;
        }
        if (layout->index_bits == 8) {
            look_up_row(row, in + 1, row_bytes - 1, layout->palette, 8);
        } else if (layout->index_bits == 4) {
            look_up_row(row, in + 1, row_bytes - 1, layout->palette, 4);
        } else {
            look_up_row(row, in + 1, row_bytes - 1, layout->palette, layout->index_bits);
        }
    }
    return true;
}

bool png_unpack_quickly(Span chunks, const PngLayout *layout, Image *image) {
    size_t width = (size_t)layout->width;
    size_t height = (size_t)layout->height;
    size_t row_bytes =
        1 + (layout->index_bits ? (width * (size_t)layout->index_bits + 7) / 8 : width * sizeof(Pixel));
    /* RGBA rows are unpacked where their pixels will lie, so there is room for their filter bytes. */
    Pixel *pixels = pages_take((width * height + PIXEL_SLACK) * sizeof(Pixel) + height);
    uint8_t *indices = layout->index_bits ? malloc(row_bytes * height) : NULL;
    uint8_t *rows = layout->index_bits ? indices : (uint8_t *)pixels;
    *image = (Image){pixels, layout->width, {0, 0, layout->width, layout->height}, false};
    bool done = pixels && rows && inflate_exactly(chunks, rows, row_bytes * height) &&
                (indices ? look_up_rows(image, indices, row_bytes, layout) : unfilter_in_place(image));
    free(indices);
    if (done) {
        memset(pixels + width * height, 0, PIXEL_SLACK * sizeof(Pixel));
    } else {
        image_free(image);
    }
    return done;
}
