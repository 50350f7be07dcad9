#include "vm/checkpoint.h"

#include "vm/heap.h"
#include "vm/journal.h"
#include "vm/tasks.h"

struct Checkpoint {
    Change *changes;
    size_t change_count, size;
    /* The lists and objects that were made for it, by their ids. Each has a reference from here. They are in
     * the world's table only while it is entered, since other checkpoints have the same ids. */
    Container **containers;
    uint32_t first_id, container_count;

    /* Its own mark while it is left, and the one beneath it while it is entered. */
    uint32_t marked_count;
    WorldCounters counters;
    TaskQueue sleeping;
};

static Value container_value(const Container *container) {
    return container ? pointer_value(container->counted.kind, container) : NULL_VALUE;
}

/* With a change for each item that was inserted, which holds it while the checkpoint is left. */
static size_t count_changes(const Vm *vm) {
    size_t count = vm->change_count;
    for (size_t i = 0; i < vm->change_count; i++) {
        count += vm->changes[i].kind == INSERTED_ITEMS ? vm->changes[i].count : 0;
    }
    return count;
}

static void take_changes(Vm *vm, Change *to) {
    for (const Change *change = vm->changes; vm->change_count > 0; change++, vm->change_count--) {
        *to++ = *change;
        for (uint32_t i = 0; change->kind == INSERTED_ITEMS && i < change->count; i++) {
            vm_retain(change->holder);
            *to++ = (Change){CHANGED_ITEM, change->index + i, change->holder, NULL_VALUE, .count = 0};
        }
    }
}

static void exchange_marks(Vm *vm, Checkpoint *checkpoint) {
    Checkpoint before = *checkpoint;
    checkpoint->marked_count = vm->marked_count;
    checkpoint->counters = vm->marked_counters;
    checkpoint->sleeping = vm->marked_sleeping;
    vm->marked_count = before.marked_count;
    vm->marked_counters = before.counters;
    vm->marked_sleeping = before.sleeping;
    journal_return_to_mark(vm);
}

Checkpoint *checkpoint_new(Vm *vm) {
    vm_store(vm, &vm->returned, NULL_VALUE);
    vm_store(vm, &vm->awaited, NULL_VALUE);
    heap_collect(vm);
    Checkpoint draft = {.change_count = count_changes(vm),
                        .first_id = vm->marked_count,
                        .container_count = vm->container_count - vm->marked_count,
                        .marked_count = vm->container_count,
                        .counters = vm->counters};
    draft.size = sizeof draft + draft.change_count * sizeof(Change) + draft.container_count * sizeof(void *);
    Checkpoint *checkpoint = vm_failed(vm) ? NULL : vm_allocate(vm, draft.size);
    if (!checkpoint || !tasks_copy(vm, &draft.sleeping, &vm->sleeping)) {
        tasks_clear(vm, &draft.sleeping);
        vm_deallocate(vm, checkpoint, draft.size);
        return NULL;
    }
    draft.changes = (Change *)(checkpoint + 1);
    draft.containers = (Container **)(draft.changes + draft.change_count);
    *checkpoint = draft;
    take_changes(vm, draft.changes);
    for (uint32_t i = 0; i < draft.container_count; i++) {
        draft.containers[i] = vm->containers[draft.first_id + i].container;
        vm_retain(container_value(draft.containers[i]));
    }
    exchange_marks(vm, checkpoint);
    return checkpoint;
}

void checkpoint_leave(Vm *vm, Checkpoint *checkpoint) {
    vm_roll_back(vm);
    for (size_t i = checkpoint->change_count; i > 0; i--) {
        change_reverse(vm, &checkpoint->changes[i - 1]);
    }
    for (uint32_t i = 0; i < checkpoint->container_count; i++) {
        vm->containers[checkpoint->first_id + i].container = NULL;
    }
    exchange_marks(vm, checkpoint);
}

bool checkpoint_enter(Vm *vm, Checkpoint *checkpoint) {
    if (vm->container_count != checkpoint->first_id) {
        return false;
    }
    for (uint32_t i = 0; i < checkpoint->container_count; i++) {
        vm->containers[vm->container_count++].container = checkpoint->containers[i];
    }
    for (size_t i = 0; i < checkpoint->change_count; i++) {
        change_reverse(vm, &checkpoint->changes[i]);
    }
    exchange_marks(vm, checkpoint);
    return true;
}

void checkpoint_free(Vm *vm, Checkpoint *checkpoint) {
    if (!checkpoint) {
        return;
    }
    tasks_clear(vm, &checkpoint->sleeping);
    for (size_t i = 0; i < checkpoint->change_count; i++) {
        change_drop(vm, &checkpoint->changes[i]);
    }
    for (uint32_t i = 0; i < checkpoint->container_count; i++) {
        Container *container = checkpoint->containers[i];
        if (container) {
            /* Its id is another's by now. */
            container->id = 0;
            container_empty(vm, container);
            vm_release(vm, container_value(container));
        }
    }
    vm_deallocate(vm, checkpoint, checkpoint->size);
    heap_collect(vm);
}
