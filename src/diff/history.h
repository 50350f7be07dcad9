/* A checkout as it was at a revision of its git history. */
#ifndef DIFF_HISTORY_H
#define DIFF_HISTORY_H

#include "base/roots.h"
#include "diff/report.h"

typedef struct {
    char scratch[PATH_SIZE]; /* Empty until it is made. */
    char folder[PATH_SIZE];  /* Within that. */
} History;

/* Writes out what `checkout` held at `revision`, into a temporary folder. The repository is only read.
 * Remove it even after a failure. */
bool history_write(History *history, const char *checkout, const char *revision, Report *report,
                   lk_error *error);
void history_remove(const History *history);

#endif
