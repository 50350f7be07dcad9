/* Writes a zlib stream as one block in the fixed Huffman codes of RFC 1951, section 3.2.6. */
#ifndef PIXEL_DEFLATE_CODES_H
#define PIXEL_DEFLATE_CODES_H

#include "base/buffer.h"

#include <string.h>

enum { END_OF_BLOCK = 256, FIRST_LENGTH_SYMBOL = 257, DEFLATE_SYMBOLS = 288, DISTANCE_SYMBOLS = 30 };
enum { DEFLATE_WINDOW_BYTES = 32768, LEAST_LENGTH = 3, LONGEST_MATCH = 256 };

typedef struct {
    uint16_t bits, count;
} BitCode;

typedef struct {
    BitCode symbols[DEFLATE_SYMBOLS], distances[DISTANCE_SYMBOLS];
    BitCode lengths[LONGEST_MATCH + 1]; /* With their extra bits. */
} FixedCodes;

/* It takes 56 bits between flushes, and a flush writes 8 bytes at `next`. */
typedef struct {
    char *next;
    uint64_t bits;
    unsigned count;
} BitWriter;

void fixed_codes_fill(FixedCodes *codes);

/* The caller points `next` at room in the buffer, and counts what it wrote there before the stream ends. */
BitWriter stream_begin(Buffer *out);
void stream_end(Buffer *out, BitWriter writer, const FixedCodes *codes, uint32_t adler_sum);

static inline void put_bits(BitWriter *writer, unsigned bits, unsigned count) {
    writer->bits |= (uint64_t)bits << writer->count;
    writer->count += count;
}

static inline void flush_bytes(BitWriter *writer) {
    memcpy(writer->next, &writer->bits, sizeof writer->bits);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count / 8 * 8;
    writer->count %= 8;
}

static inline void put_literal(BitWriter *writer, const FixedCodes *codes, unsigned symbol) {
    put_bits(writer, codes->symbols[symbol].bits, codes->symbols[symbol].count);
}

/* Lengths and distances are both sent like floats: a symbol for the top `precision` + 1 bits, then the rest.
 */
static inline void put_ranged(BitWriter *writer, const BitCode *codes, unsigned value, unsigned precision) {
    unsigned extra = 31 - (unsigned)__builtin_clz(value | 1U << precision) - precision;
    BitCode code = codes[(extra << precision) + (value >> extra)];
    put_bits(writer, code.bits | (value & ((1U << extra) - 1)) << code.count, code.count + extra);
}

static inline void put_match(BitWriter *writer, const FixedCodes *codes, unsigned length, unsigned distance) {
    put_bits(writer, codes->lengths[length].bits, codes->lengths[length].count);
    put_ranged(writer, codes->distances, distance - 1, 1);
}

#endif
