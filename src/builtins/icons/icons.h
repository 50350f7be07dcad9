/* What the rest of the built-ins need of icons. */
#ifndef BUILTINS_ICONS_H
#define BUILTINS_ICONS_H

#include "builtins/builtins.h"

/* isicon(): an /icon, a resource that is a picture, or an icon that was made at run time. */
bool is_icon(Vm *vm, Value value);

/* What an atom's `icon` holds when it is given this: a resource, a handle to an icon that was made at run
 * time, or null. Equal icons are the same value. */
Value icon_resource(Vm *vm, Value value);
/* Such a handle for a copy of any icon that the context has, for a host to give to the program. */
Value icon_brought_in(Vm *vm, const char *name);
/* The path by which the context finds such a resource, for as long as the value lives. NULL for null. */
const char *icon_path(Vm *vm, Value resource);
/* Such a path as another process needs it: a run-time icon's is a data URL, which lasts as any new text does.
 * NULL after a failure. */
const char *icon_portable_path(Vm *vm, const char *path);

/* The DMI file of an /icon or of an icon made at run time. Absent for any other value. */
Value icon_file_bytes(Vm *vm, Value value);

/* The `operate` of VmHooks. */
Value icon_operate(Vm *vm, Opcode op, Value left, Value right);

#endif
