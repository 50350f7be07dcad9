/* Where the built-in vars of atoms, images and filters are. A program can put any value in one, by giving
 * a type an initial one, so C checks the kind of whatever it reads from one. */
#ifndef BUILTINS_ATOM_VARS_H
#define BUILTINS_ATOM_VARS_H

#include "appearance/fields.h"
#include "builtins/appearances/tuples.h"

/* The vars that make up an appearance, each with the form that it is stored in. */
#define APPEARANCE_VARS(X)                                                                                   \
    X(ICON, icon, icon)                                                                                      \
    X(ICON_STATE, icon_state, state)                                                                         \
    X(LAYER, layer, number)                                                                                  \
    X(PLANE, plane, number)                                                                                  \
    X(DIR, dir, dir)                                                                                         \
    X(COLOR, color, color)                                                                                   \
    X(ALPHA, alpha, alpha)                                                                                   \
    X(OVERLAYS, overlays, list)                                                                              \
    X(UNDERLAYS, underlays, list)                                                                            \
    X(FILTERS, filters, list)                                                                                \
    X(VERBS, verbs, verbs)                                                                                   \
    X(BLEND_MODE, blend_mode, number)                                                                        \
    X(APPEARANCE_FLAGS, appearance_flags, number)                                                            \
    X(TRANSFORM, transform, transform)                                                                       \
    X(PIXEL_X, pixel_x, number)                                                                              \
    X(PIXEL_Y, pixel_y, number)                                                                              \
    X(PIXEL_W, pixel_w, number)                                                                              \
    X(PIXEL_Z, pixel_z, number)                                                                              \
    X(ICON_W, icon_w, number)                                                                                \
    X(ICON_Z, icon_z, number)                                                                                \
    X(NAME, name, name)                                                                                      \
    X(DESC, desc, text)                                                                                      \
    X(SUFFIX, suffix, text)                                                                                  \
    X(TEXT, text, name)                                                                                      \
    X(GENDER, gender, text)                                                                                  \
    X(RENDER_SOURCE, render_source, text)                                                                    \
    X(RENDER_TARGET, render_target, text)                                                                    \
    X(VIS_FLAGS, vis_flags, number)                                                                          \
    X(INVISIBILITY, invisibility, number)                                                                    \
    X(MAPTEXT, maptext, text)                                                                                \
    X(MAPTEXT_X, maptext_x, number)                                                                          \
    X(MAPTEXT_Y, maptext_y, number)                                                                          \
    X(MAPTEXT_WIDTH, maptext_width, number)                                                                  \
    X(MAPTEXT_HEIGHT, maptext_height, number)                                                                \
    X(SCREEN_LOC, screen_loc, text)                                                                          \
    X(OVERRIDE, override, number)                                                                            \
    X(DENSITY, density, number)                                                                              \
    X(OPACITY, opacity, number)                                                                              \
    X(LUMINOSITY, luminosity, number)                                                                        \
    X(INFRA_LUMINOSITY, infra_luminosity, number)                                                            \
    X(GLIDE_SIZE, glide_size, number)                                                                        \
    X(ANIMATE_MOVEMENT, animate_movement, number)                                                            \
    X(MOUSE_OPACITY, mouse_opacity, number)                                                                  \
    X(MOUSE_DROP_ZONE, mouse_drop_zone, number)                                                              \
    X(MOUSE_OVER_POINTER, mouse_over_pointer, pointer)                                                       \
    X(MOUSE_DRAG_POINTER, mouse_drag_pointer, pointer)                                                       \
    X(MOUSE_DROP_POINTER, mouse_drop_pointer, pointer)

