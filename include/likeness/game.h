/* A game's checkout, whose own code lists its choices and dresses its characters (docs/game.md). One thread
 * at a time may use a game. The wardrobes that it makes do not borrow from it. */
#ifndef LIKENESS_GAME_H
#define LIKENESS_GAME_H

#include "character.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_game lk_game;

/* `checkout` is its folder, or its .dme file. No code is read yet. */
LK_API lk_game *lk_game_open(const char *checkout, lk_error *error);
LK_API void lk_game_free(lk_game *game);

/* Absolute, and borrowed. The wardrobe's icon paths start here, so make it a root of the context. */
LK_API const char *lk_game_folder(const lk_game *game);

/* For the wardrobes that are made from now on. It is off at first. */
LK_API void lk_game_allow_adult_content(lk_game *game, bool is_allowed);

/* Starts the checkout as it is now, and lists its choices. The wardrobe keeps that game running, and lk_dress
 * has it dress the wardrobe's characters. Call again after a save; a failure spoils nothing. The `files` and
 * `warnings` of `options` apply, and the files are stacked on the game's wardrobe. */
LK_API lk_wardrobe *lk_game_wardrobe(lk_game *game, const lk_wardrobe_options *options, lk_error *error);
/* The context that a game's wardrobe works in, whose roots are the checkout and the wardrobe's folders.
 * Dressing in it saves copying each look. Borrowed from the wardrobe, and NULL for one that is no game's. */
LK_API lk_context *lk_game_context(const lk_wardrobe *wardrobe);

/* These tell of the latest wardrobe. They are borrowed until the next, and NULL past the end. */

/* The absolute path of each file of code that it depends on. */
LK_API const char *lk_game_file(const lk_game *game, size_t index);
/* "what: why", for each of the game's preferences that is not offered. */
LK_API const char *lk_game_omission(const lk_game *game, size_t index);

/* Reads the file that a tgstation-family game exports for a player, and gives
 * [{"slot", "name", "character", "unmatched": ["preference: why"]}]. Each character is one that
 * lk_character_parse takes. */
LK_API bool lk_import_preferences(const lk_wardrobe *wardrobe, const char *json, size_t size,
                                  const lk_character_options *options, lk_bytes *out, lk_error *error);
/* The other way, for characters of a game's wardrobe: a file that the game loads, with the first in slot 1. A
 * NULL character leaves its slot empty. `warnings` may be NULL, and gets what the game's save cannot hold. */
LK_API bool lk_export_preferences(const lk_character *const *characters, size_t count,
                                  const lk_warnings *warnings, lk_bytes *out, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
