/* Holds appearances for as long as they keep being seen. */
#include "appearance/appearance.h"
#include "base/hash.h"

#include <stdlib.h>

typedef struct Sighting {
    TableLink link;
    struct Sighting *earlier, *later;
    const lk_appearance *appearance;
    int64_t time;
} Sighting;

struct lk_viewer {
    Table by_appearance;
    Sighting ring; /* Its `later` is the earliest sighting, and its `earlier` the latest. */
};

static bool is_of(const TableLink *link, const void *appearance) {
    return ((const Sighting *)link)->appearance == appearance;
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
    Sighting *sighting = table_find(&viewer->by_appearance, hash, is_of, appearance);
    if (sighting) {
        sighting->earlier->later = sighting->later;
        sighting->later->earlier = sighting->earlier;
    } else {
        sighting = malloc(sizeof *sighting);
        if (!sighting || !table_insert(&viewer->by_appearance, &sighting->link, hash)) {
            free(sighting);
            return FAIL_MEMORY(error);
        }
        sighting->appearance = record_retain(appearance);
    }
    sighting->time = now;
    sighting->earlier = viewer->ring.earlier;
    sighting->later = &viewer->ring;
    sighting->earlier->later = sighting;
    viewer->ring.earlier = sighting;
    return true;
}

static void forget(lk_viewer *viewer, int64_t before, bool everything) {
    Sighting *sighting = viewer->ring.later;
    while (sighting != &viewer->ring && (everything || sighting->time < before)) {
        Sighting *later = sighting->later;
        table_remove(&viewer->by_appearance, &sighting->link);
        record_release(sighting->appearance);
        free(sighting);
        sighting = later;
    }
    viewer->ring.later = sighting;
    sighting->earlier = &viewer->ring;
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
