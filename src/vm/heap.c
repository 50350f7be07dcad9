#include "vm/heap.h"

#include "base/hash.h"
#include "base/util.h"
#include "vm/errors.h"
#include "vm/list.h"
#include "vm/object.h"

#include <stdlib.h>

/* About what malloc adds to each block, so that many small ones cannot pass the cap unseen. */
enum { BLOCK_OVERHEAD = 16, BYTES_A_STEP = 32, MOST_SPARE_BLOCKS = 512 };

#define OWNER_OF(type, link_pointer) ((type *)((char *)(link_pointer)-offsetof(type, link)))

bool vm_charge(Vm *vm, size_t steps) {
    vm->steps_left -= (int64_t)steps;
    return vm->steps_left >= 0 || vm_stop(vm, LK_ERROR_LIMIT, "the limit of %llu steps is reached",
                                          (unsigned long long)vm->options.most_steps);
}

bool vm_has_room(Vm *vm, size_t size) {
    size_t most = vm->options.most_bytes;
    return (vm->bytes <= most && size <= most - vm->bytes) ||
           vm_stop(vm, LK_ERROR_LIMIT, "the limit of %zu MiB of memory is reached", most >> 20);
}

/* Small blocks are rounded up to a size class, so that a freed one can serve again. Sanitizers see every
 * block. */
static size_t class_of(size_t size) {
#ifdef LIKENESS_SANITIZED
    (void)size;
    return SIZE_CLASSES;
#else
    return (size + SIZE_CLASS_STEP - 1) / SIZE_CLASS_STEP;
#endif
}

static size_t rounded_size(size_t size) {
    return class_of(size) < SIZE_CLASSES ? class_of(size) * SIZE_CLASS_STEP : size;
}

static void *counted_block(Vm *vm, void *block, size_t size) {
    if (!block) {
        vm_stop_for_memory(vm);
        return NULL;
    }
    vm->bytes += size + BLOCK_OVERHEAD;
    vm->steps_left -= (int64_t)(size / BYTES_A_STEP);
    return block;
}

void *vm_allocate(Vm *vm, size_t size) {
    SpareBlocks *spare = class_of(size) < SIZE_CLASSES ? &vm->spare[class_of(size)] : NULL;
    if (!vm_has_room(vm, size)) {
        return NULL;
    }
    if (!spare || !spare->first) {
        return counted_block(vm, malloc(rounded_size(size)), size);
    }
    void *block = spare->first;
    spare->first = *(void **)block;
    spare->count--;
    return counted_block(vm, block, size);
}

void *vm_reallocate(Vm *vm, void *memory, size_t size, size_t new_size) {
    if (memory && class_of(size) >= SIZE_CLASSES) {
        void *moved =
            vm_has_room(vm, new_size) ? counted_block(vm, realloc(memory, new_size), new_size) : NULL;
        vm->bytes -= moved ? size + BLOCK_OVERHEAD : 0;
        return moved;
    }
    void *grown = vm_allocate(vm, new_size);
    if (grown && memory) {
        memcpy(grown, memory, size);
        vm_deallocate(vm, memory, size);
    }
    return grown;
}

void vm_deallocate(Vm *vm, void *memory, size_t size) {
    if (!memory) {
        return;
    }
    vm->bytes -= size + BLOCK_OVERHEAD;
    SpareBlocks *spare = class_of(size) < SIZE_CLASSES ? &vm->spare[class_of(size)] : NULL;
    if (spare && spare->count < MOST_SPARE_BLOCKS) {
        *(void **)memory = spare->first;
        spare->first = memory;
        spare->count++;
    } else {
        free(memory);
    }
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

static bool text_matches(const TableLink *link, const void *key) {
    const Text *text = OWNER_OF(const Text, link);
    const Span *bytes = key;
    return text->length == bytes->length && memcmp(text->bytes, bytes->start, bytes->length) == 0;
}

Value vm_text(Vm *vm, Span bytes) {
    bytes.start = bytes.length > 0 ? bytes.start : "";
    uint64_t hash = hash_bytes(bytes.start, bytes.length, 0);
    TableLink *found = table_find(&vm->texts, hash, text_matches, &bytes);
    vm->steps_left -= (int64_t)(bytes.length / BYTES_A_STEP);
    if (found) {
        return text_value(OWNER_OF(Text, found));
    }
    if (bytes.length > INT32_MAX) {
        vm_stop(vm, LK_ERROR_LIMIT, "a text would be longer than 2 GiB");
        return NULL_VALUE;
    }
    size_t size = sizeof(Text) + bytes.length + 1;
    Text *text = vm_allocate(vm, size);
    if (!text) {
        return NULL_VALUE;
    }
    *text = (Text){
        .counted.kind = VALUE_TEXT, .length = (uint32_t)bytes.length, .is_ascii = span_is_ascii(bytes)};
    memcpy(text->bytes, bytes.start, bytes.length);
    text->bytes[bytes.length] = '\0';
    if (!table_insert(&vm->texts, &text->link, hash)) {
        vm_deallocate(vm, text, size);
        vm_stop_for_memory(vm);
        return NULL_VALUE;
    }
    queue_unused(vm, &text->counted);
    return text_value(text);
}

Value vm_text_of(Vm *vm, const char *text) {
    return vm_text(vm, span_of(text));
}

Value vm_text_from(Vm *vm, Buffer *buffer) {
    if (buffer->failed) {
        vm_stop_for_memory(vm);
    }
    Value text = vm_failed(vm) ? NULL_VALUE : vm_text(vm, (Span){buffer->data, buffer->size});
    buffer_free(buffer);
    return text;
}

void vm_keep(Value value) {
    Counted *counted = pointer_in(value);
    if (is_counted(value) && !counted->is_kept) {
        counted->is_kept = true;
        counted->references++;
    }
}

Text *vm_name(Vm *vm, const char *name) {
    Value text = vm_text_of(vm, name);
    vm_keep(text);
    return as_text(text);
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
        for (uint32_t i = 0; i < object->var_count; i++) {
            vm_store(vm, &object->values[i], NULL_VALUE);
        }
        object->is_deleted = true;
        return;
    }
    List *list = (List *)container;
    list_exchange_items(vm, list, 0, list->count, NULL, 0);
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
        Text *text = (Text *)counted;
        table_remove(&vm->texts, &text->link);
        vm_deallocate(vm, text, sizeof *text + text->length + 1);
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

static void free_linked(Table *table, size_t link_offset) {
    for (size_t i = 0; i < table->bucket_count; i++) {
        for (TableLink *link = table->buckets[i], *next; link; link = next) {
            next = link->next;
            free((char *)link - link_offset);
        }
    }
    table_free(table);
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
    free(vm->containers);
    free_linked(&vm->handles, offsetof(VmHandle, link));
    free_linked(&vm->texts, offsetof(Text, link));
    arena_free(&vm->lasting);
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        for (void *block = vm->spare[i].first, *next; block; block = next) {
            next = *(void **)block;
            free(block);
        }
    }
}
