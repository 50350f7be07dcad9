/* A world's counted cells. A function that fails has stopped the run, and gives NULL,
 * null or false. */
#ifndef VM_HEAP_H
#define VM_HEAP_H

#include "base/buffer.h"
#include "vm/memory.h"

static inline void vm_retain(Value value) {
    if (is_counted(value)) {
        ((Counted *)pointer_in(value))->references++;
    }
}

static inline void queue_unused(Vm *vm, Counted *cell) {
    cell->is_queued = true;
    cell->next_unused = vm->unused;
    vm->unused = cell;
}

static inline void vm_release(Vm *vm, Value value) {
    Counted *cell = pointer_in(value);
    if (is_counted(value) && --cell->references == 0 && !cell->is_queued) {
        queue_unused(vm, cell);
    }
}

static inline void copy_values(Value *to, const Value *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
        vm_retain(from[i]);
    }
}

static inline void release_values(Vm *vm, const Value *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        vm_release(vm, values[i]);
    }
}

static inline void clear_values(Vm *vm, Value *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        vm_release(vm, values[i]);
        values[i] = NULL_VALUE;
    }
}

/* For a register, or C's own place. A list's or an object's must be written through its functions. */
static inline void vm_store(Vm *vm, Value *place, Value value) {
    vm_retain(value);
    vm_release(vm, *place);
    *place = value;
}

/* Makes a text or a handle last as long as the world. */
void vm_keep(Value value);

/* There is at most one handle for each `data`. Null if there is none yet. */
Value vm_handle_find(const Vm *vm, const void *data);
/* Takes over `data`, even if it fails. `bytes` count against the cap. */
Value vm_handle_new(Vm *vm, const HandleKind *kind, void *data, size_t bytes);

/* A zeroed list or object, with its id. */
void *container_new(Vm *vm, ValueKind kind, size_t size);
/* Null if the id is not in use. */
Value vm_container_at(const Vm *vm, uint32_t id);
/* Releases all that a list or object holds, with no hooks and no journal. */
void container_empty(Vm *vm, Container *container);

/* Frees the unused cells, calling Del() where a type has one. */
void heap_collect(Vm *vm);
/* The same for a nested call, whose callers may still be using them: they only wait for later. */
void heap_put_off(Vm *vm);
void heap_free(Vm *vm);

/* ---- texts.c ---- */

Value vm_text(Vm *vm, Span bytes);
Value vm_text_of(Vm *vm, const char *text);
/* Frees the buffer. */
Value vm_text_from(Vm *vm, Buffer *buffer);
/* Text that lasts as long as the world. */
Text *vm_name(Vm *vm, const char *name);
/* For the heap. */
void text_free(Vm *vm, Text *text);
void texts_free(Vm *vm);

#endif
