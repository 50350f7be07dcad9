/* `vis_contents` and `vis_locs`. An atom knows those that show it only by their ids, so it keeps none alive.
 */
#include "builtins/atoms/atom_vars.h"

static List *viewer_ids(const Vm *vm, const Object *atom) {
    return as_list(atom->values[atoms_of(vm)->viewer_ids->index]);
}

/* NULL if that id has since gone to something else. */
static Object *viewer_at(Vm *vm, Value id, const Object *atom) {
    Object *viewer = as_visible(vm, vm_container_at(vm, (uint32_t)as_whole(id)));
    List *shown = viewer && !viewer->is_deleted ? as_list(stored(vm, viewer, VAR_VIS_CONTENTS)) : NULL;
    return shown && vm_list_has(vm, shown, object_value(atom)) ? viewer : NULL;
}

static bool show(Vm *vm, Object *owner, List *list, uint32_t index, Value value) {
    if (is_null(value) || vm_list_has(vm, list, value)) {
        return true;
    }
    if (!is_atom(vm, value) || is_instance(value, atoms_of(vm)->area)) {
        vm_error(vm, "vis_contents can hold only objs, mobs and turfs, not %s", vm_shown(vm, value));
        return false;
    }
    Object *atom = as_object(value);
    if (!viewer_ids(vm, atom)) {
        vm_set_var_at(vm, atom, atoms_of(vm)->viewer_ids->index, list_value(vm_list_new(vm)));
    }
    return vm_list_unite(vm, viewer_ids(vm, atom), count_value(owner->head.id)) &&
           vm_list_splice(vm, list, index, index, &value, 1);
}

static bool hide(Vm *vm, Object *owner, List *list, uint32_t start, uint32_t end) {
    for (uint32_t i = start; i < end; i++) {
        if (is_atom(vm, list->items[i])) {
            vm_list_remove(vm, viewer_ids(vm, as_object(list->items[i])), count_value(owner->head.id));
        }
    }
    return vm_list_splice(vm, list, start, end, NULL, 0);
}

static const ListKind vis_contents = {.insert = show, .cut = hide};

static List *shown_by(Vm *vm, Object *viewer) {
    return vm_owned_list(vm, viewer, shared_vars(vm, viewer)[VAR_VIS_CONTENTS]->index, &vis_contents);
}

static Value get_vis_contents(Vm *vm, Object *object, const Var *var) {
    (void)var;
    return list_value(shown_by(vm, object));
}

static bool add_viewer(Vm *vm, Object *owner, List *list, uint32_t index, Value value) {
    return !as_visible(vm, value) || vm_list_has(vm, list, value) ||
           (vm_list_append(vm, shown_by(vm, as_object(value)), object_value(owner)) &&
            vm_list_splice(vm, list, index, index, &value, 1));
}

static bool remove_viewers(Vm *vm, Object *owner, List *list, uint32_t start, uint32_t end) {
    for (uint32_t i = start; i < end; i++) {
        if (as_visible(vm, list->items[i])) {
            vm_list_remove(vm, shown_by(vm, as_object(list->items[i])), object_value(owner));
        }
    }
    return vm_list_splice(vm, list, start, end, NULL, 0);
}

static const ListKind vis_locs = {.insert = add_viewer, .cut = remove_viewers};

static Value get_vis_locs(Vm *vm, Object *atom, const Var *var) {
    List *list = vm_owned_list(vm, atom, var->index, &vis_locs);
    const List *ids = viewer_ids(vm, atom);
    if (list && list->count > 0) {
        vm_list_splice(vm, list, 0, list->count, NULL, 0);
    }
    for (uint32_t i = 0; list && ids && i < ids->count && vm_charge(vm, 1); i++) {
        Value viewer = object_value(viewer_at(vm, ids->items[i], atom));
        vm_list_splice(vm, list, list->count, list->count, &viewer, !is_null(viewer));
    }
    return list_value(list);
}

const Family vis_contents_family = {
    NULL, (const Accessor[]){SHARED_ACCESSOR("vis_contents", get_vis_contents, .set = replace_items),
                             {"/atom", "vis_locs", get_vis_locs, .set = replace_items},
                             {0}}};
