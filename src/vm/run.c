/* A run of the interpreter, and what it sees to between instructions: sleeping, errors and unused values. */
#include "vm/errors.h"
#include "vm/running.h"
#include "vm/tasks.h"

/* A run within a run takes about 1 KiB of C's stack. */
enum { MOST_RUNS = 200 };

static void abandon_frames(Vm *vm, const Frame *kept, const Frame *below) {
    while (vm->frame != kept && vm->frame != below) {
        frame_return(vm, NULL_VALUE);
    }
}

/* With no `try` anywhere, only the failing proc ends, and its caller goes on. */
static void unwind(Vm *vm, const Frame *below) {
    Frame *catcher = vm->frame;
    bool is_within = true;
    for (; catcher && !frame_handler(catcher); catcher = catcher->caller) {
        is_within &= catcher->caller != below;
        vm->steps_left--;
    }
    if (!catcher) {
        report_uncaught(vm);
        frame_return(vm, vm->frame->registers[REGISTER_RESULT]);
    } else if (is_within) {
        Value exception = take_exception(vm);
        abandon_frames(vm, catcher, below);
        const Handler *handler = frame_handler(catcher);
        vm_store(vm, &catcher->registers[handler->exception], exception);
        catcher->next = catcher->routine->instructions + handler->target;
    } else {
        abandon_frames(vm, below, below);
    }
}

static void attend(Vm *vm, const Frame *below, bool is_outermost) {
    vm_charge(vm, 0);
    if (vm->signal == SIGNAL_SLEEP) {
        vm->signal = SIGNAL_NONE;
        tasks_put_to_sleep(vm);
    } else if (vm->signal == SIGNAL_ERROR || vm->signal == SIGNAL_THROW) {
        unwind(vm, below);
    } else if (vm->signal == SIGNAL_STOP) {
        abandon_frames(vm, below, below);
    } else if (is_outermost) {
        heap_collect(vm);
    } else {
        heap_put_off(vm);
    }
}

void interpret(Vm *vm, const Frame *below, bool is_outermost) {
    if (++vm->runs > MOST_RUNS) {
        vm_stop(vm, LK_ERROR_LIMIT, "the limit of %d calls within built-ins and initial values is reached",
                MOST_RUNS);
    }
    while (vm->frame != below) {
        if (needs_attention(vm)) {
            attend(vm, below, is_outermost);
        } else {
            run_instructions(vm, below);
        }
    }
    vm->runs--;
    /* So that the caller's next pause frees what this run could not. */
    if (vm->runs == 1 && !vm->unused) {
        vm->unused = vm->put_off;
        vm->put_off = NULL;
    }
}
