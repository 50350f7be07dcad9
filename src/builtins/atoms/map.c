/* The grid of turfs, coordinates, and locate(). map.dm has the procs that list what is near. */
#include "builtins/atoms/map.h"

#include "builtins/atoms/atoms.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_SIDE = 32767, NORTH = 1, SOUTH = 2, EAST = 4, WEST = 8, UP = 16 };

/* A size too. Places count from 1. */
typedef struct {
    int32_t along[AXES];
} Place;

const List *all_turfs(const Vm *vm) {
    return as_list(atoms_of(vm)->turfs->value);
}

static Place map_size(const Vm *vm) {
    Place size = {0};
    for (int axis = 0; axis < AXES && vm->world->values; axis++) {
        size.along[axis] =
            CLAMP(as_whole(vm->world->values[atoms_of(vm)->world_size[axis]->index]), 0, LONGEST_SIDE);
    }
    return size;
}

/* -1 off the map. */
static int64_t index_of(Place place, Place size) {
    int64_t index = 0;
    for (int axis = AXES - 1; axis >= 0; axis--) {
        if (place.along[axis] < 1 || place.along[axis] > size.along[axis]) {
            return -1;
        }
        index = index * size.along[axis] + place.along[axis] - 1;
    }
    return index;
}

static Object *as_turf(const Vm *vm, Value value) {
    return is_instance(value, atoms_of(vm)->turf) ? as_object(value) : NULL;
}

static Object *turf_at(const Vm *vm, Place place) {
    const List *turfs = all_turfs(vm);
    int64_t index = turfs ? index_of(place, map_size(vm)) : -1;
    return index >= 0 && index < turfs->count ? as_turf(vm, turfs->items[index]) : NULL;
}

/* All zeros for NULL. */
static Place place_of(const Vm *vm, const Object *turf) {
    Place place = {0};
    for (int axis = 0; turf && axis < AXES; axis++) {
        place.along[axis] = CLAMP(as_whole(stored(vm, turf, (AtomVar)(VAR_X + axis))), 0, LONGEST_SIDE);
    }
    return place;
}

static bool set_place(Vm *vm, Object *turf, Place place, Value area) {
    for (int axis = 0; axis < AXES; axis++) {
        store(vm, turf, (AtomVar)(VAR_X + axis), number_value((float)place.along[axis]));
    }
    return store(vm, turf, VAR_LOC, area) && !vm_failed(vm);
}

/* Through any containers, even ones that hold each other. */
static Object *turf_under(Vm *vm, Value value) {
    for (uint32_t left = vm->container_count; left > 0 && as_visible(vm, value) && vm_charge(vm, 1); left--) {
        if (as_turf(vm, value)) {
            return as_object(value);
        }
        value = stored(vm, as_object(value), VAR_LOC);
    }
    return NULL;
}

/* What world.turf or world.area names, if that is such a type. */
static Class *default_type(Vm *vm, const char *var, Class *ancestor) {
    Class *class = as_type(vm_get(vm, object_value(vm->world), var));
    return class_is_a(class, ancestor) ? class : ancestor;
}

static Value default_area(Vm *vm) {
    Class *class = default_type(vm, "area", atoms_of(vm)->area);
    const List *areas = builtin_list(vm, "__areas");
    for (uint32_t i = 0; areas && i < areas->count && vm_charge(vm, 1); i++) {
        if (vm_class_of(vm, areas->items[i]) == class->plain) {
            return areas->items[i];
        }
    }
    return vm_construct(vm, type_value(class), NULL, 0);
}

static Object *new_turf(Vm *vm, Place place, Value area) {
    Object *turf = vm_object_new(vm, default_type(vm, "turf", atoms_of(vm)->turf));
    return turf && set_place(vm, turf, place, area) ? turf : NULL;
}

static void call_new(Vm *vm, Value turf) {
    Value area = stored(vm, as_object(turf), VAR_LOC);
    vm_call_method(vm, turf, vm->names.new, &area, 1);
}

static void drop_turfs_outside(Vm *vm, Place size) {
    const List *turfs = all_turfs(vm);
    for (uint32_t i = 0; turfs && i < turfs->count && vm_charge(vm, 1); i++) {
        Object *turf = as_turf(vm, turfs->items[i]);
        if (turf && index_of(place_of(vm, turf), size) < 0) {
            assign(vm, turf, VAR_CONTENTS, NULL_VALUE);
            set_place(vm, turf, (Place){0}, NULL_VALUE);
        }
    }
}

