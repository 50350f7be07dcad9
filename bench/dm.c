/* The DM runtime's speed on the procs of dm.dm. Each call is followed by a rollback, as a job's is. */
#include "base/util.h"
#include "builtins/runtime.h"
#include "support/measure.h"

#include <stdio.h>

typedef struct {
    Runtime *runtime;
    const char *proc;
    int64_t steps;
} Job;

static bool run_job(void *state, lk_error *error) {
    Job *job = state;
    Vm *vm = runtime_vm(job->runtime);
    Buffer json = {0};
    bool done = runtime_call(job->runtime, job->proc, &json, error) &&
                (vm->error_count == 0 || FAIL(error, LK_ERROR_INPUT, "%s() has a run-time error", job->proc));
    job->steps = (int64_t)vm->options.most_steps - vm->steps_left;
    buffer_free(&json);
    vm_roll_back(vm);
    return done;
}

int main(void) {
    static const char *const procs[] = {"arithmetic", "calls", "objects", "lists", "texts", "appearances"};
    const char *folder = SOURCE_FOLDER "/bench";
    lk_error error;
    lk_context *context =
        lk_context_new(&(lk_context_options){sizeof(lk_context_options), &folder, .root_count = 1}, &error);
    must(context, &error);
    Runtime *runtime = runtime_open(&(RuntimeOptions){folder, "dm.dm", .context = context}, &error);
    must(runtime && runtime_start(runtime, true, &error) && vm_mark(runtime_vm(runtime)), &error);
    printf("%-12s %10s %12s %10s\n", "", "ns a round", "steps a round", "ns a step");
    for (size_t i = 0; i < COUNT_OF(procs); i++) {
        Job job = {runtime, procs[i], 0};
        double us = best_us(run_job, &job);
        printf("%-12s %10.0f %12.0f %10.1f\n", procs[i], us, (double)job.steps / 1000,
               us * 1000 / (double)job.steps);
    }
    runtime_free(runtime);
    lk_context_free(context);
    return 0;
}
