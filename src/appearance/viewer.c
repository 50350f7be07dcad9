/* Holds appearances for as long as they keep being seen. */
#include "appearance/appearance.h"
#include "base/hash.h"

#include <stdlib.h>

typedef struct FirstSeen {
    TableLink link;
    struct FirstSeen *earlier, *later;
    const lk_appearance *appearance;
    int64_t time;
} FirstSeen;

struct lk_viewer {
    Table by_appearance;
    FirstSeen ring; /* Its `later` is the earliest sighting, and its `earlier` the latest. */
};

static bool is_of(const TableLink *link, const void *appearance) {
    return ((const FirstSeen *)link)->appearance == appearance;
}

lk_viewer *lk_viewer_new(lk_error *error) {
    lk_viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer) {
        error_set_memory(error);
        return NULL;
    }
    viewer->ring.earlier = viewer->ring.later = &viewer->ring;
    return viewer;
}

bool lk_viewer_see(lk_viewer *viewer, const lk_appearance *appearance, int64_t now, lk_error *error) {
    uint64_t id = record_id(appearance);
    uint64_t hash = hash_bytes(&id, sizeof id, 0);
    FirstSeen *first_seen = table_find(&viewer->by_appearance, hash, is_of, appearance);
    if (first_seen) {
        first_seen->earlier->later = first_seen->later;
        first_seen->later->earlier = first_seen->earlier;
    } else {
        first_seen = malloc(sizeof *first_seen);
        if (!first_seen || !table_insert(&viewer->by_appearance, &first_seen->link, hash)) {
            free(first_seen);
            return FAIL_MEMORY(error);
        }
        first_seen->appearance = record_retain(appearance);
    }
    first_seen->time = now;
    first_seen->earlier = viewer->ring.earlier;
    first_seen->later = &viewer->ring;
    first_seen->earlier->later = first_seen;
    viewer->ring.earlier = first_seen;
    return true;
}

static void forget(lk_viewer *viewer, int64_t before, bool everything) {
    FirstSeen *first_seen = viewer->ring.later;
    while (first_seen != &viewer->ring && (everything || first_seen->time < before)) {
        FirstSeen *later = first_seen->later;
        table_remove(&viewer->by_appearance, &first_seen->link);
        record_release(first_seen->appearance);
        free(first_seen);
        first_seen = later;
    }
    viewer->ring.later = first_seen;
    first_seen->earlier = &viewer->ring;
}

void lk_viewer_forget_before(lk_viewer *viewer, int64_t time) {
    forget(viewer, time, false);
}

void lk_viewer_free(lk_viewer *viewer) {
    if (viewer) {
        forget(viewer, 0, true);
        table_free(&viewer->by_appearance);
        free(viewer);
    }
}
