/* The Likeness library of docs/byond.md, as a program reaches it with call_ext. */
#ifndef BUILTINS_GAME_LIBRARY_H
#define BUILTINS_GAME_LIBRARY_H

#include "builtins/builtins.h"

bool game_library_has(const char *name);
/* The arguments are all text. */
Value game_library_call(Vm *vm, const Text *name, List *arguments);
void game_library_free(GameLibrary *library);

#endif
