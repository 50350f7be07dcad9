/* Objects and their vars. */
#ifndef VM_OBJECT_H
#define VM_OBJECT_H

#include "vm/class.h"
#include "vm/journal.h"

struct Object {
    Container head;
    Class *class;
    Value *values;
    uint32_t var_count;
    uint32_t order;   /* The class's, which saves reading that for each var. */
    bool is_deleted;  /* Only C and the journal can still refer to it. */
    bool has_had_del; /* Del() was called when its last reference went. */
};

static inline void object_set_class(Object *object, Class *class) {
    object->class = class;
    object->order = class->order;
}

static inline size_t values_size(uint32_t count) {
    return (count + (size_t)1) * sizeof(Value);
}

static inline bool is_instance(Value value, const Class *class) {
    return as_object(value) && class_is_a(as_object(value)->class, class);
}

/* With its vars' initial values. New() is not called. */
Object *vm_object_new(Vm *vm, Class *class);
/* Starts it afresh as another type, as `new` does to a turf. References to it stay. */
bool vm_object_become(Vm *vm, Object *object, Class *class);

void object_free_values(Vm *vm, Value *values, uint32_t count);

/* These go straight to the var's place, past any accessor. */
static inline bool vm_set_var_at(Vm *vm, Object *object, uint32_t index, Value value) {
    if (is_marked(vm, &object->head) && object->values[index].bits != value.bits &&
        !journal_var(vm, object, index)) {
        return false;
    }
    vm_store(vm, &object->values[index], value);
    return true;
}
bool vm_set_static(Vm *vm, Var *var, Value value);

static inline Value vm_read(Vm *vm, Object *object, const Var *var) {
    if (var->is_static) {
        return var->value;
    }
    return var->accessor && var->accessor->get ? var->accessor->get(vm, object, var)
                                               : object->values[var->index];
}

static inline bool vm_write(Vm *vm, Object *object, Var *var, Value value) {
    if (var->is_static) {
        return vm_set_static(vm, var, value);
    }
    return var->accessor && var->accessor->set ? var->accessor->set(vm, object, var, value)
                                               : vm_set_var_at(vm, object, var->index, value);
}

/* DM's `holder.name`, for any value. It is an error if there is no such var. */
Value vm_get_var(Vm *vm, Value holder, Text *name);
bool vm_set_var(Vm *vm, Value holder, Text *name, Value value);
/* The same, for where speed does not matter. */
Value vm_get(Vm *vm, Value holder, const char *name);
bool vm_set(Vm *vm, Value holder, const char *name, Value value);

/* DM's initial() and issaved(), of an object or a type. */
Value vm_initial_of(Vm *vm, Value holder, Text *name);
Value vm_is_saved(Vm *vm, Value holder, Text *name);

/* ---- vars_list.c. Built-in vars whose names begin with two underscores are left out. ---- */

/* `index` is that of the object's `vars`. */
List *vm_vars_list(Vm *vm, Object *object, uint32_t index);
List *global_vars_new(Vm *vm);

/* ---- delete.c ---- */

/* DM's `del`, which calls an object's Del(). */
void vm_delete(Vm *vm, Value value);
/* What the built-in Del() does: every reference to the list or object becomes null. */
void vm_erase(Vm *vm, Value value);

#endif
