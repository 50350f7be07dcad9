#include "diff/states.h"

#include "icon/inspect.h"

#include <stdlib.h>

typedef struct {
    const lk_icon *icon;
    const IconState *state; /* NULL on a side that lacks it. */
} Version;

static int compare_names(const IconState *a, const IconState *b) {
    int order = strcmp(a->facts.name, b->facts.name);
    return order ? order : a->facts.movement - b->facts.movement;
}

/* States of one name stay in file order, so they pair off first with first. */
static int compare_states(const void *left, const void *right) {
    const IconState *a = *(const IconState *const *)left;
    const IconState *b = *(const IconState *const *)right;
    int order = compare_names(a, b);
    return order ? order : (a > b) - (a < b);
}

/* Ends with NULL. */
static const IconState **sort_states(const lk_icon *icon) {
    size_t count = icon ? icon->info.state_count : 0;
    const IconState **states = (const IconState **)calloc(count + 1, sizeof(const IconState *));
    for (size_t i = 0; states && i < count; i++) {
        states[i] = &icon->states[i];
    }
    if (states) {
        qsort((void *)states, count, sizeof(const IconState *), compare_states);
    }
    return states;
}

static void note_text(Buffer *note, const char *text) {
    buffer_print(note, "%s%s", note->size ? ", " : "", text);
}

static void note_count(Buffer *note, const char *what, int before, int after) {
    if (before != after) {
        note_text(note, what);
        buffer_print(note, " %d to %d", before, after);
    }
}

static void note_properties(const Version versions[SIDES], Buffer *note) {
    const lk_icon_state *a = &versions[BEFORE].state->facts;
    const lk_icon_state *b = &versions[AFTER].state->facts;
    note_count(note, "width", versions[BEFORE].icon->info.width, versions[AFTER].icon->info.width);
    note_count(note, "height", versions[BEFORE].icon->info.height, versions[AFTER].icon->info.height);
    note_count(note, "directions", a->dirs, b->dirs);
    note_count(note, "frames", a->frames, b->frames);
    /* For a state with one frame, editors write arbitrary timing, so it is ignored. */
    if (a->frames > 1 && b->frames > 1) {
        if (a->frames == b->frames &&
            memcmp(a->delays, b->delays, (size_t)a->frames * sizeof *a->delays) != 0) {
            note_text(note, "other delays");
        }
        note_count(note, "loop", a->loop, b->loop);
        note_count(note, "rewind", a->rewind, b->rewind);
    }
    if (a->hotspot_count != b->hotspot_count ||
        (a->hotspot_count && memcmp(a->hotspots, b->hotspots, a->hotspot_count * sizeof *a->hotspots) != 0)) {
        note_text(note, "other hotspots");
    }
}

/* For states of one shape. */
static bool images_differ(const Version versions[SIDES]) {
    const lk_icon_state *facts = &versions[AFTER].state->facts;
    for (int frame = 0; frame < facts->frames; frame++) {
        for (int dir = 0; dir < facts->dirs; dir++) {
            Image a = icon_image(versions[BEFORE].icon, versions[BEFORE].state, dir, frame);
            Image b = icon_image(versions[AFTER].icon, versions[AFTER].state, dir, frame);
            if (!rect_equal(a.area, b.area) || (!rect_is_empty(a.area) && !image_same_pixels(&a, &b))) {
                return true;
            }
        }
    }
    return false;
}

static bool draw_versions(const Version versions[SIDES], Comparison *comparison, lk_error *error) {
    const lk_extract_options whole = {sizeof whole, .as_played = true};
    lk_picture *pictures[SIDES] = {0};
    bool done = true;
    for (int side = 0; done && side < SIDES; side++) {
        if (versions[side].state) {
            pictures[side] = icon_extract_state(versions[side].icon, versions[side].state, &whole, error);
            done = pictures[side] != NULL;
        }
    }
    done = done && compare_pictures(pictures, comparison, error);
    lk_picture_free(pictures[BEFORE]);
    lk_picture_free(pictures[AFTER]);
    return done;
}

static bool diff_state(Report *report, const char *file, const Version versions[SIDES], lk_error *error) {
    const IconState *before = versions[BEFORE].state;
    const IconState *after = versions[AFTER].state;
    const lk_icon_state *facts = after ? &after->facts : &before->facts;
    Buffer note = {0};
    if (before && after) {
        note_properties(versions, &note);
        if (!note.size && !note.failed && !images_differ(versions)) {
            return true;
        }
    }
    if (facts->movement) {
        note_text(&note, "the movement state");
    }
    Comparison comparison = {0};
    lk_error fault;
    bool is_drawn = draw_versions(versions, &comparison, &fault);
    if (!is_drawn) {
        note_text(&note, fault.message);
    }
    bool done =
        buffer_finish(&note, error) && (is_drawn || fault.status != LK_ERROR_MEMORY || FAIL_MEMORY(error));
    Difference difference = {.kind = DIFF_STATE,
                             .change = !before  ? DIFF_ADDED
                                       : !after ? DIFF_REMOVED
                                                : DIFF_CHANGED,
                             .name = facts->name,
                             .file = file,
                             .note = note.size ? note.data : NULL};
    done = done && report_add(report, &difference, is_drawn ? &comparison : NULL, error);
    comparison_free(&comparison);
    buffer_free(&note);
    return done;
}

bool diff_states(Report *report, const char *file, lk_icon *const icons[SIDES], lk_error *error) {
    const IconState **sorted[SIDES] = {sort_states(icons[BEFORE]), sort_states(icons[AFTER])};
    const IconState **before = sorted[BEFORE];
    const IconState **after = sorted[AFTER];
    bool done = (before && after) || FAIL_MEMORY(error);
    while (done && (*before || *after)) {
        int order = !*before ? 1 : !*after ? -1 : compare_names(*before, *after);
        Version versions[SIDES] = {{icons[BEFORE], order <= 0 ? *before++ : NULL},
                                   {icons[AFTER], order >= 0 ? *after++ : NULL}};
        done = diff_state(report, file, versions, error);
    }
    free((void *)sorted[BEFORE]);
    free((void *)sorted[AFTER]);
    return done;
}
