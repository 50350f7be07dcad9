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

/* These two are for a context that does not recheck its files. */

typedef void IconVisitor(void *user, Span name, const lk_icon *icon, bool has_pixels);
/* Visits each icon that it holds by a path. `visit` may not use the context. */
void library_visit_files(lk_context *context, IconVisitor *visit, void *user);
/* Forgets the file at this absolute path under each name that ends it, and every icon of the maker's. */
void library_forget_file(lk_context *context, const char *path);

/* False for a name that is itself the icon, or the instructions for one. */
bool library_is_file(const lk_context *context, const char *name);

/* Whether a program made it as it ran: it is inline, or its name begins with this. */
#define RUN_TIME_FOLDER "run-time/"
bool library_is_made(const char *name);

/* The name as a message should show it. */
const char *icon_label(const char *name);

#endif
