/* The files that this command has read, so that it never writes over one. Any thread may call these. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "base/error.h"

/* A path that names no file is passed over. */
void note_input(const char *path);
/* The file that it comes from, if there is one. */
void note_standard_input(void);
/* Fails if the path leads to an input, by whatever spelling or link. */
bool check_not_input(const char *path, lk_error *error);

#endif
