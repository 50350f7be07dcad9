/* Appearances as DM has them. One is a tuple of the vars' own values, so reading or copying it converts
 * nothing. It gets its lk_appearance when a look first needs that, and then keeps it. */
#ifndef BUILTINS_APPEARANCES_H
#define BUILTINS_APPEARANCES_H

#include "builtins/atoms/atom_vars.h"

enum { DIR_SOUTH = 2 };

/* ---- appearances.c ---- */

extern const HandleKind appearance_tuple;

Value blank_appearance(Vm *vm);
/* Of an atom, an image, a type, an icon, a state or an appearance. NULL for anything else. */
Tuple *appearance_of(Vm *vm, Value value);
/* The same from within `depth` lists of overlays that have yet to become appearances. */
Tuple *appearance_within(Vm *vm, Value value, unsigned depth);
/* Unless it copies all, `dir`, `density`, `screen_loc` and `verbs` stay. */
bool copy_appearance(Vm *vm, Object *object, const Tuple *appearance, bool copies_all);

/* An origin is a plain tuple of these. */
enum { ORIGIN_FILE, ORIGIN_LINE, ORIGIN_TYPE, ORIGIN_ITEMS };
/* Null if `needs_datum` and no datum's proc is running. */
Value current_origin(Vm *vm, bool needs_datum);

/* ---- appearance_values.c: the one stored form of each kind of value, and what DM reads back ---- */

Value normal_number(const Field *field, Value value);
Value normal_text(Vm *vm, Value value);
/* From text, a list or a stored matrix. What is no colour is white. `has_alpha` is for text with alpha digits
 * and for a matrix with an alpha row. */
ColorMatrix read_color_value(Value value, bool *has_alpha);
/* Text if that can say it exactly, and otherwise a tuple of 20 numbers. */
Value normal_color(Vm *vm, const ColorMatrix *color);
Value color_for_dm(Vm *vm, Value color);
/* Null for the identity, and otherwise a tuple of 6 numbers. */
Value normal_transform(Vm *vm, Value value);
Affine read_transform_value(Value transform);
Value transform_for_dm(Vm *vm, Value transform);

/* ---- overlays.c: `overlays`, `underlays`, `filters` and `verbs`. Each var holds a tuple until DM
 * reads it, and from then on a list. ---- */

extern const HandleKind verbs_tuple;

Value frozen_list(Vm *vm, Object *object, AtomVar which, Value likely, unsigned depth);
/* A plain list of what DM would find in it. */
List *thawed_list(Vm *vm, AtomVar which, Value tuple);
bool store_frozen_list(Vm *vm, Object *object, AtomVar which, Value tuple);

Value get_appearance_list(Vm *vm, Object *object, const Var *var);
bool set_appearance_list(Vm *vm, Object *object, const Var *var, Value value);
Value initial_verbs(Vm *vm, Class *class, const Var *var, Value assigned);

/* ---- filters.c ---- */

extern const HandleKind filter_tuple;
extern const ListKind filter_list;

/* `arguments` associates each name with its value. */
Value filter_from(Vm *vm, List *arguments);
/* Null for what is no filter. */
Value frozen_filter(Vm *vm, Value filter);
Value thawed_filter(Vm *vm, Value tuple, const Object *owner);
FilterType filter_type_in(Value stored_kind);
/* The atom or image in whose `filters` it is, or NULL. */
Object *filter_owner(Vm *vm, Object *filter);
/* It ignores an argument that the filter's type lacks. */
bool set_filter_argument(Vm *vm, Object *filter, Value name, Value value);

/* ---- images.c ---- */

/* So that a program's own New() gets them in their places, whatever it calls its parameters. */
bool order_image_arguments(Vm *vm, Arguments *arguments);

/* ---- animate.c: an animation is a plain tuple of sequences, and each of those one of steps ---- */

extern const HandleKind step_tuple;

enum {
    STEP_TIME,
    STEP_LOOP,
    STEP_EASING,
    STEP_FLAGS,
    STEP_DELAY,
    STEP_SPACE,
    STEP_TAG,
    STEP_ARGUMENTS,
    STEP_FROM = STEP_ARGUMENTS, /* Appearances. */
    STEP_TO,
    STEP_BEGAN, /* world.time */
    STEP_ITEMS
};

/* The sequences that have not ended, which are all well formed. */
List *playing_sequences(Vm *vm, const Object *object);
extern const char *const step_argument_names[STEP_ARGUMENTS];

static inline const Value *step_at(const Tuple *sequence, uint32_t index) {
    return as_tuple(sequence->items[index], &step_tuple)->items;
}

/* ---- records.c ---- */

/* Borrowed from the tuple. */
const lk_appearance *appearance_record(Vm *vm, Tuple *appearance);
/* Gives a draft the steps that its object is playing, and the values that they start from. */
bool add_steps(Vm *vm, lk_appearance *draft, const List *sequences);

#endif
