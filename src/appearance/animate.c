#include "appearance/animate.h"

#include "appearance/interpolate.h"
#include "appearance/steps.h"

#include <math.h>

enum { MS_PER_TENTH = 100 };

/* A run of steps, from one that starts a sequence up to the next that does. */
typedef struct {
    const lk_list *steps;
    size_t first, end;
    SequenceTiming timing;
} Sequence;

/* A later step's delay is a pause within the pass. */
static double pause_before(const Sequence *sequence, size_t index) {
    return index == sequence->first
               ? 0
               : fmax(((const Step *)list_at(sequence->steps, index))->delay, 0) * MS_PER_TENTH;
}

static int plays_of(const Step *step) {
    return step->loop < 0 ? 0 : MAX(step->loop, 1);
}

static bool next_sequence(Sequence *sequence) {
    const Step *first = NULL;
    while (!first || step_is_slice(first)) {
        if (sequence->end == list_count(sequence->steps)) {
            return false;
        }
        sequence->first = sequence->end;
        sequence->end = steps_run_end(sequence->steps, sequence->first);
        first = list_at(sequence->steps, sequence->first);
    }
    sequence->timing = (SequenceTiming){first->delay * MS_PER_TENTH, 0, plays_of(first)};
    for (size_t i = sequence->first; i < sequence->end; i++) {
        const Step *step = list_at(sequence->steps, i);
        sequence->timing.pass_ms += pause_before(sequence, i) + step->time * MS_PER_TENTH;
    }
    return true;
}

/* The last one, or NULL. */
static const Step *find_slice(const lk_list *steps) {
    for (size_t i = list_count(steps); i-- > 0;) {
        if (step_is_slice(list_at(steps, i))) {
            return list_at(steps, i);
        }
    }
    return NULL;
}

/* The moment of the sequences that is on show at `ms`. A slice that has played out holds its end. */
static double sliced_time(const lk_list *steps, double ms) {
    const Step *slice = find_slice(steps);
    if (!slice || isinf(ms)) {
        return ms;
    }
    double length = slice->time * MS_PER_TENTH;
    bool is_over = length <= 0 || (plays_of(slice) > 0 && ms >= length * plays_of(slice));
    return slice->delay * MS_PER_TENTH + (is_over ? length : fmod(ms, length));
}

static void add_relative(const Field *field, lk_appearance *vars, const lk_appearance *change) {
    if (field_is_number(field)) {
        field_set_number(field, vars, field_number(field, vars) + field_number(field, change));
    } else if (field->kind == FIELD_TRANSFORM) {
        vars->transform = stored_transform(affine_then(&vars->transform, &change->transform));
    } else {
        vars->color = color_then(&vars->color, &change->color);
    }
}

/* `vars` borrows its texts and lists, here and below. */
static void apply_step(lk_appearance *vars, const Step *step) {
    for (size_t i = 0; i < appearance_fields.count; i++) {
        const Field *field = &appearance_fields.fields[i];
        bool stays = step->vars == WHOLE_APPEARANCE && (field->traits & STAYS_ON_ASSIGN);
        if (stays || !(step->vars >> i & 1)) {
            continue;
        }
        if ((step->flags & ANIMATION_RELATIVE) && (field->traits & INTERPOLATED) && !field_is_list(field)) {
            add_relative(field, vars, step->to);
        } else {
            field_copy(field, vars, step->to);
        }
    }
    vars->alpha = CLAMP(vars->alpha, 0, 255);
}

static lk_appearance sequence_end(const Sequence *sequence, const lk_appearance *start) {
    lk_appearance vars = *start;
    for (size_t i = sequence->first; i < sequence->end; i++) {
        apply_step(&vars, list_at(sequence->steps, i));
    }
    return vars;
}

/* Finds the step under way and the vars at its two ends, or NULL if `to` is simply what shows. */
static const Step *find_stage(const Sequence *sequence, const lk_appearance *start, double *ms,
                              lk_appearance *from, lk_appearance *to) {
    SequenceTiming timing = sequence->timing;
    *ms -= timing.delay_ms;
    *to = *start;
    if (*ms < 0) {
        return NULL;
    }
    if (isinf(*ms) || timing.pass_ms <= 0 || (timing.plays > 0 && *ms >= timing.pass_ms * timing.plays)) {
        *to = sequence_end(sequence, start);
        return NULL;
    }
    *from = *ms >= timing.pass_ms ? sequence_end(sequence, start) : *start;
    *ms = fmod(*ms, timing.pass_ms);
    for (size_t i = sequence->first; i < sequence->end; i++) {
        const Step *step = list_at(sequence->steps, i);
        *ms -= pause_before(sequence, i);
        if (*ms < 0) {
            break;
        }
        apply_step(to, step);
        if (*ms < step->time * MS_PER_TENTH) {
            return step;
        }
        *ms -= step->time * MS_PER_TENTH;
        *from = *to;
    }
    return NULL;
}

/* Leaves a reference of its own in `vars->filters`, even when it fails. */
static bool sample_sequence(const Sequence *sequence, const lk_appearance *start, double ms,
                            lk_appearance *vars, lk_error *error) {
    lk_appearance from;
    const Step *step = find_stage(sequence, start, &ms, &from, vars);
    record_retain(vars->filters);
    if (!step) {
        return true;
    }
    Progress progress = {lk_ease(step->easing, ms / (step->time * MS_PER_TENTH)), (ColorSpace)step->space,
                         step->flags & ANIMATION_LINEAR_TRANSFORM};
    interpolate_fields(&appearance_fields, &from, vars, progress);
    return interpolate_filters(from.filters, &vars->filters, progress, error);
}

