/* Calls. A frame is a block of its own, so a chain of them can be put aside while it sleeps. */
#ifndef VM_FRAME_H
#define VM_FRAME_H

#include "vm/class.h"

enum { NO_REGISTER = -1 };

struct Frame {
    Frame *caller;
    Routine *routine;
    const Instruction *next;
    List *args;              /* All of them if the code uses `args`; otherwise any that have no parameter. */
    int16_t result_register; /* The caller's. */
    bool is_entry;           /* C called it, and gets its result. */
    bool is_awaited;
    Value registers[];
};

/* The instruction under way. */
static inline uint32_t frame_position(const Frame *frame) {
    ptrdiff_t next = frame->next - frame->routine->code->instructions;
    return next > 0 ? (uint32_t)next - 1 : 0;
}

/* The innermost `try` that it is in, or NULL. */
const Handler *frame_handler(const Frame *frame);

/* Makes it the running frame. */
Frame *frame_push(Vm *vm, Routine *routine, Value src, const Arguments *arguments);
/* One with no caller. */
Frame *frame_copy(Vm *vm, const Frame *frame);
void frame_free(Vm *vm, Frame *frame);
/* Hands a result to the frame's caller, which runs next. The frame itself is left alone. */
void frame_hand_back(Vm *vm, const Frame *frame, Value result, uint32_t frames_left);
void frame_return(Vm *vm, Value result);

/* The frame's arguments as they now are. */
Arguments frame_arguments(Vm *vm, const Frame *frame);
Arguments arguments_from_list(Vm *vm, Value list);

Value call_native(Vm *vm, Proc *proc, Value src, const Arguments *arguments);
/* What `new` makes, and the New() to call on it, if any. */
Value instantiate(Vm *vm, Value type, Arguments *arguments, Proc **constructor);

/* ---- interpreter.c ---- */

/* Runs until the running frame's chain is back at `below`. Only an outermost run frees unused values. */
void interpret(Vm *vm, const Frame *below, bool is_outermost);

/* ---- calls.c ---- */

/* For an initialiser. */
Value run_routine(Vm *vm, Routine *routine, Value src, bool is_outermost);

#endif
