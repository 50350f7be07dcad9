/* The interned records that make up a look. Each is laid out as base/intern.h asks. */
#ifndef APPEARANCE_APPEARANCE_H
#define APPEARANCE_APPEARANCE_H

#include "appearance/constants.h"
#include "base/intern.h"
#include "pixel/color.h"

#include <likeness/appearance.h>

enum { CHILD_LISTS = 3 };

/* What holds of a node or of anything inside it. */
enum { HOLDS_STEPS = 1, HOLDS_FACINGS = 2 };

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

struct lk_appearance {
    const char *icon, *icon_state, *render_source, *render_target, *maptext, *particles;
    const char *name, *desc, *suffix, *text, *gender, *screen_loc;
    const char *mouse_over_pointer, *mouse_drag_pointer, *mouse_drop_pointer;

    const lk_list *children[CHILD_LISTS]; /* By lk_children. */
    const lk_list *filters, *verbs, *animate;
    const lk_list *facings; /* Four, in a strip's order. A NULL entry leaves that facing to this node. */

    Affine transform; /* As BYOND has it, with y up. */
    ColorMatrix color;
    float layer, pixel_x, pixel_y, pixel_w, pixel_z, icon_w, icon_z, alpha;
    float maptext_x, maptext_y, maptext_width, maptext_height, glide_size, luminosity, infra_luminosity;
    int32_t dir; /* 0 inherits, which stands for BYOND's hidden "own direction" bit. */
    int32_t plane, emissive_plane, blend_mode, appearance_flags, vis_flags, invisibility;
    int32_t override, density, opacity, animate_movement, mouse_opacity, mouse_drop_zone;

    /* Worked out when it is interned. */
    uint32_t node_count;
    uint16_t depth, holds;
};

typedef struct {
    const char *icon, *icon_state, *render_source, *name;
    Affine transform;
    ColorMatrix color; /* A bloom's threshold too. */
    float x, y, size, offset, alpha, threshold, density, factor, repeat, radius, falloff;
    int32_t type, flags, space, blend_mode, unused;
} Filter;

/* One call of animate(). */
typedef struct {
    const char *tag;
    const lk_appearance *to; /* Its values as they were written, so that relative ones are not clamped. */
    uint64_t vars;           /* Which of them the step sets: a bit for each entry of appearance_fields. */
    double time, delay;
    int32_t easing, flags, loop, space;
} Step;

#pragma GCC diagnostic pop

#define WHOLE_APPEARANCE UINT64_MAX

#define APPEARANCE_SHAPE ((RecordShape){sizeof(lk_appearance), 15, 7})
#define FILTER_SHAPE ((RecordShape){sizeof(Filter), 4, 0})
#define STEP_SHAPE ((RecordShape){sizeof(Step), 1, 1})
/* A verb is a record of one text. */
#define VERB_SHAPE ((RecordShape){sizeof(char *), 1, 0})

/* An overlay's vars. It is a draft to copy, not an interned record. */
extern const lk_appearance default_appearance;

/* Puts the values into their one stored form, checks the limits and interns. The draft is only borrowed. */
const lk_appearance *appearance_intern(Interner *interner, const lk_appearance *draft, lk_error *error);
/* The same with the values as they are, for a step's target. */
const lk_appearance *appearance_intern_as_written(Interner *interner, const lk_appearance *draft,
                                                  lk_error *error);
/* Interns a draft that owns its references, and releases those. Gives NULL at once if `is_whole` is false. */
const lk_appearance *appearance_finish(Interner *interner, lk_appearance *draft, bool is_whole,
                                       lk_error *error);
/* Finishes a draft without lists as record_in_arena does. */
const lk_appearance *appearance_in_arena(Interner *interner, lk_appearance *draft, Arena *arena,
                                         lk_error *error);
/* A copy that owns its references, ready for appearance_finish. */
lk_appearance appearance_draft(const lk_appearance *appearance);

/* The factor that `alpha` adds to the colour matrix's own. */
double appearance_opacity(const lk_appearance *appearance);
/* A matrix that changes alpha is drawn alone, so setting `alpha` has to rewrite it. */
void appearance_rewrite_matrix_alpha(lk_appearance *draft);

/* It draws nothing itself. Only a state with a name borrows the parent's icon. */
static inline bool is_holder(const lk_appearance *appearance) {
    return !appearance->icon && !(appearance->icon_state && *appearance->icon_state) &&
           !appearance->render_source;
}

static inline bool plane_floats(int plane) {
    return plane < -FARTHEST_PLANE || plane > FARTHEST_PLANE;
}

/* A list holds appearances, filters, steps or verbs. */
static inline size_t list_count(const lk_list *list) {
    return list ? record_shape(list).reference_count : 0;
}

static inline const void *list_at(const lk_list *list, size_t index) {
    return ((const void *const *)list)[index];
}

/* Releases the list in `*place` and puts one of these entries there. The entries are only borrowed. */
bool list_set(Interner *interner, const lk_list **place, const void *const *entries, size_t count,
              lk_error *error);

/* Makes a new reference from one entry, or leaves NULL to drop it. */
typedef bool EntryMap(void *state, const void *entry, size_t index, const void **result, lk_error *error);
/* Replaces the list in `*place` with what `map` makes of each entry. NULL entries stay as they are. */
bool list_map(const lk_list **place, EntryMap *map, void *state, lk_error *error);

/* A growing list that owns its entries. A zeroed one is empty. */
typedef struct {
    const void **entries;
    size_t count, capacity;
} ListDraft;

/* Takes over the reference, even when it fails. */
bool list_draft_push(ListDraft *draft, const void *entry, lk_error *error);
bool list_draft_extend(ListDraft *draft, const lk_list *list, lk_error *error);
void list_draft_free(ListDraft *draft);

#endif
