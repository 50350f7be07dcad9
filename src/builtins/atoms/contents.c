/* `loc` and `contents`, and finding atoms anywhere in the world. */
#include "builtins/atoms/map.h"

static const ListKind held_atoms;

List *contents_of(Vm *vm, Object *atom) {
    return vm_owned_list(vm, atom, atoms_of(vm)->atom_vars[VAR_CONTENTS]->index, &held_atoms);
}

static bool take_out(Vm *vm, Object *movable) {
    Value place = stored(vm, movable, VAR_LOC);
    List *list = is_atom(vm, place) ? contents_of(vm, as_object(place)) : NULL;
    ptrdiff_t at = list ? vm_list_find_last(vm, list, object_value(movable)) : -1;
    return (at < 0 || vm_list_splice(vm, list, (uint32_t)at, (uint32_t)at + 1, NULL, 0)) &&
           store(vm, movable, VAR_LOC, NULL_VALUE);
}

/* As in BYOND, objs come before mobs. */
static bool put_in(Vm *vm, Object *owner, List *list, uint32_t index, Value value) {
    const Atoms *atoms = atoms_of(vm);
    if (!is_instance(value, atoms->movable)) {
        vm_error(vm, "contents can hold only objs and mobs, not %s", vm_shown(vm, value));
    }
    if (vm_failed(vm) || !take_out(vm, as_object(value))) {
        return false;
    }
    index = MIN(index, list->count);
    while (index > 0 && !is_instance(value, atoms->mob) && is_instance(list->items[index - 1], atoms->mob) &&
           vm_charge(vm, 1)) {
        index--;
    }
    return vm_list_splice(vm, list, index, index, &value, 1) &&
           store(vm, as_object(value), VAR_LOC, object_value(owner));
}

static bool turn_out(Vm *vm, Object *owner, List *list, uint32_t start, uint32_t end) {
    (void)owner;
    for (uint32_t i = start; i < end; i++) {
        if (is_atom(vm, list->items[i])) {
            store(vm, as_object(list->items[i]), VAR_LOC, NULL_VALUE);
        }
    }
    return vm_list_splice(vm, list, start, end, NULL, 0);
}

static const ListKind held_atoms = {.insert = put_in, .cut = turn_out};

bool move_into(Vm *vm, Object *movable, Value place) {
    if (!is_atom(vm, place)) {
        return take_out(vm, movable);
    }
    return place.bits == stored(vm, movable, VAR_LOC).bits ||
           vm_list_append(vm, contents_of(vm, as_object(place)), object_value(movable));
}

static bool set_loc(Vm *vm, Object *atom, const Var *var, Value place) {
    if (!class_is_a(atom->class, atoms_of(vm)->movable)) {
        return refuse_to_set(vm, atom, var, place);
    }
    return move_into(vm, atom, place);
}

static bool add_to_area(Vm *vm, Object *area, List *list, uint32_t index, Value value) {
    if (is_instance(value, atoms_of(vm)->turf)) {
        store(vm, as_object(value), VAR_LOC, object_value(area));
    } else {
        vm_list_append(vm, contents_of(vm, area), value);
    }
    return !vm_failed(vm) && vm_list_splice(vm, list, index, index, &value, 1);
}

/* A turf is always in some area, so it leaves one only by joining another. */
static bool remove_from_area(Vm *vm, Object *area, List *list, uint32_t start, uint32_t end) {
    for (uint32_t i = start; i < end; i++) {
        vm_list_remove(vm, contents_of(vm, area), list->items[i]);
    }
    return vm_list_splice(vm, list, start, end, NULL, 0);
}

static const ListKind area_listing = {.insert = add_to_area, .cut = remove_from_area};

static void add_held(Vm *vm, List *list, Value holder) {
    const List *held = is_atom(vm, holder) ? as_list(stored(vm, as_object(holder), VAR_CONTENTS)) : NULL;
    if (held && held != list) {
        vm_list_splice(vm, list, list->count, list->count, held->items, held->count);
    }
}

