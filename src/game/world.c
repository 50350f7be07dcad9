#include "game/world.h"

#include "base/thread.h"
#include "builtins/icons/icons.h"
#include "game/adapter.h"
#include "game/preparation.h"
#include "icon/library.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_READABLE_CONFIGS = 15 };

struct World {
    Mutex mutex;
    Checkout checkout;
    Buffer defines, config_names;
    const char *readable_configs[MOST_READABLE_CONFIGS + 1];
    Runtime *runtime;
    Value adapter;
    Preparations preparations;

    lk_warnings listener; /* Of the start-up or the job that is under way. */
    lk_error latest;      /* Its latest run-time error. */
};

static void pass_on_line(void *user, const char *line) {
    const World *world = user;
    report_warning(&world->listener, "%s", line);
}

/* The lines of a stack are indented. */
static void note_error_line(void *user, const char *line) {
    World *world = user;
    if (*line != ' ') {
        error_set(&world->latest, LK_ERROR_INPUT, "%s", line);
    }
    pass_on_line(world, line);
}

/* The macro is among those that a checkout cannot change. */
static bool name_readable_configs(World *world, lk_error *error) {
    DmTree *tree = world->runtime->tree;
    DmValue names = dm_evaluate(tree, "LIKENESS_READABLE_CONFIGS");
    buffer_append_text(&world->config_names, names.kind == DM_TEXT ? names.text : "");
    if (!dm_check(tree, error) || !buffer_finish(&world->config_names, error)) {
        return false;
    }
    char *rest = world->config_names.data;
    for (size_t i = 0; i < MOST_READABLE_CONFIGS; i++) {
        world->readable_configs[i] = rest;
        rest = rest ? strchr(rest, ' ') : NULL;
        if (rest) {
            *rest++ = '\0';
        }
    }
    return true;
}

static bool read_code(World *world, const WorldOptions *options, lk_error *error) {
    buffer_print(&world->defines, "#define LIKENESS_ADULT_CONTENT %d\n#define LIKENESS_SCREENSHOTS %d\n%s",
                 options->allows_adult_content, options->is_for_screenshots, adapter_sources[0].text.start);
    if (!buffer_finish(&world->defines, error)) {
        return false;
    }
    RuntimeOptions reading = {.folder = world->checkout.folder,
                              .project = world->checkout.project,
                              .context = options->context,
                              .defines = world->defines.data,
                              .additions = adapter_sources + 1,
                              .readable_configs = world->readable_configs,
                              .most_bytes = options->most_bytes,
                              .profiles = options->profiles,
                              .log = {pass_on_line, world},
                              .errors = {note_error_line, world}};
    while (reading.additions[reading.addition_count].name) {
        reading.addition_count++;
    }
    world->runtime = runtime_open(&reading, error);
    return world->runtime && name_readable_configs(world, error);
}

static bool make_adapter(World *world, lk_error *error) {
    Vm *vm = runtime_vm(world->runtime);
    vm_begin(vm);
    Value type = type_value(vm_class_named(vm, ADAPTER_TYPE));
    vm_store(vm, &world->adapter, vm_construct(vm, type, NULL, 0));
    return vm_end(vm, error);
}

static bool start(World *world, const WorldOptions *options, lk_error *error) {
    world->listener = options->log;
    if (options->start_failure) {
        runtime_start(world->runtime, false, options->start_failure);
        return (runtime_vm(world->runtime) || FAIL_MEMORY(error)) && make_adapter(world, error) &&
               (vm_mark(runtime_vm(world->runtime)) || FAIL_MEMORY(error));
    }
    return runtime_start(world->runtime, false, error) && make_adapter(world, error) &&
           world_run(world, &(WorldJob){"open", .is_kept = true, .errors = options->log}, NULL, NULL, error);
}

World *world_open(const WorldOptions *options, lk_error *error) {
    World *world = calloc(1, sizeof *world);
    if (!world) {
        error_set_memory(error);
        return NULL;
    }
    world->mutex = MUTEX_UNLOCKED;
    world->checkout = *options->checkout;
    if (!read_code(world, options, error) || !start(world, options, error)) {
        error_prefix(error, "%s", world->checkout.folder);
        world_free(world);
        return NULL;
    }
    return world;
}

void world_free(World *world) {
    if (world) {
        preparations_forget(&world->preparations);
        runtime_free(world->runtime);
        buffer_free(&world->defines);
        buffer_free(&world->config_names);
        free(world);
    }
}

const char *world_file(const World *world, size_t index) {
    const DmSource *source = dm_sources_used(&world->runtime->sources, index);
    return source ? source->found : NULL;
}

