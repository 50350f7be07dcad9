/* Which types a change can be seen to reach, by reading the code and running none of it. docs/tools.md has
 * the rules. */
#ifndef DIFF_REACH_H
#define DIFF_REACH_H

#include "diff/files.h"

typedef struct {
    uint8_t *causes[SIDES]; /* BY_ART and BY_CODE for each type of that side, by its `order`. */
    bool code_differs;      /* In more than its comments and its layout. */
    bool is_unbounded; /* A proc, a global or a macro differs, and reading cannot tell how far that goes. */
} Reach;

/* The report holds the states that differ. Free the result even after a failure. */
bool reach_find(DmTree *const trees[SIDES], const ChangedFiles *files, const Report *report, Reach *reach,
                lk_error *error);
/* Adds what names a type that the report holds, as a mob's outfit names a hat. */
bool reach_follow(DmTree *const trees[SIDES], const Report *report, Reach *reach, lk_error *error);
/* What reaches the type of this path on either side. */
unsigned reach_of(DmTree *const trees[SIDES], const Reach *reach, const char *path);
void reach_free(Reach *reach);

#endif
