/* The lists that are part of an appearance: `overlays`, `underlays`, `filters` and `verbs`. */
#include "builtins/appearances/appearances.h"

const HandleKind verbs_tuple = {.name = "verbs", .destroy = tuple_destroy};

static Value as_overlay(Vm *vm, const List *list, Value value) {
    (void)list;
    const Tuple *appearance = appearance_of(vm, value);
    return appearance ? appearance->handle : NULL_VALUE;
}

static bool insert_overlay(Vm *vm, Object *owner, List *list, uint32_t index, Value value) {
    (void)owner;
    return is_null(value) || vm_list_splice(vm, list, index, index, &value, 1);
}

static bool insert_verb(Vm *vm, Object *owner, List *list, uint32_t index, Value value) {
    (void)owner;
    return !as_proc(value) || vm_list_has(vm, list, value) ||
           vm_list_splice(vm, list, index, index, &value, 1);
}

static const ListKind overlay_list = {.stored_form = as_overlay, .insert = insert_overlay};
static const ListKind verb_list = {.insert = insert_verb};
/* A mutable appearance's list holds what it is given, until an appearance is taken. Games rely on that: they
 * change images that they have already added to one. */
static const ListKind mutable_list = {.insert = insert_overlay};

static const ListKind *list_kind(const Vm *vm, const Object *object, AtomVar which) {
    if (which == VAR_FILTERS || which == VAR_VERBS) {
        return which == VAR_FILTERS ? &filter_list : &verb_list;
    }
    return class_is_a(object->class, atoms_of(vm)->mutable_appearance) ? &mutable_list : &overlay_list;
}

static const HandleKind *tuple_kind(AtomVar which) {
    return which == VAR_VERBS ? &verbs_tuple : &plain_tuple;
}

Value frozen_list(Vm *vm, Object *object, AtomVar which, Value likely, unsigned depth) {
    Value value = stored(vm, object, which);
    const List *list = as_list(value);
    if (!list) {
        return as_tuple(value, tuple_kind(which)) ? value : NULL_VALUE;
    }
    if (list->count > 0 && list->kind != &overlay_list && list->kind != &verb_list) {
        List *frozen = vm_list_new(vm);
        for (uint32_t i = 0; i < list->count && !vm_failed(vm) && vm_charge(vm, 1); i++) {
            const Tuple *entry = which == VAR_FILTERS
                                     ? as_tuple(frozen_filter(vm, list->items[i]), &filter_tuple)
                                     : appearance_within(vm, list->items[i], depth + 1);
            if (entry) {
                vm_list_append(vm, frozen, entry->handle);
            }
        }
        list = frozen;
    }
    return list ? tuple_of(vm, tuple_kind(which), list->items, list->count, likely) : NULL_VALUE;
}

static bool fill(Vm *vm, List *list, AtomVar which, Value frozen, const Object *owner) {
    const Tuple *tuple = as_tuple(frozen, tuple_kind(which));
    const Value *items = tuple ? tuple->items : NULL;
    if (tuple && which == VAR_FILTERS) {
        List *filters = vm_list_new(vm);
        for (uint32_t i = 0; i < tuple->count && !vm_failed(vm); i++) {
            vm_list_append(vm, filters, thawed_filter(vm, items[i], owner));
        }
        items = filters ? filters->items : NULL;
    }
    return list && !vm_failed(vm) && vm_list_splice(vm, list, 0, list->count, items, tuple_count(tuple));
}

List *thawed_list(Vm *vm, AtomVar which, Value tuple) {
    List *list = vm_list_new(vm);
    return fill(vm, list, which, tuple, NULL) ? list : NULL;
}

/* A list that DM has read stays the var's, and shows the change. */
bool store_frozen_list(Vm *vm, Object *object, AtomVar which, Value tuple) {
    List *list = as_list(stored(vm, object, which));
    return list ? fill(vm, list, which, tuple, object) : store(vm, object, which, tuple);
}

Value get_appearance_list(Vm *vm, Object *object, const Var *var) {
    AtomVar which = (AtomVar)var->accessor->detail;
    Value before = object->values[var->index];
    List *list = vm_owned_list(vm, object, var->index, list_kind(vm, object, which));
    if (as_handle(before)) {
        fill(vm, list, which, before, object);
    }
    return list_value(list);
}

/* They are taken before the old list is emptied, since the owner may be among them. */
static Value as_overlays(Vm *vm, Value value) {
    const List *given = as_list(value);
    List *taken = given ? vm_list_new(vm) : NULL;
    for (uint32_t i = 0; taken && i < given->count && !vm_failed(vm); i++) {
        vm_list_append(vm, taken, as_overlay(vm, NULL, given->items[i]));
    }
    return given ? list_value(taken) : as_overlay(vm, NULL, value);
}

bool set_appearance_list(Vm *vm, Object *object, const Var *var, Value value) {
    AtomVar which = (AtomVar)var->accessor->detail;
    /* The second is initial(verbs). */
    if (is_null(value) || (which == VAR_VERBS && as_tuple(value, &verbs_tuple))) {
        return store_frozen_list(vm, object, which, value);
    }
    if (which == VAR_FILTERS && as_list(value) &&
        !is_absent(map_get(&as_list(value)->associations, text_value(vm->names.type)))) {
        /* A type may give a filter's arguments in place of the filter. */
        value = filter_from(vm, as_list(value));
    }
    if (list_kind(vm, object, which) == &overlay_list && value.bits != object->values[var->index].bits) {
        value = as_overlays(vm, value);
    }
    return !vm_failed(vm) && replace_items(vm, object, var, value);
}

Value initial_verbs(Vm *vm, Class *class, const Var *var, Value assigned) {
    (void)assigned;
    const DmType *type = class->type;
    Class *parent = type == var->declaration->owner ? NULL : vm_class(vm, type->parent);
    Value inherited = parent && class_lay_out(vm, parent) ? parent->defaults[var->index] : NULL_VALUE;
    List *verbs = NULL;
    for (const DmProc *proc = type->procs; proc && !vm_failed(vm); proc = proc->next) {
        if (proc->flags & DM_VERB) {
            verbs = verbs ? verbs : thawed_list(vm, VAR_VERBS, inherited);
            vm_list_unite(vm, verbs,
                          proc_value(vm_proc(vm, dm_find_proc(vm->options.tree, type, proc->name))));
        }
    }
    return verbs ? tuple_of(vm, &verbs_tuple, verbs->items, verbs->count, NULL_VALUE) : inherited;
}
