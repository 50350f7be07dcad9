/* Has a game dress its wardrobe's characters. */
#ifndef GAME_OUTFITTER_H
#define GAME_OUTFITTER_H

#include "game/world.h"
#include "wardrobe/outfitter.h"

typedef struct {
    Outfitter base;
    World *world;
    lk_context *context; /* The world's. */
} GameOutfitter;

/* Borrows both, and leaves `close` to the caller. */
void game_outfitter_init(GameOutfitter *outfitter, World *world, lk_context *context);
void game_outfitter_free(GameOutfitter *outfitter);

#endif
