/* animate(). It sets the vars to their last values at once, and keeps the appearances at both ends of the
 * step, from which a look's steps are worked out. */
#include "base/bounds.h"
#include "builtins/appearances/appearances.h"
#include "vm/operators.h"

#include <math.h>

enum { ANIMATION_CONTINUE = 512 };

const HandleKind step_tuple = {.name = "animation step", .destroy = tuple_destroy};

const char *const step_argument_names[STEP_ARGUMENTS] = {"time",  "loop",  "easing", "flags",
                                                         "delay", "space", "tag"};

typedef struct {
    Value target; /* An atom, an image or a filter. */
    Object *owner;
    bool continues;
    Value step[STEP_ITEMS];
    List *changes; /* Each var's name, with its value. */
    Value appearance;
} Animating;

static bool has_flag(const Value *step, int flag) {
    return as_whole(step[STEP_FLAGS]) & flag;
}

/* NULL unless it is a tuple of steps. */
static const Tuple *as_sequence(Vm *vm, Value value) {
    const Tuple *sequence = as_tuple(value, &plain_tuple);
    for (uint32_t i = 0; i < tuple_count(sequence); i++) {
        if (!as_tuple(sequence->items[i], &step_tuple)) {
            return NULL;
        }
    }
    return vm_charge(vm, tuple_count(sequence)) ? sequence : NULL;
}

static bool has_ended(const Vm *vm, const Tuple *sequence) {
    const Value *first = step_at(sequence, 0);
    double pass = 0;
    for (uint32_t i = 0; i < sequence->count; i++) {
        const Value *step = step_at(sequence, i);
        pass += fmax(as_number(step[STEP_TIME]), 0) + (i > 0 ? fmax(as_number(step[STEP_DELAY]), 0) : 0);
    }
    int32_t loop = as_whole(first[STEP_LOOP]);
    double played = (float)vm->counters.time - as_number(first[STEP_BEGAN]) - as_number(first[STEP_DELAY]);
    return (loop >= 0 || pass == 0) && played >= pass * MAX(loop, 1);
}

/* A slice can show any stretch of the others, so while there is one none has ended. */
static List *sequences_of(Vm *vm, const Object *object, bool keeps_last) {
    const Tuple *animation = as_tuple(stored(vm, object, VAR_ANIMATION), &plain_tuple);
    List *sequences = vm_list_new(vm);
    bool is_sliced = false;
    for (uint32_t i = tuple_count(animation); i > 0 && !vm_failed(vm); i--) {
        const Tuple *sequence = as_sequence(vm, animation->items[i - 1]);
        is_sliced |= sequence && has_flag(step_at(sequence, 0), ANIMATION_SLICE);
        if (sequence && (is_sliced || (keeps_last && i == animation->count) || !has_ended(vm, sequence))) {
            vm_list_insert(vm, sequences, 0, sequence->handle);
        }
    }
    return vm_failed(vm) ? NULL : sequences;
}

List *playing_sequences(Vm *vm, const Object *object) {
    return sequences_of(vm, object, false);
}

static Object *owner_of(Vm *vm, Value target) {
    return is_instance(target, atoms_of(vm)->filter) ? filter_owner(vm, as_object(target))
                                                     : as_visible(vm, target);
}

static void take_named(Vm *vm, Animating *animating, List *named) {
    for (uint32_t i = 0; named && i < named->count && !vm_failed(vm) && vm_charge(vm, 1); i++) {
        Value name = named->items[i];
        Value value = vm_list_get(vm, named, name);
        int place = 0;
        while (place < STEP_ARGUMENTS &&
               !text_equal(step_argument_names[place], text_span(as_text(name)).start)) {
            place++;
        }
        if (place < STEP_ARGUMENTS) {
            animating->step[place] =
                place == STEP_TAG ? text_value(as_text(value)) : number_value(as_number(value));
        } else if (as_text(name) == atoms_of(vm)->image_vars[VAR_APPEARANCE]->name) {
            animating->appearance = value;
        } else if (as_text(name)) {
            vm_list_associate(vm, animating->changes, name, value);
        }
    }
}

/* After the target come a list of vars or an appearance, if there is one, and then the step's own arguments.
 */
static void take_arguments(Vm *vm, Animating *animating, const NativeCall *call) {
    Value first = argument(call, 0);
    bool has_target = call->count > 0 && !as_list(first) && !as_tuple(first, &appearance_tuple);
    animating->target = has_target ? first : ABSENT_VALUE;
    animating->changes = vm_list_new(vm);
    int place = 0;
    for (uint32_t i = has_target; i < call->count && place <= STEP_DELAY; i++) {
        Value value = call->arguments[i];
        if (as_list(value)) {
            take_named(vm, animating, as_list(value));
        } else if (is_number(value)) {
            animating->step[place++] = value;
        } else if (!is_null(value)) {
            animating->appearance = value;
        } else {
            /* Before the time, a named argument has left this gap. */
            place += place > 0;
        }
    }
    take_named(vm, animating, call->named);
}

/* The last target is known by its id, so that having been animated keeps nothing alive. */
static void choose_sequence(Vm *vm, Animating *animating) {
    Var *last_id = vm_find_global(vm, as_text(vm_text_of(vm, "__last_animated")));
    if (!last_id) {
        return;
    }
    Value last = vm_container_at(vm, (uint32_t)as_whole(last_id->value));
    bool is_implied = is_absent(animating->target);
    animating->target = is_implied ? last : animating->target;
    animating->owner = owner_of(vm, animating->target);
    bool has_same_owner = animating->owner && animating->owner == owner_of(vm, last);
    bool is_parallel =
        has_flag(animating->step, ANIMATION_PARALLEL | ANIMATION_SLICE) || is_true(animating->step[STEP_TAG]);
    animating->continues =
        has_same_owner && !is_parallel &&
        (is_implied || last.bits != animating->target.bits || has_flag(animating->step, ANIMATION_CONTINUE));
    if (is_implied && animating->owner && is_null(stored(vm, animating->owner, VAR_ANIMATION))) {
        /* The id has gone to another object since. */
        animating->owner = NULL;
    }
    vm_set_static(vm, last_id, count_value(animating->owner ? as_object(animating->target)->head.id : 0));
}

