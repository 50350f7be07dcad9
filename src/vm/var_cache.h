/* Where instructions find their vars. A var has one index in all types below its owner, so one cache serves
 * every instruction that reaches that var, and the few that a job needs stay in the processor's own. An
 * instruction holds the number of the cache that it used last. */
#ifndef VM_VAR_CACHE_H
#define VM_VAR_CACHE_H

#include "vm/object.h"

struct VarCache {
    /* An object whose order is `first` to `first + span - 1` has the var. The other spans are the same if it
     * can be read, or written, straight at its index, and otherwise zero. */
    uint32_t first, span, read_span, write_span;
    uint32_t index;
    Var *var;   /* NULL if the instruction has met no object that has it. */
    Text *name; /* NULL in cache 0, which every instruction starts with. */
};

bool var_caches_open(Vm *vm);
void var_caches_close(Vm *vm);

/* These are the long ways, which also give the instruction a better cache. */

Value get_var_at(Vm *vm, Routine *routine, const Instruction *instruction, Value holder);
void set_var_at(Vm *vm, Routine *routine, const Instruction *instruction, Value holder, Value value);
Var *find_global_at(Vm *vm, Routine *routine, const Instruction *instruction);

#endif
