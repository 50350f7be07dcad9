/* All that a world holds. */
#ifndef VM_STATE_H
#define VM_STATE_H

#include "base/arena.h"
#include "vm/map.h"
#include "vm/vm.h"

typedef struct Routine Routine;
typedef struct Frame Frame;
typedef struct Change Change;
typedef struct VarCache VarCache;
typedef struct MethodCache MethodCache;

/* The head of a list or an object. */
typedef struct {
    Counted counted;
    uint32_t id; /* From 1. It is used again once this one is freed. */
} Container;

typedef struct {
    Container *container;
    uint32_t next_free;
} ContainerEntry;

enum { SIZE_CLASS_STEP = 16, SIZE_CLASSES = 256 };

/* One stretch of memory that small blocks are cut from. A freed one serves again for its own size only. */
typedef struct {
    char *start;
    size_t size, used;
    void *spare[SIZE_CLASSES]; /* Each points to the next. */
} BlockPool;

/* A hash table, in one block. A free bucket's hash is zero. */
typedef struct {
    Text **texts;
    uint32_t *hashes;
    size_t count, capacity;
} TextTable;

/* Procs that are asleep: `frame` and its callers. */
typedef struct {
    Frame *frame;
    double wake_at;
    uint64_t turn;
} Task;

/* A heap with the earliest first. */
typedef struct {
    Task *tasks;
    uint32_t count, capacity;
} TaskQueue;

/* What a rollback restores by copying. */
typedef struct {
    double time, tick_lag; /* In tenths of a second. */
    uint64_t random, turns;
    size_t statics_begun;
} WorldCounters;

/* Why the instruction under way cannot simply be followed by the next. */
typedef enum { SIGNAL_NONE, SIGNAL_SLEEP, SIGNAL_ERROR, SIGNAL_THROW, SIGNAL_STOP } Signal;

typedef struct {
    Text *new, *del, *name, *gender, *contents, *len, *type, *loc, *error, *to_text, *get_index, *set_index;
} KnownNames;

struct Vm {
    Frame *frame; /* The running one. */
    Counted *unused;
    int64_t steps_left;
    Signal signal;
    uint32_t depth, runs; /* Frames, and runs of the interpreter on C's stack. */
    bool is_profiling, is_reporting;
    Value empty_text;
    VarCache *var_caches;
    uint32_t var_cache_count, var_cache_capacity;
    MethodCache *method_caches;

    VmOptions options;
    WorldCounters counters;
    Object *world;
    List *global_vars;
    Class *list_class, *alist_class;
    KnownNames names;

    size_t bytes;
    BlockPool pool;
    Arena lasting;
    TextTable texts;
    Table handles;
    Counted *put_off;
    ContainerEntry *containers;
    uint32_t container_count, container_capacity, first_free;

    Class **classes; /* By their type's order, once asked for. */
    Class *newest_class;
    Map vars, procs, constants; /* By their place in the tree. */
    const DmProc *
        *namesakes; /* By a proc's number: the next definition of its name, in the order of types. */
    Var *statics;

    TaskQueue sleeping;
    float sleep_for;
    Value returned; /* What the last entry frame gave. */
    Value awaited;  /* What vm_call_and_wait's proc gave. Absent until it has. */

    /* Containers with a lower id are from before the mark. Zero without one. */
    uint32_t marked_count;
    Change *changes;
    size_t change_count, change_capacity;
    TaskQueue marked_sleeping;
    WorldCounters marked_counters;
    bool lacks_marked_tasks;

    Value thrown;
    lk_error error;
    uint64_t error_count; /* Of those that nothing caught. */

    Proc *profiled;
    uint64_t profiled_since_ns, profile_round;
    int64_t profiled_since_step;
};

static inline bool vm_failed(const Vm *vm) {
    return vm->signal >= SIGNAL_ERROR;
}

#endif
