/* Changeable vars, interned only when somebody asks for their appearance. */
#include "appearance/look_read.h"
#include "appearance/steps.h"
#include "base/context.h"

#include <likeness/animate.h>
#include <stdlib.h>

struct lk_object {
    Interner *interner;
    lk_appearance vars; /* Owns its texts and lists. Those that grow an entry at a time are below. */
    ListDraft children[CHILD_LISTS], steps;
};

static void clear_object(lk_object *object) {
    for (size_t i = 0; i < appearance_fields.count; i++) {
        const Field *field = &appearance_fields.fields[i];
        if (field_is_text(field)) {
            free(*(char **)field_in(field, &object->vars));
        }
    }
    draft_release_references(APPEARANCE_SHAPE, &object->vars);
    for (int which = 0; which < CHILD_LISTS; which++) {
        list_draft_free(&object->children[which]);
    }
    list_draft_free(&object->steps);
}

static bool replace_entries(ListDraft *entries, const lk_list *list, lk_error *error) {
    ListDraft fresh = {0};
    bool done = list_draft_extend(&fresh, list, error);
    list_draft_free(done ? entries : &fresh);
    *entries = done ? fresh : *entries;
    return done;
}

static ListDraft *draft_for(lk_object *object, const Field *field) {
    if (field->kind == FIELD_STEPS) {
        return &object->steps;
    }
    return &object->children[(field->offset - offsetof(lk_appearance, children)) / sizeof(lk_list *)];
}

/* Gives the object its own copy of one var. */
static bool take_var(lk_object *object, const Field *field, const lk_appearance *from, lk_error *error) {
    if (field->kind == FIELD_LOOKS || field->kind == FIELD_STEPS) {
        return replace_entries(draft_for(object, field), *(const lk_list **)field_in(field, from), error);
    }
    if (field_is_text(field)) {
        const char *text = *(const char **)field_in(field, from);
        char *copy = text ? strdup(text) : NULL;
        if (text && !copy) {
            return FAIL_MEMORY(error);
        }
        free(*(char **)field_in(field, &object->vars));
        *(char **)field_in(field, &object->vars) = copy;
        return true;
    }
    if (field_is_list(field)) {
        record_retain(*(const lk_list **)field_in(field, from));
        record_release(*(const lk_list **)field_in(field, &object->vars));
    }
    field_copy(field, &object->vars, from);
    return true;
}

static bool check_appearance(const lk_object *object, const lk_appearance *appearance, lk_error *error) {
    return (appearance && record_interner(appearance) == object->interner) ||
           FAIL(error, LK_ERROR_INPUT, "the appearance is NULL or from another context");
}

/* Builds the result aside, so that a failure changes nothing. */
static bool take_vars(lk_object *object, const lk_appearance *from, int kept_traits, lk_error *error) {
    lk_object fresh = {.interner = object->interner};
    bool done = check_appearance(object, from, error);
    for (size_t i = 0; done && i < appearance_fields.count; i++) {
        const Field *field = &appearance_fields.fields[i];
        done = take_var(&fresh, field, field->traits & kept_traits ? &object->vars : from, error);
    }
    if (done && kept_traits) {
        fresh.children[LK_VIS_CONTENTS] = object->children[LK_VIS_CONTENTS];
        object->children[LK_VIS_CONTENTS] = (ListDraft){0};
    }
    clear_object(done ? object : &fresh);
    *object = done ? fresh : *object;
    return done;
}

bool lk_object_assign(lk_object *object, const lk_appearance *appearance, lk_error *error) {
    return take_vars(object, appearance, STAYS_ON_ASSIGN, error);
}

bool lk_object_copy(lk_object *object, const lk_appearance *appearance, lk_error *error) {
    return take_vars(object, appearance, 0, error);
}

lk_object *lk_object_new(lk_context *context, const lk_appearance *type, lk_error *error) {
    lk_object *object = calloc(1, sizeof *object);
    if (!object) {
        error_set_memory(error);
        return NULL;
    }
    object->interner = &context->interner;
    object->vars = default_appearance;
    if (type && !lk_object_copy(object, type, error)) {
        free(object);
        return NULL;
    }
    return object;
}

void lk_object_free(lk_object *object) {
    if (object) {
        clear_object(object);
        free(object);
    }
}

const lk_appearance *lk_object_appearance(const lk_object *object, lk_error *error) {
    lk_appearance draft = appearance_draft(&object->vars);
    bool done = list_set(object->interner, &draft.animate, object->steps.entries, object->steps.count, error);
    for (int which = 0; done && which < CHILD_LISTS; which++) {
        const ListDraft *children = &object->children[which];
        done = list_set(object->interner, &draft.children[which], children->entries, children->count, error);
    }
    return appearance_finish(object->interner, &draft, done, error);
}

static bool set_var(lk_object *object, const char *var, const Json *value, JsonDocument *document,
                    lk_error *error) {
    const Field *field = field_require(var, error);
    if (!field) {
        return false;
    }
    Arena scratch = {0};
    LookReader reader = {
        .interner = object->interner, .document = document, .arena = &scratch, .error = error};
    lk_appearance draft = default_appearance;
    draft.alpha = object->vars.alpha;
    bool done = read_var(&reader, field, value, &draft) && take_var(object, field, &draft, error);
    if (done) {
        /* Of `alpha` and a matrix with an alpha column, the one set last counts. */
        bool has_column =
            field->kind == FIELD_COLOR && (value->count >= 16 || !color_passes_alpha(&draft.color));
        object->vars.alpha = has_column ? 255 : draft.alpha;
    }
    if (done && field->offset == offsetof(lk_appearance, alpha)) {
        appearance_rewrite_matrix_alpha(&object->vars);
    }
    draft_release_references(APPEARANCE_SHAPE, &draft);
    arena_free(&scratch);
    return done || FAIL_WITHIN(error, "%s", field->name);
}

