/* SplitMix64: seeded random numbers that are the same everywhere. They are no good for secrets. */
#ifndef BASE_SPLIT_MIX_H
#define BASE_SPLIT_MIX_H

#include <stdint.h>

static inline uint64_t split_mix_next(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

#endif