/* Every new turf is in its place before the first has its New() called. */
static bool resize_map(Vm *vm, Place size) {
    int64_t level = (int64_t)size.along[0] * size.along[1];
    int64_t count = level * size.along[2];
    Value area = count > 0 ? default_area(vm) : NULL_VALUE;
    List *turfs = vm_list_new(vm);
    List *made = vm_list_new(vm);
    for (int64_t i = 0; i < count && !vm_failed(vm) && vm_charge(vm, 1); i++) {
        Place place = {{(int32_t)(i % size.along[0]) + 1, (int32_t)(i % level / size.along[0]) + 1,
                        (int32_t)(i / level) + 1}};
        Object *turf = turf_at(vm, place);
        if (!turf) {
            turf = new_turf(vm, place, area);
            vm_list_append(vm, made, object_value(turf));
        }
        vm_list_append(vm, turfs, object_value(turf));
    }
    if (vm_failed(vm)) {
        return false;
    }
    drop_turfs_outside(vm, size);
    vm_set_static(vm, atoms_of(vm)->turfs, list_value(turfs));
    for (int axis = 0; axis < AXES; axis++) {
        vm_set_var_at(vm, vm->world, atoms_of(vm)->world_size[axis]->index,
                      number_value((float)size.along[axis]));
    }
    for (uint32_t i = 0; i < made->count && !vm_failed(vm); i++) {
        if (as_object(made->items[i])) {
            call_new(vm, made->items[i]);
        }
    }
    return !vm_failed(vm);
}

bool map_start(Vm *vm) {
    Place size = map_size(vm);
    if (!size.along[0] && !size.along[1] && !size.along[2]) {
        return true;
    }
    return resize_map(vm, (Place){{MAX(size.along[0], 1), MAX(size.along[1], 1), MAX(size.along[2], 1)}});
}

static bool set_size(Vm *vm, Object *world, const Var *var, Value value) {
    (void)world;
    Place size = map_size(vm);
    size.along[var->accessor->detail] = CLAMP(as_whole(value), 0, LONGEST_SIDE);
    return resize_map(vm, size);
}

Object *replace_turf(Vm *vm, Class *class, Value place) {
    Object *turf = as_turf(vm, place);
    if (!turf) {
        vm_error(vm, "bad loc: a new turf needs a turf to replace, not %s", vm_shown(vm, place));
        return NULL;
    }
    uint32_t viewers_index = atoms_of(vm)->viewer_ids->index;
    Place at = place_of(vm, turf);
    Value area = stored(vm, turf, VAR_LOC);
    Value contents = stored(vm, turf, VAR_CONTENTS);
    Value viewers = turf->values[viewers_index];
    forget_tag(vm, turf);
    /* Even if an initial value failed, it has to stay on the map. */
    vm_object_become(vm, turf, class);
    store(vm, turf, VAR_CONTENTS, contents);
    vm_set_var_at(vm, turf, viewers_index, viewers);
    return set_place(vm, turf, at, area) ? turf : NULL;
}

void vacate_turf(Vm *vm, Object *turf) {
    Value area = stored(vm, turf, VAR_LOC);
    Place place = place_of(vm, turf);
    Object *fresh = turf_at(vm, place) == turf ? new_turf(vm, place, area) : NULL;
    if (fresh && turf_at(vm, place) == turf &&
        vm_list_set_item(vm, (List *)all_turfs(vm), (uint32_t)index_of(place, map_size(vm)),
                         object_value(fresh)) &&
        vm_list_add(vm, contents_of(vm, fresh), list_value(contents_of(vm, turf)))) {
        call_new(vm, object_value(fresh));
    }
}

void vacate_area(Vm *vm, Object *area) {
    vm_list_remove(vm, builtin_list(vm, "__areas"), object_value(area));
    const List *turfs = all_turfs(vm);
    for (uint32_t i = 0; turfs && i < turfs->count && !vm_failed(vm) && vm_charge(vm, 1); i++) {
        Object *turf = as_turf(vm, turfs->items[i]);
        if (turf && as_object(stored(vm, turf, VAR_LOC)) == area) {
            store(vm, turf, VAR_LOC, default_area(vm));
        }
    }
}

/* An area's place is its first turf's, and what is inside something has none. */
static Object *own_turf(Vm *vm, Object *object) {
    const Atoms *atoms = atoms_of(vm);
    if (class_is_a(object->class, atoms->area)) {
        const List *listed = as_list(vm_read(vm, object, atoms->atom_vars[VAR_CONTENTS]));
        return listed && listed->count > 0 ? as_turf(vm, listed->items[0]) : NULL;
    }
    if (class_is_a(object->class, atoms->movable)) {
        return as_turf(vm, stored(vm, object, VAR_LOC));
    }
    return turf_under(vm, object_value(object));
}

