/* What the fuzz targets share (docs/testing.md). A target defines fuzz_case, and checks as a test does. */
#ifndef FUZZ_SUPPORT_HARNESS_H
#define FUZZ_SUPPORT_HARNESS_H

#include "base/text.h"
#include "base/util.h"
#include "support/fixture.h"

#include <likeness/likeness.h>

/* The fixture's folder and context last from case to case, and what else it owns is freed after each. The
 * folder holds a.dmi, of 5x3, with the states "", "turn" (8 dirs), "blink" (rewinds) and "walk" (two kinds);
 * b.dmi, of 2x7; and a.json, a greyscale config with the state "cap". */
void fuzz_case(Fixture *fixture, Span input);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Returns `done`. If that is false, the fixture's error must be one line that blames the input. */
bool accepted(Fixture *fixture, bool done);
/* Each warning must be one line. */
lk_warnings checked_warnings(void);
/* Frees what must be well-formed JSON. */
void take_json(Fixture *fixture, lk_bytes *bytes);

/* Low enough that no case is slow. */
#define FUZZ_LIMITS ((lk_work_limits){.operations = 1500000, .surface_bytes = 4 << 20})

const lk_wardrobe *built_in_wardrobe(void);
/* Dresses, draws and describes a character, then releases it. */
void exercise_character(Fixture *fixture, const lk_character *character, uint64_t seed);

#endif
