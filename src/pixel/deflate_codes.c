#include "pixel/deflate_codes.h"

#include "base/util.h"

/* Huffman codes are sent from their top bit. */
static BitCode reversed(unsigned value, uint16_t count) {
    BitCode code = {0, count};
    for (unsigned bit = 0; bit < count; bit++) {
        code.bits = (uint16_t)((unsigned)code.bits << 1 | (value >> bit & 1));
    }
    return code;
}

void fixed_codes_fill(FixedCodes *codes) {
    static const struct {
        uint16_t end, first_code, count;
    } ranges[] = {{144, 0x30, 8}, {256, 0x190, 9}, {280, 0, 7}, {DEFLATE_SYMBOLS, 0xc0, 8}};
    unsigned symbol = 0;
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        for (unsigned code = ranges[i].first_code; symbol < ranges[i].end; symbol++, code++) {
            codes->symbols[symbol] = reversed(code, ranges[i].count);
        }
    }
    for (symbol = 0; symbol < DISTANCE_SYMBOLS; symbol++) {
        codes->distances[symbol] = reversed(symbol, 5);
    }
    for (unsigned length = LEAST_LENGTH; length <= LONGEST_MATCH; length++) {
        BitWriter code = {0};
        put_ranged(&code, codes->symbols + FIRST_LENGTH_SYMBOL, length - LEAST_LENGTH, 2);
        codes->lengths[length] = (BitCode){(uint16_t)code.bits, (uint16_t)code.count};
    }
}

BitWriter stream_begin(Buffer *out) {
    buffer_append(out, "\x78\x01", 2);
    return (BitWriter){.bits = 3, .count = 3}; /* The last block, in fixed codes. */
}

void stream_end(Buffer *out, BitWriter writer, const FixedCodes *codes, uint32_t adler_sum) {
    put_literal(&writer, codes, END_OF_BLOCK);
    buffer_append(out, &writer.bits, (writer.count + 7) / 8);
    uint32_t big_endian = __builtin_bswap32(adler_sum);
    buffer_append(out, &big_endian, sizeof big_endian);
}
