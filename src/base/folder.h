/* Listing, locking and removing folders. file.h writes into them. */
#ifndef BASE_FOLDER_H
#define BASE_FOLDER_H

#include "base/roots.h"

#include <stdio.h>

typedef struct {
    const char **items;
    size_t count;
    Arena arena;
} FolderNames;

/* In byte order. A failure sets errno, and leaves none. Free them either way. */
bool folder_names(const char *path, FolderNames *names);
void folder_names_free(FolderNames *names);

/* Makes the folder if need be, and keeps other processes from locking it until the descriptor is closed. -1
 * on failure; `is_taken` then tells whether another has it. */
int folder_lock(const char *path, bool *is_taken, lk_error *error);

/* A new folder among the user's temporary files. */
bool folder_make_temporary(char out[PATH_SIZE], lk_error *error);
/* With all that it holds, as far as it can. Links are removed, never followed. */
void folder_remove(const char *path);
/* As tmpfile(), which on Windows needs the right to write to the top of a drive. */
FILE *temporary_file(void);

#endif
