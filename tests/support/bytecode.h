/* Checks what the interpreter takes on trust. */
#ifndef SUPPORT_BYTECODE_H
#define SUPPORT_BYTECODE_H

#include "compile/compile.h"

/* Fails the test if an instruction names a register, constant, site or target that the code lacks. */
void assert_well_formed(const Code *code);
/* The same for each proc and initialiser that compiles. Returns how many do not, and leaves the last error.
 */
size_t assert_all_well_formed(Compiler *compiler, const DmTree *tree, lk_error *error);

#endif
