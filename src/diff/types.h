/* The types, worn items and species whose pictures differ between two checkouts. */
#ifndef DIFF_TYPES_H
#define DIFF_TYPES_H

#include "diff/files.h"

/* Comes after diff_files. Folders that hold no game have none, and a game that cannot be read is a warning.
 */
bool diff_types(Report *report, const char *const checkouts[SIDES], const ChangedFiles *files,
                lk_error *error);

#endif
