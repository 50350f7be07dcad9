/* The outlines of a project's files. */
#ifndef DM_SOURCES_H
#define DM_SOURCES_H

#include "base/file.h"
#include "base/file_index.h"
#include "base/table.h"
#include "dm/outline.h"

typedef struct DmSource {
    TableLink link;
    struct DmSource *older;
    char *found;      /* The absolute path, once it is known. */
    const char *name; /* From the project's folder, as the disk spells it. */
    DmOutline outline;
    char path[]; /* As it was asked for, in lower case. */
} DmSource;

typedef struct {
    Roots roots;
    FileIndex index; /* Of the one root. */
    Table table;
    DmSource *newest;
    Buffer used; /* The DmSource pointers of those that were found, in order. */
    size_t bytes;
    Buffer scratch;
} DmSources;

bool dm_sources_open(DmSources *sources, const char *folder, lk_error *error);
void dm_sources_close(DmSources *sources);

/* The file at a normalized path. Sets `out` to NULL if it has been taken already. */
bool dm_sources_take(DmSources *sources, const char *path, const DmSource **out, lk_error *error);
/* The files that were taken. NULL past the end. */
const DmSource *dm_sources_used(const DmSources *sources, size_t index);

#endif
