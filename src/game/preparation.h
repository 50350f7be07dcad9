/* Where a job that dresses a character starts from: the world after the adapter's warm_dressing(), and then
 * after its prepare(), which is shown only a few of the character's keys. Both are kept as checkpoints. One
 * that has been dropped is made again by the same calls, so no look depends on which are kept. */
#ifndef GAME_PREPARATION_H
#define GAME_PREPARATION_H

#include "vm/checkpoint.h"

typedef struct Preparation Preparation;

/* A zeroed one is empty. */
typedef struct {
    Vm *vm;
    Checkpoint *warm;
    bool is_warm_known, is_warm_entered;
    Preparation *latest; /* The least recently used is last. */
    bool is_latest_entered;
} Preparations;

/* `request` is the job's argument. It fails only for lack of memory: if the game's code fails, the job does
 * that work itself, and reports it. */
bool preparations_enter(Preparations *all, Vm *vm, Value adapter, Span request, lk_error *error);
/* Takes the world back to where start-up left it. */
void preparations_leave(Preparations *all);
/* Leaves and frees them all. */
void preparations_forget(Preparations *all);

#endif