static bool lend_icons(World *world, Vm *vm, const WorldJob *job) {
    List *icons = vm_list_new(vm);
    bool done = icons != NULL;
    for (size_t i = 0; done && i < job->icon_count; i++) {
        done = vm_list_append(vm, icons, icon_brought_in(vm, job->icons[i]));
    }
    return done && vm_set(vm, world->adapter, "icons", list_value(icons));
}

void world_report_encodings(const World *world, const lk_warnings *warnings) {
    const DmSource *source = NULL;
    for (size_t i = 0; (source = dm_sources_used(&world->runtime->sources, i)); i++) {
        const DmOutline *outline = &source->outline;
        size_t line = 0;
        while (line < outline->count && text_is_utf8(outline->text + outline->lines[line].offset)) {
            line++;
        }
        if (line < outline->count) {
            report_warning(warnings,
                           "%s:%u: this file is not UTF-8, so its names may be garbled; save it as UTF-8",
                           source->name, outline->lines[line].number);
        }
    }
}

bool world_reload_file(World *world, const char *path, bool *needs_restart, lk_error *error) {
    mutex_lock(&world->mutex);
    preparations_forget(&world->preparations);
    bool done = runtime_reload_file(world->runtime, path, needs_restart, error);
    mutex_unlock(&world->mutex);
    return done;
}

void world_reload_icon(World *world, const char *path) {
    mutex_lock(&world->mutex);
    preparations_forget(&world->preparations);
    library_forget_file(world->runtime->options.context, path);
    mutex_unlock(&world->mutex);
}

static Value call_adapter(World *world, Vm *vm, const WorldJob *job) {
    Text *name = vm_name(vm, job->proc);
    Proc *proc = name ? vm_find_proc(vm, vm_class_of(vm, world->adapter), name) : NULL;
    if (!proc) {
        vm_stop(vm, LK_ERROR_NOT_FOUND, "this game's adapter has no proc %s()", job->proc);
        return NULL_VALUE;
    }
    if (job->icon_count > 0 && !lend_icons(world, vm, job)) {
        return NULL_VALUE;
    }
    Value argument = job->argument.length ? parse_json(vm, job->argument) : NULL_VALUE;
    return vm_failed(vm) ? NULL_VALUE : vm_call_and_wait(vm, proc, world->adapter, &argument, 1);
}

static bool has_answered(World *world, Vm *vm, WorldJob *job, Value result, lk_error *error) {
    const Text *refusal = vm_failed(vm) ? NULL : as_text(vm_get(vm, world->adapter, "refusal"));
    job->is_refused = refusal != NULL;
    if (refusal) {
        return FAIL(error, LK_ERROR_INPUT, "%s", refusal->bytes);
    }
    if (is_null(result) && world->latest.status != LK_OK) {
        return FAIL(error, LK_ERROR_INPUT, "%s", world->latest.message);
    }
    return !is_null(result) || FAIL(error, LK_ERROR_INPUT, "the adapter's %s() gave nothing", job->proc);
}

static bool run_job(World *world, WorldJob *job, WorldReader *read, void *state, lk_error *error) {
    Vm *vm = runtime_vm(world->runtime);
    uint64_t errors_before = vm->error_count;
    world->listener = job->errors;
    world->latest.status = LK_OK;

    vm_begin(vm);
    Value result = call_adapter(world, vm, job);
    bool done = has_answered(world, vm, job, result, error) && !vm_failed(vm) &&
                (!read || read(state, vm, result, error));
    done = done && !vm_failed(vm) && (!job->is_kept || vm_mark(vm));
    done = vm_end(vm, error) && done;
    vm_roll_back(vm);

    job->error_count = vm->error_count - errors_before;
    world->listener = (lk_warnings){0};
    return done;
}

bool world_run(World *world, WorldJob *job, WorldReader *read, void *state, lk_error *error) {
    mutex_lock(&world->mutex);
    if (job->is_kept) {
        preparations_forget(&world->preparations);
    } else if (!job->is_dressing) {
        preparations_leave(&world->preparations);
    }
    bool done = (!job->is_dressing || preparations_enter(&world->preparations, runtime_vm(world->runtime),
                                                         world->adapter, job->argument, error)) &&
                run_job(world, job, read, state, error);
    mutex_unlock(&world->mutex);
    return done;
}

Value world_adapter(const World *world) {
    return world->adapter;
}

static bool read_json(void *json, Vm *vm, Value result, lk_error *error) {
    append_result(vm, json, result);
    return buffer_finish(json, error);
}

bool world_json(World *world, WorldJob *job, Buffer *json, lk_error *error) {
    return world_run(world, job, read_json, json, error);
}

void world_release_look(World *world, Look *look) {
    mutex_lock(&world->mutex);
    look_release(runtime_vm(world->runtime), look);
    mutex_unlock(&world->mutex);
}
