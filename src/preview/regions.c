/* Groups overlapping animations into regions, each with one timeline, and divides the patches among them. */
#include "preview/animation.h"
#include "render/timeline.h"

#include <stdlib.h>

/* Both are far past what the caps can show. Past them, a facing is one region and a last step runs on. */
enum { MOST_REGIONS = 256, MOST_STEPS = 4096 };
enum { VISIT_COST = 25, STEP_COST = 200 };

static void absorb(Region *region, const Region *other) {
    region->box = rect_union(region->box, other->box);
    other->last_track->next = region->tracks;
    region->tracks = other->tracks;
}

/* Adds a region at the end, after it has swallowed all that it overlaps. Returns how many there are then. */
static int add_merged(Region **list, Region *region, bool swallows_all) {
    int count = 1;
    for (Region **place = list; *place;) {
        Region *other = *place;
        if (swallows_all || !rect_is_empty(rect_overlap(other->box, region->box))) {
            absorb(region, other);
            *place = other->next;
            /* It has grown, and may now reach those that it passed. */
            place = list;
            count = 1;
        } else {
            place = &other->next;
            count++;
        }
    }
    while (*list) {
        list = &(*list)->next;
    }
    *list = region;
    return count;
}

/* Each step that it passes counts as work, since a state may repeat one frame hundreds of times. */
static bool find_next_change(lk_renderer *renderer, Track *track, int64_t now) {
    const IconState *state = track->state;
    bool done = job_spend(renderer, VISIT_COST);
    for (bool is_found = now > 0 && track->changes_at > now; done && !is_found;) {
        track->changes_at = now = state_step_end_ms(state, now);
        is_found = motion_changes_at(track->motion, state, track->dir_index, state_step_at(state, now));
        done = job_spend(renderer, STEP_COST);
    }
    return done;
}

/* Counts the steps, and writes their starts too if the region has room for them. */
static bool walk_steps(lk_renderer *renderer, Region *region, int64_t period) {
    region->step_count = 0;
    for (int64_t now = 0; now < period && region->step_count < MOST_STEPS; region->step_count++) {
        int64_t next = period;
        for (Track *track = region->tracks; track; track = track->next) {
            if (!find_next_change(renderer, track, now)) {
                return false;
            }
            next = MIN(next, track->changes_at);
        }
        if (region->starts) {
            region->starts[region->step_count] = now;
            region->starts[region->step_count + 1] = period;
        }
        now = next;
    }
    return true;
}

static bool find_steps(Animation *animation, Region *region) {
    int64_t period = 0;
    for (const Track *track = region->tracks; track; track = track->next) {
        period = common_period(period, state_pass_ms(track->state), animation->caps.period_ms);
    }
    for (const Track *track = region->tracks; track; track = track->next) {
        const char *name = track->state->facts.name;
        if (period % state_pass_ms(track->state) != 0 && job_should_warn(animation->renderer, "cut", name)) {
            report_warning(
                &animation->renderer->options.warnings,
                "a preview cuts the loop of the state \"%.200s\" short, since it and those that it "
                "overlaps do not end together within the cap of %d ms",
                name, animation->caps.period_ms);
        }
    }
    if (!walk_steps(animation->renderer, region, period)) {
        return false;
    }
    region->starts = scene_take(animation->renderer, (size_t)region->step_count + 1, sizeof *region->starts);
    return region->starts && walk_steps(animation->renderer, region, period);
}

bool regions_form(Animation *animation, Track *tracks, int facing_index, Rect frame, Region ***end) {
    Region **list = *end;
    int count = 0;
    bool is_crowded = false;
    for (Track *track = tracks, *next = NULL; track; track = next) {
        next = track->next;
        track->next = NULL;
        Rect box = rect_overlap(track->box, frame);
        if (rect_is_empty(box)) {
            continue;
        }
        Region *region = scene_take(animation->renderer, 1, sizeof *region);
        if (!region) {
            return false;
        }
        *region = (Region){.facing_index = facing_index, .box = box, .tracks = track, .last_track = track};
        is_crowded |= count == MOST_REGIONS;
        count = add_merged(list, region, is_crowded);
    }
    for (; **end; *end = &(**end)->next) {
        if (!find_steps(animation, **end)) {
            return false;
        }
    }
    return true;
}

static int64_t cost_of(const Region *region) {
    return (region->step_count - 1) * rect_area(region->box);
}

static int by_cost(const void *first, const void *second) {
    const Region *a = *(Region *const *)first;
    const Region *b = *(Region *const *)second;
    if (cost_of(a) != cost_of(b)) {
        return cost_of(a) < cost_of(b) ? -1 : 1;
    }
    return a->order < b->order ? -1 : 1;
}

/* Each kept step also lasts for those dropped after it, so the loop keeps its length. */
static void thin(Region *region, int patches) {
    int64_t later_steps = region->step_count - 1;
    int64_t period = region->starts[region->step_count];
    for (int kept = 0; kept < patches; kept++) {
        region->starts[1 + kept] = region->starts[1 + kept * later_steps / patches];
    }
    region->step_count = 1 + patches;
    region->starts[region->step_count] = period;
}

static void warn_thinned(const Animation *animation, const Region *region, int kept) {
    const char *name = region->tracks->state->facts.name;
    if (job_should_warn(animation->renderer, "thinned", name)) {
        report_warning(&animation->renderer->options.warnings,
                       "a preview keeps %d of the %d steps where the state \"%.200s\" moves, to stay within "
                       "the caps of %d patches and %d pixels",
                       kept, region->step_count, name, animation->caps.patches, animation->caps.pixels);
    }
}

bool regions_share_caps(Animation *animation) {
    size_t count = 0;
    for (Region *region = animation->regions; region; region = region->next) {
        region->order = count++;
    }
    Region **cheapest_first = scene_take(animation->renderer, count, sizeof(Region *));
    if (!cheapest_first) {
        return false;
    }
    for (Region *region = animation->regions; region; region = region->next) {
        cheapest_first[region->order] = region;
    }
    qsort(cheapest_first, count, sizeof(Region *), by_cost);
    int64_t patches_left = animation->caps.patches;
    int64_t pixels_left = animation->caps.pixels;
    for (size_t i = 0; i < count; i++) {
        Region *region = cheapest_first[i];
        int64_t sharers = (int64_t)(count - i);
        int64_t area = MAX(rect_area(region->box), 1);
        int64_t patches =
            MIN(region->step_count - 1, MIN(patches_left / sharers, pixels_left / sharers / area));
        if (patches < region->step_count - 1) {
            warn_thinned(animation, region, (int)patches + 1);
        }
        thin(region, (int)patches);
        patches_left -= patches;
        pixels_left -= patches * area;
    }
    return true;
}
