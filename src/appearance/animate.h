/* The sequences that an appearance's steps make. */
#ifndef APPEARANCE_ANIMATE_H
#define APPEARANCE_ANIMATE_H

#include "appearance/appearance.h"

#include <likeness/animate.h>

typedef struct {
    double delay_ms, pass_ms;
    int plays; /* 0 for ever. */
} SequenceTiming;

/* Visits every sequence at any depth. A slice stands in for the sequences of its node. */
void visit_sequences(const lk_appearance *appearance, void (*visit)(void *state, SequenceTiming timing),
                     void *state);

/* At most what one lk_appearance_at takes, in pixel operations. Accepts NULL. */
double sampling_cost(const lk_appearance *appearance);

#endif
