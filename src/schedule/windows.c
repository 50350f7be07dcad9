/* What happens to a window: opening, changes and their bursts, the lights, closing. */
#include "base/hash.h"
#include "schedule/schedule.h"

#include <math.h>
#include <stdlib.h>

static uint64_t hash_id(uint64_t id) {
    return hash_bytes(&id, sizeof id, 0);
}

static bool has_id(const TableLink *link, const void *id) {
    return ((const Window *)link)->id == *(const uint64_t *)id;
}

Window *window_find(const lk_scheduler *scheduler, uint64_t id) {
    return table_find(&scheduler->windows, hash_id(id), has_id, &id);
}

static Window *find_open(const lk_scheduler *scheduler, uint64_t id) {
    Window *window = window_find(scheduler, id);
    return window && is_in_list(window, LIST_OPEN) ? window : NULL;
}

static Window *window_new(lk_scheduler *scheduler, uint64_t id) {
    Window *window = calloc(1, sizeof *window);
    if (!window || !table_insert(&scheduler->windows, &window->link, hash_id(id))) {
        free(window);
        return NULL;
    }
    window->id = id;
    window->quiet_until = -INFINITY;
    join_list(scheduler, window, LIST_KNOWN);
    return window;
}

/* A job under way is the host's to finish, so it keeps its place and its worker. */
static void window_close(lk_scheduler *scheduler, Window *window) {
    for (ListName list = 0; list < LIST_COUNT; list++) {
        if (list != LIST_KNOWN && list != LIST_UNDER_WAY) {
            leave_list(scheduler, window, list);
        }
    }
    lk_drawing_release(window->drawing);
    buffer_free(&window->answer);
    window->drawing = NULL;
    window->job.is_wanted = false;
    window->lights_off = false;
    window->was_drawn_dark = false;
    window->page_shows_loader = false;
}

void window_free(lk_scheduler *scheduler, Window *window) {
    window_close(scheduler, window);
    leave_list(scheduler, window, LIST_UNDER_WAY);
    leave_list(scheduler, window, LIST_KNOWN);
    table_remove(&scheduler->windows, &window->link);
    buffer_free(&window->job.additions);
    free(window);
}

bool window_is_waiting(const Window *window) {
    return is_in_list(window, LIST_BURST) || is_in_list(window, LIST_HELD) ||
           is_in_list(window, LIST_STARTING) || is_in_list(window, LIST_QUEUED);
}

void window_request(lk_scheduler *scheduler, Window *window) {
    bool is_in_burst = is_in_list(window, LIST_BURST);
    if (!is_in_burst && window_is_waiting(window)) {
        return;
    }
    if (is_in_burst || is_in_list(window, LIST_UNDER_WAY) || scheduler->now < window->quiet_until) {
        join_list(scheduler, window, LIST_BURST);
        leave_list(scheduler, window, LIST_SETTLING);
        join_list(scheduler, window, LIST_SETTLING);
        announce_wait(scheduler, window);
    } else {
        join_list(scheduler, window, LIST_STARTING);
    }
}

bool lk_scheduler_open(lk_scheduler *scheduler, uint64_t window, int have, double now, lk_error *error) {
    set_time(scheduler, now);
    Window *opened = window_find(scheduler, window);
    opened = opened ? opened : window_new(scheduler, window);
    if (!opened) {
        return FAIL_MEMORY(error);
    }
    opened->is_stale |= !is_in_list(opened, LIST_OPEN);
    opened->is_forgotten = false;
    opened->still_redraws = 0;
    opened->page_drawing_id = have;
    join_list(scheduler, opened, LIST_OPEN);
    window_request(scheduler, opened);
    return true;
}

bool lk_scheduler_change(lk_scheduler *scheduler, uint64_t window, double now) {
    set_time(scheduler, now);
    Window *changed = find_open(scheduler, window);
    if (changed) {
        scheduler->totals.changes++;
        changed->is_stale = true;
        changed->still_redraws = 0;
        window_request(scheduler, changed);
    }
    return changed != NULL;
}

void lk_scheduler_set_lights(lk_scheduler *scheduler, uint64_t window, bool off, double now) {
    set_time(scheduler, now);
    Window *switched = find_open(scheduler, window);
    if (!switched) {
        return;
    }
    switched->lights_off = off;
    bool is_being_drawn = is_in_list(switched, LIST_UNDER_WAY) && switched->job.is_wanted;
    bool has_glow = is_being_drawn ? switched->job.lights_off : switched->was_drawn_dark;
    if (off && !has_glow && !window_is_waiting(switched)) {
        window_request(scheduler, switched);
    }
}

void lk_scheduler_mark_fresh(lk_scheduler *scheduler, uint64_t window) {
    Window *fresh = find_open(scheduler, window);
    if (fresh) {
        fresh->is_stale = false;
    }
}

bool lk_scheduler_close(lk_scheduler *scheduler, uint64_t window) {
    Window *closed = find_open(scheduler, window);
    if (closed) {
        window_close(scheduler, closed);
    }
    return closed && closed->is_stale;
}

void lk_scheduler_forget(lk_scheduler *scheduler, uint64_t window) {
    Window *forgotten = window_find(scheduler, window);
    if (forgotten && is_in_list(forgotten, LIST_UNDER_WAY)) {
        window_close(scheduler, forgotten);
        forgotten->is_forgotten = true;
    } else if (forgotten) {
        window_free(scheduler, forgotten);
    }
}

const lk_drawing *lk_scheduler_shown(const lk_scheduler *scheduler, uint64_t window) {
    const Window *showing = find_open(scheduler, window);
    return showing ? showing->drawing : NULL;
}
