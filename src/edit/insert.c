#include "edit/edit.h"

#include "base/bounds.h"

#include <math.h>

/* BYOND ignores a frame that lies further past the last. */
enum { MOST_NEW_FRAMES = 16 };

typedef struct {
    const Selection *place;
    double delay;
    const MadeState **states;
    size_t count;
} Insertion;

static int dirs_to_hold(int dir) {
    int index = index_of_dir(dir);
    if (index == 0) {
        return 1;
    }
    return index < FACINGS ? FACINGS : MOST_DIRS;
}

/* `old` may be NULL. */
static lk_icon_state merge_facts(const MadeState *old, const MadeState *fresh, const Selection *place) {
    bool takes_timing = !place->frame && (!old || !place->dir || fresh->frames > old->frames);
    lk_icon_state facts = {.frames = 1};
    if (takes_timing || old) {
        facts = made_facts(takes_timing ? fresh : old);
    }
    facts.dirs = place->dir ? dirs_to_hold(place->dir) : fresh->dirs;
    facts.dirs = old && (place->dir || place->frame) ? MAX(facts.dirs, old->dirs) : facts.dirs;
    return facts;
}

/* New frames take the delay of the nearest old one. */
static void set_delays(Editor *editor, lk_icon_state *facts, const Insertion *insertion) {
    int frame = insertion->place->frame;
    int frames = MAX(facts->frames, frame);
    double *delays = editor_array(editor, (size_t)frames, sizeof *delays);
    for (int i = 0; delays && i < frames; i++) {
        delays[i] = facts->delays ? facts->delays[MIN(i, facts->frames - 1)] : 1;
        delays[i] = insertion->delay != 0 && (!frame || i + 1 == frame) ? fabs(insertion->delay) : delays[i];
    }
    facts->rewind = insertion->delay != 0 ? insertion->delay < 0 : facts->rewind;
    facts->frames = frames;
    facts->delays = delays;
}

static const MadeImage *merged_image(const MadeState *old, const MadeState *fresh, const Selection *place,
                                     int dir_index, int frame) {
    if ((!place->dir || dirs_in_file_order[dir_index] == place->dir) &&
        (!place->frame || frame + 1 == place->frame)) {
        return image_or_first(fresh, dir_index, place->frame ? 0 : frame);
    }
    /* BYOND leaves the other new images blank. A direction's frames are filled out only to match another's.
     */
    bool is_old = old && dir_index < old->dirs && (frame < old->frames || !place->frame);
    return is_old ? image_or_first(old, dir_index, frame) : NULL;
}

static void insert_state(Editor *editor, Insertion *insertion, const MadeState *fresh) {
    const Selection *place = insertion->place;
    const char *name = place->state ? place->state : fresh->name;
    bool movement = place->movement == EITHER_MOVEMENT ? fresh->movement : place->movement;
    size_t at = 0;
    while (at < insertion->count &&
           (insertion->states[at]->movement != movement || !text_equal(insertion->states[at]->name, name))) {
        at++;
    }
    const MadeState *old = at < insertion->count ? insertion->states[at] : NULL;
    if (place->frame > MIN((old ? old->frames : 0) + MOST_NEW_FRAMES, MAX_STATE_FRAMES)) {
        return;
    }
    lk_icon_state facts = merge_facts(old, fresh, place);
    facts.name = name;
    facts.movement = movement;
    set_delays(editor, &facts, insertion);
    int count = facts.dirs * facts.frames;
    const MadeImage **images = (const MadeImage **)editor_array(editor, (size_t)count, sizeof(MadeImage *));
    for (int i = 0; images && i < count; i++) {
        images[i] = merged_image(old, fresh, place, i % facts.dirs, i / facts.dirs);
    }
    insertion->states[at] = made_state(editor, &facts, images);
    insertion->count += !old;
}

/* Under a new name, only one state of the other icon goes in, with its movement twin unless one is asked for.
 */
static bool is_inserted(const MadeState *state, const MadeState *nearest, const Selection *place) {
    if (!place->state) {
        return true;
    }
    return state == nearest || (place->movement == EITHER_MOVEMENT && state->movement != nearest->movement &&
                                text_equal(state->name, nearest->name));
}

const MadeIcon *edit_insert(Editor *editor, const MadeIcon *icon, const MadeIcon *other,
                            const Selection *place, double delay) {
    if (editor->has_failed || other->state_count == 0 ||
        (place->dir && index_of_dir(place->dir) == MOST_DIRS)) {
        return editor->has_failed ? NULL : icon;
    }
    Transform scale;
    memset(&scale, 0, sizeof scale);
    scale.type = SCALE;
    scale.width = other->width;
    scale.height = other->height;
    icon = edit_transform(editor, icon, &scale);
    size_t room = icon ? icon->state_count + other->state_count : 0;
    const MadeState **states = (const MadeState **)editor_array(editor, room, sizeof(MadeState *));
    if (!icon || !states) {
        return NULL;
    }
    Insertion insertion = {place, delay, states, icon->state_count};
    for (size_t i = 0; i < insertion.count; i++) {
        states[i] = icon->states[i];
    }
    const MadeState *nearest = nearest_state(other, place->state ? place->state : "", place->movement == 1);
    for (uint32_t i = 0; !editor->has_failed && i < other->state_count; i++) {
        if (is_inserted(other->states[i], nearest, place)) {
            insert_state(editor, &insertion, other->states[i]);
        }
    }
    return made_icon(editor, icon->width, icon->height, states, insertion.count);
}
