/* Moving a whole tree to another z-level's planes. */
#include "appearance/fields.h"

#include <likeness/emissive.h>

static bool shift_plane(int32_t *plane, int offset, lk_error *error) {
    int64_t shifted = (int64_t)*plane + offset;
    if (shifted < -FARTHEST_PLANE || shifted > FARTHEST_PLANE) {
        return FAIL(error, LK_ERROR_LIMIT, "plane %d would pass the limits of -%d to %d", *plane,
                    FARTHEST_PLANE, FARTHEST_PLANE);
    }
    *plane = (int32_t)shifted;
    return true;
}

typedef struct {
    int offset;
    bool is_root; /* Or standing in for the root, as its facings and its steps' targets do. */
} Shifting;

static EntryMap shift_look, shift_step;

static bool shift_vars(lk_appearance *draft, Shifting shifting, lk_error *error) {
    bool done = (plane_floats(draft->plane) || shift_plane(&draft->plane, shifting.offset, error)) &&
                list_map(&draft->facings, shift_look, &shifting, error) &&
                list_map(&draft->animate, shift_step, &shifting, error);
    for (int which = 0; done && which < CHILD_LISTS; which++) {
        done = list_map(&draft->children[which], shift_look, &(Shifting){shifting.offset, false}, error);
    }
    return done;
}

static const lk_appearance *shift_tree(const lk_appearance *node, Shifting shifting, lk_error *error) {
    lk_appearance draft = appearance_draft(node);
    bool done = shift_vars(&draft, shifting, error) &&
                (!shifting.is_root || shift_plane(&draft.emissive_plane, shifting.offset, error));
    return appearance_finish(record_interner(node), &draft, done, error);
}

static bool shift_look(void *shifting, const void *look, size_t index, const void **result, lk_error *error) {
    (void)index;
    *result = shift_tree(look, *(const Shifting *)shifting, error);
    return *result != NULL;
}

static bool shift_step(void *state, const void *entry, size_t index, const void **result, lk_error *error) {
    (void)index;
    const Shifting *shifting = state;
    Step step = *(const Step *)entry;
    bool sets_emissive_plane =
        step.vars & field_bit(&appearance_fields, field_find(&appearance_fields, "emissive_plane"));
    lk_appearance to = appearance_draft(step.to);
    bool done =
        shift_vars(&to, *shifting, error) && (!shifting->is_root || !sets_emissive_plane ||
                                              shift_plane(&to.emissive_plane, shifting->offset, error));
    step.to = done ? appearance_intern_as_written(record_interner(entry), &to, error) : NULL;
    *result = step.to ? intern(record_interner(entry), STEP_SHAPE, &step, error) : NULL;
    record_release(step.to);
    draft_release_references(APPEARANCE_SHAPE, &to);
    return *result != NULL;
}

const lk_appearance *lk_appearance_shift_planes(const lk_appearance *appearance, int offset,
                                                lk_error *error) {
    return shift_tree(appearance, (Shifting){offset, true}, error);
}
