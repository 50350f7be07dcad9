/* The public calls that spawn, in a game that is started for one type or kept for many. */
#include "base/util.h"
#include "game/report_picture.h"
#include "game/spawner.h"

#include <likeness/spawner.h>
#include <stdlib.h>

struct lk_spawner {
    Spawner started; /* Never changed after the start, so that threads can share it. */
};

lk_spawner *lk_spawner_open(const char *checkout, const lk_spawn_options *options, lk_error *error) {
    lk_spawner *spawner = calloc(1, sizeof *spawner);
    if (!spawner) {
        error_set_memory(error);
        return NULL;
    }
    lk_spawn_options given;
    copy_options(&given, sizeof given, options);
    lk_spawn_options start = {sizeof start, .allows_adult_content = given.allows_adult_content,
                              .log = given.log};
    Spawner *started = &spawner->started;
    /* For a bare object only the room is prepared. A wearer that was kept would fix every later species. */
    const DmType *object =
        spawner_open(started, checkout, &start, error) ? spawner_find(started, "/obj", error) : NULL;
    if (!object || !spawner_prepare(started, object, error)) {
        lk_spawner_free(spawner);
        return NULL;
    }
    return spawner;
}

void lk_spawner_free(lk_spawner *spawner) {
    if (spawner) {
        spawner_close(&spawner->started);
        free(spawner);
    }
}

/* A look that cannot be drawn is still a look, and whoever draws it is told why. */
static void warn_if_blank(const Spawner *spawner, const lk_appearance *look) {
    lk_error failure;
    lk_renderer *renderer = lk_renderer_new(spawner->context, &failure);
    lk_draw_options options = {sizeof options, .motion = LK_ANIMATED};
    lk_picture *picture = renderer ? report_picture_draw(renderer, look, options, &failure) : NULL;
    if (picture && report_picture_is_blank(picture)) {
        report_warning(
            &spawner->options.warnings,
            "its picture is blank: it may be invisible, lack its state, or be shown by another object");
    }
    lk_picture_free(picture);
    lk_renderer_free(renderer);
}

bool lk_spawner_spawn(lk_spawner *spawner, const char *type, const lk_spawn_options *options, lk_bytes *look,
                      lk_error *error) {
    *look = (lk_bytes){0};
    Spawner own = spawner->started;
    copy_options(&own.options, sizeof own.options, options);
    const DmType *found = spawner_find(&own, type, error);
    const lk_appearance *made = found ? spawner_look(&own, found, error) : NULL;
    bool done = made && lk_appearance_save(made, NULL, look, error);
    if (done) {
        warn_if_blank(&own, made);
    }
    lk_appearance_release(made);
    return done;
}

bool lk_spawn(const char *checkout, const char *type, const lk_spawn_options *options, lk_bytes *look,
              lk_error *error) {
    *look = (lk_bytes){0};
    lk_spawner *spawner = lk_spawner_open(checkout, options, error);
    bool done = spawner && lk_spawner_spawn(spawner, type, options, look, error);
    lk_spawner_free(spawner);
    return done;
}
