/* BYOND's call_ext convention. To add a call, write a Handler and give it a name with EXPORT or EXPORT_JOB.
 */
#ifndef BYOND_CALL_H
#define BYOND_CALL_H

#include "base/text.h"
#include "base/thread.h"
#include "base/util.h"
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

/* Begins the definition of an export, whose parameters are `count` and `words`. CI holds the DM files to
 * its number of arguments, and any more are ignored. */
#define EXPORTED(name, argument_count)                                                                       \
    enum { name##_takes = (argument_count) };                                                                \
    VISIBLE_OUTSIDE REALIGNS_STACK const char *name(int count, const char *const *words);                    \
    const char *name(int count, const char *const *words)
#define EXPORT(name, argument_count, handler)                                                                \
    EXPORTED(name, argument_count) {                                                                         \
        return call_now(handler, MIN(count, name##_takes), words);                                           \
    }
#define EXPORT_JOB(name, argument_count, handler)                                                            \
    EXPORTED(name, argument_count) {                                                                         \
        return call_as_job(handler, MIN(count, name##_takes), words);                                        \
    }

#endif
