/* Which pixels of an animated state change, and when. Each state is read once, and the result is cached. */
#ifndef PREVIEW_READINGS_H
#define PREVIEW_READINGS_H

#include "icon/motion.h"
#include "render/item.h"

#include <likeness/preview.h>

/* A pinned entry whose value is the source's Motion. With a reader, a state that has not been read is queued,
 * and the entry is left NULL. */
bool reading_acquire(lk_context *context, lk_motion_reader *reader, const Source *source, CacheEntry **entry,
                     lk_error *error);

#endif
