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
    uint32_t cache; /* Its number among the var caches, or 0. */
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
    /* If no type below its owner defines this name, the orders of all the types that have it. Otherwise zero.
     */
    uint32_t first, span;
    ProcProfile profile;
};

/* What one call names, and what it found last time. What most calls need comes first. */
typedef struct {
    /* A method is right for each class whose order is `first` to `first + span - 1`. */
    uint32_t first, span;
    Routine *routine;                     /* The proc's, if it has one and the arguments are plain. */
    int16_t operands[MOST_CALL_OPERANDS]; /* Of its first subjects and arguments. */
    Proc *proc;
    Text *name;
    const Value *argument_names;
    ArgumentForm form;
    bool is_plain_native;
} CallSite;

/* Compiled code as it runs. Its constants, as values, lie just before it, so that an operand is their index
 * as it is. In its instructions, `d` is the number of a call site or of a var cache where the code has a
 * site's. */
struct Routine {
    const Code *code;
    Proc *proc; /* NULL for an initialiser. */
    Value *parameters;
    CallSite *sites;
    int32_t most_plain_arguments; /* That a call can put straight in registers. -1 if it must take the long
                                     way. */
    uint16_t register_count, parameter_count;
    bool uses_args;
    Instruction instructions[];
};

static inline const Value *routine_constants(const Routine *routine) {
    return (const Value *)(const void *)routine;
}

/* The compiler's site for one of the routine's instructions. */
static inline const Site *site_of(const Routine *routine, const Instruction *instruction) {
    return &routine->code->sites[routine->code->instructions[instruction - routine->instructions].d];
}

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
