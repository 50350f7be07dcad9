#include "vm/journal.h"

#include "base/util.h"
#include "vm/list.h"
#include "vm/object.h"
#include "vm/tasks.h"

static bool reserve(Vm *vm, size_t more) {
    if (vm->change_count + more <= vm->change_capacity) {
        return true;
    }
    size_t capacity = MAX(vm->change_capacity * 2, vm->change_count + more + 255);
    Change *grown =
        vm_reallocate(vm, vm->changes, vm->change_capacity * sizeof *grown, capacity * sizeof *grown);
    if (grown) {
        vm->changes = grown;
        vm->change_capacity = capacity;
    }
    return grown != NULL;
}

static bool note(Vm *vm, Change change) {
    if (!reserve(vm, 1)) {
        return false;
    }
    vm_retain(change.holder);
    vm_retain(change.old);
    vm_retain(change.kind == CHANGED_ASSOCIATION ? change.key : NULL_VALUE);
    vm->changes[vm->change_count++] = change;
    return true;
}

/* Nothing from before the mark held this, so an earlier change has the value that must come back. Leaving it
 * out lets it be freed on time. */
static bool is_new(const Vm *vm, Value value) {
    return (as_list(value) || as_object(value)) && !is_marked(vm, pointer_in(value));
}

/* A counter in a loop would otherwise fill the journal. */
static bool is_noted(const Vm *vm, const Change *change) {
    const Change *last = vm->change_count ? &vm->changes[vm->change_count - 1] : NULL;
    return is_new(vm, change->old) || (last && last->kind == change->kind && last->index == change->index &&
                                       last->holder.bits == change->holder.bits && last->var == change->var);
}

bool journal_var(Vm *vm, Object *object, uint32_t index) {
    Change change = {CHANGED_VAR, index, object_value(object), object->values[index], .var = NULL};
    return is_noted(vm, &change) || note(vm, change);
}

bool journal_static(Vm *vm, Var *var) {
    Change change = {CHANGED_STATIC, .old = var->value, .var = var};
    return is_noted(vm, &change) || note(vm, change);
}

bool journal_splice(Vm *vm, List *list, uint32_t start, uint32_t end, uint32_t count) {
    /* All or none of these must be noted. They are undone last first. */
    if (!reserve(vm, (size_t)end - start + 1)) {
        return false;
    }
    for (uint32_t i = start; i < end; i++) {
        Value old = is_new(vm, list->items[i]) ? NULL_VALUE : list->items[i];
        note(vm, (Change){CHANGED_ITEM, i, list_value(list), old, .count = 0});
    }
    uint32_t removed = end - start;
    return count == removed ||
           note(vm, (Change){count > removed ? INSERTED_ITEMS : REMOVED_ITEMS, start, list_value(list),
                             NULL_VALUE, .count = count > removed ? count - removed : removed - count});
}

bool journal_association(Vm *vm, List *list, Value key, Value old) {
    return note(vm, (Change){CHANGED_ASSOCIATION, 0, list_value(list), is_new(vm, old) ? NULL_VALUE : old,
                             .key = key});
}

bool journal_class(Vm *vm, Object *object) {
    return note(vm, (Change){CHANGED_CLASS, object->var_count, object_value(object),
                             type_value(object->class), .values = object->values});
}

bool journal_deletion(Vm *vm, Object *object) {
    return note(vm, (Change){.kind = DELETED, .holder = object_value(object)});
}

static void exchange_values(Value *place, Change *change) {
    Value newer = *place;
    *place = change->old;
    change->old = newer;
}

static void exchange_class(Object *object, Change *change) {
    Change newer = {.old = type_value(object->class), .index = object->var_count, .values = object->values};
    object_set_class(object, as_type(change->old));
    object->values = change->values;
    object->var_count = change->index;
    change->old = newer.old;
    change->index = newer.index;
    change->values = newer.values;
}

