/* What the families of built-ins share. A family is a C file, a DM file, or one of each. */
#ifndef BUILTINS_BUILTINS_H
#define BUILTINS_BUILTINS_H

#include "base/util.h"
#include "builtins/runtime.h"
#include "pixel/png_write.h"
#include "vm/errors.h"
#include "vm/format.h"
#include "vm/list.h"
#include "vm/object.h"

/* Either may be NULL. Each ends with a zeroed entry. */
typedef struct {
    const Native *natives;
    const Accessor *accessors;
} Family;

#define FAMILY(name) extern const Family name##_family;
#include "builtins/families.h"
#undef FAMILY

/* The DM files of the subfolders. The build makes it, and the last has no name. */
extern const DmText builtin_sources[];

typedef struct Atoms Atoms;
typedef struct GameLibrary GameLibrary;

struct Runtime {
    RuntimeOptions options;
    DmSources sources;
    Roots files; /* The same folder, for files.c, which has its own rule for what is private. */
    DmTree *tree;
    Compiler *compiler;
    Vm *vm;
    Buffer natives;  /* A pointer to each, in the order of their declarations' lines. */
    Map state_names; /* icons.c's, by each file's hash. */
    Class *icon_class;
    PngEncoder encoder;
    uint32_t json_depth;  /* Of all encodings under way, since operator"" may start another. */
    Atoms *atoms;         /* In the world's own memory. */
    GameLibrary *library; /* Made by its first call. */
};

static inline Runtime *runtime_of(const Vm *vm) {
    return vm->options.host;
}

/* The list in a built-in global, which is made if need be. There it is rolled back with everything else. */
List *builtin_list(Vm *vm, const char *global);

/* An accessor's `set`, for a var that can only be read. */
bool refuse_to_set(Vm *vm, Object *object, const Var *var, Value value);

/* Accessors that call the object's own __get_NAME() and __set_NAME(). */
Value get_by_proc(Vm *vm, Object *object, const Var *var);
bool set_by_proc(Vm *vm, Object *object, const Var *var, Value value);

/* ---- The hooks of vm.h ---- */

Value reference_to(Vm *vm, Value value);
/* What a tag or a ref() names, or null. */
Value find_by_reference(Vm *vm, Text *text);
void forget_tag(Vm *vm, Object *object);

/* ---- json.c ---- */

void append_json(Vm *vm, Buffer *out, Value value, bool is_pretty);
/* The same for the host, to whom an atom or an appearance is its look. */
void append_result(Vm *vm, Buffer *out, Value value);
Value parse_json(Vm *vm, Span text);

/* ---- random.c ---- */

/* From 0 up to, but not including, 1. */
double random_fraction(Vm *vm);

#endif
