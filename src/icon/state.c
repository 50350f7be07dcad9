/* Choosing a state, a direction and a frame, as the game does. */
#include "icon/icon.h"

#include "base/hash.h"

#include <math.h>

enum { SHORTEST_FRAME_MS = 10, LONGEST_FRAME_MS = 1000000000 };

const int dirs_in_file_order[MOST_DIRS] = {
    LK_SOUTH,           LK_NORTH,           LK_EAST,           LK_WEST, LK_SOUTH | LK_EAST,
    LK_SOUTH | LK_WEST, LK_NORTH | LK_EAST, LK_NORTH | LK_WEST};
const char *const dir_names[MOST_DIRS] = {"south",     "north",     "east",      "west",
                                          "southeast", "southwest", "northeast", "northwest"};

static bool is_same_state(const TableLink *link, const void *key) {
    const lk_icon_state *ours = &((const IconState *)link)->facts;
    const lk_icon_state *wanted = key;
    return ours->movement == wanted->movement && strcmp(ours->name, wanted->name) == 0;
}

static bool index_state(lk_icon *icon, IconState *state) {
    uint64_t hash = hash_text(state->facts.name);
    return table_find(&icon->states_by_name, hash, is_same_state, &state->facts) ||
           table_insert(&icon->states_by_name, &state->link, hash);
}

/* A look is JSON, so this is the only way that it can spell the name. */
static bool index_repaired_name(lk_icon *icon, const IconState *state) {
    Buffer name = {0};
    utf8_repair(&name, state->facts.name);
    const char *kept = name.failed ? NULL : arena_text(&icon->arena, name.data, name.size);
    IconState *copy = kept ? arena_take(&icon->arena, sizeof *copy) : NULL;
    icon->bytes += sizeof *copy + name.size;
    icon->has_names_not_utf8 = true;
    buffer_free(&name);
    if (copy) {
        *copy = (IconState){.original = state, .facts = {.name = kept, .movement = state->facts.movement}};
    }
    return copy && index_state(icon, copy);
}

bool icon_index_states(lk_icon *icon) {
    bool done = true;
    for (size_t i = 0; done && i < icon->info.state_count; i++) {
        done = index_state(icon, &icon->states[i]);
    }
    for (size_t i = 0; done && i < icon->info.state_count; i++) {
        done = text_is_utf8(icon->states[i].facts.name) || index_repaired_name(icon, &icon->states[i]);
    }
    return done;
}

static inline const IconState *find_of_kind(const lk_icon *icon, uint64_t hash, const char *name,
                                            bool moving) {
    const IconState *state = table_find(&icon->states_by_name, hash, is_same_state,
                                        &(lk_icon_state){.name = name, .movement = moving});
    return state && state->original ? state->original : state;
}

const IconState *icon_find_state(const lk_icon *icon, const char *name, bool moving) {
    uint64_t hash = hash_text(name);
    const IconState *state = find_of_kind(icon, hash, name, moving);
    return state ? state : find_of_kind(icon, hash, name, !moving);
}

const IconState *icon_first_state(const lk_icon *icon, const char *name) {
    uint64_t hash = hash_text(name);
    const IconState *still = find_of_kind(icon, hash, name, false);
    const IconState *moving = find_of_kind(icon, hash, name, true);
    return still && moving ? MIN(still, moving) : still ? still : moving;
}

void icon_explain_missing_state(const lk_icon *icon, const char *name, lk_error *error) {
    Suggester suggester = {.wanted = name};
    for (size_t i = 0; i < icon->info.state_count; i++) {
        suggester_offer(&suggester, icon->states[i].facts.name);
    }
    const char *cause = icon->has_names_not_utf8 ? ", and the file has state names that are not UTF-8" : "";
    error_set(error, LK_ERROR_NOT_FOUND, "no state \"%.200s\"%s%s", name,
              icon->is_plain_png ? ": the file has no DMI description, which image editors drop" : cause,
              suggester_wording(&suggester));
}

const char *icon_caveat(const lk_icon *icon, const char *name) {
    if (icon->is_plain_png && text_ends_any_case(name, ".dmi")) {
        return "it has lost the description that names its states, as happens when an image editor saves a "
               "DMI, so its whole sheet is one image";
    }
    return icon->is_apng ? "it is an animated PNG, of which only the first frame is read" : NULL;
}

int state_dir_index(const IconState *state, int dir) {
    for (int index = 0; index < MOST_DIRS && state->facts.dirs > 1; index++) {
        if (dirs_in_file_order[index] == dir) {
            /* The client picks a diagonal's nearer side by the last facing; a lone picture has none. */
            return index < state->facts.dirs ? index : 2 + index % 2;
        }
    }
    return 0;
}

bool state_schedule(IconState *state, Arena *arena) {
    int frames = state->facts.frames;
    state->step_count = state->facts.rewind && frames > 1 ? 2 * frames - 2 : frames;
    int64_t *ends = arena_array(arena, (size_t)state->step_count, sizeof *ends);
    int64_t now = 0;
    for (int step = 0; ends && step < state->step_count; step++) {
        double ms = floor(state->facts.delays[state_step_frame(state, step)] * 100 + TIE);
        now += (int64_t)CLAMP(ms, SHORTEST_FRAME_MS, LONGEST_FRAME_MS);
        ends[step] = now;
    }
    state->step_ends_ms = ends;
    return ends != NULL;
}

int state_step_frame(const IconState *state, int step) {
    return step < state->facts.frames ? step : state->step_count - step;
}

int64_t state_pass_ms(const IconState *state) {
    return state->step_ends_ms[state->step_count - 1];
}

int state_step_at(const IconState *state, int64_t ms) {
    ms %= state_pass_ms(state);
    int low = 0;
    for (int high = state->step_count - 1; low < high;) {
        int middle = (low + high) / 2;
        if (state->step_ends_ms[middle] > ms) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

int64_t state_step_end_ms(const IconState *state, int64_t ms) {
    return ms - ms % state_pass_ms(state) + state->step_ends_ms[state_step_at(state, ms)];
}

int state_frame_at(const IconState *state, int64_t ms) {
    if (ms <= 0 || state->step_count == 1) {
        return 0;
    }
    if (state->facts.loop > 0 && ms / state_pass_ms(state) >= state->facts.loop) {
        return state->facts.rewind ? 0 : state->facts.frames - 1;
    }
    return state_step_frame(state, state_step_at(state, ms));
}
