/* A program's types, vars and procs as the interpreter uses them. Each is made from the tree when it is first
 * needed, and then lasts, through rollbacks too. */
#ifndef VM_CLASS_H
#define VM_CLASS_H

#include "vm/heap.h"

/* A declaration. Every type below its owner has it at the same index. */
struct Var {
    Text *name;
    const DmVar *declaration;
    const Accessor *accessor;
    uint32_t index;
    bool is_static; /* Or const. It then has no index, but this one value. */
    Value value;
    Var *next_static;
};

typedef struct {
    const Var *var;
    Routine *routine; /* Gives its first value, or NULL if that is among the defaults. */
} ClassVar;

struct Class {
    const DmType *type;
    uint32_t order, last_order;
    Class *plain;     /* Itself, but for a modified type. */
    Routine *changes; /* Of a modified type. */

    /* These hold once it is laid out. */
    Value *defaults;
    ClassVar *layout;
    uint32_t var_count;
    uint32_t *computed; /* The indexes of the vars that have a routine. */
    uint32_t computed_count;
    Proc *own_del; /* Its Del(), if the program defines one. */

    Map vars, procs; /* By name, as they are found. */
    Class *older;
};

typedef struct {
    uint64_t calls, steps, own_ns, total_ns, round;
    Proc *next;
} ProcProfile;

struct Proc {
    const DmProc *source;
    Text *name;
    const Native *native;
    Routine *routine; /* NULL until it is compiled. */
    bool is_alone;    /* No type below its owner defines this name. */
    ProcProfile profile;
};

#define NO_INDEX UINT32_MAX

/* What one instruction names, and what it found last time. */
typedef struct {
    Text *name;
    const Value *argument_names;
    ArgumentForm form;
    /* The var or the proc is right for each class whose order is `first` to `first + span - 1`. */
    uint32_t first, span;
    uint32_t index; /* Of a var that can be read straight from there. Otherwise NO_INDEX. */
    union {
        Var *var;
        Proc *proc;
    };
} SiteCache;

/* Compiled code, with its constants as values. */
struct Routine {
    Code code[1];           /* A copy, so that a call finds it in the same cache lines. */
    Proc *proc;             /* NULL for an initialiser. */
    const Value *constants; /* Points past them, so that an operand is their index as it is. */
    SiteCache *sites;
    Value *parameters;
};

/* Each of these gives NULL for NULL, and if there is no such thing, which alone is no error. */

Class *vm_class(Vm *vm, const DmType *type);
Class *vm_class_named(Vm *vm, const char *path);
/* Of an object or a list. */
Class *vm_class_of(const Vm *vm, Value value);
/* The type or the proc that a path names, or null. */
Value vm_resolve_path(Vm *vm, Span path);

static inline bool class_is_a(const Class *class, const Class *ancestor) {
    return class && ancestor && class->order - ancestor->order <= ancestor->last_order - ancestor->order;
}

bool class_lay_out(Vm *vm, Class *class);

Var *vm_var(Vm *vm, const DmVar *declaration);
Var *vm_find_var(Vm *vm, Class *class, Text *name);
Var *vm_find_global(Vm *vm, Text *name);
/* initial() of a type's var, or absent if it has none of that name. */
Value vm_initial(Vm *vm, Class *class, Text *name);

bool index_namesakes(Vm *vm);
Proc *vm_proc(Vm *vm, const DmProc *source);
Proc *vm_find_proc(Vm *vm, Class *class, Text *name);
Proc *vm_find_global_proc(Vm *vm, const char *name);

/* ---- link.c ---- */

Routine *link_code(Vm *vm, const Code *code, Proc *proc);
/* Compiles it if need be. A compile error stops the run. */
Routine *routine_of(Vm *vm, Proc *proc);

/* What one assignment in a type gives: a constant, or else null and a routine if that is asked for. */
Value link_initializer(Vm *vm, const DmVar *assignment, Routine **routine);

/* For keeping pointers in a map. */
static inline Value opaque_value(const void *pointer) {
    return pointer_value(VALUE_PROC, pointer);
}

static inline void *map_find_pointer(const Map *map, Value key) {
    return pointer_in(map_get(map, key));
}

/* Gives `pointer`, or NULL if it could not be kept. */
void *map_keep_pointer(Vm *vm, Map *map, Value key, void *pointer);

#endif
