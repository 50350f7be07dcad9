/* One block in the fixed Huffman codes of RFC 1951, section 3.2.6. */
#include "pixel/png_strip.h"

#include <libdeflate.h>

enum { END_OF_BLOCK = 256, FIRST_LENGTH_SYMBOL = 257, SYMBOLS = 288, DISTANCE_SYMBOLS = 30 };
enum { LONGEST_MATCH = 256 / sizeof(Pixel), HASH_BITS = 12, MOST_BYTES_A_PIXEL = 5 };

typedef struct {
    uint16_t bits, count;
} Code;

typedef struct {
    Code symbols[SYMBOLS], distances[DISTANCE_SYMBOLS];
    /* Where each pixel, and each run of three, last began. A stale or colliding entry just fails to match. */
    int singles[1 << HASH_BITS], triples[1 << HASH_BITS];
} Tables;

typedef struct {
    char *next;
    uint64_t bits;
    unsigned count;
} BitWriter;

/* Huffman codes are sent from their top bit. */
static Code reversed(unsigned value, uint16_t count) {
    Code code = {0, count};
    for (unsigned bit = 0; bit < count; bit++) {
        code.bits = (uint16_t)((unsigned)code.bits << 1 | (value >> bit & 1));
    }
    return code;
}

static void fill_codes(Tables *tables) {
    static const struct {
        uint16_t end, first_code, count;
    } ranges[] = {{144, 0x30, 8}, {256, 0x190, 9}, {280, 0, 7}, {SYMBOLS, 0xc0, 8}};
    unsigned symbol = 0;
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        for (unsigned code = ranges[i].first_code; symbol < ranges[i].end; symbol++, code++) {
            tables->symbols[symbol] = reversed(code, ranges[i].count);
        }
    }
    for (symbol = 0; symbol < DISTANCE_SYMBOLS; symbol++) {
        tables->distances[symbol] = reversed(symbol, 5);
    }
}

static inline void put_bits(BitWriter *writer, unsigned bits, unsigned count) {
    writer->bits |= (uint64_t)bits << writer->count;
    writer->count += count;
}

static inline void put_code(BitWriter *writer, Code code) {
    put_bits(writer, code.bits, code.count);
}

static inline void flush_bytes(BitWriter *writer) {
    memcpy(writer->next, &writer->bits, sizeof writer->bits);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count / 8 * 8;
    writer->count %= 8;
}

/* Lengths and distances are both sent like floats: a symbol for the top `precision` + 1 bits, then the rest.
 */
static inline void put_ranged(BitWriter *writer, const Code *codes, unsigned value, unsigned precision) {
    unsigned extra = 31 - (unsigned)__builtin_clz(value | 1U << precision) - precision;
    put_code(writer, codes[(extra << precision) + (value >> extra)]);
    put_bits(writer, value & ((1U << extra) - 1), extra);
}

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
    int *slot = &table[key * 0x9e3779b1U >> (32 - HASH_BITS)];
    int earlier = *slot;
    *slot = x;
    return earlier;
}

static void put_row(BitWriter *out, Tables *tables, const Pixel *row, int width) {
    BitWriter writer = *out;
    put_code(&writer, tables->symbols[0]);
    for (int x = 0; x < width;) {
        int most = MIN(width - x, (int)LONGEST_MATCH);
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
            put_ranged(&writer, tables->symbols + FIRST_LENGTH_SYMBOL, 4 * (unsigned)length - 3, 2);
            put_ranged(&writer, tables->distances, 4 * (unsigned)(x - from) - 1, 1);
        }
        for (int channel = 0; length == 0 && channel < 4; channel++) {
            put_code(&writer, tables->symbols[pixel_channel(row[x], channel)]);
        }
        flush_bytes(&writer);
        x += MAX(length, 1);
    }
    *out = writer;
}

void strip_compress(const Image *image, Buffer *out) {
    Tables tables = {.singles = {0}};
    fill_codes(&tables);
    buffer_append(out, "\x78\x01", 2);
    BitWriter writer = {.bits = 3, .count = 3}; /* The last block, in fixed codes. */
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
    put_code(&writer, tables.symbols[END_OF_BLOCK]);
    buffer_append(out, &writer.bits, (writer.count + 7) / 8);
    sum = __builtin_bswap32(sum);
    buffer_append(out, &sum, sizeof sum);
}
