#include "builtins/appearances/tuples.h"

#include "base/hash.h"
#include "builtins/atoms/atom_vars.h"

const HandleKind plain_tuple = {.name = "tuple", .destroy = tuple_destroy};

typedef struct {
    const HandleKind *kind;
    const Value *items;
    uint32_t count;
} Row;

static size_t tuple_size(uint32_t count) {
    return sizeof(Tuple) + count * sizeof(Value);
}

static bool has_row(const TableLink *link, const void *key) {
    const Tuple *tuple = (const Tuple *)link;
    const Row *row = key;
    return tuple->kind == row->kind && tuple->count == row->count &&
           memcmp(tuple->items, row->items, row->count * sizeof(Value)) == 0;
}

void tuple_destroy(Vm *vm, void *data) {
    Tuple *tuple = data;
    Table *tuples = &atoms_of(vm)->tuples;
    table_remove(tuples, &tuple->link);
    if (tuples->count == 0) {
        table_free(tuples);
    }
    for (uint32_t i = 0; i < tuple->count; i++) {
        vm_release(vm, tuple->items[i]);
    }
    vm_release(vm, tuple->origin);
    record_release(tuple->record);
    vm->bytes -= tuple->record_bytes;
    vm_deallocate(vm, tuple, tuple_size(tuple->count));
}

static Value add_tuple(Vm *vm, Row row, uint64_t hash) {
    Tuple *tuple = vm_allocate(vm, tuple_size(row.count));
    if (!tuple) {
        return NULL_VALUE;
    }
    *tuple = (Tuple){.kind = row.kind, .count = row.count};
    if (!table_insert(&atoms_of(vm)->tuples, &tuple->link, hash)) {
        vm_deallocate(vm, tuple, tuple_size(row.count));
        vm_stop_for_memory(vm);
        return NULL_VALUE;
    }
    for (uint32_t i = 0; i < row.count; i++) {
        tuple->items[i] = row.items[i];
        vm_retain(row.items[i]);
    }
    Value handle = vm_handle_new(vm, row.kind, tuple, 0);
    if (!is_null(handle)) {
        tuple->handle = handle;
    }
    return handle;
}

Value tuple_of(Vm *vm, const HandleKind *kind, const Value *items, uint32_t count, Value likely) {
    enum { ITEMS_A_STEP = 8 };
    if (count == 0 || vm_failed(vm) || !vm_charge(vm, count / ITEMS_A_STEP)) {
        return NULL_VALUE;
    }
    Row row = {kind, items, count};
    const Tuple *tuple = as_tuple(likely, kind);
    if (tuple && has_row(&tuple->link, &row)) {
        return likely;
    }
    uint64_t hash = hash_bytes(items, count * sizeof *items, 0);
    tuple = table_find(&atoms_of(vm)->tuples, hash, has_row, &row);
    return tuple ? tuple->handle : add_tuple(vm, row, hash);
}

const void *tuple_keep_record(Vm *vm, Tuple *tuple, const void *record, size_t bytes) {
    if (!record || !vm_has_room(vm, bytes)) {
        record_release(record);
        return NULL;
    }
    tuple->record = record;
    tuple->record_bytes = bytes;
    vm->bytes += bytes;
    return record;
}
