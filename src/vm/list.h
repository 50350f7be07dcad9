/* Lists. Indexes here count from 0, and a range stops before its end. Every function that changes a list
 * takes NULL and fails, so a list that could not be made needs no check of its own. */
#ifndef VM_LIST_H
#define VM_LIST_H

#include "vm/heap.h"

/* What makes a list such as `overlays` special. Each is optional. */
typedef struct {
    /* The form in which the list holds a value, for adding it and for finding it. It changes nothing. */
    Value (*stored_form)(Vm *vm, const List *list, Value value);
    /* These stand in for the plain changes, and make theirs with vm_list_splice. `value` is in stored form.
     */
    bool (*insert)(Vm *vm, Object *owner, List *list, uint32_t index, Value value);
    bool (*cut)(Vm *vm, Object *owner, List *list, uint32_t start, uint32_t end);
    /* These stand in for list[key], where the key is no number. */
    Value (*get)(Vm *vm, Object *owner, Value key);
    bool (*set)(Vm *vm, Object *owner, Value key, Value value);
    /* Stands in for list[index] = value, which is otherwise a cut and an insertion. */
    bool (*replace)(Vm *vm, Object *owner, List *list, uint32_t index, Value value);
} ListKind;

struct List {
    Container head;
    Value *items;
    uint32_t count, capacity;
    Map associations; /* Each key is one of the items. In an alist every item is a key, once. */
    bool is_alist;

    /* A special list lives in its owner's var. It does not keep the owner alive, and without one it is plain.
     */
    const ListKind *kind;
    uint32_t owner_id, owner_var;
};

List *vm_list_new(Vm *vm);
List *vm_list_of(Vm *vm, const Value *items, size_t count);
/* A plain list, or an alist of an alist, with the items' associations. */
List *vm_list_copy(Vm *vm, List *list, uint32_t start, uint32_t end);
/* The special list in that var, which is made if the var holds none. */
List *vm_owned_list(Vm *vm, Object *owner, uint32_t index, const ListKind *kind);

/* The first or last index of the value within the range, or -1. */
ptrdiff_t vm_list_find(Vm *vm, List *list, Value value, uint32_t start, uint32_t end);
ptrdiff_t vm_list_find_last(Vm *vm, List *list, Value value);
bool vm_list_has(Vm *vm, List *list, Value value);
/* What is associated with the key, or null. The key may be a number. */
Value vm_list_get(Vm *vm, List *list, Value key);

/* An alist ignores the index, and a value that it has already. */
bool vm_list_insert(Vm *vm, List *list, uint32_t index, Value value);
bool vm_list_append(Vm *vm, List *list, Value value);
/* What is cut loses its association. */
bool vm_list_cut(Vm *vm, List *list, uint32_t start, uint32_t end);
bool vm_list_set_item(Vm *vm, List *list, uint32_t index, Value value);
bool vm_list_swap(Vm *vm, List *list, uint32_t a, uint32_t b);
bool vm_list_resize(Vm *vm, List *list, uint32_t count);
/* Adds the key if need be. */
bool vm_list_associate(Vm *vm, List *list, Value key, Value value);

/* Puts `values` in place of a range, whatever the list's kind. They must not be the list's own items.
 * The range is cut down to the list, since DM that ran meanwhile may have shortened it. */
bool vm_list_splice(Vm *vm, List *list, uint32_t start, uint32_t end, const Value *values, uint32_t count);

/* Appends to a list that is not special, without searching it first. */
bool list_append_associated(Vm *vm, List *list, Value key, Value value);
/* An absent value removes the association. The key must be an item. */
bool list_set_association(Vm *vm, List *list, Value key, Value value);
/* The bare changes, for the journal to undo with. Room must be there. NULL values stand for nulls. */
void list_exchange_items(Vm *vm, List *list, uint32_t start, uint32_t end, const Value *values,
                         uint32_t count);
void list_exchange_association(Vm *vm, List *list, Value key, Value value);

/* DM's list[key], where a number is an index from 1. */
Value vm_list_index(Vm *vm, List *list, Value key);
bool vm_list_set_index(Vm *vm, List *list, Value key, Value value);

/* ---- list_operators.c: +=, -=, |=, &= and ^=. A list on the right stands for its items. ---- */

bool vm_list_add(Vm *vm, List *list, Value right);
/* How many were removed. */
uint32_t vm_list_remove(Vm *vm, List *list, Value right);
bool vm_list_unite(Vm *vm, List *list, Value right);
bool vm_list_intersect(Vm *vm, List *list, Value right);
bool vm_list_toggle(Vm *vm, List *list, Value right);
bool vm_list_equivalent(Vm *vm, List *a, List *b);
/* new /list(sizes) */
Value vm_list_of_sizes(Vm *vm, const Value *sizes, uint32_t count);

#endif
