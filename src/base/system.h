/* Paths, as this system has them. They are UTF-8, and a failure sets errno. posix/ and windows/ each define
 * these, and what file.h, folder.h, pages.h, process.h, program.h, text.h and thread.h leave to them. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "base/roots.h"

typedef enum { PATH_OTHER, PATH_FILE, PATH_FOLDER } PathKind;

/* Follows links. What is missing is PATH_OTHER too. */
PathKind path_kind(const char *path);
/* The same, but a link or a junction is PATH_OTHER. */
PathKind path_own_kind(const char *path);
/* Makes the path absolute, with forward slashes, no links, and each name spelt as it is on the disk. */
bool path_resolve(const char *path, char out[PATH_SIZE]);
/* Whether a link on the way may lead to another computer, going by the links' text alone. Windows would log
 * on to that computer, so ask this before any other call on a path in a stranger's folder. The path is a
 * resolved one, with names added. */
bool path_links_to_share(const char *path);
/* The form to hand to SQLite or libuv: never taken for a URL, and on Windows free to pass 260 characters. */
bool path_for_library(const char *path, char out[PATH_SIZE]);

/* What follows the last folder. On Windows, a backslash or a drive's colon also ends one. */
const char *path_name(const char *path);
bool path_is_absolute(const char *path);
/* Whether a file here may have this name. Windows forbids <>:"|?*, a last dot or space, and devices' names
 * such as "nul" or "con.png". No call of ours reaches a file through such a name. */
bool name_is_allowed(Span name);
/* Equal for two names that this system takes for one file, as Windows does whatever their letter case. */
uint64_t name_hash(const char *name);
/* Whether the path may hold one of Windows' short names, such as CONFIG~1. */
bool path_may_be_short(const char *path);

typedef void NameVisit(void *state, const char *name);
/* Visits the names in a folder in any order, but not "." or "..". A visit may change `path`. */
bool path_list(const char *path, NameVisit *visit, void *state);
/* The same, with what the listing says of each. That is PATH_OTHER for a link, or where it does not say. */
typedef void KindVisit(void *state, const char *name, PathKind kind);
bool path_list_kinds(const char *path, KindVisit *visit, void *state);
/* A file, a link or an empty folder. */
void path_remove(const char *path);

/* The result may or may not be in the buffer. */
const char *errno_text(int code, char *buffer, size_t size);
/* `code` is the system's own, as a library passes it on. */
bool is_full_disk_code(int code);

bool random_fill(void *bytes, size_t size, lk_error *error);

#endif
