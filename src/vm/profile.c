#include "vm/profile.h"

#include "base/thread.h"
#include "base/util.h"
#include "vm/frame.h"

#include <stdlib.h>

static uint64_t now_ns(void) {
    return (uint64_t)(monotonic_seconds() * 1e9);
}

void vm_start_profile(Vm *vm) {
    while (vm->profiled) {
        ProcProfile *profile = &vm->profiled->profile;
        vm->profiled = profile->next;
        *profile = (ProcProfile){0};
    }
    vm->is_profiling = true;
    vm->profiled_since_ns = now_ns();
    vm->profiled_since_step = vm->steps_left;
}

/* A proc that is on the stack twice is counted once. */
static void add_to_total(Vm *vm, Proc *proc, uint64_t ns) {
    if (proc && proc->profile.calls > 0 && proc->profile.round != vm->profile_round) {
        proc->profile.round = vm->profile_round;
        proc->profile.total_ns += ns;
    }
}

void profile_account(Vm *vm, Proc *native) {
    uint64_t ns = now_ns() - vm->profiled_since_ns;
    Proc *running = native || !vm->frame ? native : vm->frame->routine->proc;
    if (running && running->profile.calls > 0) {
        running->profile.own_ns += ns;
        running->profile.steps += (uint64_t)MAX(vm->profiled_since_step - vm->steps_left, 0);
    }
    vm->profile_round++;
    add_to_total(vm, native, ns);
    for (const Frame *frame = vm->frame; frame; frame = frame->caller) {
        add_to_total(vm, frame->routine->proc, ns);
    }
    /* The accounting itself is nobody's time. */
    vm->profiled_since_ns = now_ns();
    vm->profiled_since_step = vm->steps_left;
}

void profile_count_call(Vm *vm, Proc *proc) {
    profile_account(vm, NULL);
    if (proc && proc->profile.calls++ == 0) {
        proc->profile.next = vm->profiled;
        vm->profiled = proc;
    }
}

static int by_own_time(const void *a, const void *b) {
    uint64_t first = ((const Proc *)a)->profile.own_ns;
    uint64_t second = ((const Proc *)b)->profile.own_ns;
    return (first < second) - (first > second);
}

void vm_write_profile(Vm *vm, size_t most_rows, Buffer *out) {
    Buffer rows = {0};
    for (const Proc *proc = vm->profiled; proc; proc = proc->profile.next) {
        buffer_append(&rows, proc, sizeof *proc);
    }
    size_t count = rows.failed ? 0 : rows.size / sizeof(Proc);
    const Proc *procs = (const Proc *)rows.data;
    if (count > 0) {
        qsort(rows.data, count, sizeof(Proc), by_own_time);
    }
    out->failed |= rows.failed;
    buffer_print(out, "%10s %10s %10s %12s  %s\n", "own us", "total us", "calls", "steps", "proc");
    for (size_t i = 0; i < MIN(count, most_rows); i++) {
        const ProcProfile *profile = &procs[i].profile;
        const DmProc *source = procs[i].source;
        buffer_print(out, "%10llu %10llu %10llu %12llu  %s/proc/%s",
                     (unsigned long long)profile->own_ns / 1000, (unsigned long long)profile->total_ns / 1000,
                     (unsigned long long)profile->calls, (unsigned long long)profile->steps,
                     source->owner->path, source->name->text.start);
        if (!(source->flags & DM_BUILT_IN)) {
            buffer_print(out, ", %s:%u", source->place.file, source->place.line);
        }
        buffer_append_text(out, "\n");
    }
    buffer_free(&rows);
}
