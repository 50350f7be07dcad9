/* A started game, and the wardrobe that its adapter lists. */
#ifndef GAME_LISTING_H
#define GAME_LISTING_H

#include "base/json.h"
#include "game/world.h"

#include <likeness/wardrobe.h>
#include <stdatomic.h>

/* Each wardrobe that was listed in it holds a reference. */
typedef struct {
    atomic_uint references;
    Checkout checkout;
    bool allows_adult_content;
    World *world;
    lk_context *context;
    bool lists_briefly; /* Without what only an editor shows. */
} StartedGame;

/* The options' context is ignored: it makes its own, over `roots` and then the checkout. */
StartedGame *game_start(WorldOptions options, const char *const *roots, size_t root_count, lk_error *error);
void game_release(StartedGame *game);

/* The `files` and `warnings` of `options` apply. With `about`, which is a character, the listing may lack
 * whatever that does not name, and is quicker. */
lk_wardrobe *game_list(StartedGame *game, const lk_wardrobe_options *options, const Json *about,
                       lk_error *error);

/* NULL unless the wardrobe is a game's. Borrowed from it. */
StartedGame *game_of(const lk_wardrobe *wardrobe);

#endif
