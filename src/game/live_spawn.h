/* Spawns a type in the game that a wardrobe was listed from, while it goes on dressing characters. */
#ifndef GAME_LIVE_SPAWN_H
#define GAME_LIVE_SPAWN_H

#include <likeness/likeness.h>
#include <likeness/spawn.h>

bool wardrobe_has_game(const lk_wardrobe *wardrobe);
/* The look is the caller's. */
const lk_appearance *live_spawn(const lk_wardrobe *wardrobe, const char *path,
                                const lk_spawn_options *options, lk_error *error);

#endif