bool lk_object_set_text(lk_object *object, const char *var, const char *text, lk_error *error) {
    return set_var(object, var, &(Json){.type = text ? JSON_STRING : JSON_NULL, .text = text}, NULL, error);
}

bool lk_object_set_number(lk_object *object, const char *var, double number, lk_error *error) {
    return set_var(object, var, &(Json){.type = JSON_NUMBER, .number = number}, NULL, error);
}

bool lk_object_set_numbers(lk_object *object, const char *var, const double *numbers, size_t count,
                           lk_error *error) {
    Json entries[COLOR_NUMBERS];
    if (count > COUNT_OF(entries)) {
        return FAIL(error, LK_ERROR_INPUT, "%.60s: no var holds more than %d numbers", var, COLOR_NUMBERS);
    }
    for (size_t i = 0; i < count; i++) {
        entries[i] =
            (Json){.type = JSON_NUMBER, .number = numbers[i], .next = i + 1 < count ? &entries[i + 1] : NULL};
    }
    Json list = {.type = JSON_ARRAY, .count = (uint32_t)count, .first = count ? entries : NULL};
    return set_var(object, var, &list, NULL, error);
}

bool lk_object_set_json(lk_object *object, const char *var, const char *json, lk_error *error) {
    JsonDocument document = {0};
    bool done =
        json_parse(&document, span_of(json), error) && set_var(object, var, document.root, &document, error);
    json_free(&document);
    return done;
}

static bool check_list(lk_children which, lk_error *error) {
    return (size_t)which < CHILD_LISTS ||
           FAIL(error, LK_ERROR_INPUT, "no list of children has the number %d", (int)which);
}

static bool check_child(const lk_object *object, lk_children which, const lk_appearance *child,
                        lk_error *error) {
    return check_list(which, error) && check_appearance(object, child, error);
}

bool lk_object_add(lk_object *object, lk_children which, const lk_appearance *child, lk_error *error) {
    return check_child(object, which, child, error) &&
           list_draft_push(&object->children[which], record_retain(child), error);
}

bool lk_object_replace(lk_object *object, lk_children which, size_t index, const lk_appearance *child,
                       lk_error *error) {
    if (!check_child(object, which, child, error)) {
        return false;
    }
    ListDraft *children = &object->children[which];
    if (index >= children->count) {
        return FAIL(error, LK_ERROR_NOT_FOUND, "no child at index %zu; there are %zu", index,
                    children->count);
    }
    record_retain(child);
    record_release(children->entries[index]);
    children->entries[index] = child;
    return true;
}

bool lk_object_set_children(lk_object *object, lk_children which, const lk_list *children, lk_error *error) {
    return check_list(which, error) &&
           (!children || check_appearance(object, lk_list_get(children, 0), error)) &&
           replace_entries(&object->children[which], children, error);
}

ptrdiff_t lk_object_find(const lk_object *object, lk_children which, const lk_appearance *child) {
    for (size_t i = 0; check_list(which, NULL) && i < object->children[which].count; i++) {
        if (object->children[which].entries[i] == child) {
            return (ptrdiff_t)i;
        }
    }
    return -1;
}

bool lk_object_remove(lk_object *object, lk_children which, const lk_appearance *child) {
    ListDraft *children = check_list(which, NULL) ? &object->children[which] : NULL;
    for (size_t end = children ? children->count : 0; end > 0; end--) {
        if (children->entries[end - 1] == child) {
            memmove(children->entries + end - 1, children->entries + end,
                    (children->count-- - end) * sizeof(void *));
            record_release(child);
            return true;
        }
    }
    return false;
}

bool lk_object_animate(lk_object *object, const lk_appearance *target, const lk_step_options *options,
                       lk_error *error) {
    lk_step_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    const Json arguments[] = {
        {.type = JSON_NUMBER, .key = "time", .number = chosen.time},
        {.type = JSON_NUMBER, .key = "delay", .number = chosen.delay},
        {.type = JSON_NUMBER, .key = "easing", .number = chosen.easing},
        {.type = JSON_NUMBER, .key = "flags", .number = chosen.flags},
        {.type = JSON_NUMBER, .key = "loop", .number = chosen.loop},
    };
    LookReader reader = {.interner = object->interner, .error = error};
    Step step = {0};
    for (const Json *argument = arguments; argument < arguments + COUNT_OF(arguments); argument++) {
        if (!read_value(&reader, field_find(&step_fields, argument->key), argument, &step, NULL)) {
            return FAIL_WITHIN(error, "%s", argument->key);
        }
    }
    if (step_is_slice(&step) && !target) {
        step.to = appearance_intern(object->interner, &default_appearance, error);
    } else if (check_appearance(object, target, error)) {
        step.to = record_retain(target);
        step.vars = WHOLE_APPEARANCE;
    }
    bool done = step.to && step_check(&step, error) && steps_check_count(object->steps.count + 1, error);
    const Step *interned = done ? intern(object->interner, STEP_SHAPE, &step, error) : NULL;
    record_release(step.to);
    return interned && list_draft_push(&object->steps, interned, error);
}
