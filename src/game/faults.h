/* The two halves of lk_check_game. */
#ifndef GAME_FAULTS_H
#define GAME_FAULTS_H

#include "game/fault_report.h"
#include "game/listing.h"

/* Holds the sprites that the adapter says each type uses against their icons. */
bool check_types(const StartedGame *game, const lk_check_options *options, CheckReport *report,
                 lk_error *error);
/* The paths that the code names, and the icons at them. */
bool check_paths(const StartedGame *game, CheckReport *report, lk_error *error);

#endif
