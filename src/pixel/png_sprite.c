#include "pixel/png_sprite.h"

#include <libdeflate.h>

enum { SHORTEST_MATCH = sizeof(uint32_t), LONGEST_MATCH = 256, HASH_BITS = 11 };

static inline uint32_t word_at(const uint8_t *bytes) {
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline size_t match_length(const uint8_t *here, size_t distance, size_t most) {
    const uint8_t *earlier = here - distance;
    size_t length = 0;
    for (uint64_t ours = 0, theirs = 0; length + sizeof ours <= most; length += sizeof ours) {
        memcpy(&ours, here + length, sizeof ours);
        memcpy(&theirs, earlier + length, sizeof theirs);
        if (ours != theirs) {
            return length + (size_t)__builtin_ctzll(ours ^ theirs) / 8;
        }
    }
    while (length < most && here[length] == earlier[length]) {
        length++;
    }
    return length;
}

/* Tries the row above, and either the pixel to the left or the last place with the same four bytes. It is
 * compiled once for each size of pixel. */
static inline __attribute__((always_inline)) BitWriter put_rows(BitWriter writer, const PngRows *rows,
                                                                const FixedCodes *codes, size_t pixel_size) {
    /* Places are kept modulo the window, so any entry, even a stale one, gives a distance that may be sent.
     */
    uint16_t last_seen[1 << HASH_BITS] = {0};
    const uint8_t *bytes = (const uint8_t *)rows->bytes.data;
    const size_t size = rows->bytes.size;
    const size_t stride = rows->stride <= DEFLATE_WINDOW_BYTES ? rows->stride : pixel_size;
    size_t at = 0;
    for (; at <= pixel_size && at < size; at++) {
        put_literal(&writer, codes, bytes[at]);
    }
    while (at + SHORTEST_MATCH <= size) {
        flush_bytes(&writer);
        const uint8_t *here = bytes + at;
        uint32_t word = word_at(here);
        uint16_t *seen = &last_seen[word * 0x9e3779b1U >> (32 - HASH_BITS)];
        size_t distance = (at - *seen - 1) % DEFLATE_WINDOW_BYTES + 1;
        *seen = (uint16_t)at;
        distance = word_at(here - pixel_size) == word ? pixel_size : distance;
        bool is_above = at >= stride && word_at(here - stride) == word;
        if (!is_above && word_at(here - distance) != word) {
            for (size_t i = 0; i < pixel_size; i++, at++) {
                put_literal(&writer, codes, word >> (8 * i) & 255);
            }
            continue;
        }
        size_t most = MIN(size - at, (size_t)LONGEST_MATCH);
        size_t length = match_length(here, distance, most);
        if (is_above && length < most && here[length] == (here - stride)[length]) {
            size_t length_above = match_length(here, stride, most);
            distance = length_above > length ? stride : distance;
            length = MAX(length, length_above);
        }
        put_match(&writer, codes, (unsigned)length, (unsigned)distance);
        at += length;
    }
    for (flush_bytes(&writer); at < size; at++) {
        put_literal(&writer, codes, bytes[at]);
    }
    flush_bytes(&writer);
    return writer;
}

void sprite_compress(const PngRows *rows, const FixedCodes *codes, Buffer *out) {
    size_t size = rows->bytes.size;
    BitWriter writer = stream_begin(out);
    /* No byte takes more than nine bits. */
    writer.next = buffer_reserve(out, size + size / 8 + 2 * sizeof writer.bits);
    if (writer.next) {
        writer =
            rows->depth ? put_rows(writer, rows, codes, 1) : put_rows(writer, rows, codes, sizeof(Pixel));
        out->size = (size_t)(writer.next - out->data);
        stream_end(out, writer, codes, libdeflate_adler32(1, rows->bytes.data, size));
    }
}
