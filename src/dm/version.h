/* Which BYOND a project is for. */
#ifndef DM_VERSION_H
#define DM_VERSION_H

#include "base/roots.h"

typedef struct {
    uint32_t major, build;
} DmVersion;

/* Fills in each field that is zero: from the checkout's own build scripts if `roots` is not NULL, or else
 * with the latest. False only for want of memory. */
bool dm_complete_version(const Roots *roots, DmVersion *version, lk_error *error);

#endif
