/* A started checkout, and jobs that its adapter does in it (docs/adapters.md). Any number of threads may
 * share a world: its jobs take turns, and each leaves no trace. */
#ifndef GAME_WORLD_H
#define GAME_WORLD_H

#include "builtins/atoms/atoms.h"
#include "game/checkout.h"

#define ADAPTER_TYPE "/datum/likeness_adapter"

typedef struct World World;

typedef struct {
    const Checkout *checkout;
    lk_context *context; /* Borrowed until world_free. Its first root is the checkout's folder. */
    bool allows_adult_content;
    bool is_for_screenshots; /* Its tests are compiled too, and no cache is warmed. */
    bool profiles;           /* See vm/profile.h. */
    size_t most_bytes;       /* 0 for the runtime's own limit. */
    /* Gets each line of the run-time errors of start-up, which are ordinary, and of world.log. */
    lk_warnings log;
    /* If it is set, only the globals get their values, and the caller starts the game with a job. The world
     * opens even if they fail, and this then says why. */
    lk_error *start_failure;
} WorldOptions;

/* Reads the checkout and the adapters, starts the game, and warms its caches. */
World *world_open(const WorldOptions *options, lk_error *error);
/* Release its looks first. */
void world_free(World *world);

/* The absolute path of each file of code that was read, borrowed. NULL past the end. */
const char *world_file(const World *world, size_t index);

/* Warns of each file of code whose declarations are not UTF-8. */
void world_report_encodings(const World *world, const lk_warnings *warnings);
/* runtime_reload_file, between two jobs. */
bool world_reload_file(World *world, const char *path, bool *needs_restart, lk_error *error);
/* Forgets the icon file at this absolute path, and whatever was made of it since start-up. */
void world_reload_icon(World *world, const char *path);

typedef struct {
    const char *proc; /* Of /datum/likeness_adapter. */
    Span argument;    /* JSON, which the proc gets decoded. May be empty. */
    /* The context's names of icons from outside the checkout, which the adapter finds in its `icons`. */
    const char *const *icons;
    size_t icon_count;
    bool is_dressing;   /* Its argument is dress()'s, and it starts from a checkpoint (preparation.h). */
    bool is_kept;       /* If it succeeds, later jobs start from where it ends. For warming caches. */
    lk_warnings errors; /* Gets each line of each run-time error and its stack, and of world.log. */

    /* Set by the call. As in BYOND, such an error ends one proc, and its caller goes on. */
    uint64_t error_count;
    bool is_refused; /* It failed by calling refuse(). */
} WorldJob;

/* A job fails if its proc does not compile, passes a limit or gives null, or if it calls the adapter's
 * refuse(). The message is the refusal, or else the latest run-time error with its file and line. */

/* Runs while the world is still as the job left it. It may also fail with vm_error. */
typedef bool WorldReader(void *state, Vm *vm, Value result, lk_error *error);
bool world_run(World *world, WorldJob *job, WorldReader *read, void *state, lk_error *error);

/* The adapter itself, for a WorldReader. */
Value world_adapter(const World *world);

/* Appends the result as JSON, in which an atom or an appearance is its look. */
bool world_json(World *world, WorldJob *job, Buffer *json, lk_error *error);

/* A look that a WorldReader took with look_take can be drawn, run-time icons and all, until this is called.
 * It takes a zeroed look too. Do not call it within a WorldReader. */
void world_release_look(World *world, Look *look);

#endif
