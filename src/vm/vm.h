/* Runs a DM program's procs. It knows the language, and leaves each built-in proc and var to its host. A
 * world serves one thread at a time. */
#ifndef VM_VM_H
#define VM_VM_H

#include "compile/compile.h"
#include "vm/value.h"

typedef struct Var Var;

typedef struct {
    const Value *values;
    uint32_t count;
    const Value *names; /* NULL, or one for each: null if it has none. */
} Arguments;

/* A call of a proc that is written in C. Named arguments are in their declared places. */
typedef struct {
    Value src;
    const Value *arguments;
    uint32_t count;
    List *named; /* Those with other names, if it takes any. May be NULL. */
    int detail;
} NativeCall;

static inline Value argument(const NativeCall *call, uint32_t index) {
    return index < call->count ? call->arguments[index] : NULL_VALUE;
}

typedef struct {
    const char *declaration;                      /* Such as "/list/proc/Cut(Start, End)". */
    Value (*run)(Vm *vm, const NativeCall *call); /* The result is ignored once vm_failed. */
    int detail;                                   /* Lets one function serve several procs. */
    bool takes_any_names;
} Native;

/* A built-in var that is more than its stored value. Each function is optional. */
typedef struct {
    const char *type; /* Whose declaration it is, or NULL for every built-in one of this name. */
    const char *name;
    Value (*get)(Vm *vm, Object *object, const Var *var);
    bool (*set)(Vm *vm, Object *object, const Var *var, Value value);
    /* A type's initial value, given the constant that its code assigns. */
    Value (*initial)(Vm *vm, Class *class, const Var *var, Value assigned);
    int detail;
} Accessor;

/* What the language leaves to the built-ins. All are required. */
typedef struct {
    /* The native or accessor for a built-in declaration, or NULL. */
    const Native *(*find_native)(Vm *vm, const DmProc *proc);
    const Accessor *(*find_accessor)(Vm *vm, const DmVar *declaration);
    /* Makes the object for `new`, before its New() is called. It may put the arguments in order. */
    Object *(*construct)(Vm *vm, Class *class, Arguments *arguments);
    /* An object is being deleted, though something may still refer to it. */
    void (*deleting)(Vm *vm, Object *object);
    Value (*ref)(Vm *vm, Value value);
    /* An operator that the language does not define for these values. Absent if the built-ins do not either.
     */
    Value (*operate)(Vm *vm, Opcode op, Value left, Value right);
} VmHooks;

typedef struct {
    DmTree *tree; /* Borrowed, as is the compiler, until vm_free. */
    Compiler *compiler;
    const VmHooks *hooks;
    void *host;
    uint64_t most_steps; /* For each call from outside. */
    size_t most_bytes;
    uint32_t most_depth;
    lk_warnings errors; /* Gets each line of an error that nothing caught, and of its trace. */
} VmOptions;

Vm *vm_new(const VmOptions *options, lk_error *error);
void vm_free(Vm *vm);

/* Each call from outside lies between these two. The first gives it a fresh budget of steps. The second is
 * false if the run was stopped, or if an error arose outside any proc. */
void vm_begin(Vm *vm);
bool vm_end(Vm *vm, lk_error *error);

/* These come first, in this order. The second runs the initialisers of the statics and globals that have not
 * had theirs. */
bool vm_make_world(Vm *vm);
bool vm_initialize_statics(Vm *vm);

/* A proc that sleeps goes on later, and this gives its `.` meanwhile. A NULL proc gives null. */
Value vm_call(Vm *vm, Proc *proc, Value src, const Value *arguments, uint32_t count);
/* It is an error if `src` has no such proc. */
Value vm_call_method(Vm *vm, Value src, Text *name, const Value *arguments, uint32_t count);
/* DM's `new`. */
Value vm_construct(Vm *vm, Value type, const Value *arguments, uint32_t count);
/* For a native: its caller sleeps once it has returned. */
void vm_sleep(Vm *vm, float deciseconds);

/* The calls above free nothing, so they suit natives and short jobs. The rest are for outside only, and free
 * whatever has no reference: retain what you still need. */

/* vm_call, for a proc that takes no arguments. */
Value vm_start_call(Vm *vm, Proc *proc, Value src);
/* Lets time pass until the proc has returned. */
Value vm_call_and_wait(Vm *vm, Proc *proc, Value src, const Value *arguments, uint32_t count);
/* Wakes sleeping procs in turn, until there are none or the next is due after `time`. */
bool vm_run_until(Vm *vm, double time);

/* Remembers the world as it is, in place of any earlier mark. Rolling back cannot fail, and leaves the mark
 * in place. Only text and handles that were made since may be retained across it. */
bool vm_mark(Vm *vm);
void vm_roll_back(Vm *vm);

/* The next call compiles the proc again. Calls that are under way finish as they began. */
void vm_forget_code(Vm *vm, const DmProc *proc);

#endif
