/* Has a game dress its wardrobe's characters. */
#ifndef GAME_HOOKS_H
#define GAME_HOOKS_H

#include "game/world.h"
#include "wardrobe/game_hooks.h"

typedef struct {
    GameHooks base;
    World *world;
    lk_context *context; /* The world's. */
} WorldHooks;

/* Borrows both, and leaves `close` to the caller. */
void world_hooks_init(WorldHooks *hooks, World *world, lk_context *context);
void world_hooks_free(WorldHooks *hooks);

#endif
