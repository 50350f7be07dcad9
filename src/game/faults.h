/* The check of a game, and its two halves. */
#ifndef GAME_FAULTS_H
#define GAME_FAULTS_H

#include "game/fault_report.h"
#include "game/listing.h"

/* lk_check_game, as a game's part of lk_wardrobe_check. */
bool check_game_of(const lk_wardrobe *wardrobe, lk_context *context, const lk_warnings *faults,
                   lk_error *error);

/* Holds the sprites that the adapter says each type uses against their icons. */
bool check_types(const StartedGame *game, const lk_check_options *options, CheckReport *report,
                 lk_error *error);
/* The paths that the code names, and the icons at them. */
bool check_paths(const StartedGame *game, CheckReport *report, lk_error *error);

#endif
