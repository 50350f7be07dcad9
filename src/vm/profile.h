/* Where the time goes, by proc. It reads the real clock, which DM never sees. */
#ifndef VM_PROFILE_H
#define VM_PROFILE_H

#include "vm/class.h"

/* Forgets the figures so far. */
void vm_start_profile(Vm *vm);
/* A table of the procs that took longest by themselves. */
void vm_write_profile(Vm *vm, size_t most_rows, Buffer *out);

/* Gives the time since the last change of proc to the native, or without one to the running frame. */
void profile_account(Vm *vm, Proc *native);
void profile_count_call(Vm *vm, Proc *proc);

static inline void profile_settle(Vm *vm, Proc *native) {
    if (vm->is_profiling) {
        profile_account(vm, native);
    }
}

static inline void profile_call(Vm *vm, Proc *proc) {
    if (vm->is_profiling) {
        profile_count_call(vm, proc);
    }
}

#endif
