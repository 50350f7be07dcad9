/* A seeded generator (SplitMix64), so that a property test fails the same way on every machine.
 *     Random random = {42}; */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include "pixel/image.h"

typedef struct {
    uint64_t state;
} Random;

uint64_t random_bits(Random *random);
/* Both ends are included. */
int random_int(Random *random, int low, int high);
double random_real(Random *random, double low, double high);
bool random_one_in(Random *random, int count);
/* Straight. Clear (all zero), opaque and translucent pixels are all common. */
Pixel random_pixel(Random *random);

#define RANDOM_ITEM(random, array) ((array)[random_int(random, 0, (int)COUNT_OF(array) - 1)])

#endif
