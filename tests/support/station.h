/* The small game in tests/game/station. Its fork adds taurs, markings and augments. */
#ifndef SUPPORT_STATION_H
#define SUPPORT_STATION_H

#include "support/tailor.h"

/* Copies the checkout into the folder of the fixture in `state`, and makes its icons. */
Fixture *station(void **state, bool is_fork);
/* The same, making it the tailor's wardrobe. */
const lk_wardrobe *load_station(Tailor *tailor, bool is_fork);
/* Writes icons/FILE.dmi. The names are separated by spaces, and each state is one colour all over. */
void write_states(Fixture *fixture, const char *file, Pixel color, const char *names);

#endif
