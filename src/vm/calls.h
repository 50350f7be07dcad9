/* The instructions that call: finding the proc, and passing it its arguments. */
#ifndef VM_CALLS_H
#define VM_CALLS_H

#include "vm/object.h"
#include "vm/running.h"

bool method_caches_open(Vm *vm);
/* Aims the site at the object's method. False if it has none. */
bool aim_at_method(Vm *vm, CallSite *site, const Object *object);

/* Any instruction from OP_CALL to OP_CALL_DYNAMIC. A native's result is stored at once; any other proc
 * becomes the running frame. */
void execute_call(Vm *vm, Frame *frame, const Instruction *instruction);

/* The same for an OP_CALL whose site `is_plain_native`. */
void call_aimed_native(Vm *vm, Frame *frame, const Instruction *instruction, const CallSite *site);

INLINE CallSite *call_site(const Running *running) {
    return &running->routine->sites[running->now->d];
}

INLINE Flow call_the_long_way(const Running *running) {
    execute_call(running->vm, running->frame, running->now);
    return LEAVE;
}

/* Most calls are of the routine that their site called last, with arguments that go straight to its
 * registers. */
INLINE Flow call_aimed(const Running *running, Value src, int subjects) {
    Vm *vm = running->vm;
    const CallSite *site = call_site(running);
    Routine *routine = site->routine;
    int count = running->now->c;
    if (!routine || count > routine->most_plain_arguments || count + subjects > MOST_CALL_OPERANDS ||
        vm->depth >= vm->options.most_depth) {
        return call_the_long_way(running);
    }
    Frame *callee = vm_allocate(vm, frame_size(routine));
    if (!callee) {
        return ATTEND;
    }
    Value *given = running->frame->registers + running->now->b;
    for (int i = 0; i < count; i++) {
        Value argument = operand(running, site->operands[subjects + i]);
        callee->registers[REGISTER_PARAMETERS + i] = argument;
        vm_retain(argument);
        clear_values(vm, &given[subjects + i], 1);
    }
    frame_begin(vm, callee, routine, src, (uint32_t)count);
    callee->result_register = running->now->a;
    clear_values(vm, given, (size_t)subjects);
    return LEAVE;
}

INLINE Flow call_global(const Running *running) {
    const CallSite *site = call_site(running);
    if (site->routine || !site->is_plain_native || running->vm->is_profiling) {
        return call_aimed(running, NULL_VALUE, 0);
    }
    call_aimed_native(running->vm, running->frame, running->now, site);
    return ATTEND;
}

INLINE Flow call_method(const Running *running, Value src, int subjects) {
    CallSite *site = call_site(running);
    const Object *object = as_object(src);
    bool is_aimed =
        object && (object->order - site->first < site->span || aim_at_method(running->vm, site, object));
    return is_aimed ? call_aimed(running, src, subjects) : call_the_long_way(running);
}

#endif
