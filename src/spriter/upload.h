/* A DMI that somebody sends to try its states on. Nothing of it is kept. */
#ifndef SPRITER_UPLOAD_H
#define SPRITER_UPLOAD_H

#include "base/text.h"

#include <likeness/core.h>

enum { WHOLE_UPLOAD = -1 };

/* Gives {"icon"}: the state at that place in the file, alone and inline, for a trial. With WHOLE_UPLOAD it
 * gives what lk_icon_describe does. */
bool open_upload(Span file, int state, lk_bytes *json, lk_error *error);

#endif
