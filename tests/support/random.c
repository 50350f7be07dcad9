#include "support/random.h"

uint64_t random_bits(Random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random->state;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

int random_int(Random *random, int low, int high) {
    return (int)(low + (int64_t)(random_bits(random) % (uint64_t)((int64_t)high - low + 1)));
}

double random_real(Random *random, double low, double high) {
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

bool random_one_in(Random *random, int count) {
    return random_int(random, 1, count) == 1;
}

Pixel random_pixel(Random *random) {
    Pixel color = (Pixel)random_bits(random) & 0xffffff;
    switch (random_int(random, 0, 3)) {
    case 0:
        return 0;
    case 1:
        return color | (Pixel)random_int(random, 1, 254) << 24;
    default:
        return color | 0xff000000;
    }
}