static Value get_coordinate(Vm *vm, Object *object, const Var *var) {
    return number_value((float)place_of(vm, own_turf(vm, object)).along[var->accessor->detail]);
}

static bool set_coordinate(Vm *vm, Object *object, const Var *var, Value value) {
    if (!class_is_a(object->class, atoms_of(vm)->movable)) {
        return refuse_to_set(vm, object, var, value);
    }
    Place place = place_of(vm, own_turf(vm, object));
    place.along[var->accessor->detail] = as_whole(value);
    return move_into(vm, object, object_value(turf_at(vm, place)));
}

static Value locate(Vm *vm, const NativeCall *call) {
    Value wanted = argument(call, 0);
    if (call->count >= AXES) {
        Place place = {{as_whole(wanted), as_whole(argument(call, 1)), as_whole(argument(call, 2))}};
        return object_value(turf_at(vm, place));
    }
    if (as_text(wanted)) {
        return find_by_reference(vm, as_text(wanted));
    }
    return is_atom(vm, wanted) ? wanted : find_in_world(vm, as_type(wanted));
}

static Value get_step(Vm *vm, const NativeCall *call) {
    static const int32_t forward[AXES] = {EAST, NORTH, UP};
    Place place = place_of(vm, turf_under(vm, argument(call, 0)));
    int32_t dir = as_whole(argument(call, 1));
    if (place.along[0] == 0) {
        return NULL_VALUE;
    }
    for (int axis = 0; axis < AXES; axis++) {
        place.along[axis] += ((dir & forward[axis]) != 0) - ((dir & forward[axis] * 2) != 0);
    }
    return object_value(turf_at(vm, place));
}

/* From the first argument to the second. False if either is off the map. */
static bool measure(Vm *vm, const NativeCall *call, Place *apart) {
    Place from = place_of(vm, turf_under(vm, argument(call, 0)));
    Place to = place_of(vm, turf_under(vm, argument(call, 1)));
    for (int axis = 0; axis < AXES; axis++) {
        apart->along[axis] = to.along[axis] - from.along[axis];
    }
    return from.along[0] > 0 && to.along[0] > 0;
}

static Value get_dir(Vm *vm, const NativeCall *call) {
    Place apart;
    if (!measure(vm, call, &apart) || apart.along[2] != 0) {
        return number_value(0);
    }
    int32_t x = apart.along[0];
    int32_t y = apart.along[1];
    return number_value((float)((x > 0) * EAST + (x < 0) * WEST + (y > 0) * NORTH + (y < 0) * SOUTH));
}

static Value get_dist(Vm *vm, const NativeCall *call) {
    Place apart;
    if (!measure(vm, call, &apart)) {
        return number_value(INFINITY);
    }
    int32_t farthest = MAX(MAX(abs(apart.along[0]), abs(apart.along[1])), abs(apart.along[2]));
    return number_value(argument(call, 0).bits == argument(call, 1).bits ? -1 : (float)farthest);
}

const Family map_family = {
    (const Native[]){{"/proc/locate(X, Y, Z)", .run = locate},
                     {"/proc/get_step(Ref, Dir)", .run = get_step},
                     {"/proc/get_dir(Loc1, Loc2)", .run = get_dir},
                     {"/proc/get_dist(Loc1, Loc2)", .run = get_dist},
                     {0}},
    (const Accessor[]){{"/world", "maxx", .set = set_size, .detail = 0},
                       {"/world", "maxy", .set = set_size, .detail = 1},
                       {"/world", "maxz", .set = set_size, .detail = 2},
                       SHARED_ACCESSOR("x", get_coordinate, set_coordinate, .detail = 0),
                       SHARED_ACCESSOR("y", get_coordinate, set_coordinate, .detail = 1),
                       SHARED_ACCESSOR("z", get_coordinate, set_coordinate, .detail = 2),
                       {"/atom", "pixloc", get_by_proc, .set = set_by_proc},
                       {"/atom/movable", "locs", get_by_proc, .set = refuse_to_set},
                       {"/pixloc", "loc", get_by_proc, .set = refuse_to_set},
                       {"/pixloc", "step_x", get_by_proc, .set = set_by_proc},
                       {"/pixloc", "step_y", get_by_proc, .set = set_by_proc},
                       {0}}};
