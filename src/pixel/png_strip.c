#include "pixel/png_strip.h"

#include "pixel/deflate_codes.h"

#include <libdeflate.h>

enum { MOST_PIXELS_MATCHED = LONGEST_MATCH / sizeof(Pixel), HASH_BITS = 12, MOST_BYTES_A_PIXEL = 5 };

typedef struct {
    FixedCodes codes;
    /* Where each pixel, and each run of three, last began. A stale or colliding entry just fails to match. */
    int singles[1 << HASH_BITS], triples[1 << HASH_BITS];
} Tables;

static inline int match_length(const Pixel *row, int earlier, int x, int most) {
    int length = 0;
    if (earlier < x && x - earlier <= STRIP_WINDOW_PIXELS) {
        while (length < most && row[earlier + length] == row[x + length]) {
            length++;
        }
    }
    return length;
}

static inline int exchange(int *table, uint32_t key, int x) {
    int *bucket = &table[key * 0x9e3779b1U >> (32 - HASH_BITS)];
    int earlier = *bucket;
    *bucket = x;
    return earlier;
}

static void put_row(BitWriter *out, Tables *tables, const Pixel *row, int width) {
    BitWriter writer = *out;
    put_literal(&writer, &tables->codes, 0);
    for (int x = 0; x < width;) {
        int most = MIN(width - x, (int)MOST_PIXELS_MATCHED);
        int from = exchange(tables->singles, row[x], x);
        from = x > 0 && row[x - 1] == row[x] ? x - 1 : from;
        int length = match_length(row, from, x, most);
        if (length < most && most >= 3) {
            int far = exchange(tables->triples, row[x] + row[x + 1] * 31 + row[x + 2] * 1021, x);
            int far_length = match_length(row, far, x, most);
            from = far_length > length ? far : from;
            length = MAX(length, far_length);
        }
        if (length > 0) {
            put_match(&writer, &tables->codes, 4 * (unsigned)length, 4 * (unsigned)(x - from));
        }
        for (int channel = 0; length == 0 && channel < 4; channel++) {
            put_literal(&writer, &tables->codes, pixel_channel(row[x], channel));
        }
        flush_bytes(&writer);
        x += MAX(length, 1);
    }
    *out = writer;
}

void strip_compress(const Image *image, Buffer *out) {
    Tables tables = {.singles = {0}};
    fixed_codes_fill(&tables.codes);
    BitWriter writer = stream_begin(out);
    uint32_t sum = 1;
    size_t width = (size_t)rect_width(image->area);
    for (int y = image->area.top; y < image->area.bottom; y++) {
        const Pixel *row = image_at(image, image->area.left, y);
        writer.next = buffer_reserve(out, width * MOST_BYTES_A_PIXEL + 2 * sizeof writer.bits);
        if (!writer.next) {
            return;
        }
        put_row(&writer, &tables, row, (int)width);
        out->size = (size_t)(writer.next - out->data);
        sum = libdeflate_adler32(libdeflate_adler32(sum, "", 1), row, width * sizeof(Pixel));
    }
    stream_end(out, writer, &tables.codes, sum);
}
