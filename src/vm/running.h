/* What the interpreter's instructions share. */
#ifndef VM_RUNNING_H
#define VM_RUNNING_H

#include "vm/frame.h"

#define INLINE static inline __attribute__((always_inline))

/* The running frame, where the compiler can keep it in the processor's registers. */
typedef struct {
    Vm *vm;
    Frame *frame;
    Routine *routine;
    const Instruction *now;
} Running;

/* What must follow an instruction. */
typedef enum {
    GO_ON,  /* It cannot have failed, jumped or let go of a var's value. */
    JUMP,   /* To its target. */
    STEP,   /* To the next, as a test that does not jump. */
    ATTEND, /* Anything may have happened, but the same frame is running. */
    LEAVE   /* Another frame may be running. */
} Flow;

INLINE Value operand(const Running *running, int index) {
    return (index < 0 ? routine_constants(running->routine) : running->frame->registers)[index];
}

INLINE void give(const Running *running, Value result) {
    vm_store(running->vm, &running->frame->registers[running->now->a], result);
}

/* A failed instruction leaves its register alone. */
INLINE void give_unless_failed(const Running *running, Value result) {
    if (!vm_failed(running->vm)) {
        give(running, result);
    }
}

INLINE void spend(const Running *running) {
    if (running->now->spent) {
        clear_values(running->vm, &running->frame->registers[running->now->spent], 1);
    }
}

static inline bool needs_attention(const Vm *vm) {
    return vm->unused || vm->signal != SIGNAL_NONE || vm->steps_left < 0;
}

/* Until something needs attention, or the running frame is `below`. */
void run_instructions(Vm *vm, const Frame *below);

#endif
