/* xxHash. Neither hash resists a determined forger. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

enum { DIGEST_TEXT_SIZE = 33 };

typedef struct {
    uint64_t high, low;
} Digest;

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
uint64_t hash_text(const char *text);
/* XXH64, for formats that prescribe it. */
uint64_t hash_xxh64(const void *bytes, size_t size, uint64_t seed);
/* A name for content, the same on every machine. */
Digest digest_of(const void *bytes, size_t size);
/* The same, as 32 hex digits and a NUL. */
void hash_digest(const void *bytes, size_t size, char out[DIGEST_TEXT_SIZE]);

#endif
