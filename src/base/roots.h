/* Finding users' paths inside a set of folders, and nowhere else. */
#ifndef BASE_ROOTS_H
#define BASE_ROOTS_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/embedded.h"
#include "base/table.h"

enum { PATH_SIZE = 4096 };

typedef enum { FILE_MISSING, FILE_IN_MEMORY, FILE_ON_DISK } FileWhereabouts;

/* For a sealed program: it says which files may be read, and takes all that are written. Paths are
 * normalized. */
typedef struct {
    /* Bytes in memory last until the caller's work is done. */
    FileWhereabouts (*find)(void *user, const char *path, Span *bytes);
    bool (*write)(void *user, const char *path, Span bytes, lk_error *error);
    void *user;
} FileStore;

typedef struct {
    char **folders; /* Absolute, with links resolved. */
    size_t count;

    /* Set these after opening, and before any search. A file that they keep out of reach is as good as
     * missing. */
    bool hides_private;   /* See private_folders.h. */
    size_t limited_count; /* So many of the last folders give only what roots_add_name has named. */
    void (*on_found)(const char *file);
    /* For file.h's calls: what comes before the folders, and what comes after them. */
    const FileStore *store;
    const EmbeddedFile *built_in;

    Buffer linked_folders; /* Each with a NUL. */
    Table names;
    Arena arena;
} Roots;

bool roots_open(Roots *roots, const char *const *folders, size_t count, lk_error *error);
void roots_free(Roots *roots);
bool roots_add_name(Roots *roots, const char *path, lk_error *error);

/* The rest of the path, which is empty for the folder itself, or NULL if it is not inside. */
const char *path_inside(const char *folder, const char *path);
/* Rewrites a relative path with forward slashes and no "." or "..". Refuses one that would leave its root. */
bool path_normalize(const char *path, char out[PATH_SIZE], lk_error *error);

/* The regular file that a normalized path names in the first root that has it. Letter case is ignored, as on
 * Windows, unless it is all that tells two files apart. Links may lead anywhere inside the roots. */
bool roots_find(const Roots *roots, const char *path, char out[PATH_SIZE], lk_error *error);
/* Whether a search could give this file, whose path is absolute. */
bool roots_reach(const Roots *roots, const char *file);

#endif
