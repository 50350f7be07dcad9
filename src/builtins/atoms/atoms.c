/* Finding the built-in types and vars, and making and deleting atoms. */
#include "builtins/atoms/atoms.h"

#include "base/bounds.h"
#include "builtins/appearances/appearances.h"
#include "builtins/atoms/map.h"

/* Its index is known once the type is laid out, which it is before any object of it exists. */
static Var *declared_var(Vm *vm, const Class *class, const char *name) {
    const DmTree *tree = vm->options.tree;
    Var *var =
        class ? vm_var(vm, dm_find_declaration(tree, class->type, dm_find_name(tree, span_of(name)))) : NULL;
    if (!var) {
        vm_stop(vm, LK_ERROR_INPUT, "the built-in var %s is not where it should be", name);
    }
    return var;
}

static void find_classes(Vm *vm, Atoms *atoms) {
    atoms->atom = vm_class_named(vm, "/atom");
    atoms->movable = vm_class_named(vm, "/atom/movable");
    atoms->obj = vm_class_named(vm, "/obj");
    atoms->mob = vm_class_named(vm, "/mob");
    atoms->turf = vm_class_named(vm, "/turf");
    atoms->area = vm_class_named(vm, "/area");
    atoms->image = vm_class_named(vm, "/image");
    atoms->mutable_appearance = vm_class_named(vm, "/mutable_appearance");
    atoms->filter = vm_class_named(vm, "/dm_filter");
    atoms->matrix = vm_class_named(vm, "/matrix");
}

/* C relies on these, and `parent_type` could change them. */
static bool check_parents(Vm *vm, const Atoms *atoms) {
    return (class_is_a(atoms->movable, atoms->atom) && class_is_a(atoms->turf, atoms->atom) &&
            class_is_a(atoms->area, atoms->atom) && class_is_a(atoms->mutable_appearance, atoms->image)) ||
           vm_stop(vm, LK_ERROR_INPUT, "the parent_type of a built-in atom or image cannot be changed");
}

static void find_shared_vars(Vm *vm, Atoms *atoms) {
#define AS_TEXT(constant, name, form) #name,
    static const char *const names[SHARED_VARS] = {APPEARANCE_VARS(AS_TEXT) "__has_own_dir",
                                                   "appearance",
                                                   "__origin",
                                                   "__animation",
                                                   "vis_contents",
                                                   "loc",
                                                   "contents",
                                                   "x",
                                                   "y",
                                                   "z"};
#undef AS_TEXT
    for (size_t i = 0; i < SHARED_VARS; i++) {
        atoms->atom_vars[i] = declared_var(vm, atoms->atom, names[i]);
        atoms->image_vars[i] = declared_var(vm, atoms->image, names[i]);
    }
    for (size_t i = 0; i < APPEARANCE_FIELDS; i++) {
        atoms->fields[i] = field_find(&appearance_fields, names[i]);
    }
}

static void find_filter_vars(Vm *vm, Atoms *atoms) {
#define AS_TEXT(name) #name,
    static const char *const names[FILTER_VARS] = {FILTER_ARGUMENTS(AS_TEXT) "__kind", "__owner"};
#undef AS_TEXT
    for (size_t i = 0; i < FILTER_VARS; i++) {
        atoms->filter_vars[i] = declared_var(vm, atoms->filter, names[i]);
    }
    for (FilterType type = 0; type < FILTER_TYPES; type++) {
        FieldSet arguments = filter_fields(type);
        for (size_t i = 0; i < FILTER_FIELDS; i++) {
            atoms->filter_fields[type][i] = field_find(&arguments, names[i]);
        }
    }
}

static void find_other_vars(Vm *vm, Atoms *atoms) {
    static const char *const sizes[AXES] = {"maxx", "maxy", "maxz"};
    for (int i = 0; i < MATRIX_VARS; i++) {
        atoms->matrix_vars[i] = declared_var(vm, atoms->matrix, (char[]){(char)('a' + i), '\0'});
    }
    for (int i = 0; i < AXES; i++) {
        atoms->world_size[i] = declared_var(vm, vm_class_named(vm, "/world"), sizes[i]);
    }
    atoms->viewer_ids = declared_var(vm, atoms->atom, "__viewer_ids");
    atoms->turfs = declared_var(vm, vm_class(vm, vm->options.tree->root), "__turfs");
}

