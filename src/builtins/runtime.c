#include "builtins/builtins.h"

#include "base/context.h"
#include "builtins/atoms/atoms.h"
#include "builtins/icons/icons.h"
#include "builtins/libraries/game_library.h"
#include "vm/profile.h"

#include <math.h>
#include <stdlib.h>

enum { USUAL_STEPS = 500000000, USUAL_MEBIBYTES = 384, USUAL_DEPTH = 10000 };

/* Noon on 21 January 2025, which is no holiday in any game. */
#define USUAL_START_TIME 1737460800

static const char natives_file[] = "built-in procs";

static const Family *const families[] = {
#define FAMILY(name) &name##_family,
#include "builtins/families.h"
#undef FAMILY
};

static const Native *find_native(Vm *vm, const DmProc *proc) {
    const Native *const *natives = (const Native *const *)runtime_of(vm)->natives.data;
    return text_equal(proc->place.file, natives_file) ? natives[proc->place.line - 1] : NULL;
}

static const Accessor *find_accessor(Vm *vm, const DmVar *declaration) {
    (void)vm;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const Accessor *accessor = families[i]->accessors; accessor && accessor->name; accessor++) {
            if (text_equal(accessor->name, declaration->name->text.start) &&
                (!accessor->type || text_equal(accessor->type, declaration->owner->path))) {
                return accessor;
            }
        }
    }
    return NULL;
}

static void deleting(Vm *vm, Object *object) {
    forget_tag(vm, object);
    atom_deleting(vm, object);
}

static const VmHooks hooks = {find_native, find_accessor, atom_construct,
                              deleting,    reference_to,  icon_operate};

List *builtin_list(Vm *vm, const char *global) {
    Var *var = vm_find_global(vm, as_text(vm_text_of(vm, global)));
    List *list = var ? as_list(var->value) : NULL;
    /* A program may have put anything there. */
    if (var && (!list || list->kind || list->is_alist)) {
        list = vm_list_new(vm);
        return vm_set_static(vm, var, list_value(list)) ? list : NULL;
    }
    return list;
}

static bool declare_natives(Runtime *runtime, Buffer *declarations, lk_error *error) {
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const Native *native = families[i]->natives; native && native->declaration; native++) {
            buffer_print(declarations, "%s\n", native->declaration);
            buffer_append(&runtime->natives, (const void *)&native, sizeof(const Native *));
        }
    }
    return buffer_finish(declarations, error) && buffer_finish(&runtime->natives, error);
}

static bool open_folder(Runtime *runtime, lk_error *error) {
    const RuntimeOptions *options = &runtime->options;
    if (!dm_sources_open(&runtime->sources, options->folder, error)) {
        return false;
    }
    runtime->sources.roots.hides_private = options->context->roots.hides_private = true;
    char found[PATH_SIZE];
    return roots_open(&runtime->files, &options->folder, 1, error) &&
           (!options->project || roots_find(&runtime->files, options->project, found, NULL) ||
            FAIL(error, LK_ERROR_NOT_FOUND, "there is no file \"%.200s\" in %.400s", options->project,
                 runtime->files.folders[0]));
}

static bool read_program(Runtime *runtime, lk_error *error) {
    const RuntimeOptions *options = &runtime->options;
    Buffer declarations = {0};
    Buffer preludes = {0};
    bool done = declare_natives(runtime, &declarations, error);
    buffer_append(&preludes, &(DmText){natives_file, {declarations.data, declarations.size}}, sizeof(DmText));
    for (const DmText *source = builtin_sources; source->name; source++) {
        buffer_append(&preludes, source, sizeof *source);
    }
    if (done && buffer_finish(&preludes, error) && open_folder(runtime, error)) {
        runtime->tree = dm_read_with(&(DmReading){.version = options->version,
                                                  .build = options->build,
                                                  .defines = options->defines,
                                                  .preludes = (const DmText *)preludes.data,
                                                  .prelude_count = preludes.size / sizeof(DmText),
                                                  .sources = &runtime->sources,
                                                  .project = options->project,
                                                  .additions = options->additions,
                                                  .addition_count = options->addition_count},
                                     error);
    }
    buffer_free(&declarations);
    buffer_free(&preludes);
    return runtime->tree != NULL;
}

Runtime *runtime_open(const RuntimeOptions *options, lk_error *error) {
    Runtime *runtime = calloc(1, sizeof *runtime);
    if (!runtime) {
        error_set_memory(error);
        return NULL;
    }
    runtime->options = *options;
    runtime->options.start_time = options->start_time ? options->start_time : USUAL_START_TIME;
    runtime->compiler = read_program(runtime, error) ? compiler_new(runtime->tree, error) : NULL;
    if (!runtime->compiler) {
        runtime_free(runtime);
        return NULL;
    }
    return runtime;
}

