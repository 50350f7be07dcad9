/* What the command line and the server need of an lk_game, beyond its public calls. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "base/json.h"

#include <likeness/game.h>

/* Icon roots that come before the checkout. Borrowed. */
void game_set_roots(lk_game *game, const char *const *roots, size_t count);

/* Its wardrobes will lack what only an editor shows, such as what each job issues, and be quicker to make. */
void game_list_briefly(lk_game *game);

/* lk_game_wardrobe for the one character in this text. It is quicker, as it may lack all that the character
 * does not name. The text need not be sound. */
lk_wardrobe *game_wardrobe_about(lk_game *game, const lk_wardrobe_options *options, Span character,
                                 lk_error *error);

/* Each of these has the game that the latest wardrobe keeps running take up a saved file, by its absolute
 * path. They set `needs_restart` if only a new wardrobe would show all of the change. */
bool game_reload_code(lk_game *game, const char *path, bool *needs_restart, lk_error *error);
void game_reload_icon(lk_game *game, const char *path, bool *needs_restart);

#endif
