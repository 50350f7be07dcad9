/* The game's one scheduler, which its calls and our workers take turns with. */
#ifndef BYOND_PREVIEWS_H
#define BYOND_PREVIEWS_H

#include "base/thread.h"

#include <likeness/scheduler.h>

/* Zero it and set the mutex. */
typedef struct {
    Mutex mutex;
    lk_scheduler *scheduler; /* Made by its first use. */
} Previews;

/* NULL, and not locked, if memory ran out. */
lk_scheduler *previews_lock(Previews *previews, lk_error *error);
void previews_unlock(Previews *previews);
void previews_free(Previews *previews);

#endif
