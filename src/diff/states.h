/* The states that differ between two icons. */
#ifndef DIFF_STATES_H
#define DIFF_STATES_H

#include "diff/report.h"
#include "icon/icon.h"

/* An icon is NULL on a side that lacks it. `file` is its path in a checkout, or NULL. */
bool diff_states(Report *report, const char *file, lk_icon *const icons[SIDES], lk_error *error);

#endif
