/* Taking an object's appearance, giving it one, and reading an appearance's vars. */
#include "builtins/appearances/appearances.h"

#include "base/bounds.h"
#include "builtins/icons/icons.h"
#include "vm/frame.h"

static bool is_list_var(AtomVar which) {
    return which >= VAR_OVERLAYS && which <= VAR_VERBS;
}

AtomVar appearance_var_named(const Vm *vm, const Text *name) {
    Var *const *vars = atoms_of(vm)->image_vars;
    AtomVar which = 0;
    while (which < APPEARANCE_FIELDS && vars[which]->name != name) {
        which++;
    }
    return which;
}

/* It passes for an image that is nowhere. */
static Value get_other_var(Vm *vm, const VmHandle *handle, const Text *name) {
    static const char *const null_vars[] = {"loc", "tag", "vis_contents"};
    Var *const *vars = atoms_of(vm)->image_vars;
    if (name == vm->names.type) {
        return type_value(atoms_of(vm)->image);
    }
    if (name == vars[VAR_APPEARANCE]->name) {
        return pointer_value(VALUE_HANDLE, handle);
    }
    if (name == vars[VAR_X]->name || name == vars[VAR_Y]->name || name == vars[VAR_Z]->name) {
        return number_value(0);
    }
    for (size_t i = 0; i < COUNT_OF(null_vars); i++) {
        if (text_equal(name->bytes, null_vars[i])) {
            return NULL_VALUE;
        }
    }
    return ABSENT_VALUE;
}

static Value get_var(Vm *vm, const VmHandle *handle, Text *name) {
    AtomVar which = appearance_var_named(vm, name);
    if (which == APPEARANCE_FIELDS) {
        return get_other_var(vm, handle, name);
    }
    Value value = ((const Tuple *)handle->data)->items[which];
    if (is_list_var(which)) {
        return list_value(thawed_list(vm, which, value));
    }
    if (which == VAR_TRANSFORM) {
        return transform_for_dm(vm, value);
    }
    return which == VAR_COLOR ? color_for_dm(vm, value) : value;
}

static Value name_of(Vm *vm, const VmHandle *handle) {
    (void)vm;
    return text_value(as_text(((const Tuple *)handle->data)->items[VAR_NAME]));
}

const HandleKind appearance_tuple = {"appearance", tuple_destroy, get_var, .to_text = name_of};

Value blank_appearance(Vm *vm) {
    Value items[APPEARANCE_ITEMS] = {0};
    for (AtomVar which = 0; which < APPEARANCE_FIELDS; which++) {
        const Field *field = atoms_of(vm)->fields[which];
        if (field_is_number(field)) {
            items[which] = number_value((float)field_number(field, &default_appearance));
        }
    }
    items[VAR_DIR] = number_value(DIR_SOUTH);
    items[VAR_GENDER] = vm_text_of(vm, "neuter");
    return tuple_of(vm, &appearance_tuple, items, APPEARANCE_ITEMS, NULL_VALUE);
}

Value current_origin(Vm *vm, bool needs_datum) {
    enum { MOST_HELPERS = 8 };
    const Frame *frame = vm_calling_frame(vm, 0);
    const Object *datum = NULL;
    const Frame *caller = frame;
    for (int i = 0; caller && !datum && i < MOST_HELPERS; i++, caller = caller->caller) {
        Value src = caller->registers[REGISTER_SRC];
        const Proc *proc = caller->routine->proc;
        if (as_object(src) && !is_instance(src, atoms_of(vm)->image) && proc &&
            !(proc->source->flags & DM_BUILT_IN)) {
            datum = as_object(src);
            frame = caller;
        }
    }
    if (!frame || (needs_datum && !datum)) {
        return NULL_VALUE;
    }
    DmPlace place = frame_place(frame);
    Value items[ORIGIN_ITEMS] = {vm_text_of(vm, place.file), count_value(place.line),
                                 type_value(datum ? datum->class : NULL)};
    return tuple_of(vm, &plain_tuple, items, ORIGIN_ITEMS, NULL_VALUE);
}

static Tuple *intern_appearance(Vm *vm, const Value *items, Value likely, Value origin) {
    size_t count_before = atoms_of(vm)->tuples.count;
    Tuple *appearance =
        as_tuple(tuple_of(vm, &appearance_tuple, items, APPEARANCE_ITEMS, likely), &appearance_tuple);
    if (appearance && atoms_of(vm)->tuples.count > count_before) {
        vm_store(vm, &appearance->origin,
                 as_tuple(origin, &plain_tuple) ? origin : current_origin(vm, false));
    }
    return appearance;
}

/* An atom has no bit of its own: like the games' flatteners, take one that faces south to turn. */
static void settle_own_dir(const Vm *vm, const Class *class, Value *items) {
    if (class_is_a(class, atoms_of(vm)->atom)) {
        items[VAR_HAS_OWN_DIR] = as_number(items[VAR_DIR]) == DIR_SOUTH ? NULL_VALUE : bool_value(true);
    } else {
        items[VAR_HAS_OWN_DIR] = is_true(items[VAR_HAS_OWN_DIR]) ? bool_value(true) : NULL_VALUE;
    }
}

