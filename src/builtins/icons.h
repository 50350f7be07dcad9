/* What the rest of the built-ins need of icons. */
#ifndef BUILTINS_ICONS_H
#define BUILTINS_ICONS_H

#include "builtins/builtins.h"

/* What an atom's `icon` holds when it is given this: a resource, a handle to an icon that was made at run time,
 * or null. Equal icons are the same value. */
static inline Value icon_resource(Vm *vm, Value value) {
    (void)vm;
    return pointer_value(VALUE_RESOURCE, as_path(value));
}

/* The path by which the context finds such a resource, for as long as the value lives. NULL for null. */
static inline const char *icon_path(Vm *vm, Value resource) {
    (void)vm;
    return as_path(resource) ? as_path(resource)->bytes : NULL;
}

static inline Value icon_operate(Vm *vm, Opcode op, Value left, Value right) {
    (void)vm, (void)op, (void)left, (void)right;
    return ABSENT_VALUE;
}

/* The DMI file of an /icon or of an icon made at run time. Absent for any other value. */
static inline Value icon_file_bytes(Vm *vm, Value value) {
    (void)vm, (void)value;
    return ABSENT_VALUE;
}

#endif