/* What atoms and images both have. An appearance is a tuple of the first APPEARANCE_ITEMS. */
typedef enum {
#define AS_CONSTANT(constant, name, form) VAR_##constant,
    APPEARANCE_VARS(AS_CONSTANT)
#undef AS_CONSTANT
        VAR_HAS_OWN_DIR, /* BYOND's hidden bit: as an overlay, it does not turn with its parent. */
    VAR_APPEARANCE,      /* It holds the last one that was taken. */
    VAR_ORIGIN,
    VAR_ANIMATION,
    VAR_VIS_CONTENTS,
    VAR_LOC,
    VAR_CONTENTS,
    VAR_X,
    VAR_Y,
    VAR_Z,
    SHARED_VARS,
    APPEARANCE_FIELDS = VAR_HAS_OWN_DIR,
    APPEARANCE_ITEMS = VAR_APPEARANCE
} AtomVar;

// clang-format off
#define FILTER_ARGUMENTS(X) \
    X(name) X(icon) X(render_source) X(x) X(y) X(size) X(offset) X(flags) X(color) X(space) X(transform) \
    X(blend_mode) X(threshold) X(alpha) X(density) X(factor) X(repeat) X(radius) X(falloff)
// clang-format on

/* A filter in an appearance is a tuple of the first FILTER_ITEMS. */
typedef enum {
#define AS_CONSTANT(name) FILTER_VAR_##name,
    FILTER_ARGUMENTS(AS_CONSTANT)
#undef AS_CONSTANT
        FILTER_VAR_KIND, /* Its FilterType. */
    FILTER_VAR_OWNER,    /* The id of the object in whose list it was put. */
    FILTER_VARS,
    FILTER_FIELDS = FILTER_VAR_KIND,
    FILTER_ITEMS = FILTER_VAR_OWNER
} FilterVar;

enum { MATRIX_VARS = 6, AXES = 3 };

struct Atoms {
    Table tuples;
    Class *atom, *movable, *obj, *mob, *turf, *area, *image, *mutable_appearance, *filter, *matrix;
    Var *atom_vars[SHARED_VARS], *image_vars[SHARED_VARS];
    Var *filter_vars[FILTER_VARS], *matrix_vars[MATRIX_VARS], *world_size[AXES];
    Var *viewer_ids, *turfs;
    const Field *fields[APPEARANCE_FIELDS];
    const Field *filter_fields[FILTER_TYPES][FILTER_FIELDS]; /* NULL where the type lacks the argument. */
    const Tuple *blank;                                      /* The appearance of a bare overlay. */
    uint32_t nested_deletions;
};

static inline Atoms *atoms_of(const Vm *vm) {
    return runtime_of(vm)->atoms;
}

static inline bool is_atom(const Vm *vm, Value value) {
    return is_instance(value, atoms_of(vm)->atom);
}

/* NULL unless it is an atom or an image. */
static inline Object *as_visible(const Vm *vm, Value value) {
    return is_atom(vm, value) || is_instance(value, atoms_of(vm)->image) ? as_object(value) : NULL;
}

/* These take an atom or an image. */

static inline Var *const *shared_vars(const Vm *vm, const Object *object) {
    const Atoms *atoms = atoms_of(vm);
    return class_is_a(object->class, atoms->atom) ? atoms->atom_vars : atoms->image_vars;
}

static inline Value stored(const Vm *vm, const Object *object, AtomVar which) {
    return object->values[shared_vars(vm, object)[which]->index];
}

/* Past the var's accessor. */
static inline bool store(Vm *vm, Object *object, AtomVar which, Value value) {
    return vm_set_var_at(vm, object, shared_vars(vm, object)[which]->index, value);
}

static inline bool assign(Vm *vm, Object *object, AtomVar which, Value value) {
    return vm_write(vm, object, shared_vars(vm, object)[which], value);
}

/* APPEARANCE_FIELDS if no appearance var has that name. */
AtomVar appearance_var_named(const Vm *vm, const Text *name);

/* An accessor's `set`, for a var whose `get` gives a special list. */
bool replace_items(Vm *vm, Object *object, const Var *var, Value value);

/* Two accessors: an atom's and an image's. */
#define SHARED_ACCESSOR(name, ...)                                                                           \
    {"/atom", name, __VA_ARGS__}, {                                                                          \
        "/image", name, __VA_ARGS__                                                                          \
    }

#endif
