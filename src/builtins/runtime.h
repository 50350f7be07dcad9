/* A DM program with all its built-ins, sealed from the machine (docs/dm.md). */
#ifndef BUILTINS_RUNTIME_H
#define BUILTINS_RUNTIME_H

#include "base/buffer.h"
#include "vm/state.h"

typedef struct Runtime Runtime;

/* Zero is each field's default. Everything is borrowed until runtime_free. */
typedef struct {
    const char *folder;  /* All that the program may read. */
    const char *project; /* Its .dme or .dm, from that folder. */
    lk_context *context; /* Its roots begin with that folder. It is made to hide private files. */

    uint32_t version, build;
    const char *defines;     /* Directives that are read first. */
    const DmText *additions; /* Code that is read last. */
    size_t addition_count;
    const char *const *readable_configs; /* The files of config/ that it may read. The last is NULL. */

    uint64_t most_steps; /* For each call. */
    size_t most_bytes;
    uint32_t most_depth;
    bool profiles; /* See vm/profile.h. */
    uint64_t seed;
    int64_t start_time; /* In seconds since 1970. */

    lk_warnings log;    /* Gets each line of world.log. */
    lk_warnings errors; /* Gets each line of a failure, with its trace. */
} RuntimeOptions;

/* Reads the program, and runs nothing. */
Runtime *runtime_open(const RuntimeOptions *options, lk_error *error);
void runtime_free(Runtime *runtime);

/* The failures of the calls below have also gone to `errors`. */

/* Compiles every proc and initialiser. */
bool runtime_check(Runtime *runtime, lk_error *error);
/* Initialises the globals, and calls world.New() if asked to. */
bool runtime_start(Runtime *runtime, bool calls_world_new, lk_error *error);
/* For vm.h's calls, once it has started. */
Vm *runtime_vm(const Runtime *runtime);

/* Calls a global proc, waits for it, and writes its result as JSON. An atom or an appearance is its look. */
bool runtime_call(Runtime *runtime, const char *proc, Buffer *json, lk_error *error);
/* Lets time pass until no proc is asleep. */
bool runtime_finish(Runtime *runtime, lk_error *error);

/* Takes up the procs of a file that was saved, by its path from the folder. If more than procs' bodies and
 * parameters has changed, it only sets `needs_restart`. If one does not compile, all stay as they were. */
bool runtime_reload_file(Runtime *runtime, const char *path, bool *needs_restart, lk_error *error);

#endif
