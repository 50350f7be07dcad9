/* A world's memory and steps, within their limits. A function that fails has stopped the run, and gives NULL
 * or false. */
#ifndef VM_MEMORY_H
#define VM_MEMORY_H

#include "vm/state.h"

/* The first is about what malloc adds to each block, so that many small ones cannot pass the cap unseen. */
enum { BLOCK_OVERHEAD = 16, BLOCK_BYTES_A_STEP = 32 };

bool memory_open(Vm *vm);
void memory_close(Vm *vm);

bool refuse_steps(Vm *vm);
bool refuse_memory(Vm *vm);

/* Counts work that one instruction does against the budget of steps. False once that is spent. */
static inline bool vm_charge(Vm *vm, size_t steps) {
    vm->steps_left -= (int64_t)steps;
    return vm->steps_left >= 0 || refuse_steps(vm);
}

static inline bool is_within_cap(const Vm *vm, size_t size) {
    return vm->bytes <= vm->options.most_bytes && size <= vm->options.most_bytes - vm->bytes;
}

/* Stops the run unless this much more would fit. Ask before building something large outside the heap. */
static inline bool vm_has_room(Vm *vm, size_t size) {
    return is_within_cap(vm, size) || refuse_memory(vm);
}

static inline size_t size_class(size_t size) {
    return size / SIZE_CLASS_STEP + (size % SIZE_CLASS_STEP != 0);
}

static inline bool is_pooled(const Vm *vm, const void *block) {
    return (uintptr_t)block - (uintptr_t)vm->pool.start < vm->pool.size;
}

static inline void count_block(Vm *vm, size_t size) {
    vm->bytes += size + BLOCK_OVERHEAD;
    vm->steps_left -= (int64_t)(size / BLOCK_BYTES_A_STEP);
}

void *allocate_new_block(Vm *vm, size_t size);
void free_unpooled_block(Vm *vm, void *block, size_t size);

/* For memory that counts against the cap. The caller remembers the size, which is never zero. */
static inline void *vm_allocate(Vm *vm, size_t size) {
    void **block = size_class(size) < SIZE_CLASSES ? vm->pool.spare[size_class(size)] : NULL;
    if (!block || !is_within_cap(vm, size)) {
        return allocate_new_block(vm, size);
    }
    vm->pool.spare[size_class(size)] = *block;
    __builtin_prefetch(*block);
    count_block(vm, size);
    return block;
}

static inline void vm_deallocate(Vm *vm, void *block, size_t size) {
    if (block && is_pooled(vm, block)) {
        *(void **)block = vm->pool.spare[size_class(size)];
        vm->pool.spare[size_class(size)] = block;
        vm->bytes -= size + BLOCK_OVERHEAD;
    } else if (block) {
        free_unpooled_block(vm, block, size);
    }
}

/* Only to grow. */
void *vm_reallocate(Vm *vm, void *block, size_t size, size_t new_size);
/* Zeroed, and kept as long as the world. Only for what the program's size bounds. */
void *vm_allocate_lasting(Vm *vm, size_t count, size_t each);

#endif
