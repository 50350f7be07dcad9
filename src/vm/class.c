#include "vm/class.h"

#include "vm/errors.h"
#include "vm/frame.h"
#include "vm/list.h"
#include "vm/object.h"

void *map_keep_pointer(Vm *vm, Map *map, Value key, void *pointer) {
    if (!pointer || !map_reserve(vm, map)) {
        return NULL;
    }
    vm_keep(key);
    map_exchange(map, key, opaque_value(pointer));
    return pointer;
}

Class *vm_class(Vm *vm, const DmType *type) {
    if (!type || vm->classes[type->order]) {
        return type ? vm->classes[type->order] : NULL;
    }
    Class *class = vm_allocate_lasting(vm, 1, sizeof *class);
    if (class) {
        *class = (Class){type, type->order, type->last_order, .plain = class, .older = vm->newest_class};
        vm->classes[type->order] = vm->newest_class = class;
    }
    return class;
}

Class *vm_class_named(Vm *vm, const char *path) {
    return vm_class(vm, dm_type(vm->options.tree, path));
}

Class *vm_class_of(const Vm *vm, Value value) {
    const List *list = as_list(value);
    if (list) {
        return list->is_alist ? vm->alist_class : vm->list_class;
    }
    return as_object(value) ? as_object(value)->class : NULL;
}

Value vm_resolve_path(Vm *vm, Span path) {
    const DmTree *tree = vm->options.tree;
    if (path.length < 2 || path.start[0] != '/' || !vm_charge(vm, path.length / 4)) {
        return NULL_VALUE;
    }
    DmTarget target = dm_resolve_path(tree, tree->root, path);
    if (target.proc) {
        return proc_value(vm_proc(vm, target.proc));
    }
    return target.group == DM_NO_GROUP && target.type != tree->root ? type_value(vm_class(vm, target.type))
                                                                    : NULL_VALUE;
}

static const DmName *tree_name(const Vm *vm, const Text *name) {
    return name ? dm_find_name(vm->options.tree, text_span(name)) : NULL;
}

static bool is_per_object(const DmVar *declaration) {
    return !(declaration->flags & (DM_STATIC | DM_CONST));
}

static const Accessor *accessor_of(Vm *vm, const DmVar *declaration) {
    return declaration->flags & DM_BUILT_IN ? vm->options.hooks->find_accessor(vm, declaration) : NULL;
}

/* Its index is left to class_lay_out. */
Var *vm_var(Vm *vm, const DmVar *declaration) {
    Var *var = map_find_pointer(&vm->vars, opaque_value(declaration));
    if (var || !declaration) {
        return var;
    }
    Text *name = vm_name(vm, declaration->name->text.start);
    var = name ? vm_allocate_lasting(vm, 1, sizeof *var) : NULL;
    if (!var) {
        return NULL;
    }
    *var = (Var){name, declaration, accessor_of(vm, declaration), .is_static = !is_per_object(declaration)};
    Routine *routine = NULL;
    if (var->is_static) {
        vm_store(vm, &var->value,
                 link_initializer(vm, declaration, declaration->flags & DM_CONST ? &routine : NULL));
    }
    if (vm_failed(vm) || !map_keep_pointer(vm, &vm->vars, opaque_value(declaration), var)) {
        return NULL;
    }
    if (var->is_static) {
        var->next_static = vm->statics;
        vm->statics = var;
    }
    if (routine) {
        vm_store(vm, &var->value, run_routine(vm, routine, NULL_VALUE, false));
    }
    return var;
}

static Value adjusted_initial(Vm *vm, Class *class, const Var *var, Value assigned) {
    return var->accessor && var->accessor->initial ? var->accessor->initial(vm, class, var, assigned)
                                                   : assigned;
}

/* Gives the class's own declarations their indexes, and applies its assignments. */
static bool add_own_vars(Vm *vm, Class *class, Value *defaults) {
    for (const DmVar *own = class->type->vars; own && !vm_failed(vm); own = own->next) {
        const DmVar *declaration = dm_find_declaration(vm->options.tree, class->type, own->name);
        Var *var = declaration && is_per_object(declaration) ? vm_var(vm, declaration) : NULL;
        if (var) {
            var->index = declaration == own ? class->var_count++ : var->index;
            class->layout[var->index] = (ClassVar){var, NULL};
            defaults[var->index] = link_initializer(vm, own, &class->layout[var->index].routine);
        }
    }
    return !vm_failed(vm);
}

static bool finish_layout(Vm *vm, Class *class, Value *defaults) {
    uint32_t computed = 0;
    for (uint32_t i = 0; i < class->var_count && !vm_failed(vm); i++) {
        const Var *var = class->layout[i].var;
        computed += class->layout[i].routine != NULL;
        if (var->accessor && var->accessor->initial) {
            const DmVar *assignment = dm_find_var(vm->options.tree, class->type, var->declaration->name);
            defaults[i] = adjusted_initial(vm, class, var, link_initializer(vm, assignment, NULL));
            vm_keep(defaults[i]);
        }
    }
    class->computed = vm_allocate_lasting(vm, computed, sizeof *class->computed);
    class->computed_count = 0;
    for (uint32_t i = 0; class->computed && i < class->var_count; i++) {
        if (class->layout[i].routine) {
            class->computed[class->computed_count++] = i;
        }
    }
    Proc *del = vm_find_proc(vm, class, vm->names.del);
    class->own_del = del && !(del->source->flags & DM_BUILT_IN) ? del : NULL;
    return !vm_failed(vm);
}

