#include "vm/heap.h"

#include "base/util.h"
#include "vm/errors.h"
#include "vm/list.h"
#include "vm/object.h"

#define OWNER_OF(type, link_pointer) ((type *)((char *)(link_pointer)-offsetof(type, link)))

void vm_keep(Value value) {
    Counted *counted = pointer_in(value);
    if (is_counted(value) && !counted->is_kept) {
        counted->is_kept = true;
        counted->references++;
    }
}

static uint64_t handle_hash(const void *data) {
    return (uint64_t)(uintptr_t)data * UINT64_C(0x9E3779B97F4A7C15) >> 20;
}

static bool handle_matches(const TableLink *link, const void *data) {
    return OWNER_OF(const VmHandle, link)->data == data;
}

Value vm_handle_find(const Vm *vm, const void *data) {
    TableLink *found = table_find(&vm->handles, handle_hash(data), handle_matches, data);
    return found ? pointer_value(VALUE_HANDLE, OWNER_OF(VmHandle, found)) : NULL_VALUE;
}

Value vm_handle_new(Vm *vm, const HandleKind *kind, void *data, size_t bytes) {
    VmHandle *handle = vm_has_room(vm, bytes) ? vm_allocate(vm, sizeof *handle) : NULL;
    if (handle) {
        *handle = (VmHandle){.counted.kind = VALUE_HANDLE, .kind = kind, .data = data, .bytes = bytes};
    }
    if (!handle || !table_insert(&vm->handles, &handle->link, handle_hash(data))) {
        vm_deallocate(vm, handle, sizeof *handle);
        kind->destroy(vm, data);
        vm_stop_for_memory(vm);
        return NULL_VALUE;
    }
    vm->bytes += bytes;
    queue_unused(vm, &handle->counted);
    return pointer_value(VALUE_HANDLE, handle);
}

static uint32_t take_id(Vm *vm) {
    uint32_t id = vm->first_free;
    if (id) {
        vm->first_free = vm->containers[id].next_free;
        return id;
    }
    if (vm->container_count >= vm->container_capacity) {
        uint32_t capacity = MAX(vm->container_capacity * 2, 256);
        ContainerEntry *grown = vm_reallocate(vm, vm->containers, vm->container_capacity * sizeof *grown,
                                              capacity * sizeof *grown);
        if (!grown) {
            return 0;
        }
        grown[0] = (ContainerEntry){0};
        vm->containers = grown;
        vm->container_capacity = capacity;
    }
    return vm->container_count++;
}

void *container_new(Vm *vm, ValueKind kind, size_t size) {
    Container *container = vm_allocate(vm, size);
    uint32_t id = container ? take_id(vm) : 0;
    if (!id) {
        vm_deallocate(vm, container, size);
        return NULL;
    }
    memset(container, 0, size);
    container->counted.kind = (uint8_t)kind;
    container->id = id;
    vm->containers[id].container = container;
    queue_unused(vm, &container->counted);
    return container;
}

Value vm_container_at(const Vm *vm, uint32_t id) {
    const Container *container = id > 0 && id < vm->container_count ? vm->containers[id].container : NULL;
    return container ? pointer_value(container->counted.kind, container) : NULL_VALUE;
}

void container_empty(Vm *vm, Container *container) {
    if (container->counted.kind == VALUE_OBJECT) {
        Object *object = (Object *)container;
        clear_values(vm, object->values, object->var_count);
        object->is_deleted = true;
        return;
    }
    List *list = (List *)container;
    release_values(vm, list->items, list->count);
    list->count = 0;
    for (uint32_t i = 0; i < list->associations.capacity; i++) {
        vm_release(vm, list->associations.entries[i].key);
        vm_release(vm, list->associations.entries[i].value);
    }
    map_free(vm, &list->associations);
}

static void container_free(Vm *vm, Container *container) {
    /* Ids from before the mark are not handed out again, since an id tells old from new. */
    bool is_reusable = container->id >= vm->marked_count;
    vm->containers[container->id] = (ContainerEntry){NULL, vm->first_free};
    vm->first_free = is_reusable ? container->id : vm->first_free;
    if (container->counted.kind == VALUE_OBJECT) {
        Object *object = (Object *)container;
        vm_deallocate(vm, object->values, values_size(object->var_count));
        vm_deallocate(vm, object, sizeof *object);
    } else {
        List *list = (List *)container;
        map_free(vm, &list->associations);
        vm_deallocate(vm, list->items, list->capacity * sizeof(Value));
        vm_deallocate(vm, list, sizeof *list);
    }
}

static void destroy(Vm *vm, Counted *counted) {
    if (counted->kind == VALUE_TEXT) {
        text_free(vm, (Text *)counted);
    } else if (counted->kind == VALUE_HANDLE) {
        VmHandle *handle = (VmHandle *)counted;
        table_remove(&vm->handles, &handle->link);
        handle->kind->destroy(vm, handle->data);
        vm->bytes -= handle->bytes;
        vm_deallocate(vm, handle, sizeof *handle);
    } else {
        container_empty(vm, (Container *)counted);
        container_free(vm, (Container *)counted);
    }
}

static bool awaits_del(const Counted *counted) {
    const Object *object = (const Object *)counted;
    return counted->kind == VALUE_OBJECT && object->class->own_del && !object->is_deleted &&
           !object->has_had_del;
}

void heap_collect(Vm *vm) {
    while (vm->unused || vm->put_off) {
        Counted **chain = vm->unused ? &vm->unused : &vm->put_off;
        Counted *counted = *chain;
        *chain = counted->next_unused;
        counted->is_queued = false;
        if (counted->references > 0) {
            continue;
        }
        if (awaits_del(counted) && vm->signal == SIGNAL_NONE) {
            Object *object = (Object *)counted;
            object->has_had_del = true;
            queue_unused(vm, counted);
            vm_call(vm, object->class->own_del, object_value(object), NULL, 0);
        } else {
            destroy(vm, counted);
        }
    }
}

void heap_put_off(Vm *vm) {
    while (vm->unused) {
        Counted *counted = vm->unused;
        vm->unused = counted->next_unused;
        counted->is_queued = counted->references == 0;
        if (counted->is_queued) {
            counted->next_unused = vm->put_off;
            vm->put_off = counted;
        }
    }
}

static void free_handles(Vm *vm) {
    for (size_t i = 0; i < vm->handles.bucket_count; i++) {
        for (TableLink *link = vm->handles.buckets[i], *next; link; link = next) {
            next = link->next;
            vm_deallocate(vm, OWNER_OF(VmHandle, link), sizeof(VmHandle));
        }
    }
    table_free(&vm->handles);
}

void heap_free(Vm *vm) {
    /* These go first, since they may release other values. */
    for (size_t i = 0; i < vm->handles.bucket_count; i++) {
        for (TableLink *link = vm->handles.buckets[i]; link; link = link->next) {
            const VmHandle *handle = OWNER_OF(VmHandle, link);
            handle->kind->destroy(vm, handle->data);
        }
    }
    for (uint32_t id = 1; id < vm->container_count; id++) {
        if (vm->containers[id].container) {
            container_free(vm, vm->containers[id].container);
        }
    }
    vm_deallocate(vm, vm->containers, vm->container_capacity * sizeof *vm->containers);
    free_handles(vm);
    texts_free(vm);
}
