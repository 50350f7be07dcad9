#include "game/live_spawn.h"

#include "game/listing.h"
#include "game/spawner.h"

bool wardrobe_has_game(const lk_wardrobe *wardrobe) {
    return game_of(wardrobe) != NULL;
}

const lk_appearance *live_spawn(const lk_wardrobe *wardrobe, const char *path,
                                const lk_spawn_options *options, lk_error *error) {
    const StartedGame *game = game_of(wardrobe);
    Spawner spawner = {game->world, game->context, .options = *options};
    const DmType *type = spawner_find(&spawner, path, error);
    return type ? spawner_look(&spawner, type, error) : NULL;
}
