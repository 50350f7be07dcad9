/* A program's files. It reads the disk only within its own tree, and all that it writes stays in memory. */
#ifndef BUILTINS_FILES_H
#define BUILTINS_FILES_H

#include "builtins/builtins.h"

/* The bytes of a path, a file, a resource or an icon, as text. Null if there are none. */
Value file_contents(Vm *vm, Value file);
bool file_is_there(Vm *vm, Value file);
/* Whether the program has written or deleted it, so that the disk's no longer counts. */
bool file_is_in_memory(Vm *vm, Value file);
/* Null contents delete the file. False if the path leads outside the tree. */
bool file_store(Vm *vm, Value file, Value contents);
bool file_append(Vm *vm, Value file, Value text);

#endif
