/* Makes things in a game's world, and takes their looks. */
#ifndef GAME_SPAWNER_H
#define GAME_SPAWNER_H

#include "game/world.h"

#include <likeness/spawn.h>

/* For a world that has started already, fill in the first three fields and do not close it. */
typedef struct {
    World *world;
    lk_context *context;
    lk_spawn_options options;
    lk_error start_failure; /* If there is one, every look is the declared one. */
} Spawner;

/* Starts a world of its own. Close it even after a failure. `options` may be NULL. */
bool spawner_open(Spawner *spawner, const char *checkout, const lk_spawn_options *options, lk_error *error);
void spawner_close(Spawner *spawner);

/* The type that someone means by a path, if it can be spawned with these options. It lasts as the world does.
 */
const DmType *spawner_find(const Spawner *spawner, const char *path, lk_error *error);
/* Does once what spawning the type, or any below it, would do each time. Only for a world of its own. */
bool spawner_prepare(Spawner *spawner, const DmType *type, lk_error *error);

typedef struct {
    /* The caller sets these two. A portable look is slower to make, but holds the icons that were made for
     * it, and names the game's emissive plane. */
    bool is_portable;
    lk_warnings warnings;

    Look look; /* Zeroed if it is adult content, and that was not asked for. */
    Buffer name, description;
    bool is_declared;
} Spawned;

/* Free the result even after a failure. */
bool spawner_make(const Spawner *spawner, const DmType *type, Spawned *spawned, lk_error *error);
void spawned_free(const Spawner *spawner, Spawned *spawned);

/* A portable look, which is the caller's. Adult content that was not asked for is a failure. */
const lk_appearance *spawner_look(const Spawner *spawner, const DmType *type, lk_error *error);
/* The same, as JSON. */
bool spawner_json(const Spawner *spawner, const DmType *type, lk_bytes *json, lk_error *error);

#endif
