/* Calls. A frame is a block of its own, so a chain of them can be put aside while it sleeps. */
#ifndef VM_FRAME_H
#define VM_FRAME_H

#include "vm/class.h"
#include "vm/profile.h"

struct Frame {
    Frame *caller;
    Routine *routine;
    const Instruction *next;
    List *args;              /* All of them if the code uses `args`; otherwise any that have no parameter. */
    int16_t result_register; /* The caller's, or NO_RESULT. */
    bool is_entry;           /* C called it, and gets its result. */
    bool is_awaited;
    Value registers[];
};

/* The instruction under way. */
static inline uint32_t frame_position(const Frame *frame) {
    ptrdiff_t next = frame->next - frame->routine->instructions;
    return next > 0 ? (uint32_t)next - 1 : 0;
}

/* The innermost `try` that it is in, or NULL. */
const Handler *frame_handler(const Frame *frame);

static inline size_t frame_size(const Routine *routine) {
    return sizeof(Frame) + routine->register_count * sizeof(Value);
}

/* A game's job runs more code than the processor's caches hold, so most of a call's time is spent waiting for
 * it. */
static inline void prefetch_routine(const Routine *routine) {
    enum { LINE = 64 };
    const char *start = (const char *)routine;
    const char *sites = (const char *)routine->sites;
    __builtin_prefetch(start - LINE);
    for (size_t i = 0; i < 3; i++) {
        __builtin_prefetch(start + (i + 1) * LINE);
        __builtin_prefetch(sites + i * LINE);
    }
}

/* Makes a new block the running frame. Its first `given` parameters are set already. */
static inline void frame_begin(Vm *vm, Frame *frame, Routine *routine, Value src, uint32_t given) {
    prefetch_routine(routine);
    Value usr = vm->frame ? vm->frame->registers[REGISTER_USR] : NULL_VALUE;
    *frame = (Frame){vm->frame, routine, routine->instructions, .result_register = NO_RESULT};
    frame->registers[REGISTER_SRC] = src;
    frame->registers[REGISTER_USR] = usr;
    frame->registers[REGISTER_RESULT] = NULL_VALUE;
    vm_retain(src);
    vm_retain(usr);
    memset(frame->registers + REGISTER_PARAMETERS + given, 0,
           ((size_t)routine->register_count - REGISTER_PARAMETERS - given) * sizeof(Value));
    profile_call(vm, routine->proc);
    vm->frame = frame;
    vm->depth++;
}

/* Makes it the running frame. */
Frame *frame_push(Vm *vm, Routine *routine, Value src, const Arguments *arguments);
/* One with no caller. */
Frame *frame_copy(Vm *vm, const Frame *frame);

static inline void frame_free(Vm *vm, Frame *frame) {
    if (frame->args) {
        vm_release(vm, list_value(frame->args));
    }
    release_values(vm, frame->registers, frame->routine->register_count);
    vm_deallocate(vm, frame, frame_size(frame->routine));
}

/* Hands a result to the frame's caller, which runs next. The frame itself is left alone. */
static inline void frame_hand_back(Vm *vm, const Frame *frame, Value result, uint32_t frames_left) {
    profile_settle(vm, NULL);
    vm->frame = frame->caller;
    vm->depth -= frames_left;
    if (frame->is_entry) {
        vm_store(vm, &vm->returned, result);
    } else if (frame->result_register != NO_RESULT) {
        vm_store(vm, &frame->caller->registers[frame->result_register], result);
    }
}

static inline void frame_return(Vm *vm, Value result) {
    Frame *frame = vm->frame;
    if (frame->is_awaited) {
        vm_store(vm, &vm->awaited, result);
    }
    frame_hand_back(vm, frame, result, 1);
    frame_free(vm, frame);
}

/* The frame's arguments as they now are. */
Arguments frame_arguments(Vm *vm, const Frame *frame);
Arguments arguments_from_list(Vm *vm, Value list);

Value call_native(Vm *vm, Proc *proc, Value src, const Arguments *arguments);
/* What `new` makes, and the New() to call on it, if any. */
Value instantiate(Vm *vm, Value type, Arguments *arguments, Proc **constructor);

/* ---- run.c ---- */

/* Runs until the running frame's chain is back at `below`. Only an outermost run frees unused values. */
void interpret(Vm *vm, const Frame *below, bool is_outermost);

/* ---- calls.c ---- */

/* For an initialiser. */
Value run_routine(Vm *vm, Routine *routine, Value src, bool is_outermost);

#endif
