/* What --game, --wardrobe and --root come to together. Wherever it is taken, `game` may be NULL. */
#ifndef GAME_CHOICE_H
#define GAME_CHOICE_H

#include <likeness/game.h>

/* The files, stacked on the game's wardrobe if there is one. */
lk_wardrobe *load_chosen_wardrobe(lk_game *game, const char *const *files, size_t file_count,
                                  lk_warnings warnings, lk_error *error);
/* Over the given roots, then the game's folder, then the wardrobes' own. */
lk_context *open_chosen_roots(const char *const *given, size_t given_count, const lk_game *game,
                              const lk_wardrobe *wardrobe, lk_error *error);

#endif