void runtime_free(Runtime *runtime) {
    if (runtime) {
        if (runtime->vm) {
            map_free(runtime->vm, &runtime->state_names);
        }
        vm_free(runtime->vm);
        game_library_free(runtime->library);
        png_encoder_free(&runtime->encoder);
        compiler_free(runtime->compiler);
        dm_free(runtime->tree);
        dm_sources_close(&runtime->sources);
        roots_free(&runtime->files);
        buffer_free(&runtime->natives);
        free(runtime);
    }
}

bool runtime_check(Runtime *runtime, lk_error *error) {
    CheckCounts counts;
    if (!compile_all(runtime->compiler, &runtime->options.errors, &counts, error)) {
        report_warning(&runtime->options.errors, "%s", error->message);
        return false;
    }
    return counts.errors == 0 || FAIL(error, LK_ERROR_INPUT, "the program does not compile");
}

bool runtime_start(Runtime *runtime, bool calls_world_new, lk_error *error) {
    const RuntimeOptions *options = &runtime->options;
    Vm *vm = runtime->vm =
        vm_new(&(VmOptions){runtime->tree, runtime->compiler, &hooks, runtime,
                            options->most_steps ? options->most_steps : USUAL_STEPS,
                            options->most_bytes ? options->most_bytes : (size_t)USUAL_MEBIBYTES << 20,
                            options->most_depth ? options->most_depth : USUAL_DEPTH, options->errors},
               error);
    if (!vm) {
        return false;
    }
    vm->counters.random = options->seed;
    if (options->profiles) {
        vm_start_profile(vm);
    }
    vm_begin(vm);
    if (atoms_start(vm) && vm_make_world(vm)) {
        vm_start_call(vm, vm_find_global_proc(vm, "__start_world"), NULL_VALUE);
    }
    if (!vm_failed(vm) && vm_initialize_statics(vm) && map_start(vm) && calls_world_new) {
        vm_start_call(vm, vm_find_proc(vm, vm->world->class, vm->names.new), object_value(vm->world));
    }
    return vm_end(vm, error);
}

Vm *runtime_vm(const Runtime *runtime) {
    return runtime->vm;
}

static Proc *require_proc(Vm *vm, const char *name) {
    Proc *proc = name[0] == '/' ? as_proc(vm_resolve_path(vm, span_of(name))) : vm_find_global_proc(vm, name);
    const DmTree *tree = vm->options.tree;
    if (proc && proc->source->owner != tree->root) {
        vm_stop(vm, LK_ERROR_INPUT, "%.100s belongs to a type, and only a global proc can be called", name);
        return NULL;
    }
    if (!proc) {
        Suggester suggester = {.wanted = name};
        for (const DmProc *other = tree->root->procs; other; other = other->next) {
            suggester_offer(&suggester, other->name->text.start);
        }
        vm_stop(vm, LK_ERROR_NOT_FOUND, "there is no proc \"%.100s\"%s", name, suggester_wording(&suggester));
    }
    return proc;
}

bool runtime_call(Runtime *runtime, const char *proc, Buffer *json, lk_error *error) {
    Vm *vm = runtime->vm;
    vm_begin(vm);
    Value result = vm_call_and_wait(vm, require_proc(vm, proc), NULL_VALUE, NULL, 0);
    if (!vm_failed(vm)) {
        append_result(vm, json, result);
    }
    if (!buffer_finish(json, NULL)) {
        vm_stop_for_memory(vm);
    }
    return vm_end(vm, error);
}

bool runtime_finish(Runtime *runtime, lk_error *error) {
    vm_begin(runtime->vm);
    vm_run_until(runtime->vm, INFINITY);
    return vm_end(runtime->vm, error);
}

bool runtime_reload_file(Runtime *runtime, const char *path, bool *needs_restart, lk_error *error) {
    Buffer found = {0};
    bool done = dm_find_revisions(runtime->tree, path, &found, needs_restart, error);
    DmRevision *revisions = (DmRevision *)(void *)found.data;
    size_t count = done ? found.size / sizeof *revisions : 0;
    size_t swapped = 0;
    for (; done && swapped < count; swapped++) {
        dm_swap_revision(&revisions[swapped]);
        done = compile_proc(runtime->compiler, revisions[swapped].proc, error) != NULL;
    }
    for (size_t i = 0; i < swapped; i++) {
        if (!done) {
            dm_swap_revision(&revisions[i]);
        } else if (runtime->vm) {
            vm_forget_code(runtime->vm, revisions[i].proc);
        }
    }
    buffer_free(&found);
    return done;
}
