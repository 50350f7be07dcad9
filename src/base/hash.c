#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    /* Mixed in afterwards, because a seeded XXH3 derives a new secret for every long input. */
    return XXH3_64bits(bytes, size) + seed * UINT64_C(0x9e3779b97f4a7c15);
}

uint64_t hash_text(const char *text) {
    return hash_bytes(text, strlen(text), 0);
}

uint64_t hash_xxh64(const void *bytes, size_t size, uint64_t seed) {
    return XXH64(bytes, size, seed);
}

Digest digest_of(const void *bytes, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (Digest){hash.high64, hash.low64};
}

void hash_digest(const void *bytes, size_t size, char out[DIGEST_TEXT_SIZE]) {
    Digest digest = digest_of(bytes, size);
    (void)snprintf(out, DIGEST_TEXT_SIZE, "%016" PRIx64 "%016" PRIx64, digest.high, digest.low);
}
