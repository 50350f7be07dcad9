/* The outlines of a project's files, kept from one reading to the next, so that only saved files are read
 * again. */
#ifndef DM_SOURCES_H
#define DM_SOURCES_H

#include "base/file.h"
#include "base/table.h"
#include "dm/outline.h"

typedef struct DmSource {
    TableLink link;
    struct DmSource *older;
    char *found;      /* The absolute path, once it is known. */
    const char *name; /* From the project's folder, as the disk spells it. */
    FileStamp stamp;
    bool settled; /* The file cannot change without its stamp changing. */
    uint64_t reading;
    DmOutline outline;
    char path[]; /* As it was asked for, in lower case. */
} DmSource;

typedef struct {
    Roots roots;
    Table table;
    DmSource *newest;
    uint64_t reading;
    Buffer used; /* The DmSource pointers of this reading, in order. */
    size_t bytes;
    Buffer scratch;
} DmSources;

bool dm_sources_open(DmSources *sources, const char *folder, lk_error *error);
void dm_sources_close(DmSources *sources);

/* Starts a reading. */
void dm_sources_begin(DmSources *sources);
/* The file at a normalized path as it is now. Sets `out` to NULL if this reading has had it already. */
bool dm_sources_take(DmSources *sources, const char *path, const DmSource **out, lk_error *error);
/* The files of the last reading. NULL past the end. */
const DmSource *dm_sources_used(const DmSources *sources, size_t index);

#endif