/* The last one is kept, and serves again if every var is the same. So setting a var need tell no one. */
static Tuple *object_appearance(Vm *vm, Object *object, unsigned depth) {
    Var *const *vars = shared_vars(vm, object);
    Value last = object->values[vars[VAR_APPEARANCE]->index];
    const Tuple *before = as_tuple(last, &appearance_tuple);
    Value items[APPEARANCE_ITEMS];
    for (AtomVar which = 0; which < APPEARANCE_ITEMS; which++) {
        items[which] = object->values[vars[which]->index];
    }
    for (AtomVar which = VAR_OVERLAYS; which <= VAR_VERBS; which++) {
        if (!is_null(items[which])) {
            items[which] = frozen_list(vm, object, which, before ? before->items[which] : NULL_VALUE, depth);
        }
    }
    settle_own_dir(vm, object->class, items);
    Tuple *appearance = intern_appearance(vm, items, last, object->values[vars[VAR_ORIGIN]->index]);
    return appearance && store(vm, object, VAR_APPEARANCE, appearance->handle) ? appearance : NULL;
}

static Tuple *type_appearance(Vm *vm, Class *class, unsigned depth) {
    const Atoms *atoms = atoms_of(vm);
    bool is_an_atom = class_is_a(class, atoms->atom);
    if ((!is_an_atom && !class_is_a(class, atoms->image)) || !class_lay_out(vm, class->plain)) {
        return NULL;
    }
    Var *const *vars = is_an_atom ? atoms->atom_vars : atoms->image_vars;
    Value items[APPEARANCE_ITEMS];
    bool is_constant = !class->changes;
    for (AtomVar which = 0; which < APPEARANCE_ITEMS; which++) {
        items[which] = class->plain->defaults[vars[which]->index];
        is_constant &= !class->plain->layout[vars[which]->index].routine;
    }
    if (is_constant) {
        settle_own_dir(vm, class, items);
        return intern_appearance(vm, items, NULL_VALUE, NULL_VALUE);
    }
    /* The program never meets this one, so neither its New() nor its Del() is called. */
    Object *sample = vm_object_new(vm, class);
    if (!sample) {
        return NULL;
    }
    sample->has_had_del = true;
    return object_appearance(vm, sample, depth);
}

static Tuple *blank_but_for(Vm *vm, AtomVar which, Value value) {
    Value items[APPEARANCE_ITEMS];
    memcpy(items, atoms_of(vm)->blank->items, sizeof items);
    items[which] = value;
    return is_null(value) ? NULL : intern_appearance(vm, items, NULL_VALUE, NULL_VALUE);
}

Tuple *appearance_within(Vm *vm, Value value, unsigned depth) {
    Tuple *appearance = as_tuple(value, &appearance_tuple);
    if (appearance || is_null(value) || vm_failed(vm)) {
        return appearance;
    }
    if (depth > MAX_LOOK_DEPTH) {
        vm_error(vm, "a mutable appearance is among its own overlays, or they are nested past %d levels",
                 MAX_LOOK_DEPTH);
        return NULL;
    }
    if (as_visible(vm, value)) {
        return object_appearance(vm, as_object(value), depth);
    }
    if (as_type(value)) {
        return type_appearance(vm, as_type(value), depth);
    }
    return as_text(value) ? blank_but_for(vm, VAR_ICON_STATE, value)
                          : blank_but_for(vm, VAR_ICON, icon_resource(vm, value));
}

Tuple *appearance_of(Vm *vm, Value value) {
    return appearance_within(vm, value, 0);
}

bool copy_appearance(Vm *vm, Object *object, const Tuple *appearance, bool copies_all) {
    const Atoms *atoms = atoms_of(vm);
    Var *const *vars = shared_vars(vm, object);
    for (AtomVar which = 0; which < APPEARANCE_ITEMS; which++) {
        Value value = appearance->items[which];
        if (object->values[vars[which]->index].bits == value.bits ||
            (!copies_all && which < APPEARANCE_FIELDS && atoms->fields[which]->traits & STAYS_ON_ASSIGN)) {
            continue;
        }
        if (!(is_list_var(which) ? store_frozen_list(vm, object, which, value)
                                 : vm_set_var_at(vm, object, vars[which]->index, value))) {
            return false;
        }
    }
    return store(vm, object, VAR_APPEARANCE, appearance->handle);
}

static Value get_appearance(Vm *vm, Object *object, const Var *var) {
    (void)var;
    const Tuple *appearance = object_appearance(vm, object, 0);
    return appearance ? appearance->handle : NULL_VALUE;
}

static bool set_appearance(Vm *vm, Object *object, const Var *var, Value value) {
    (void)var;
    const Tuple *appearance = appearance_of(vm, value);
    if (appearance) {
        copy_appearance(vm, object, appearance, is_instance(value, atoms_of(vm)->mutable_appearance));
    }
    return !vm_failed(vm);
}

/* A type stands for its appearance wherever one is taken, and has the same vars to read. */
static Value initial_appearance(Vm *vm, Class *class, const Var *var, Value assigned) {
    (void)vm, (void)var, (void)assigned;
    return type_value(class);
}

const Family appearance_family = {
    NULL,
    (const Accessor[]){
        SHARED_ACCESSOR("appearance", get_appearance, set_appearance, .initial = initial_appearance), {0}}};