bool atoms_start(Vm *vm) {
    Atoms *atoms = runtime_of(vm)->atoms = vm_allocate_lasting(vm, 1, sizeof *atoms);
    if (!atoms) {
        return false;
    }
    find_classes(vm, atoms);
    if (check_parents(vm, atoms)) {
        find_shared_vars(vm, atoms);
        find_filter_vars(vm, atoms);
        find_other_vars(vm, atoms);
    }
    Value blank = vm_failed(vm) ? NULL_VALUE : blank_appearance(vm);
    vm_keep(blank);
    atoms->blank = as_tuple(blank, &appearance_tuple);
    return !vm_failed(vm);
}

/* The first argument, or the one that is named `loc`. */
static Value place_among(const Vm *vm, const Arguments *arguments) {
    for (uint32_t i = 0; i < arguments->count; i++) {
        Value name = arguments->names ? arguments->names[i] : NULL_VALUE;
        if (is_null(name) ? i == 0 : as_text(name) == vm->names.loc) {
            return arguments->values[i];
        }
    }
    return NULL_VALUE;
}

Object *atom_construct(Vm *vm, Class *class, Arguments *arguments) {
    const Atoms *atoms = atoms_of(vm);
    if (!class_is_a(class, atoms->atom)) {
        bool is_ready = !class_is_a(class, atoms->image) || order_image_arguments(vm, arguments);
        return is_ready ? vm_object_new(vm, class) : NULL;
    }
    Value place = place_among(vm, arguments);
    if (class_is_a(class, atoms->turf)) {
        return replace_turf(vm, class, place);
    }
    Object *atom = vm_object_new(vm, class);
    if (atom && class_is_a(class, atoms->area)) {
        /* An area stays until it is deleted. */
        vm_list_append(vm, builtin_list(vm, "__areas"), object_value(atom));
        if (is_instance(place, atoms->turf)) {
            store(vm, as_object(place), VAR_LOC, object_value(atom));
        }
    } else if (atom && class_is_a(class, atoms->movable) && is_atom(vm, place)) {
        move_into(vm, atom, place);
    }
    return vm_failed(vm) ? NULL : atom;
}

/* Past a depth that C's stack can bear, what is inside is only turned out. */
static void delete_contents(Vm *vm, const Object *atom) {
    Atoms *atoms = atoms_of(vm);
    List *contents = as_list(stored(vm, atom, VAR_CONTENTS));
    const List *doomed = contents ? vm_list_of(vm, contents->items, contents->count) : NULL;
    if (++atoms->nested_deletions <= MAX_LOOK_DEPTH) {
        for (uint32_t i = doomed ? doomed->count : 0; i > 0 && !vm_failed(vm); i--) {
            vm_delete(vm, doomed->items[i - 1]);
        }
    }
    atoms->nested_deletions--;
}

void atom_deleting(Vm *vm, Object *object) {
    const Atoms *atoms = atoms_of(vm);
    if (class_is_a(object->class, atoms->turf)) {
        vacate_turf(vm, object);
    } else if (class_is_a(object->class, atoms->movable)) {
        delete_contents(vm, object);
        move_into(vm, object, NULL_VALUE);
    } else if (class_is_a(object->class, atoms->area)) {
        vacate_area(vm, object);
    }
}

bool replace_items(Vm *vm, Object *object, const Var *var, Value value) {
    /* `list += x` has changed it already. */
    if (as_list(value) && value.bits == object->values[var->index].bits) {
        return true;
    }
    List *list = as_list(vm_read(vm, object, var));
    return list && vm_list_cut(vm, list, 0, list->count) && (is_null(value) || vm_list_add(vm, list, value));
}

/* `detail` is where in Atoms the class is. */
static Value are_all(Vm *vm, const NativeCall *call) {
    const Class *class = *(Class *const *)((const char *)atoms_of(vm) + call->detail);
    uint32_t passed = 0;
    while (passed < call->count && is_instance(call->arguments[passed], class)) {
        passed++;
    }
    return bool_value(passed > 0 && passed == call->count);
}

const Family atom_family = {
    (const Native[]){{"/proc/isloc(Loc1)", are_all, .detail = offsetof(Atoms, atom)},
                     {"/proc/ismovable(Loc1)", are_all, .detail = offsetof(Atoms, movable)},
                     {"/proc/isobj(Loc1)", are_all, .detail = offsetof(Atoms, obj)},
                     {"/proc/ismob(Loc1)", are_all, .detail = offsetof(Atoms, mob)},
                     {"/proc/isturf(Loc1)", are_all, .detail = offsetof(Atoms, turf)},
                     {"/proc/isarea(Loc1)", are_all, .detail = offsetof(Atoms, area)},
                     {0}},
    NULL};
