/* The instructions that call: finding the proc, and passing it its arguments. */
#ifndef VM_CALLS_H
#define VM_CALLS_H

#include "vm/frame.h"

/* From OP_CALL to OP_CALL_DYNAMIC. A native's result is stored at once; any other proc becomes the running
 * frame. */
void execute_call(Vm *vm, Frame *frame, const Instruction *instruction);

static inline void clear_registers(Vm *vm, Value *registers, int count) {
    for (int i = 0; i < count; i++) {
        vm_release(vm, registers[i]);
        registers[i] = NULL_VALUE;
    }
}

#endif
