/* All that the library keeps inside a game's process. It is made by the first call, and freed on unloading.
 */
#ifndef BYOND_EXPORTS_HOST_H
#define BYOND_EXPORTS_HOST_H

#include "byond/calls.h"

typedef struct Host Host;

/* Every export runs between these two. NULL if the host cannot be made; the error says why. */
Host *host_enter(lk_error *error);
/* Takes over the reply, and returns its text, which lasts until this thread's next reply. */
const char *host_leave(Host *host, lk_bytes reply);

/* Waits for the jobs that have started, and frees everything. False if a call is under way. */
bool host_reset(void);

Jobs *host_jobs(Host *host);

/* An idle workspace, or a new one. */
Workspace *host_take_workspace(Host *host, lk_error *error);
void host_return_workspace(Host *host, Workspace *workspace);

#endif
