/* Where each animated sprite's changing pixels end up on the canvas. */
#include "base/hash.h"
#include "preview/animation.h"
#include "preview/readings.h"
#include "render/filters.h"

/* What a track counts for at each step of its way, which bounds the memory that they take. */
enum { TRACK_COST = 1000 };

#define STILL "the state \"%.200s\" is still in a preview: "

struct StateReading {
    TableLink link;
    StateReading *next;
    CacheEntry *reading; /* NULL while it is queued. */
};

typedef struct {
    Animation *animation;
    int facing;
    Track **end;
} Gathering;

static bool moves(const Source *source) {
    return source->state && source->state->step_count > 1 && !source->is_held;
}

bool animation_plays(const void *animation, const Source *source) {
    const lk_animation_caps *caps = &((const Animation *)animation)->caps;
    return moves(source) && source->state->facts.loop == 0 && source->state->facts.frames <= caps->frames &&
           rect_area(source->frame) <= caps->frame_pixels;
}

static void warn_still(const Animation *animation, const Source *source) {
    const lk_icon_state *state = &source->state->facts;
    const lk_warnings *warnings = &animation->renderer->options.warnings;
    if (!job_should_warn(animation->renderer, "still", state->name)) {
        return;
    }
    if (state->loop > 0) {
        report_warning(warnings, STILL "it does not loop for ever", state->name);
    } else if (state->frames > animation->caps.frames) {
        report_warning(warnings, STILL "its %d frames are past the cap of %d", state->name, state->frames,
                       animation->caps.frames);
    } else {
        report_warning(warnings, STILL "its frames of %dx%d are past the cap of %d pixels", state->name,
                       rect_width(source->frame), rect_height(source->frame), animation->caps.frame_pixels);
    }
}

static const StateReading *find_reading(Animation *animation, const Source *source) {
    lk_renderer *renderer = animation->renderer;
    uint64_t hash = hash_bytes(&source->state, sizeof(void *), 0);
    StateReading *known = table_find(&animation->known_by_state, hash, NULL, NULL);
    if (known) {
        return known;
    }
    known = scene_take(renderer, 1, sizeof *known);
    if (!known || !table_insert(&animation->known_by_state, &known->link, hash)) {
        error_set_memory(renderer->error);
        return NULL;
    }
    known->next = animation->known;
    animation->known = known;
    bool done =
        reading_acquire(renderer->context, animation->reader, source, &known->reading, renderer->error);
    animation->awaits_reading |= !known->reading;
    return done ? known : NULL;
}

void tracks_forget(Animation *animation) {
    for (const StateReading *known = animation->known; known; known = known->next) {
        cache_unpin(known->reading);
    }
    animation->known = NULL;
    table_free(&animation->known_by_state);
}

static bool gather_state(Gathering *gathering, const Source *source) {
    const StateReading *known = find_reading(gathering->animation, source);
    if (!known || !known->reading) {
        return known != NULL;
    }
    const Motion *motion = cache_value(known->reading);
    int dir_index = source_dir_index(source, gathering->facing);
    if (rect_is_empty(motion->boxes[dir_index])) {
        return true;
    }
    Track *track = scene_take(gathering->animation->renderer, 1, sizeof *track);
    if (track) {
        *track = (Track){.state = source->state,
                         .motion = motion,
                         .dir_index = dir_index,
                         .box = motion->boxes[dir_index]};
        *gathering->end = track;
        gathering->end = &track->next;
    }
    return track != NULL;
}

static bool gather_items(Gathering *gathering, const Item *first);

static bool gather_source(Gathering *gathering, const Source *source) {
    Track **start = gathering->end;
    bool plays = animation_plays(gathering->animation, source);
    if (!plays && moves(source)) {
        warn_still(gathering->animation, source);
    }
    bool done = plays ? gather_state(gathering, source) : gather_items(gathering, source->rendered_target);
    for (Track *track = *start; track; track = track->next) {
        track->box = rect_moved(track->box, source->left, source->top);
    }
    return done;
}

static bool gather_filter(Gathering *gathering, const AppliedFilter *applied, Track *const *start) {
    Track **second_start = gathering->end;
    bool done = true;
    for (Track *track = *start; done && track; track = track->next) {
        track->box = rect_overlap(filter_spread(applied, track->box), applied->out);
        done = job_spend(gathering->animation->renderer, TRACK_COST);
    }
    done = done && gather_source(gathering, &applied->second);
    for (Track *track = *second_start; track; track = track->next) {
        track->box = rect_overlap(filter_second_spread(applied, track->box), applied->out);
    }
    return done;
}

static bool gather_items(Gathering *gathering, const Item *first) {
    lk_renderer *renderer = gathering->animation->renderer;
    bool done = true;
    for (const Item *item = first; done && item; item = item->next) {
        Track **start = gathering->end;
        done = job_spend(renderer, TRACK_COST / 10.0) &&
               (item->kind == SPRITE ? gather_source(gathering, &item->source)
                                     : gather_items(gathering, item->members.first));
        for (size_t i = 0; done && i < item->applied_count; i++) {
            done = gather_filter(gathering, &item->applied_filters[i], start);
        }
        for (Track *track = *start; done && track; track = track->next) {
            /* One pixel can move the whole edge of a group's surface. */
            track->box = item_shows_its_edge(item)
                             ? item->reach
                             : mapped_reach(track->box, &item->placement, item->style.nearest);
            done = job_spend(renderer, TRACK_COST);
        }
    }
    return done;
}

bool tracks_gather(Animation *animation, const Item *first, int facing, Track **tracks) {
    *tracks = NULL;
    return gather_items(&(Gathering){animation, facing, tracks}, first);
}
