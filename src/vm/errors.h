/* Run-time errors, which DM can catch, and stops, which end the whole run. The first one holds until the
 * interpreter has dealt with it. */
#ifndef VM_ERRORS_H
#define VM_ERRORS_H

#include "vm/state.h"

/* Gives null. */
PRINTF_LIKE(2) Value vm_error(Vm *vm, const char *format, ...);
void vm_throw(Vm *vm, Value value);

/* These give false. */
PRINTF_LIKE(3) bool vm_stop(Vm *vm, lk_status status, const char *format, ...);
bool vm_stop_for_memory(Vm *vm);
/* Another folder's failure: a stop if it is for want of memory, and otherwise an error. */
bool vm_pass_on(Vm *vm, const lk_error *error);

/* A value as a message should show it, in quotes if it is text. It lasts as any new text does. */
const char *vm_shown(Vm *vm, Value value);

/* Where the running proc, or the one that many calls below it, has got to. Built-in procs do not count. NULL
 * if there is none. */
const Frame *vm_calling_frame(const Vm *vm, uint32_t below);
DmPlace frame_place(const Frame *frame);

/* Clears an error or a throw, and gives what `catch` gets. */
Value take_exception(Vm *vm);
/* The same for one that nothing catches: tells the host and world.Error(). */
void report_uncaught(Vm *vm);

#endif
