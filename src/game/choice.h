/* The wardrobe and the icon roots that the user of the command line or the server has chosen. */
#ifndef GAME_CHOICE_H
#define GAME_CHOICE_H

#include "game/game.h"

/* The files, stacked on the game's wardrobe or, without a game, on nothing. `character` may be empty, or else
 * is the only one that the wardrobe is for. */
lk_wardrobe *load_chosen_wardrobe(lk_game *game, const char *const *files, size_t file_count, Span character,
                                  lk_warnings warnings, lk_error *error);
/* For a wardrobe that is no game's. Its roots are those given, then the wardrobe's own folders. */
lk_context *open_chosen_roots(const char *const *given, size_t given_count, const lk_wardrobe *wardrobe,
                              lk_error *error);

#endif
