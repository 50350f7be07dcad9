/* Looks that the game has sent once, and names by number from then on. Safe across threads.
 *
 * A job reads its look on a worker, perhaps after the game has released a handle in it. So calls are dated by
 * their turn, which is the next job's id, and a released handle lasts for the jobs that came before. */
#ifndef BYOND_HANDLES_H
#define BYOND_HANDLES_H

#include "base/error.h"
#include "base/table.h"
#include "base/thread.h"

#include <likeness/appearance.h>

typedef struct Handle Handle;

/* Zero it and set the mutex. */
typedef struct {
    Mutex mutex;
    Table by_number;
    uint64_t made;
    size_t count, bytes; /* Of those that are not released. */
    Handle *first_released, *last_released;
} Handles;

void handles_free(Handles *handles);

/* Takes its own reference. `bytes` counts towards the limit until the handle is released. */
bool handles_add(Handles *handles, const lk_appearance *look, size_t bytes, uint64_t *number,
                 lk_error *error);
/* A new reference. */
const lk_appearance *handles_find(Handles *handles, const char *name, uint64_t turn, lk_error *error);
/* False if there is no such handle. */
bool handles_release(Handles *handles, const char *name, uint64_t turn);
/* Frees the released handles that no unfinished job can name. */
void handles_sweep(Handles *handles, uint64_t first_unfinished_job);

void handles_measure(Handles *handles, size_t *count, size_t *bytes);

#endif
