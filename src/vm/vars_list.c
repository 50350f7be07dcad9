/* `object.vars` and `global.vars`: lists of names, whose associations are the vars themselves. */
#include "vm/errors.h"
#include "vm/list.h"
#include "vm/object.h"

static Value get_var(Vm *vm, Object *owner, Value name) {
    return vm_get_var(vm, object_value(owner), as_text(name));
}

static bool set_var(Vm *vm, Object *owner, Value name, Value value) {
    return vm_set_var(vm, object_value(owner), as_text(name), value);
}

static Var *require_global(Vm *vm, Value name) {
    Var *var = vm_find_global(vm, as_text(name));
    if (!var) {
        vm_error(vm, "there is no global var %s", vm_shown(vm, name));
    }
    return var;
}

static Value get_global(Vm *vm, Object *owner, Value name) {
    (void)owner;
    const Var *var = require_global(vm, name);
    return var ? var->value : NULL_VALUE;
}

static bool set_global(Vm *vm, Object *owner, Value name, Value value) {
    (void)owner;
    Var *var = require_global(vm, name);
    return var && vm_set_static(vm, var, value);
}

static bool refuse_cut(Vm *vm, Object *owner, List *list, uint32_t start, uint32_t end) {
    (void)owner, (void)list, (void)start, (void)end;
    vm_error(vm, "names cannot be added to a list of vars, or removed from it");
    return false;
}

static bool refuse_insert(Vm *vm, Object *owner, List *list, uint32_t index, Value value) {
    (void)value;
    return refuse_cut(vm, owner, list, index, index);
}

static const ListKind object_vars = {
    .insert = refuse_insert, .cut = refuse_cut, .get = get_var, .set = set_var};
static const ListKind global_vars = {
    .insert = refuse_insert, .cut = refuse_cut, .get = get_global, .set = set_global};

static bool is_listed(const DmVar *var) {
    bool is_hidden = var->flags & DM_BUILT_IN && strncmp(var->name->text.start, "__", 2) == 0;
    return var->flags & DM_DECLARED && !is_hidden;
}

static void add_names(Vm *vm, List *list, const DmType *type) {
    for (const DmVar *var = type->vars; var && !vm_failed(vm); var = var->next) {
        Value name = is_listed(var) ? vm_text(vm, var->name->text) : NULL_VALUE;
        if (!is_null(name)) {
            vm_list_splice(vm, list, list->count, list->count, &name, 1);
        }
    }
}

List *vm_vars_list(Vm *vm, Object *object, uint32_t index) {
    List *list = vm_owned_list(vm, object, index, &object_vars);
    if (list && list->count == 0) {
        for (const DmType *type = object->class->type; type != vm->options.tree->root; type = type->parent) {
            add_names(vm, list, type);
        }
    }
    return list;
}

List *global_vars_new(Vm *vm) {
    List *list = vm_list_new(vm);
    if (list) {
        vm_retain(list_value(list));
        list->kind = &global_vars;
        add_names(vm, list, vm->options.tree->root);
    }
    return list;
}
