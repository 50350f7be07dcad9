#include "pixel/png_sprite.h"

#include <libdeflate.h>

enum { SHORTEST_MATCH = sizeof(uint32_t), HASH_BITS = 10, LITERALS_BETWEEN_FLUSHES = 3 };

static inline uint32_t word_at(const uint8_t *bytes) {
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* The shortest match is taken as read. The rest goes eight bytes at a time, so it may stop short of the end.
 */
static inline size_t match_length(const uint8_t *here, const uint8_t *earlier, size_t most) {
    size_t length = SHORTEST_MATCH;
    for (uint64_t ours = 0, theirs = 0; length + sizeof ours <= most; length += sizeof ours) {
        memcpy(&ours, here + length, sizeof ours);
        memcpy(&theirs, earlier + length, sizeof theirs);
        if (ours != theirs) {
            return length + (size_t)__builtin_ctzll(ours ^ theirs) / 8;
        }
    }
    return length;
}

/* Leaves room in the writer for a match. */
static inline void put_literals(BitWriter *writer, const FixedCodes *codes, const uint8_t *from,
                                const uint8_t *end) {
    for (; end - from >= LITERALS_BETWEEN_FLUSHES; from += LITERALS_BETWEEN_FLUSHES) {
        for (size_t i = 0; i < LITERALS_BETWEEN_FLUSHES; i++) {
            put_literal(writer, codes, from[i]);
        }
        flush_bytes(writer);
    }
    for (; from < end; from++) {
        put_literal(writer, codes, *from);
    }
}

/* Goes on to the first place whose four bytes are those above it, or those of the place that `earlier` is set
 * to, which is the last that had their hash. Gives a place past `last` if there is none. */
static inline size_t find_match(const uint8_t *bytes, size_t at, size_t last, size_t up, size_t step,
                                uint32_t *last_seen, size_t *earlier) {
    for (; at <= last; at += step) {
        uint32_t word = word_at(bytes + at);
        uint32_t *seen = &last_seen[word * 0x9e3779b1U >> (32 - HASH_BITS)];
        *earlier = *seen;
        *seen = (uint32_t)at;
        if (word_at(bytes + *earlier) == word || word_at(bytes + (at - up)) == word) {
            break;
        }
    }
    return at;
}

/* Tries the row above, and either the pixel to the left or the last place with the same four bytes. */
static BitWriter put_rows(BitWriter writer, const PngRows *rows, const FixedCodes *codes) {
    uint32_t last_seen[1 << HASH_BITS] = {0};
    const uint8_t *bytes = (const uint8_t *)rows->bytes.data;
    const size_t size = rows->bytes.size;
    const size_t step = rows->depth ? 1 : sizeof(Pixel);
    const size_t stride = rows->stride <= DEFLATE_WINDOW_BYTES ? rows->stride : step;
    size_t sent = 0;
    for (size_t at = step + 1; at + SHORTEST_MATCH <= size;) {
        size_t up = at >= stride ? stride : step;
        size_t earlier = at - step;
        if (word_at(bytes + earlier) != word_at(bytes + at)) {
            at = find_match(bytes, at, size - SHORTEST_MATCH, up, step, last_seen, &earlier);
            if (at + SHORTEST_MATCH > size) {
                break;
            }
        }
        const uint8_t *here = bytes + at;
        size_t most = MIN(size - at, (size_t)LONGEST_MATCH);
        size_t distance = at - earlier;
        bool is_earlier = distance <= DEFLATE_WINDOW_BYTES && word_at(bytes + earlier) == word_at(here);
        size_t length = is_earlier ? match_length(here, bytes + earlier, most) : 0;
        if (length < most && word_at(here - up) == word_at(here) && here[length] == (here - up)[length]) {
            size_t length_above = match_length(here, here - up, most);
            distance = length_above > length ? up : distance;
            length = MAX(length, length_above);
        }
        if (length == 0) {
            at += step;
            continue;
        }
        put_literals(&writer, codes, bytes + sent, here);
        put_match(&writer, codes, (unsigned)length, (unsigned)distance);
        flush_bytes(&writer);
        sent = at += length;
    }
    put_literals(&writer, codes, bytes + sent, bytes + size);
    flush_bytes(&writer);
    return writer;
}

void sprite_compress(const PngRows *rows, const FixedCodes *codes, Buffer *out) {
    size_t size = rows->bytes.size;
    BitWriter writer = stream_begin(out);
    /* No byte takes more than nine bits. */
    writer.next = buffer_reserve(out, size + size / 8 + 2 * sizeof writer.bits);
    if (writer.next) {
        writer = put_rows(writer, rows, codes);
        out->size = (size_t)(writer.next - out->data);
        stream_end(out, writer, codes, libdeflate_adler32(1, rows->bytes.data, size));
    }
}
