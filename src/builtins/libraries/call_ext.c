/* call_ext() and load_ext(). No native library is ever loaded: its name only chooses among our own calls. */
#include "builtins/libraries/game_library.h"

#include <stdio.h>

typedef enum { NO_LIBRARY, RUST_G, LIKENESS } Library;

static Library library_named(const char *path) {
    static const struct {
        const char *name;
        Library library;
    } names[] = {{"rust_g", RUST_G}, {"likeness_byond", LIKENESS}, {"iconforge", LIKENESS}};
    for (const char *slash; (slash = strpbrk(path, "/\\"));) {
        path = slash + 1;
    }
    path += strncmp(path, "lib", 3) == 0 ? 3 : 0;
    size_t length = strcspn(path, ".");
    length -= length > 2 && strncmp(path + length - 2, "64", 2) == 0 ? 2 : 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_equal_any_case(path, length, names[i].name)) {
            return names[i].library;
        }
    }
    return NO_LIBRARY;
}

/* `proc` is one of rust-g's, or NULL for a call of the game library. */
static bool find_function(Vm *vm, const Text *path, const Text *name, Proc **proc) {
    Library library = library_named(path->bytes);
    char proc_name[96];
    (void)snprintf(proc_name, sizeof proc_name, "__rust_g_%s", name->bytes);
    bool is_ours = library == LIKENESS ||
                   (library == RUST_G && strncmp(name->bytes, "iconforge_", strlen("iconforge_")) == 0);
    *proc = library == RUST_G && !is_ours ? vm_find_global_proc(vm, proc_name) : NULL;
    if (library == NO_LIBRARY) {
        vm_error(vm, "cannot call %.100s in %.200s: only rust-g and the Likeness library are supplied",
                 name->bytes, path->bytes);
    } else if (is_ours ? !game_library_has(name->bytes) : !*proc) {
        vm_error(vm, "cannot call %.100s in %.200s: that function is not supplied", name->bytes, path->bytes);
    }
    return !vm_failed(vm);
}

static void release_names(Vm *vm, void *names) {
    vm_release(vm, text_value(names));
}

/* What load_ext() gives. Its data is a text: the library's name, a NUL, and the function's. */
static const HandleKind function_kind = {.name = "external function", .destroy = release_names};

static Value load(Vm *vm, const NativeCall *call) {
    const Text *path = vm_to_text(vm, argument(call, 0));
    const Text *name = vm_to_text(vm, argument(call, 1));
    Proc *proc;
    if (!path || !name || !find_function(vm, path, name, &proc)) {
        return NULL_VALUE;
    }
    Buffer both = {0};
    buffer_print(&both, "%s%c%s", path->bytes, 0, name->bytes);
    Value names = vm_text_from(vm, &both);
    Value known = vm_handle_find(vm, as_text(names));
    if (is_null(names) || !is_null(known)) {
        return known;
    }
    vm_retain(names);
    return vm_handle_new(vm, &function_kind, as_text(names), 0);
}

static Value call_function(Vm *vm, const NativeCall *call) {
    const Text *loaded = handle_data(argument(call, 0), &function_kind);
    const Text *path = loaded ? loaded : vm_to_text(vm, argument(call, 0));
    const Text *name = loaded ? as_text(vm_text_of(vm, loaded->bytes + strlen(loaded->bytes) + 1))
                              : vm_to_text(vm, argument(call, 1));
    const List *given = as_list(argument(call, 2));
    List *arguments = vm_list_new(vm);
    for (uint32_t i = 0; given && i < given->count; i++) {
        vm_list_append(vm, arguments, text_value(vm_to_text(vm, given->items[i])));
    }
    Proc *proc;
    if (vm_failed(vm) || !path || !name || !arguments || !find_function(vm, path, name, &proc)) {
        return NULL_VALUE;
    }
    /* Whatever a library returns is text. */
    return proc
               ? text_value(vm_to_text(vm, vm_call(vm, proc, NULL_VALUE, arguments->items, arguments->count)))
               : game_library_call(vm, name, arguments);
}

const Family call_ext_family = {
    (const Native[]){{"/proc/load_ext(LibName, FuncName)", .run = load},
                     {"/proc/__call_ext(library, name, arguments)", .run = call_function},
                     {0}},
    NULL};
