/* The interned records (src/appearance) that stand for DM's appearances, filters, verbs and animations. */
#include "appearance/steps.h"
#include "base/bounds.h"
#include "base/context.h"
#include "builtins/appearances/appearances.h"
#include "builtins/icons/icons.h"

typedef struct {
    Vm *vm;
    Interner *interner;
    lk_error error;
} Interning;

static Interning start_interning(Vm *vm) {
    return (Interning){.vm = vm, .interner = &runtime_of(vm)->options.context->interner};
}

/* Reports the interner's error, unless the failure was the world's. */
static bool check(Interning *interning, bool done) {
    return !vm_failed(interning->vm) && (done || vm_pass_on(interning->vm, &interning->error));
}

static const char *text_for_field(Vm *vm, const Field *field, Value value) {
    const Text *text = as_text(value);
    Buffer written = {0};
    if (field->kind == FIELD_OPAQUE && is_true(value)) {
        append_json(vm, &written, value, false);
        text = as_text(vm_text_from(vm, &written));
    } else if (text && !text->is_ascii) {
        append_without_macros(&written, text_span(text));
        text = as_text(vm_text_from(vm, &written));
    }
    return text && (text->length > 0 || field->kind == FIELD_TEXT) ? text->bytes : NULL;
}

/* For a field that is no list. Gives the bytes of text that the record will copy. */
static size_t fill_field(Vm *vm, const Field *field, bool is_icon, Value value, void *record) {
    bool has_alpha;
    void *place = field_in(field, record);
    if (field_is_text(field)) {
        const char *text =
            is_icon ? icon_path(vm, icon_resource(vm, value)) : text_for_field(vm, field, value);
        *(const char **)place = text;
        return text ? strlen(text) : 0;
    }
    if (field_is_number(field)) {
        field_set_number(field, record, as_number(normal_number(field, value)));
    } else if (field->kind == FIELD_TRANSFORM) {
        *(Affine *)place = read_transform_value(value);
    } else {
        *(ColorMatrix *)place = read_color_value(value, &has_alpha);
    }
    return 0;
}

static const void *filter_record(Interning *interning, Tuple *tuple) {
    Vm *vm = interning->vm;
    FilterType type = filter_type_in(tuple->items[FILTER_VAR_KIND]);
    Filter filter = filter_defaults(type);
    size_t bytes = sizeof filter;
    for (FilterVar which = 0; which < FILTER_FIELDS; which++) {
        const Field *field = atoms_of(vm)->filter_fields[type][which];
        if (field && !is_null(tuple->items[which])) {
            bytes += fill_field(vm, field, which == FILTER_VAR_icon, tuple->items[which], &filter);
        }
    }
    return vm_failed(vm)
               ? NULL
               : tuple_keep_record(
                     vm, tuple, intern(interning->interner, FILTER_SHAPE, &filter, &interning->error), bytes);
}

static const lk_appearance *record_within(Interning *interning, Tuple *appearance, unsigned depth);

/* A new reference. It is no failure if the entry is not what such a list holds. */
static bool entry_record(Interning *interning, AtomVar which, Value entry, unsigned depth,
                         const void **record) {
    if (which == VAR_VERBS) {
        const char *path = text_span(vm_to_text(interning->vm, entry)).start;
        *record = intern(interning->interner, VERB_SHAPE, (const void *)&path, &interning->error);
        return *record != NULL;
    }
    Tuple *tuple = as_tuple(entry, which == VAR_FILTERS ? &filter_tuple : &appearance_tuple);
    if (tuple && !tuple->record) {
        if (which == VAR_FILTERS) {
            filter_record(interning, tuple);
        } else {
            record_within(interning, tuple, depth + 1);
        }
    }
    *record = tuple ? record_retain(tuple->record) : NULL;
    return *record || !tuple;
}

static bool fill_list(Interning *interning, AtomVar which, Value value, unsigned depth,
                      const lk_list **place) {
    Tuple *tuple = as_tuple(value, which == VAR_VERBS ? &verbs_tuple : &plain_tuple);
    if (!tuple || tuple->record) {
        *place = tuple ? record_retain(tuple->record) : NULL;
        return true;
    }
    ListDraft entries = {0};
    bool done = vm_charge(interning->vm, tuple->count);
    for (uint32_t i = 0; done && i < tuple->count; i++) {
        const void *record = NULL;
        done = entry_record(interning, which, tuple->items[i], depth, &record) &&
               (!record || list_draft_push(&entries, record, &interning->error));
    }
    done = done && !vm_failed(interning->vm) &&
           list_set(interning->interner, place, entries.entries, entries.count, &interning->error);
    list_draft_free(&entries);
    /* A mob has many verbs, and they seldom change. */
    return done && (which != VAR_VERBS || tuple_keep_record(interning->vm, tuple, record_retain(*place),
                                                            tuple->count * sizeof(Tuple)));
}

static const lk_appearance *record_within(Interning *interning, Tuple *appearance, unsigned depth) {
    Vm *vm = interning->vm;
    const Value *items = appearance->items;
    const Value *blank = atoms_of(vm)->blank->items;
    lk_appearance draft = default_appearance;
    size_t bytes = sizeof draft;
    bool done = depth < MAX_LOOK_DEPTH || FAIL(&interning->error, LK_ERROR_LIMIT,
                                               "nested past the limit of %d levels deep", MAX_LOOK_DEPTH);
    for (AtomVar which = 0; done && which < APPEARANCE_FIELDS; which++) {
        const Field *field = atoms_of(vm)->fields[which];
        if (items[which].bits == blank[which].bits) {
            continue;
        }
        if (field_is_list(field)) {
            done = fill_list(interning, which, items[which], depth, field_in(field, &draft));
        } else {
            bytes += fill_field(vm, field, which == VAR_ICON, items[which], &draft);
        }
    }
    draft.dir = is_true(items[VAR_HAS_OWN_DIR]) ? CLAMP(as_whole(items[VAR_DIR]), 0, HIGHEST_DIR) : 0;
    /* A matrix has the alpha in it. */
    draft.alpha = as_handle(items[VAR_COLOR]) ? 255 : draft.alpha;
    done = done && !vm_failed(vm) && vm_charge(vm, APPEARANCE_FIELDS);
    return tuple_keep_record(vm, appearance,
                             appearance_finish(interning->interner, &draft, done, &interning->error), bytes);
}

