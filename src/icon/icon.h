/* A loaded icon: its states, and each image trimmed to what is visible. */
#ifndef ICON_ICON_H
#define ICON_ICON_H

#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"
#include "pixel/image.h"

#include <likeness/icon.h>

enum { TILE = 32, MOST_DIRS = 8, FACINGS = 4 };

/* The `dir` of each image of a frame, in file order. The first four are the order of a strip. */
extern const int dirs_in_file_order[MOST_DIRS];
extern const char *const dir_names[MOST_DIRS];

typedef struct {
    uint32_t first_pixel;
    Rect ink;
} Cell;

typedef struct IconState {
    TableLink link;
    const struct IconState *original; /* Set in a copy that only gives a state its name in UTF-8. */
    lk_icon_state facts;
    const Cell *cells;
    /* One pass of the animation. A rewinding state has more steps than frames. */
    int step_count;
    const int64_t *step_ends_ms;
} IconState;

struct lk_icon {
    lk_icon_info info;
    IconState *states;
    Table states_by_name;
    Pixel *pixels;
    bool is_plain_png, is_apng, has_names_not_utf8;
    uint64_t file_hash;
    size_t bytes;
    uint64_t load_cost; /* The time or memory that making it took, whichever is more, counted in pixels. */
    Arena arena;
};

/* The first state with this name, of the kind that `moving` prefers if there are both. Or NULL. */
const IconState *icon_find_state(const lk_icon *icon, const char *name, bool moving);
/* The first state with this name, whether or not it is a movement state. Or NULL. */
const IconState *icon_first_state(const lk_icon *icon, const char *name);
/* `no state "x"; did you mean ...?` */
void icon_explain_missing_state(const lk_icon *icon, const char *name, lk_error *error);
/* What somebody who draws from a file of this name may not expect, or NULL. */
const char *icon_caveat(const lk_icon *icon, const char *name);
/* False when memory runs out. */
bool icon_index_states(lk_icon *icon);

/* Which of a state's directions shows `dir`. */
int state_dir_index(const IconState *state, int dir);
/* Straight pixels, placed within a cell whose top left is the origin. */
static inline Image icon_image(const lk_icon *icon, const IconState *state, int dir_index, int frame) {
    const Cell *cell = &state->cells[frame * state->facts.dirs + dir_index];
    return (Image){icon->pixels + cell->first_pixel, rect_width(cell->ink), cell->ink, false};
}

/* Works out the steps from the delays. False when memory runs out. */
bool state_schedule(IconState *state, Arena *arena);
int state_step_frame(const IconState *state, int step);
int64_t state_pass_ms(const IconState *state);
/* The step that shows at this moment, and when it ends, if the state loops for ever. */
int state_step_at(const IconState *state, int64_t ms);
int64_t state_step_end_ms(const IconState *state, int64_t ms);
int state_frame_at(const IconState *state, int64_t ms);

#endif
