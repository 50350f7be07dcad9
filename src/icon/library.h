/* Icons by the names that looks give them, loaded on demand into the context's cache. Safe across threads. */
#ifndef ICON_LIBRARY_H
#define ICON_LIBRARY_H

#include "base/context.h"
#include "icon/icon.h"

/* Makes the icons whose names are instructions, such as a greyscale config with its colours. */
struct IconMaker {
    bool (*takes)(const char *name);
    lk_icon *(*make)(lk_context *context, const char *name, lk_error *error);
    /* library_mix_version, for each file that the icon is made from. */
    bool (*mix_versions)(lk_context *context, const char *name, uint64_t *version, lk_error *error);
};

/* A pinned entry whose value is the lk_icon. `name` is a path inside the roots, a data URL, or the maker's.
 */
CacheEntry *library_acquire(lk_context *context, const char *name, lk_error *error);

/* The same, but the icon may lack its images. */
CacheEntry *library_acquire_facts(lk_context *context, const char *name, lk_error *error);

/* A pinned entry for a path that no file has: `make` gives the icon, unless the context has it already. */
CacheEntry *library_offer(lk_context *context, const char *path,
                          lk_icon *(*make)(const void *source, lk_error *error), const void *source,
                          lk_error *error);

/* Mixes into `version` a number that changes whenever this file of the roots does. */
bool library_mix_version(lk_context *context, const char *name, uint64_t *version, lk_error *error);

/* False for a name that is itself the icon, or the instructions for one. */
bool library_is_file(const lk_context *context, const char *name);

/* Whether a program made it as it ran: it is inline, or its name begins with this. */
#define RUN_TIME_FOLDER "run-time/"
bool library_is_made(const char *name);

/* The name as a message should show it. */
const char *icon_label(const char *name);

#endif
