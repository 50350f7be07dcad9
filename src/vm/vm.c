#include "vm/vm.h"

#include "vm/calls.h"
#include "vm/errors.h"
#include "vm/frame.h"
#include "vm/list.h"
#include "vm/object.h"
#include "vm/tasks.h"
#include "vm/var_cache.h"

#include <stdlib.h>

static bool prepare(Vm *vm) {
    if (!memory_open(vm)) {
        return false;
    }
    vm->empty_text = text_value(vm_name(vm, ""));
    vm->names = (KnownNames){.new = vm_name(vm, "New"),
                             .del = vm_name(vm, "Del"),
                             .name = vm_name(vm, "name"),
                             .gender = vm_name(vm, "gender"),
                             .contents = vm_name(vm, "contents"),
                             .len = vm_name(vm, "len"),
                             .type = vm_name(vm, "type"),
                             .loc = vm_name(vm, "loc"),
                             .error = vm_name(vm, "Error"),
                             .to_text = vm_name(vm, "operator\"\""),
                             .get_index = vm_name(vm, "operator[]"),
                             .set_index = vm_name(vm, "operator[]=")};
    vm->classes = vm_allocate_lasting(vm, vm->options.tree->type_count, sizeof(Class *));
    if (vm_failed(vm) || !index_namesakes(vm) || !var_caches_open(vm) || !method_caches_open(vm)) {
        return false;
    }
    vm->list_class = vm_class_named(vm, "/list");
    vm->alist_class = vm_class_named(vm, "/alist");
    vm->global_vars = global_vars_new(vm);
    return !vm_failed(vm);
}

Vm *vm_new(const VmOptions *options, lk_error *error) {
    Vm *vm = calloc(1, sizeof *vm);
    if (!vm) {
        error_set_memory(error);
        return NULL;
    }
    vm->options = *options;
    vm->counters.tick_lag = 1;
    vm->container_count = 1;
    vm_begin(vm);
    prepare(vm);
    if (!vm_end(vm, error)) {
        vm_free(vm);
        return NULL;
    }
    return vm;
}

void vm_free(Vm *vm) {
    if (!vm) {
        return;
    }
    journal_forget(vm);
    free(vm->changes);
    tasks_clear(vm, &vm->sleeping);
    for (Class *class = vm->newest_class; class; class = class->older) {
        map_free(vm, &class->vars);
        map_free(vm, &class->procs);
    }
    map_free(vm, &vm->vars);
    map_free(vm, &vm->procs);
    map_free(vm, &vm->constants);
    var_caches_close(vm);
    heap_free(vm);
    memory_close(vm);
    free(vm);
}

void vm_begin(Vm *vm) {
    vm->steps_left = vm->profiled_since_step = (int64_t)(vm->options.most_steps & INT64_MAX);
    journal_restore_tasks(vm);
}

bool vm_end(Vm *vm, lk_error *error) {
    if (vm->signal == SIGNAL_THROW) {
        error_set(&vm->error, LK_ERROR_INPUT, "an exception was thrown outside any proc");
    }
    bool has_failed = vm_failed(vm);
    if (has_failed && vm->signal != SIGNAL_STOP) {
        report_warning(&vm->options.errors, "%s", vm->error.message);
    }
    if (has_failed && error) {
        *error = vm->error;
    }
    vm_store(vm, &vm->thrown, NULL_VALUE);
    vm->signal = SIGNAL_NONE;
    return !has_failed;
}

static void initialize_static(Vm *vm, const DmVar *declaration) {
    Routine *routine = NULL;
    link_initializer(vm, declaration, declaration->flags & DM_CONST ? NULL : &routine);
    Var *var = routine ? vm_var(vm, declaration) : NULL;
    if (var) {
        vm_set_static(vm, var, run_routine(vm, routine, NULL_VALUE, true));
    }
}

bool vm_initialize_statics(Vm *vm) {
    while (!vm_failed(vm)) {
        /* Running one may compile more, which moves the list. */
        DmVar *const *statics;
        size_t count;
        lk_error error;
        if (!compiler_statics(vm->options.compiler, &statics, &count, &error)) {
            return vm_stop(vm, error.status, "%s", error.message);
        }
        if (vm->counters.statics_begun >= count) {
            return true;
        }
        initialize_static(vm, statics[vm->counters.statics_begun++]);
    }
    return false;
}
