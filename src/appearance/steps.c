#include "appearance/steps.h"

#include "base/arena.h"
#include "base/bounds.h"
#include "base/hash.h"

size_t steps_run_end(const lk_list *steps, size_t first) {
    size_t end = first + 1;
    for (; end < list_count(steps) && !step_is_slice(list_at(steps, first)); end++) {
        const Step *step = list_at(steps, end);
        if (step->tag || (step->flags & ANIMATION_PARALLEL) || step_is_slice(step)) {
            break;
        }
    }
    return end;
}

bool step_check(const Step *step, lk_error *error) {
    if (step_is_slice(step) && step->vars) {
        return FAIL(error, LK_ERROR_INPUT, "a step with ANIMATION_SLICE sets no vars");
    }
    return (step->easing & ~(EASE_IN | EASE_OUT)) <= JUMP_EASING ||
           FAIL(error, LK_ERROR_INPUT, "no easing curve has the number %d", step->easing);
}

bool steps_check_count(size_t count, lk_error *error) {
    return count <= MAX_NODE_STEPS ||
           FAIL(error, LK_ERROR_LIMIT, "past the limit of %d animation steps on one node", MAX_NODE_STEPS);
}

/* One for each step. The table holds the latest use of each tag. */
typedef struct {
    TableLink link;
    const char *tag;
    bool is_replaced;
} TagUse;

static bool has_tag(const TableLink *link, const void *tag) {
    return strcmp(((const TagUse *)link)->tag, tag) == 0;
}

static bool mark_replaced(const lk_list *steps, TagUse *uses) {
    Table latest = {0};
    bool done = true;
    for (size_t i = list_count(steps); done && i-- > 0;) {
        const char *tag = uses[i].tag = ((const Step *)list_at(steps, i))->tag;
        uint64_t hash = tag ? hash_text(tag) : 0;
        if (tag && table_find(&latest, hash, has_tag, tag)) {
            for (size_t step = i, end = steps_run_end(steps, i); step < end; step++) {
                uses[step].is_replaced = true;
            }
        } else if (tag) {
            done = table_insert(&latest, &uses[i].link, hash);
        }
    }
    table_free(&latest);
    return done;
}

static bool keep_unless_replaced(void *uses, const void *step, size_t index, const void **result,
                                 lk_error *error) {
    (void)error;
    *result = ((const TagUse *)uses)[index].is_replaced ? NULL : record_retain(step);
    return true;
}

bool steps_drop_replaced(const lk_list **steps, lk_error *error) {
    Arena scratch = {0};
    TagUse *uses = arena_array(&scratch, list_count(*steps), sizeof *uses);
    bool done = ((uses && mark_replaced(*steps, uses)) || FAIL_MEMORY(error)) &&
                list_map(steps, keep_unless_replaced, uses, error);
    arena_free(&scratch);
    return done;
}
