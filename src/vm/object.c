#include "vm/object.h"

#include "vm/errors.h"
#include "vm/frame.h"
#include "vm/list.h"

static Value *default_values(Vm *vm, Class *class) {
    Value *values = class_lay_out(vm, class) ? vm_allocate(vm, values_size(class->var_count)) : NULL;
    if (values) {
        copy_values(values, class->defaults, class->var_count);
    }
    return values;
}

static bool initialize(Vm *vm, Object *object, const Class *class) {
    const Class *plain = class->plain;
    for (uint32_t i = 0; i < plain->computed_count && object->class == plain && !vm_failed(vm); i++) {
        const ClassVar *computed = &plain->layout[plain->computed[i]];
        Value value = run_routine(vm, computed->routine, object_value(object), false);
        if (object->class == plain && !vm_failed(vm)) {
            vm_write(vm, object, (Var *)computed->var, value);
        }
    }
    if (class->changes && !vm_failed(vm)) {
        run_routine(vm, class->changes, object_value(object), false);
    }
    return !vm_failed(vm);
}

static Object *new_blank(Vm *vm, Class *class) {
    /* The procs of /list rely on their src. */
    if (class_is_a(class, vm->list_class)) {
        vm_stop(vm, LK_ERROR_INPUT, "the parent_type of %s cannot be a list", class->type->path);
        return NULL;
    }
    Object *object = class ? container_new(vm, VALUE_OBJECT, sizeof *object) : NULL;
    if (object) {
        object_set_class(object, class->plain);
        object->is_deleted = true;
    }
    return object;
}

static bool fill(Vm *vm, Object *object, const Class *class) {
    object->values = default_values(vm, class->plain);
    object->var_count = object->values ? class->plain->var_count : 0;
    object->is_deleted = !object->values;
    return object->values && initialize(vm, object, class);
}

Object *vm_object_new(Vm *vm, Class *class) {
    Object *object = new_blank(vm, class);
    return object && fill(vm, object, class) ? object : NULL;
}

bool vm_make_world(Vm *vm) {
    /* Its own initialisers may name it, so it is there before they are linked. */
    Class *class = vm_class_named(vm, "/world");
    vm->world = new_blank(vm, class);
    vm_keep(object_value(vm->world));
    return vm->world && fill(vm, vm->world, class);
}

void object_free_values(Vm *vm, Value *values, uint32_t count) {
    release_values(vm, values, count);
    vm_deallocate(vm, values, values_size(count));
}

bool vm_object_become(Vm *vm, Object *object, Class *class) {
    Value *values = default_values(vm, class->plain);
    if (!values) {
        return false;
    }
    if (!is_marked(vm, &object->head)) {
        object_free_values(vm, object->values, object->var_count);
    } else if (!journal_class(vm, object)) {
        object_free_values(vm, values, class->plain->var_count);
        return false;
    }
    object_set_class(object, class->plain);
    object->values = values;
    object->var_count = class->plain->var_count;
    return initialize(vm, object, class);
}

bool vm_set_static(Vm *vm, Var *var, Value value) {
    if (var->declaration->flags & DM_CONST) {
        vm_error(vm, "%s is a constant, and cannot be changed", var->name->bytes);
        return false;
    }
    if (vm->marked_count && var->value.bits != value.bits && !journal_static(vm, var)) {
        return false;
    }
    vm_store(vm, &var->value, value);
    return true;
}

static Value lacks_var(Vm *vm, Value holder, const Text *name, const char *verb) {
    if (as_object(holder) || as_type(holder)) {
        return vm_error(vm, "undefined variable %s/var/%.200s", vm_shown(vm, holder), text_span(name).start);
    }
    return vm_error(vm, "Cannot %s %s.%.200s", verb, vm_shown(vm, holder), text_span(name).start);
}

static Value list_var(Vm *vm, const List *list, const Text *name) {
    if (name == vm->names.len) {
        return count_value(list->count);
    }
    return name == vm->names.type ? type_value(vm_class_of(vm, list_value(list))) : ABSENT_VALUE;
}

