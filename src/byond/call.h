/* BYOND's call_ext convention. To add a call, write a Handler and give it a name with EXPORT or EXPORT_JOB.
 */
#ifndef BYOND_CALL_H
#define BYOND_CALL_H

#include "base/text.h"
#include "base/thread.h"
#include "byond/host.h"

enum { MOST_ARGUMENTS = 8 };

/* There are always MOST_ARGUMENTS, each valid UTF-8 with a NUL after it; a missing one is empty. After a
 * failure the game gets the error's message. */
typedef bool Handler(Desk *desk, const Span *arguments, lk_bytes *reply, lk_error *error);

const char *call_now(Handler *handler, int count, const char *const *words);
/* Replies with a job's id. */
const char *call_as_job(Handler *handler, int count, const char *const *words);
/* Replies for the job whose id is the first word. */
const char *call_collect(int count, const char *const *words);

bool reply_with(const char *text, lk_bytes *reply, lk_error *error);

/* Begins the definition of an export, whose parameters are `count` and `words`. */
#define EXPORTED(name)                                                                                       \
    VISIBLE_OUTSIDE REALIGNS_STACK const char *name(int count, const char *const *words);                    \
    const char *name(int count, const char *const *words)
#define EXPORT(name, handler)                                                                                \
    EXPORTED(name) {                                                                                         \
        return call_now(handler, count, words);                                                              \
    }
#define EXPORT_JOB(name, handler)                                                                            \
    EXPORTED(name) {                                                                                         \
        return call_as_job(handler, count, words);                                                           \
    }

#endif
