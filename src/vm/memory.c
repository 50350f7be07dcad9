#include "vm/memory.h"

#include "base/bounds.h"
#include "base/pages.h"
#include "base/util.h"
#include "vm/errors.h"

#include <stdlib.h>

/* The pool's freed blocks are not counted, so its size bounds what a program can waste. Sanitizers must see
 * every block. */
#ifdef LIKENESS_SANITIZED
#define LARGEST_POOL 0
#else
#define LARGEST_POOL (96 * MEBIBYTE)
#endif

bool memory_open(Vm *vm) {
    size_t size = vm->options.most_bytes / 4 > LARGEST_POOL ? LARGEST_POOL : vm->options.most_bytes / 4;
    vm->pool.start = size ? pages_take(size) : NULL;
    vm->pool.size = vm->pool.start ? size : 0;
    return vm->pool.size == size || vm_stop_for_memory(vm);
}

void memory_close(Vm *vm) {
    arena_free(&vm->lasting);
    free(vm->pool.start);
}

bool refuse_steps(Vm *vm) {
    return vm_stop(vm, LK_ERROR_LIMIT, "the limit of %llu steps is reached",
                   (unsigned long long)vm->options.most_steps);
}

bool refuse_memory(Vm *vm) {
    return vm_stop(vm, LK_ERROR_LIMIT, "the limit of %zu MiB of memory is reached",
                   vm->options.most_bytes >> 20);
}

static void *counted_block(Vm *vm, void *block, size_t size) {
    if (block) {
        count_block(vm, size);
    } else {
        vm_stop_for_memory(vm);
    }
    return block;
}

void *allocate_new_block(Vm *vm, size_t size) {
    if (!vm_has_room(vm, size)) {
        return NULL;
    }
    BlockPool *pool = &vm->pool;
    size_t rounded = size_class(size) * SIZE_CLASS_STEP;
    if (size_class(size) >= SIZE_CLASSES || rounded > pool->size - pool->used) {
        void *block = malloc(size);
        pages_expect_use(block, size);
        return counted_block(vm, block, size);
    }
    pool->used += rounded;
    return counted_block(vm, pool->start + pool->used - rounded, size);
}

void free_unpooled_block(Vm *vm, void *block, size_t size) {
#ifdef LIKENESS_SANITIZED
    /* In the pool, a size that is too large would let the block's next user overrun it. */
    (void)((volatile char *)block)[size - 1];
#endif
    vm->bytes -= size + BLOCK_OVERHEAD;
    free(block);
}

void *vm_reallocate(Vm *vm, void *block, size_t size, size_t new_size) {
    if (block && !is_pooled(vm, block)) {
        void *moved =
            vm_has_room(vm, new_size) ? counted_block(vm, realloc(block, new_size), new_size) : NULL;
        vm->bytes -= moved ? size + BLOCK_OVERHEAD : 0;
        return moved;
    }
    void *grown = vm_allocate(vm, new_size);
    if (grown && block) {
        memcpy(grown, block, size);
        vm_deallocate(vm, block, size);
    }
    return grown;
}

void *vm_allocate_lasting(Vm *vm, size_t count, size_t each) {
    if (!vm_has_room(vm, count * each)) {
        return NULL;
    }
    void *memory = arena_array(&vm->lasting, count, each);
    if (!memory) {
        vm_stop_for_memory(vm);
    }
    vm->bytes += count * each;
    return memory;
}
