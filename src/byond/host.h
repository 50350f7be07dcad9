/* All that the library keeps inside a game's process. It is made by the first call, and freed on unloading.
 */
#ifndef BYOND_HOST_H
#define BYOND_HOST_H

#include "byond/handles.h"
#include "byond/jobs.h"
#include "byond/previews.h"

#include <likeness/recipe.h>

/* What a call works with. It has the desk to itself, but shares the first five with every other call. */
typedef struct Desk {
    lk_context *context;
    lk_greyscale_set *configs;
    Jobs *jobs;
    Handles *handles;
    Previews *previews;
    lk_sheet_maker *maker;
    lk_renderer *renderer;
    uint64_t turn; /* The id that the next job had when this call was made. */
    struct Desk *next;
} Desk;

typedef struct Host Host;

/* Every export runs between these two. NULL if the host cannot be made; the error says why. */
Host *host_enter(lk_error *error);
/* Takes over the reply, and returns its text, which lasts until this thread's next reply. */
const char *host_leave(Host *host, lk_bytes reply);

/* Waits for the jobs that have started, and frees everything. False if a call is under way. */
bool host_reset(void);

Jobs *host_jobs(Host *host);

/* An idle desk, or a new one. */
Desk *host_take_desk(Host *host, lk_error *error);
void host_return_desk(Host *host, Desk *desk);

#endif