static Value relative_value(Vm *vm, Object *object, AtomVar which, Value change) {
    bool has_alpha;
    Value now = stored(vm, object, which);
    if (which == VAR_COLOR) {
        ColorMatrix first = read_color_value(now, &has_alpha);
        ColorMatrix second = read_color_value(change, &has_alpha);
        ColorMatrix both = color_then(&first, &second);
        Value color = normal_color(vm, &both);
        return color_for_dm(vm, color);
    }
    if (which == VAR_TRANSFORM) {
        return vm_binary(vm, OP_MULTIPLY, transform_for_dm(vm, now),
                         transform_for_dm(vm, normal_transform(vm, change)), false);
    }
    const Field *field = atoms_of(vm)->fields[which];
    return field_is_number(field) && field->traits & INTERPOLATED
               ? number_value(as_number(now) + as_number(change))
               : change;
}

static void make_changes(Vm *vm, const Animating *animating) {
    Object *target = as_object(animating->target);
    if (!is_null(animating->appearance) && target == animating->owner) {
        assign(vm, target, VAR_APPEARANCE, animating->appearance);
    }
    for (uint32_t i = 0; i < animating->changes->count && !vm_failed(vm); i++) {
        Value name = animating->changes->items[i];
        Value value = vm_list_get(vm, animating->changes, name);
        AtomVar which = appearance_var_named(vm, as_text(name));
        if (target != animating->owner) {
            set_filter_argument(vm, target, name, value);
        } else if (which < APPEARANCE_FIELDS && has_flag(animating->step, ANIMATION_RELATIVE)) {
            assign(vm, target, which, relative_value(vm, target, which, value));
        } else {
            vm_set_var(vm, animating->target, as_text(name), value);
        }
    }
}

/* A new sequence ends the others, but a parallel one only its namesake, and a slice only another slice. */
static void end_superseded(Vm *vm, List *sequences, const Value *step) {
    bool is_slice = has_flag(step, ANIMATION_SLICE);
    bool has_tag = is_true(step[STEP_TAG]);
    bool ends_all =
        is_slice ? as_number(step[STEP_TIME]) < 0 : !has_tag && !has_flag(step, ANIMATION_PARALLEL);
    for (uint32_t i = sequences->count; i > 0; i--) {
        const Value *first = step_at(as_tuple(sequences->items[i - 1], &plain_tuple), 0);
        if (ends_all || (has_tag && first[STEP_TAG].bits == step[STEP_TAG].bits) ||
            (is_slice && has_flag(first, ANIMATION_SLICE))) {
            vm_list_cut(vm, sequences, i - 1, i);
        }
    }
}

/* NULL if it was left off in an earlier tick. */
static const Tuple *open_sequence(const Vm *vm, const List *sequences) {
    const Tuple *last =
        sequences->count ? as_tuple(sequences->items[sequences->count - 1], &plain_tuple) : NULL;
    return last && as_number(step_at(last, 0)[STEP_BEGAN]) == (float)vm->counters.time ? last : NULL;
}

static void add_step(Vm *vm, const Animating *animating) {
    List *sequences = sequences_of(vm, animating->owner, animating->continues);
    if (!sequences) {
        return;
    }
    const Tuple *last = animating->continues ? open_sequence(vm, sequences) : NULL;
    if (tuple_count(last) >= MAX_NODE_STEPS) {
        vm_error(vm, "an animation can have up to %d steps", MAX_NODE_STEPS);
    } else if (last) {
        vm_list_resize(vm, sequences, sequences->count - 1);
    } else {
        end_superseded(vm, sequences, animating->step);
    }
    List *steps = vm_list_of(vm, last ? last->items : NULL, tuple_count(last));
    bool only_ends = has_flag(animating->step, ANIMATION_SLICE) && as_number(animating->step[STEP_TIME]) < 0;
    if (!only_ends &&
        vm_list_append(vm, steps, tuple_of(vm, &step_tuple, animating->step, STEP_ITEMS, NULL_VALUE))) {
        vm_list_append(vm, sequences, tuple_of(vm, &plain_tuple, steps->items, steps->count, NULL_VALUE));
    }
    if (!vm_failed(vm)) {
        store(vm, animating->owner, VAR_ANIMATION,
              tuple_of(vm, &plain_tuple, sequences->items, sequences->count, NULL_VALUE));
    }
}

static Value animate(Vm *vm, const NativeCall *call) {
    Animating animating = {0};
    take_arguments(vm, &animating, call);
    if (!vm_failed(vm)) {
        choose_sequence(vm, &animating);
    }
    const Tuple *from = appearance_of(vm, object_value(animating.owner));
    if (!animating.owner || !from) {
        return NULL_VALUE;
    }
    make_changes(vm, &animating);
    const Tuple *to = appearance_of(vm, object_value(animating.owner));
    if (to) {
        animating.step[STEP_FROM] = from->handle;
        animating.step[STEP_TO] = to->handle;
        animating.step[STEP_BEGAN] = number_value((float)vm->counters.time);
        add_step(vm, &animating);
    }
    return NULL_VALUE;
}

const Family animate_family = {(const Native[]){{"/proc/animate()", animate, .takes_any_names = true}, {0}},
                               NULL};
