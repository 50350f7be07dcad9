/* The files that differ between two checkouts. */
#ifndef DIFF_FILES_H
#define DIFF_FILES_H

#include "diff/report.h"

typedef struct {
    Buffer art; /* The path of each picture or greyscale config that differs, with a NUL. */
    bool has_code;
} ChangedFiles;

/* Reports the states of each DMI that differs. It follows no link, and reads nothing that is private. */
bool diff_files(Report *report, const char *const folders[SIDES], ChangedFiles *changed, lk_error *error);

#endif
