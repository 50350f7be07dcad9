/* Icons by the names that looks give them, loaded on demand into the context's cache. Safe across threads. */
#ifndef ICON_LIBRARY_H
#define ICON_LIBRARY_H

#include "base/context.h"
#include "icon/icon.h"

/* A pinned entry whose value is the lk_icon. `name` is a path inside the roots, or a data URL. */
CacheEntry *library_acquire(lk_context *context, const char *name, lk_error *error);

/* The name as a message should show it. */
const char *icon_label(const char *name);

#endif