static void exchange_association(Vm *vm, List *list, Change *change) {
    Value old = change->old;
    change->old = map_get(&list->associations, change->key);
    vm_retain(change->old);
    list_exchange_association(vm, list, change->key, old);
    vm_release(vm, old);
}

void change_reverse(Vm *vm, Change *change) {
    Object *object = pointer_in(change->holder);
    List *list = pointer_in(change->holder);
    switch (change->kind) {
    case CHANGED_VAR:
        exchange_values(&object->values[change->index], change);
        break;
    case CHANGED_STATIC:
        exchange_values(&change->var->value, change);
        break;
    case CHANGED_ITEM:
        exchange_values(&list->items[change->index], change);
        break;
    case REMOVED_ITEMS:
        list_exchange_items(vm, list, change->index, change->index, NULL, change->count);
        change->kind = INSERTED_ITEMS;
        break;
    case INSERTED_ITEMS:
        list_exchange_items(vm, list, change->index, change->index + change->count, NULL, 0);
        change->kind = REMOVED_ITEMS;
        break;
    case CHANGED_ASSOCIATION:
        exchange_association(vm, list, change);
        break;
    case CHANGED_CLASS:
        exchange_class(object, change);
        break;
    case DELETED:
        object->is_deleted = !object->is_deleted;
        break;
    }
}

void change_drop(Vm *vm, const Change *change) {
    vm_release(vm, change->holder);
    vm_release(vm, change->old);
    vm_release(vm, change->kind == CHANGED_ASSOCIATION ? change->key : NULL_VALUE);
    if (change->kind == CHANGED_CLASS) {
        object_free_values(vm, change->values, change->index);
    }
}

void journal_forget(Vm *vm) {
    while (vm->change_count > 0) {
        change_drop(vm, &vm->changes[--vm->change_count]);
    }
    tasks_clear(vm, &vm->marked_sleeping);
}

bool journal_restore_tasks(Vm *vm) {
    if (vm->lacks_marked_tasks) {
        tasks_clear(vm, &vm->sleeping);
        vm->lacks_marked_tasks = !tasks_copy(vm, &vm->sleeping, &vm->marked_sleeping);
    }
    return !vm->lacks_marked_tasks;
}

bool vm_mark(Vm *vm) {
    if (!journal_restore_tasks(vm)) {
        return false;
    }
    journal_forget(vm);
    heap_collect(vm);
    /* Collecting may have called a Del(). */
    journal_forget(vm);
    vm->marked_count = vm->container_count;
    vm->first_free = 0;
    vm->marked_counters = vm->counters;
    return tasks_copy(vm, &vm->marked_sleeping, &vm->sleeping);
}

void journal_return_to_mark(Vm *vm) {
    /* The next job gets the same ids, so that even ref() does not depend on what ran before. */
    while (vm->container_count > vm->marked_count && !vm->containers[vm->container_count - 1].container) {
        vm->container_count--;
    }
    vm->first_free = 0;
    vm->counters = vm->marked_counters;
    /* Copying them could fail, so it waits for the next call. */
    vm->lacks_marked_tasks = true;
}

void vm_roll_back(Vm *vm) {
    if (!vm->marked_count) {
        return;
    }
    while (vm->change_count > 0) {
        Change *change = &vm->changes[--vm->change_count];
        change_reverse(vm, change);
        change_drop(vm, change);
    }
    tasks_clear(vm, &vm->sleeping);
    vm_store(vm, &vm->returned, NULL_VALUE);
    vm_store(vm, &vm->awaited, NULL_VALUE);
    /* Emptying breaks their cycles, and leaves no Del() to call. */
    for (uint32_t id = vm->marked_count; id < vm->container_count; id++) {
        if (vm->containers[id].container) {
            container_empty(vm, vm->containers[id].container);
        }
    }
    heap_collect(vm);
    journal_return_to_mark(vm);
}