static Value type_var(Vm *vm, Class *class, Text *name) {
    const Var *var = vm_find_var(vm, class, name);
    return var && var->is_static ? var->value : vm_initial(vm, class, name);
}

/* Of a verb's settings, these are what games read. */
static Value proc_var(Vm *vm, Proc *proc, const Text *name) {
    const Routine *routine = routine_of(vm, proc);
    if (!routine) {
        return NULL_VALUE;
    }
    const char *setting = text_equal(name->bytes, "desc") ? routine->code->verb_desc : NULL;
    setting = text_equal(name->bytes, "category") ? routine->code->verb_category : setting;
    setting = name == vm->names.name ? routine->code->verb_name : setting;
    if (setting) {
        return vm_text_of(vm, setting);
    }
    return name == vm->names.name ? text_value(proc->name) : NULL_VALUE;
}

static Value find_value(Vm *vm, Value holder, Text *name) {
    const Var *var = NULL;
    const VmHandle *handle = as_handle(holder);
    switch (kind_of(holder)) {
    case VALUE_OBJECT:
        var = vm_find_var(vm, as_object(holder)->class, name);
        return var ? vm_read(vm, as_object(holder), var) : ABSENT_VALUE;
    case VALUE_LIST:
        return list_var(vm, as_list(holder), name);
    case VALUE_TYPE:
        return type_var(vm, as_type(holder), name);
    case VALUE_PROC:
        return proc_var(vm, as_proc(holder), name);
    default:
        return handle && handle->kind->get_var ? handle->kind->get_var(vm, handle, name) : ABSENT_VALUE;
    }
}

Value vm_get_var(Vm *vm, Value holder, Text *name) {
    Value value = name ? find_value(vm, holder, name) : ABSENT_VALUE;
    return is_absent(value) ? lacks_var(vm, holder, name, "read") : value;
}

static bool set_length(Vm *vm, List *list, Value length) {
    if (as_number(length) < 0 || (list->is_alist && as_whole(length) != 0)) {
        vm_error(vm, "a list's len cannot be set to %s", vm_shown(vm, length));
        return false;
    }
    return vm_list_resize(vm, list, (uint32_t)as_whole(length));
}

bool vm_set_var(Vm *vm, Value holder, Text *name, Value value) {
    if (as_list(holder) && name == vm->names.len) {
        return set_length(vm, as_list(holder), value);
    }
    Object *object = as_object(holder);
    Var *var = vm_find_var(vm, object ? object->class : as_type(holder), name);
    if (var && var->is_static) {
        return vm_set_static(vm, var, value);
    }
    if (!var || !object) {
        lacks_var(vm, holder, name, "modify");
        return false;
    }
    return vm_write(vm, object, var, value);
}

Value vm_get(Vm *vm, Value holder, const char *name) {
    return vm_get_var(vm, holder, as_text(vm_text_of(vm, name)));
}

bool vm_set(Vm *vm, Value holder, const char *name, Value value) {
    return vm_set_var(vm, holder, as_text(vm_text_of(vm, name)), value);
}

static Class *class_behind(Value holder) {
    return as_object(holder) ? as_object(holder)->class : as_type(holder);
}

Value vm_initial_of(Vm *vm, Value holder, Text *name) {
    if (as_proc(holder) && name == vm->names.name) {
        return text_value(as_proc(holder)->name);
    }
    if (!class_behind(holder)) {
        return as_handle(holder) || as_proc(holder) ? vm_get_var(vm, holder, name) : NULL_VALUE;
    }
    Value value = vm_initial(vm, class_behind(holder), name);
    return is_absent(value) ? lacks_var(vm, holder, name, "read") : value;
}

Value vm_is_saved(Vm *vm, Value holder, Text *name) {
    const Var *var = vm_find_var(vm, class_behind(holder), name);
    if (!var) {
        return class_behind(holder) ? lacks_var(vm, holder, name, "read") : bool_value(false);
    }
    return bool_value(!var->is_static && !(var->declaration->flags & DM_TMP));
}
