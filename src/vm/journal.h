/* What has changed since the mark. Each change to a list, an object or a static from before it is noted
 * first, with the value that it replaces. Everything newer is simply thrown away. So both a change and its
 * undoing cost the same in a world of any size. */
#ifndef VM_JOURNAL_H
#define VM_JOURNAL_H

#include "vm/state.h"

typedef enum {
    CHANGED_VAR,
    CHANGED_STATIC,
    CHANGED_ITEM,
    REMOVED_ITEMS, /* Their values follow, as changed items. */
    INSERTED_ITEMS,
    CHANGED_ASSOCIATION,
    CHANGED_CLASS,
    DELETED
} ChangeKind;

struct Change {
    ChangeKind kind;
    uint32_t index;
    Value holder, old;
    union {
        Value key;
        Var *var;
        Value *values;
        uint32_t count;
    };
};

static inline bool is_marked(const Vm *vm, const Container *container) {
    return container->id < vm->marked_count;
}

bool journal_var(Vm *vm, Object *object, uint32_t index);
bool journal_static(Vm *vm, Var *var);
/* `count` items are about to take the place of that range. */
bool journal_splice(Vm *vm, List *list, uint32_t start, uint32_t end, uint32_t count);
bool journal_association(Vm *vm, List *list, Value key, Value old);
/* Takes over the object's values. */
bool journal_class(Vm *vm, Object *object);
bool journal_deletion(Vm *vm, Object *object);

/* Undoes the change, which becomes the one that would undo that. Inserted items are not kept. */
void change_reverse(Vm *vm, Change *change);
void change_drop(Vm *vm, const Change *change);
/* Restores the ids, the counters and the sleeping procs, once the changes have been undone. */
void journal_return_to_mark(Vm *vm);

/* Makes the changes so far permanent. */
void journal_forget(Vm *vm);
/* Brings back the procs that were asleep at the mark, if a rollback has left that to do. */
bool journal_restore_tasks(Vm *vm);

#endif
