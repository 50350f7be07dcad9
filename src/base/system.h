/* The few calls that the rest of this folder needs from the system. Paths are UTF-8, and a failure sets
 * errno. posix/ and windows/ each define these, and what file.h, pages.h and thread.h leave to them. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "base/roots.h"

typedef enum { PATH_OTHER, PATH_FILE, PATH_FOLDER } PathKind;

/* Follows links. What is missing is PATH_OTHER too. */
PathKind path_kind(const char *path);
/* Makes the path absolute, with forward slashes and no links. */
bool path_resolve(const char *path, char out[PATH_SIZE]);

typedef void NameVisit(void *state, const char *name);
/* Visits the names in a folder in any order, or none if it cannot be listed. A visit may change `path`. */
void path_list(const char *path, NameVisit *visit, void *state);

/* The result may or may not be in the buffer. */
const char *errno_text(int code, char *buffer, size_t size);

#endif