static const Var *listing_var(Vm *vm) {
    return vm_find_var(vm, atoms_of(vm)->area, as_text(vm_text_of(vm, "__listing")));
}

/* Its turfs, and then what is on them. The list is made afresh, so that no move has to keep it up. */
static List *list_area(Vm *vm, Object *area) {
    const Var *var = listing_var(vm);
    List *list = var && vm_set_var_at(vm, area, var->index, NULL_VALUE)
                     ? vm_owned_list(vm, area, var->index, &area_listing)
                     : NULL;
    const List *turfs = all_turfs(vm);
    for (uint32_t i = 0; list && turfs && i < turfs->count && vm_charge(vm, 1); i++) {
        Value turf = turfs->items[i];
        if (is_atom(vm, turf) && as_object(stored(vm, as_object(turf), VAR_LOC)) == area) {
            vm_list_splice(vm, list, list->count, list->count, &turf, 1);
        }
    }
    for (uint32_t i = 0, count = list ? list->count : 0; i < count; i++) {
        add_held(vm, list, list->items[i]);
    }
    if (list) {
        add_held(vm, list, object_value(area));
    }
    return list;
}

static Value get_contents(Vm *vm, Object *atom, const Var *var) {
    (void)var;
    return list_value(class_is_a(atom->class, atoms_of(vm)->area) ? list_area(vm, atom)
                                                                  : contents_of(vm, atom));
}

static bool set_contents(Vm *vm, Object *atom, const Var *var, Value value) {
    const List *list = as_list(value);
    return (list && list->kind == &area_listing && list->owner_id == atom->head.id) ||
           replace_items(vm, atom, var, value);
}

enum { MOBS, OTHER_MOVABLES, AREAS, TURFS, RANKS };

/* The order of world.contents. RANKS for what is not in it. */
static int rank_in_world(const Vm *vm, const Object *object) {
    const Atoms *atoms = atoms_of(vm);
    if (!object || !class_is_a(object->class, atoms->atom) || object->is_deleted ||
        object->head.counted.references == 0) {
        return RANKS;
    }
    if (class_is_a(object->class, atoms->turf)) {
        return as_number(stored(vm, object, VAR_Z)) > 0 ? TURFS : RANKS;
    }
    if (class_is_a(object->class, atoms->area)) {
        return AREAS;
    }
    return class_is_a(object->class, atoms->mob) ? MOBS : OTHER_MOVABLES;
}

static List *atoms_in_world(Vm *vm, const Class *class) {
    enum { CONTAINERS_A_STEP = 4 };
    List *ranks[RANKS];
    for (int rank = 0; rank < RANKS; rank++) {
        ranks[rank] = vm_list_new(vm);
    }
    vm_charge(vm, vm->container_count / CONTAINERS_A_STEP);
    for (uint32_t id = 1; id < vm->container_count && !vm_failed(vm); id++) {
        Value each = vm_container_at(vm, id);
        int rank = is_instance(each, class) ? rank_in_world(vm, as_object(each)) : RANKS;
        if (rank < RANKS) {
            vm_list_append(vm, ranks[rank], each);
        }
    }
    for (int rank = 1; rank < RANKS; rank++) {
        vm_list_add(vm, ranks[0], list_value(ranks[rank]));
    }
    return vm_failed(vm) ? NULL : ranks[0];
}

static Value get_world_contents(Vm *vm, Object *world, const Var *var) {
    (void)world, (void)var;
    return list_value(atoms_in_world(vm, atoms_of(vm)->atom));
}

Value find_in_world(Vm *vm, const Class *class) {
    const List *found = class_is_a(class, atoms_of(vm)->atom) ? atoms_in_world(vm, class) : NULL;
    return found && found->count > 0 ? found->items[0] : NULL_VALUE;
}

const Family contents_family = {
    NULL, (const Accessor[]){{"/atom", "loc", .set = set_loc},
                             {"/atom", "contents", get_contents, .set = set_contents},
                             {"/world", "contents", get_world_contents, .set = refuse_to_set},
                             {0}}};
