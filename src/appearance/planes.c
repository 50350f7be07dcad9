/* Moving a whole tree to another z-level's planes. */
#include "appearance/appearance.h"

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

static bool shift_child(void *offset, const void *child, size_t index, const void **result, lk_error *error);

static const lk_appearance *shift_tree(const lk_appearance *node, int offset, bool is_root, lk_error *error) {
    lk_appearance draft = appearance_draft(node);
    bool done = (plane_floats(draft.plane) || shift_plane(&draft.plane, offset, error)) &&
                (!is_root || shift_plane(&draft.emissive_plane, offset, error)) &&
                list_map(&draft.facings, shift_child, &offset, error);
    for (int which = 0; done && which < CHILD_LISTS; which++) {
        done = list_map(&draft.children[which], shift_child, &offset, error);
    }
    return appearance_finish(record_interner(node), &draft, done, error);
}

static bool shift_child(void *offset, const void *child, size_t index, const void **result, lk_error *error) {
    (void)index;
    *result = shift_tree(child, *(const int *)offset, false, error);
    return *result != NULL;
}

const lk_appearance *lk_appearance_shift_planes(const lk_appearance *appearance, int offset,
                                                lk_error *error) {
    return shift_tree(appearance, offset, true, error);
}
