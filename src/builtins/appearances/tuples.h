/* Rows of values that never change. Equal ones are the same handle, so DM compares them with ==. They hold no
 * list or object, so neither `del` nor a rollback has to reach into them. */
#ifndef BUILTINS_TUPLES_H
#define BUILTINS_TUPLES_H

#include "builtins/builtins.h"

typedef struct {
    TableLink link;
    const HandleKind *kind;
    Value handle;
    Value origin;       /* Of an appearance. It plays no part in equality. */
    const void *record; /* The same in the context's interner, once a look has needed it. */
    size_t record_bytes;
    uint32_t count;
    Value items[];
} Tuple;

/* The `destroy` of every kind of tuple. */
void tuple_destroy(Vm *vm, void *data);

/* For a row with no meaning of its own, such as an overlays list or a transform. */
extern const HandleKind plain_tuple;

/* Null if there are no items. `likely` may be any value: if it is the answer, that saves the lookup. */
Value tuple_of(Vm *vm, const HandleKind *kind, const Value *items, uint32_t count, Value likely);

static inline Tuple *as_tuple(Value value, const HandleKind *kind) {
    return handle_data(value, kind);
}

static inline uint32_t tuple_count(const Tuple *tuple) {
    return tuple ? tuple->count : 0;
}

/* Takes over the reference, and counts `bytes` against the cap. Gives the record. */
const void *tuple_keep_record(Vm *vm, Tuple *tuple, const void *record, size_t bytes);

#endif