const lk_appearance *appearance_record(Vm *vm, Tuple *appearance) {
    if (!appearance || appearance->record) {
        return appearance ? appearance->record : NULL;
    }
    Interning interning = start_interning(vm);
    const lk_appearance *record = record_within(&interning, appearance, 0);
    return check(&interning, record != NULL) ? record : NULL;
}

static const lk_appearance *step_end(Vm *vm, const Value *step, int which) {
    return appearance_record(vm, as_tuple(step[which], &appearance_tuple));
}

static uint64_t fields_that_differ(const lk_appearance *a, const lk_appearance *b) {
    uint64_t differing = 0;
    for (size_t i = 0; a && b && i < appearance_fields.count; i++) {
        differing |= (uint64_t)!field_equal(&appearance_fields.fields[i], a, b) << i;
    }
    return differing;
}

/* `to` owns its references. */
static void copy_fields(lk_appearance *to, const lk_appearance *from, uint64_t chosen) {
    for (size_t i = 0; from && i < appearance_fields.count; i++) {
        const Field *field = &appearance_fields.fields[i];
        if (chosen >> i & 1 && field_is_list(field)) {
            record_retain(*(const lk_list **)field_in(field, from));
            record_release(*(const lk_list **)field_in(field, to));
        }
        if (chosen >> i & 1) {
            field_copy(field, to, from);
        }
    }
}

/* Each step sets all that its sequence changes, so that a later pass brings those back. */
static bool push_step(Interning *interning, ListDraft *steps, const Tuple *sequence, uint32_t index,
                      uint64_t vars) {
    Vm *vm = interning->vm;
    const Value *given = step_at(sequence, index);
    Step step = {.vars = vars};
    for (int i = 0; i < STEP_ARGUMENTS; i++) {
        const Field *field = field_find(&step_fields, step_argument_names[i]);
        fill_field(vm, field, false, given[i], &step);
    }
    step.flags &= ANIMATION_LINEAR_TRANSFORM | ANIMATION_SLICE;
    step.flags |= index == 0 && steps->count > 0 && !step_is_slice(&step) ? ANIMATION_PARALLEL : 0;
    if (index == 0 && !step_is_slice(&step)) {
        field_set_number(field_find(&step_fields, "delay"), &step,
                         step.delay - ((float)vm->counters.time - as_number(given[STEP_BEGAN])));
    }
    if (!step_check(&(Step){.easing = step.easing}, NULL)) {
        step.easing = LINEAR_EASING;
    }
    lk_appearance to = default_appearance;
    copy_fields(&to, step_end(vm, given, STEP_TO), vars);
    step.to = appearance_intern_as_written(interning->interner, &to, &interning->error);
    draft_release_references(APPEARANCE_SHAPE, &to);
    const void *record = step.to ? intern(interning->interner, STEP_SHAPE, &step, &interning->error) : NULL;
    record_release(step.to);
    return record && list_draft_push(steps, record, &interning->error);
}

/* Winds the draft back to where the sequence starts, and gives the fields that it plays. One that has been
 * set since is left as it is. */
static uint64_t wind_back(Vm *vm, lk_appearance *draft, const Tuple *sequence) {
    uint64_t changed = 0;
    for (uint32_t i = 0; i < sequence->count && vm_charge(vm, APPEARANCE_FIELDS); i++) {
        const Value *step = step_at(sequence, i);
        changed |= fields_that_differ(step_end(vm, step, STEP_FROM), step_end(vm, step, STEP_TO));
    }
    changed &= ~fields_that_differ(draft, step_end(vm, step_at(sequence, sequence->count - 1), STEP_TO));
    if (as_whole(step_at(sequence, 0)[STEP_FLAGS]) & ANIMATION_SLICE) {
        return 0;
    }
    copy_fields(draft, step_end(vm, step_at(sequence, 0), STEP_FROM), changed);
    return changed;
}

bool add_steps(Vm *vm, lk_appearance *draft, const List *sequences) {
    uint64_t *played = vm_allocate(vm, (sequences->count + 1) * sizeof *played);
    if (!played) {
        return false;
    }
    for (uint32_t i = sequences->count; i > 0; i--) {
        played[i - 1] = wind_back(vm, draft, as_tuple(sequences->items[i - 1], &plain_tuple));
    }
    Interning interning = start_interning(vm);
    ListDraft steps = {0};
    bool done = !vm_failed(vm);
    for (uint32_t i = 0; i < sequences->count; i++) {
        const Tuple *sequence = as_tuple(sequences->items[i], &plain_tuple);
        bool matters =
            played[i] || (steps.count > 0 && as_whole(step_at(sequence, 0)[STEP_FLAGS]) & ANIMATION_SLICE);
        for (uint32_t index = 0; done && matters && index < sequence->count; index++) {
            done = push_step(&interning, &steps, sequence, index, played[i]);
        }
    }
    done =
        done && list_set(interning.interner, &draft->animate, steps.entries, steps.count, &interning.error);
    list_draft_free(&steps);
    vm_deallocate(vm, played, (sequences->count + 1) * sizeof *played);
    return check(&interning, done);
}
