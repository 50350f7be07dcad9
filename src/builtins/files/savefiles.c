/* The vars of a savefile that act when they are used. savefile.dm has the rest. */
#include "builtins/builtins.h"

static List *entries_here(Vm *vm, Object *save) {
    return as_list(vm_get(vm, vm_get(vm, object_value(save), "__here"), "children"));
}

static bool refresh(Vm *vm, Object *save, List *names) {
    const List *entries = entries_here(vm, save);
    return names && entries && entries != names &&
           vm_list_splice(vm, names, 0, names->count, entries->items, entries->count);
}

static bool add_entry(Vm *vm, Object *save, List *names, uint32_t index, Value path) {
    (void)index;
    vm_call_method(vm, object_value(save), as_text(vm_text_of(vm, "__find")), &path, 1);
    return refresh(vm, save, names);
}

static bool remove_entries(Vm *vm, Object *save, List *names, uint32_t start, uint32_t end) {
    vm_list_remove(vm, entries_here(vm, save), list_value(vm_list_of(vm, names->items + start, end - start)));
    return refresh(vm, save, names);
}

static bool rename_entry(Vm *vm, Object *save, List *names, uint32_t index, Value name) {
    vm_call_method(vm, object_value(save), as_text(vm_text_of(vm, "__rename")),
                   (Value[]){names->items[index], name}, 2);
    return refresh(vm, save, names);
}

static const ListKind entry_names = {.insert = add_entry, .cut = remove_entries, .replace = rename_entry};

static Value get_dir(Vm *vm, Object *save, const Var *var) {
    List *names = vm_owned_list(vm, save, var->index, &entry_names);
    refresh(vm, save, names);
    return list_value(names);
}

/* `dir += name` has changed the list already. */
static bool set_dir(Vm *vm, Object *save, const Var *var, Value value) {
    return value.bits == save->values[var->index].bits || refuse_to_set(vm, save, var, value);
}

const Family savefile_family = {NULL,
                                (const Accessor[]){{"/savefile", "cd", get_by_proc, .set = set_by_proc},
                                                   {"/savefile", "eof", get_by_proc, .set = set_by_proc},
                                                   {"/savefile", "dir", get_dir, .set = set_dir},
                                                   {0}}};
