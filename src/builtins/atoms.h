/* What the rest of the built-ins need of atoms and appearances. */
#ifndef BUILTINS_ATOMS_H
#define BUILTINS_ATOMS_H

#include "builtins/builtins.h"

static inline Object *atom_construct(Vm *vm, Class *class, Value place) {
    (void)place;
    return vm_object_new(vm, class);
}

static inline void atom_deleting(Vm *vm, Object *object) {
    (void)vm, (void)object;
}

/* False if the value is no atom, image or appearance. */
static inline bool append_look(Vm *vm, Buffer *out, Value value) {
    (void)vm, (void)out, (void)value;
    return false;
}

#endif
