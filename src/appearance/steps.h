/* The rules that a list of steps keeps, whether it comes from JSON or from calls. */
#ifndef APPEARANCE_STEPS_H
#define APPEARANCE_STEPS_H

#include "appearance/appearance.h"

/* A slice changes no var: it chooses which stretch of the other steps is shown. */
static inline bool step_is_slice(const Step *step) {
    return step->flags & ANIMATION_SLICE;
}

/* Where the run of steps that begins at `first` ends. A slice is a run by itself. */
size_t steps_run_end(const lk_list *steps, size_t first);

/* Refuses curves that do not exist, and a slice that sets vars. */
bool step_check(const Step *step, lk_error *error);
bool steps_check_count(size_t count, lk_error *error);

/* Drops each sequence whose tag a later one has too. Doing that once, here, keeps sampling linear. */
bool steps_drop_replaced(const lk_list **steps, lk_error *error);

#endif
