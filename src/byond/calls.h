/* What a game can ask of the library. To add a call, write a CallHandler and name it in call_list.h. */
#ifndef BYOND_CALLS_H
#define BYOND_CALLS_H

#include "base/context.h"
#include "base/util.h"
#include "byond/handles.h"
#include "byond/jobs.h"
#include "byond/previews.h"

#include <likeness/recipe.h>

enum { MOST_ARGUMENTS = 8 };

/* What a call works with. It has the workspace to itself, but shares the first five with every other call. */
typedef struct Workspace {
    lk_context *context;
    lk_greyscale_set *configs;
    Jobs *jobs; /* NULL where each job is done at once. */
    Handles *handles;
    Previews *previews;
    lk_sheet_maker *maker;
    lk_renderer *renderer;
    uint64_t turn; /* The id that the next job had when this call was made. */
    struct Workspace *next;
} Workspace;

/* There are always MOST_ARGUMENTS, each valid UTF-8 with a NUL after it; a missing one is empty. After a
 * failure the game gets the error's message. */
typedef bool CallHandler(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error);

/* The session is the handles, the scheduler and the budget. */
typedef enum { CHANGES_CONFIGS, CHANGES_SESSION, CHANGES_NOTHING } Changes;

// NOLINTBEGIN(readability-redundant-declaration): a call and its job share a handler.
#define CALL(name, argument_count, handler, changes) CallHandler handler;
#define JOB CALL
#include "byond/call_list.h"
#undef JOB
#undef CALL
// NOLINTEND(readability-redundant-declaration)

/* One that looks for changed files, since a game writes icons as it runs and nothing watches its folder. */
lk_context *open_game_folder(const char *folder, lk_error *error);

/* Runs a handler on arguments that need not be UTF-8. */
bool answer_call(Workspace *workspace, CallHandler *handler, const Span arguments[MOST_ARGUMENTS],
                 lk_bytes *reply, lk_error *error);
bool reply_text(const char *text, lk_bytes *reply, lk_error *error);

#endif
