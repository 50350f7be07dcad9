/* Tells which files a tree of folders holds, by listing each folder once. For thousands of files that takes
 * far fewer system calls than asking after each. It does not see later changes. */
#ifndef BASE_FILE_INDEX_H
#define BASE_FILE_INDEX_H

#include "base/arena.h"
#include "base/table.h"

/* A zeroed one with its `top` set is empty. */
typedef struct {
    const char *top; /* Borrowed. */
    bool has_listed_top;
    Table entries;
    Arena arena;
} FileIndex;

/* Whether a normalized path is a regular file's, spelt as on the disk and with no link on its way. Where it
 * is not, or memory has run out, roots_find may yet find a file. */
bool file_index_has(FileIndex *index, const char *path);
void file_index_free(FileIndex *index);

#endif
