/* States that are worn with no entry in the wardrobe. */
#ifndef SPRITER_TRIALS_H
#define SPRITER_TRIALS_H

#include "character/figure.h"

#include <likeness/lineup.h>

enum { MOST_TRIALS = 16 };

/* A character's pieces, with trials among them. Zero it. */
typedef struct {
    Collector collector;
    Placement placement;
    Entry entries[MOST_TRIALS]; /* Each stands for a trial, and has no id. */
    Pixel colors[MOST_TRIALS];
    CacheEntry *icons[MOST_TRIALS];
} TrialPieces;

/* The collector's first four fields must be set. The pieces borrow the trials' text. */
bool collect_with_trials(TrialPieces *tried, const lk_character *character, lk_outfit outfit,
                         const lk_trial *trials, size_t count);
void trial_pieces_free(TrialPieces *tried);

#endif