/* Adds what one sequence has changed since its start on top of what the others have. */
static void add_change(const Field *field, lk_appearance *sum, const lk_appearance *start,
                       const lk_appearance *now) {
    Affine undo;
    bool adds_up = (field->traits & INTERPOLATED) && !field_equal(field, sum, start);
    if (adds_up && field_is_number(field)) {
        field_set_number(field, sum,
                         field_number(field, sum) + field_number(field, now) - field_number(field, start));
    } else if (adds_up && field->kind == FIELD_TRANSFORM && affine_invert(&start->transform, &undo)) {
        Affine change = affine_then(&undo, &now->transform);
        sum->transform = stored_transform(affine_then(&sum->transform, &change));
    } else if (adds_up && field->kind == FIELD_COLOR) {
        for (int i = 0; i < COLOR_NUMBERS; i++) {
            float *entry = &sum->color.rows[i / 4][i % 4];
            *entry = stored_entry(*entry + now->color.rows[i / 4][i % 4] - start->color.rows[i / 4][i % 4]);
        }
    } else {
        if (field_is_list(field)) {
            record_retain(*(const lk_list **)field_in(field, now));
            record_release(*(const lk_list **)field_in(field, sum));
        }
        field_copy(field, sum, now);
    }
}

/* animate() sets the vars to their last values at once, so each sequence starts where those before it end. */
static bool play_sequences(lk_appearance *draft, const lk_appearance *appearance, double ms,
                           lk_error *error) {
    lk_appearance start = *appearance;
    bool done = true;
    for (Sequence sequence = {.steps = appearance->animate}; done && next_sequence(&sequence);) {
        lk_appearance now;
        done = sample_sequence(&sequence, &start, ms, &now, error);
        for (size_t i = 0; i < appearance_fields.count; i++) {
            if (!field_equal(&appearance_fields.fields[i], &now, &start)) {
                add_change(&appearance_fields.fields[i], draft, &start, &now);
            }
        }
        record_release(now.filters);
        start = sequence_end(&sequence, &start);
    }
    return done;
}

static bool sample_child(void *ms, const void *child, size_t index, const void **result, lk_error *error) {
    (void)index;
    *result = lk_appearance_at(child, *(const double *)ms, error);
    return *result != NULL;
}

const lk_appearance *lk_appearance_at(const lk_appearance *appearance, double ms, lk_error *error) {
    if (!(appearance->holds & HOLDS_STEPS)) {
        return record_retain(appearance);
    }
    ms = ms > 0 ? ms : 0;
    Interner *interner = record_interner(appearance);
    lk_appearance draft = appearance_draft(appearance);
    bool done = play_sequences(&draft, appearance, sliced_time(appearance->animate, ms), error) &&
                list_set(interner, &draft.animate, NULL, 0, error) &&
                list_map(&draft.facings, sample_child, &ms, error);
    for (int which = 0; done && which < CHILD_LISTS; which++) {
        done = list_map(&draft.children[which], sample_child, &ms, error);
    }
    return appearance_finish(interner, &draft, done, error);
}

const lk_appearance *lk_appearance_settled(const lk_appearance *appearance, lk_error *error) {
    return lk_appearance_at(appearance, INFINITY, error);
}

/* In pixel operations: what a step, a filter that one may blend, and any other node take to sample. */
enum { STEP_COST = 2000, FILTER_COST = 500, NODE_COST = 100 };

static double list_sampling_cost(const lk_list *list) {
    double cost = 0;
    for (size_t i = 0; i < list_count(list); i++) {
        cost += sampling_cost(list_at(list, i));
    }
    return cost;
}

double sampling_cost(const lk_appearance *appearance) {
    if (!appearance || !(appearance->holds & HOLDS_STEPS)) {
        return appearance ? (double)appearance->node_count * NODE_COST : 0;
    }
    double cost = STEP_COST + (double)list_count(appearance->filters) * FILTER_COST +
                  list_sampling_cost(appearance->facings);
    for (int which = 0; which < CHILD_LISTS; which++) {
        cost += list_sampling_cost(appearance->children[which]);
    }
    for (size_t i = 0; i < list_count(appearance->animate); i++) {
        const lk_appearance *to = ((const Step *)list_at(appearance->animate, i))->to;
        cost += STEP_COST + (to ? (double)list_count(to->filters) * FILTER_COST : 0) + sampling_cost(to);
    }
    return cost;
}

static void visit_each(const lk_list *list, void (*visit)(void *state, SequenceTiming timing), void *state) {
    for (size_t i = 0; i < list_count(list); i++) {
        visit_sequences(list_at(list, i), visit, state);
    }
}

static void visit_below(const lk_appearance *node, void (*visit)(void *state, SequenceTiming timing),
                        void *state) {
    for (int which = 0; which < CHILD_LISTS; which++) {
        visit_each(node->children[which], visit, state);
    }
    visit_each(node->facings, visit, state);
}

void visit_sequences(const lk_appearance *appearance, void (*visit)(void *state, SequenceTiming timing),
                     void *state) {
    if (!appearance || !(appearance->holds & HOLDS_STEPS)) {
        return;
    }
    const Step *slice = find_slice(appearance->animate);
    if (slice) {
        visit(state, (SequenceTiming){0, slice->time * MS_PER_TENTH, plays_of(slice)});
    }
    for (Sequence sequence = {.steps = appearance->animate}; !slice && next_sequence(&sequence);) {
        visit(state, sequence.timing);
    }
    visit_below(appearance, visit, state);
    for (size_t i = 0; i < list_count(appearance->animate); i++) {
        visit_below(((const Step *)list_at(appearance->animate, i))->to, visit, state);
    }
}
