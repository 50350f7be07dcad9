/* likeness run */
#include "base/file.h"
#include "base/system.h"
#include "builtins/runtime.h"
#include "cli/cli.h"
#include "vm/profile.h"

#include <stdio.h>

enum { PROFILE_ROWS = 40 };

typedef struct {
    const char *proc;
    bool checks;
    TextList defines;
    int64_t version, million_steps, mebibytes, seed, start_time;
} RunCommand;

static void print_line_of_log(void *user, const char *line) {
    (void)user;
    print_message("%s\n", line);
}

static void print_profile(Vm *vm) {
    Buffer table = {0};
    vm_write_profile(vm, PROFILE_ROWS, &table);
    print_message("%s", buffer_finish(&table, NULL) ? table.data : "");
    buffer_free(&table);
}

/* The runtime has printed its own failures. */
static Status run(Runtime *runtime, const RunCommand *settings, bool profiles) {
    lk_error error;
    if (settings->checks) {
        return runtime_check(runtime, &error) ? STATUS_DONE : STATUS_FAILED;
    }
    Buffer json = {0};
    lk_bytes result = {0};
    bool done = runtime_start(runtime, true, &error) &&
                (settings->proc ? runtime_call(runtime, settings->proc, &json, &error)
                                : runtime_finish(runtime, &error));
    if (profiles && runtime_vm(runtime)) {
        print_profile(runtime_vm(runtime));
    }
    if (done && settings->proc && !(buffer_give(&json, &result, &error) && print_line(&result, &error))) {
        return conclude(false, &error);
    }
    buffer_free(&json);
    return done && runtime_vm(runtime)->error_count == 0 ? STATUS_DONE : STATUS_FAILED;
}

static bool write_defines(const TextList *defines, Buffer *out, lk_error *error) {
    for (size_t i = 0; i < defines->count; i++) {
        Span value = span_of(defines->items[i]);
        Span name = span_take(&value, '=');
        buffer_print(out, "#define %.*s %.*s\n", (int)name.length, name.start, (int)value.length,
                     value.start);
    }
    return buffer_finish(out, error);
}

Status run_program(Call *call) {
    RunCommand settings = {0};
    RuntimeOptions given = {.log = {print_line_of_log, NULL}, .errors = {print_line_of_log, NULL}};
    const Option options[] = {
        {"call", "PROC", "Then call this global proc, and print its result as JSON", OPTION_TEXT,
         &settings.proc, 0, 0},
        {"check", NULL, "Compile every proc, and run nothing", OPTION_FLAG, &settings.checks, 0, 0},
        {"profile", NULL, "List the procs that took longest", OPTION_FLAG, &given.profiles, 0, 0},
        {"define", "NAME[=VALUE]", "Define a macro; may repeat", OPTION_LIST, &settings.defines, 0, 0},
        {"byond", "N", "The DM_VERSION (default: the checkout's own, or 516)", OPTION_WHOLE,
         &settings.version, 400, 999},
        {"seed", "N", "Another sequence of random numbers", OPTION_WHOLE, &settings.seed, 0,
         INT64_C(1) << 53},
        {"clock", "SECONDS", "The time at the start, counted from 1970", OPTION_WHOLE, &settings.start_time,
         1, INT64_C(1) << 35},
        {"steps", "MILLIONS", "The most steps in a call (default: 500)", OPTION_WHOLE,
         &settings.million_steps, 1, 1000000},
        {"memory", "MIB", "The most memory for the program's values (default: 384)", OPTION_WHOLE,
         &settings.mebibytes, 1, 4095},
        {0}};
    if (!parse_arguments(call, options, 1, 1)) {
        return call->status;
    }
    if (settings.checks && settings.proc) {
        return usage_error(call, "--check runs nothing, so it does not go with --call");
    }
    lk_error error;
    char folder[PATH_SIZE];
    const char *path = call->operands[0];
    Buffer defines = {0};
    bool is_ready =
        path_beside(path, ".", folder, &error) && write_defines(&settings.defines, &defines, &error);
    given.folder = folder;
    given.project = path_name(path);
    given.context = is_ready ? open_context(&(TextList){{folder}, 1}, &error) : NULL;
    given.defines = defines.data;
    given.version = (uint32_t)settings.version;
    given.seed = (uint64_t)settings.seed;
    given.start_time = settings.start_time;
    given.most_steps = (uint64_t)settings.million_steps * 1000000;
    given.most_bytes = (size_t)settings.mebibytes << 20;
    Runtime *runtime = given.context ? runtime_open(&given, &error) : NULL;
    Status status = runtime ? run(runtime, &settings, given.profiles) : conclude(false, &error);
    runtime_free(runtime);
    lk_context_free(given.context);
    buffer_free(&defines);
    return status;
}
