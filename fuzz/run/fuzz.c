/* A DM program, which is started and has its main() called, twice, with a rollback between. */
#include "builtins/runtime.h"
#include "support/harness.h"

static const char *call_main(Fixture *fixture, Runtime *runtime) {
    Buffer json = {0};
    bool done = accepted(fixture, runtime_call(runtime, "main", &json, &fixture->error));
    const char *result = done ? text_of(fixture, "%s", json.data) : NULL;
    buffer_free(&json);
    vm_roll_back(runtime_vm(runtime));
    return result;
}

void fuzz_case(Fixture *fixture, Span input) {
    write_bytes(fixture, "main.dm", input.start, input.length);
    Runtime *runtime = runtime_open(&(RuntimeOptions){.folder = fixture->folder,
                                                      .project = "main.dm",
                                                      .context = fixture->context,
                                                      .most_steps = 400000,
                                                      .most_bytes = 16 << 20,
                                                      .most_depth = 200,
                                                      .log = checked_warnings(),
                                                      .errors = checked_warnings()},
                                    &fixture->error);
    if (accepted(fixture, runtime) && accepted(fixture, runtime_start(runtime, true, &fixture->error)) &&
        vm_mark(runtime_vm(runtime))) {
        const char *first = call_main(fixture, runtime);
        const char *second = call_main(fixture, runtime);
        /* The first call also pays for compiling, so it alone may meet a limit. */
        require(!first || !second || text_equal(first, second));
    }
    runtime_free(runtime);
}
