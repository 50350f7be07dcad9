/* Sleeping and spawned procs, on a clock that moves only when all of them are waiting. */
#ifndef VM_TASKS_H
#define VM_TASKS_H

#include "vm/frame.h"

/* Puts the running frame to sleep with the callers that wait for it. The first that does not wait goes on. */
void tasks_put_to_sleep(Vm *vm);
/* Starts a copy of the running frame, from its next instruction. */
void tasks_spawn(Vm *vm, float deciseconds);

bool tasks_copy(Vm *vm, TaskQueue *to, const TaskQueue *from);
void tasks_clear(Vm *vm, TaskQueue *queue);

#endif
