/* Turns a tree's procs and initialisers into bytecode. Errors name the file and line, and leave the compiler
 * as it was. */
#ifndef COMPILE_COMPILE_H
#define COMPILE_COMPILE_H

#include "compile/bytecode.h"
#include "dm/tree.h"

/* It owns all the code that it makes. Free it before the tree. */
typedef struct Compiler Compiler;

Compiler *compiler_new(DmTree *tree, lk_error *error);
void compiler_free(Compiler *compiler);

/* Each call compiles afresh, so keep the result. After dm_swap_revision, the statics that kept their names
 * are the same vars, and new ones join the end of the list. */
const Code *compile_proc(Compiler *compiler, const DmProc *proc, lk_error *error);

typedef struct {
    Constant constant; /* Null if there is code, or no initialiser. */
    const Code *code;  /* Returns the value. Its src is the new object, or null for a static. */
} Initialiser;

bool compile_initialiser(Compiler *compiler, DmVar *var, Initialiser *out, lk_error *error);
/* The cheap part of that: false if the var needs code, or its constant names nothing. */
bool compile_constant(Compiler *compiler, DmVar *var, Constant *out);

/* Every global, static and const, those of procs too, in the order in which their initialisers run
 * once all constants are in place. Each has its `static_number`, which is below the count. The array is good
 * until the next call to the compiler. */
bool compiler_statics(Compiler *compiler, DmVar *const **statics, size_t *count, lk_error *error);

typedef struct {
    size_t procs, errors;
} CheckCounts;

/* Compiles everything, and reports each error as a warning. False if it could not go on. */
bool compile_all(Compiler *compiler, const lk_warnings *warnings, CheckCounts *counts, lk_error *error);

#endif
