#include "base/gzip.h"

#include "base/buffer.h"

#include <libdeflate.h>

bool gzip_if_smaller(const void *bytes, size_t size, int level, lk_bytes *out) {
    size_t most = size - size / 8;
    Buffer packed = {0};
    char *room = buffer_reserve(&packed, most);
    struct libdeflate_compressor *compressor = room ? libdeflate_alloc_compressor(level) : NULL;
    packed.size = compressor ? libdeflate_gzip_compress(compressor, bytes, size, room, most) : 0;
    libdeflate_free_compressor(compressor);
    /* A copy, so that the room that was not needed is not held while a slow client reads. */
    Buffer exact = {0};
    buffer_append(&exact, room ? room : "", packed.size);
    buffer_free(&packed);
    return buffer_give_if(exact.size > 0, &exact, out, NULL);
}
