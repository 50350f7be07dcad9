/* The small game in tests/game/outpost, which has real procs and the outline of a tgstation. */
#ifndef SUPPORT_OUTPOST_H
#define SUPPORT_OUTPOST_H

#include "support/wardrobe_fixture.h"

/* Copies the checkout into the folder of the fixture in `state`, and makes its icons. */
Fixture *outpost(void **state);
/* The same into a folder of the fixture's, whose name ends with a slash. */
void write_outpost(Fixture *fixture, const char *folder);
/* Includes more code, after the rest of the game's. */
void add_code(Fixture *fixture, const char *code);

/* Makes the checkout in the fixture's folder the fixture's wardrobe. */
const lk_wardrobe *load_game(WardrobeFixture *test);
/* The same after copying the outpost there. */
const lk_wardrobe *load_outpost(WardrobeFixture *test);

#endif
