/* A checkpoint is all that some calls did to a marked world, kept so that the world can be taken there again
 * without them. Entering and leaving one cost what it changed, and allocate nothing. */
#ifndef VM_CHECKPOINT_H
#define VM_CHECKPOINT_H

#include "vm/vm.h"

typedef struct Checkpoint Checkpoint;

/* Takes what has changed since the mark, and is entered: rollbacks return to it, until it is left.
 * Checkpoints nest, but vm_mark may not be called while there are any. NULL if the run has been stopped. */
Checkpoint *checkpoint_new(Vm *vm);
/* Rolls back to where the innermost checkpoint was made from. */
void checkpoint_leave(Vm *vm, Checkpoint *checkpoint);
/* The world must just have been rolled back to where it was made from. False if an object that a rollback
 * could not free is in the way. */
bool checkpoint_enter(Vm *vm, Checkpoint *checkpoint);
/* It must not be entered. Accepts NULL. */
void checkpoint_free(Vm *vm, Checkpoint *checkpoint);

#endif