static bool lay_out_below(Vm *vm, Class *class, const Class *parent) {
    uint32_t inherited = parent ? parent->var_count : 0;
    size_t most = inherited;
    for (const DmVar *own = class->type->vars; own; own = own->next) {
        most += (own->flags & DM_DECLARED) != 0;
    }
    Value *defaults = vm_allocate_lasting(vm, most, sizeof *defaults);
    class->layout = vm_allocate_lasting(vm, most, sizeof *class->layout);
    if (!defaults || !class->layout) {
        return false;
    }
    for (uint32_t i = 0; i < inherited; i++) {
        defaults[i] = parent->defaults[i];
        class->layout[i] = parent->layout[i];
    }
    class->var_count = inherited;
    class->defaults =
        add_own_vars(vm, class, defaults) && finish_layout(vm, class, defaults) ? defaults : NULL;
    return class->defaults != NULL;
}

static Class *parent_of(Vm *vm, const Class *class) {
    return class->type->parent == vm->options.tree->root ? NULL : vm_class(vm, class->type->parent);
}

bool class_lay_out(Vm *vm, Class *class) {
    /* A chain of parents may be too long to recurse along. */
    while (!class->defaults && !vm_failed(vm)) {
        Class *oldest = class;
        Class *parent = parent_of(vm, oldest);
        for (; parent && !parent->defaults && vm_charge(vm, 1); parent = parent_of(vm, oldest)) {
            oldest = parent;
        }
        if (!vm_failed(vm)) {
            lay_out_below(vm, oldest, parent);
        }
    }
    return class->defaults != NULL;
}

Var *vm_find_var(Vm *vm, Class *class, Text *name) {
    class = class ? class->plain : NULL;
    Var *var = class ? map_find_pointer(&class->vars, text_value(name)) : NULL;
    if (var || !class) {
        return var;
    }
    const DmVar *declaration = dm_find_declaration(vm->options.tree, class->type, tree_name(vm, name));
    Class *owner = declaration ? vm_class(vm, declaration->owner) : NULL;
    var = owner && (!is_per_object(declaration) || class_lay_out(vm, owner)) ? vm_var(vm, declaration) : NULL;
    return map_keep_pointer(vm, &class->vars, text_value(name), var);
}

Var *vm_find_global(Vm *vm, Text *name) {
    return vm_find_var(vm, vm_class(vm, vm->options.tree->root), name);
}

Value vm_initial(Vm *vm, Class *class, Text *name) {
    class = class->plain;
    if (class->defaults) {
        const Var *var = vm_find_var(vm, class, name);
        if (var && !var->is_static) {
            return class->defaults[var->index];
        }
    }
    /* Games ask this of thousands of types that they never make, so it lays none out. */
    const DmName *known = tree_name(vm, name);
    const Var *var = vm_var(vm, dm_find_declaration(vm->options.tree, class->type, known));
    if (!var) {
        return ABSENT_VALUE;
    }
    const DmVar *assignment = dm_find_var(vm->options.tree, class->type, known);
    return adjusted_initial(vm, class, var, link_initializer(vm, assignment, NULL));
}

bool index_namesakes(Vm *vm) {
    const DmTree *tree = vm->options.tree;
    const DmProc **latest = vm_allocate_lasting(vm, tree->name_count, sizeof(const DmProc *));
    vm->namesakes = latest ? vm_allocate_lasting(vm, tree->proc_count, sizeof(const DmProc *)) : NULL;
    if (!vm->namesakes) {
        return false;
    }
    /* Types come in order, so a proc's next namesake is on a type below it, if any is. */
    for (const DmType *type = tree->root; type; type = type->next) {
        for (const DmProc *proc = type->procs; proc; proc = proc->next) {
            const DmProc *before = latest[proc->name->number];
            if (before) {
                vm->namesakes[before->number] = proc;
            }
            latest[proc->name->number] = proc;
        }
    }
    return true;
}

Proc *vm_proc(Vm *vm, const DmProc *source) {
    Proc *proc = map_find_pointer(&vm->procs, opaque_value(source));
    if (proc || !source) {
        return proc;
    }
    Text *name = vm_name(vm, source->name->text.start);
    proc = name ? vm_allocate_lasting(vm, 1, sizeof *proc) : NULL;
    if (proc) {
        proc->source = source;
        proc->name = name;
        const DmProc *next = vm->namesakes[source->number];
        if (!next || !dm_is_a(next->owner, source->owner)) {
            proc->first = source->owner->order;
            proc->span = source->owner->last_order - proc->first + 1;
        }
        proc->native = source->flags & DM_BUILT_IN ? vm->options.hooks->find_native(vm, source) : NULL;
    }
    return map_keep_pointer(vm, &vm->procs, opaque_value(source), proc);
}

Proc *vm_find_proc(Vm *vm, Class *class, Text *name) {
    class = class ? class->plain : NULL;
    Proc *proc = class ? map_find_pointer(&class->procs, text_value(name)) : NULL;
    if (proc || !class) {
        return proc;
    }
    proc = vm_proc(vm, dm_find_proc(vm->options.tree, class->type, tree_name(vm, name)));
    return map_keep_pointer(vm, &class->procs, text_value(name), proc);
}

Proc *vm_find_global_proc(Vm *vm, const char *name) {
    return vm_find_proc(vm, vm_class(vm, vm->options.tree->root), as_text(vm_text_of(vm, name)));
}
