/* The small game in tests/game/outpost, which has real procs and the outline of a tgstation. */
#ifndef SUPPORT_OUTPOST_H
#define SUPPORT_OUTPOST_H

#include "support/fixture.h"

/* Copies the checkout into the folder of the fixture in `state`, and makes its icons. */
Fixture *outpost(void **state);

#endif
