/* What the rest of the built-ins need of atoms, appearances and icons. */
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

static inline Value icon_operate(Vm *vm, Opcode op, Value left, Value right) {
    (void)vm, (void)op, (void)left, (void)right;
    return ABSENT_VALUE;
}

/* False if the value is no atom, image or appearance. */
static inline bool append_look(Vm *vm, Buffer *out, Value value) {
    (void)vm, (void)out, (void)value;
    return false;
}

/* The DMI file of an /icon or of an icon made at run time. Absent for any other value. */
static inline Value icon_file_bytes(Vm *vm, Value value) {
    (void)vm, (void)value;
    return ABSENT_VALUE;
}

#endif
