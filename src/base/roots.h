/* Finding users' paths inside a set of folders, and nowhere else. */
#ifndef BASE_ROOTS_H
#define BASE_ROOTS_H

#include "base/error.h"

enum { PATH_SIZE = 4096 };

typedef struct {
    char **folders; /* Absolute, with links resolved. */
    size_t count;
} Roots;

bool roots_open(Roots *roots, const char *const *folders, size_t count, lk_error *error);
void roots_free(Roots *roots);

/* Rewrites a relative path with forward slashes and no "." or "..". Refuses one that would leave its root. */
bool path_normalize(const char *path, char out[PATH_SIZE], lk_error *error);

/* The regular file that a normalized path names in the first root that has it. Letter case is ignored, as on
 * Windows, unless it is all that tells two files apart. Links may lead anywhere inside the roots. */
bool roots_find(const Roots *roots, const char *path, char out[PATH_SIZE], lk_error *error);

#endif
