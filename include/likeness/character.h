/* Characters, and the rebuild that turns one into an appearance (docs/characters.md). A character is
 * immutable and reference counted, so threads may share one; each change gives a new one. It borrows its
 * wardrobe. */
#ifndef LIKENESS_CHARACTER_H
#define LIKENESS_CHARACTER_H

#include "wardrobe.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_character lk_character;

typedef struct lk_character_options {
    size_t size;
    const char *name; /* Messages begin with it; usually the file's. */
    lk_warnings warnings;
} lk_character_options;

/* "{}" is the default character. A value that is invalid, or that this wardrobe or this body cannot show, is
 * kept but not drawn, with a warning. An object that has keys but no preference is "Not a character". */
LK_API const lk_character *lk_character_parse(const lk_wardrobe *wardrobe, const char *json, size_t size,
                                              const lk_character_options *options, lk_error *error);

/* What a player starts with: the default character in underwear. */
LK_API const lk_character *lk_character_new(const lk_wardrobe *wardrobe, lk_error *error);

/* The same seed and wardrobe give the same character on every machine. */
LK_API const lk_character *lk_character_random(const lk_wardrobe *wardrobe, uint64_t seed, lk_error *error);
/* A random one in which the `locked` preferences look as they do in `character`, chosen or not. It keeps all
 * those that are not drawn. */
LK_API const lk_character *lk_character_shuffle(const lk_character *character, uint64_t seed,
                                                const char *const *locked, size_t locked_count,
                                                lk_error *error);

/* Returns its argument. */
LK_API const lk_character *lk_character_retain(const lk_character *character);
LK_API void lk_character_release(const lk_character *character);

/* What to save: the text as it was given, less white space. Borrowed from the character. */
LK_API const char *lk_character_json(const lk_character *character);
/* What it holds but cannot show: [{"key", "member", "name", "why", "cause"}]. Borrowed from the character. */
LK_API const char *lk_character_hidden(const lk_character *character);
/* What others may see: a character with only the name and what is drawn. */
LK_API bool lk_character_shareable(const lk_character *character, lk_bytes *out, lk_error *error);
/* What it comes to once the defaults are filled in, for an editor. */
LK_API bool lk_character_describe(const lk_character *character, lk_bytes *out, lk_error *error);
/* Borrowed from the wardrobe. NULL while it shows as a whole-image body, such as a silicon's. */
LK_API const char *lk_character_species(const lk_character *character);

/* ---- Changes ----
 * One that the wardrobe does not allow is refused whole. */

/* `patch` is a JSON merge patch (RFC 7396): objects merge, and null goes back to the default. */
LK_API const lk_character *lk_character_change(const lk_character *character, const char *patch, size_t size,
                                               lk_error *error);

/* Puts on one entry of the wardrobe, by its kind and its id or name, wherever it goes. */
LK_API const lk_character *lk_character_wear(const lk_character *character, const char *kind, const char *id,
                                             lk_error *error);

/* `limb` is "Head", "Chest", "Left Arm", "Right Arm", "Left Leg" or "Right Leg". NULL takes the style off. */
LK_API const lk_character *lk_character_restyle(const lk_character *character, const char *limb,
                                                const char *style, lk_error *error);
/* `colors` is four "#rrggbb" run together. NULL is the finish's own. */
LK_API const lk_character *lk_character_recolor(const lk_character *character, const char *limb,
                                                const char *colors, lk_error *error);
/* A patch that makes this limb what it is now: its augment, style and colours. */
LK_API bool lk_character_snapshot_limb(const lk_character *character, const char *limb, lk_bytes *out,
                                       lk_error *error);

/* False if a change to this preference never needs a rebuild. */
LK_API bool lk_preference_shows(const lk_wardrobe *wardrobe, const char *preference);

/* ---- The rebuild ---- */

typedef enum lk_outfit {
    LK_OUTFIT_CHOSEN = 0, /* The character's own preview mode. */
    LK_OUTFIT_JOB = 1,    /* The job's outfit, with the loadout in place of its items. */
    LK_OUTFIT_LOADOUT = 2,
    LK_OUTFIT_UNDERWEAR = 3,
    LK_OUTFIT_NAKED = 4
} lk_outfit;

typedef struct lk_dress_options {
    size_t size;
    lk_outfit outfit;
    const char *only; /* A limb such as "Left Arm", or a slot's id: that alone, at no height or size. */
    lk_warnings warnings;
} lk_dress_options;

/* A missing file is an error, and so is a limb's missing state. Any other missing state is a warning. */
LK_API const lk_appearance *lk_dress(lk_context *context, const lk_character *character,
                                     const lk_dress_options *options, lk_error *error);

/* Which limb each pixel of the bare body belongs to, as JSON. */
LK_API bool lk_character_regions(lk_renderer *renderer, const lk_character *character, lk_bytes *out,
                                 lk_error *error);

/* What lies beneath each limb and marking, for an editor that tries others on by itself, as JSON. */
LK_API bool lk_character_backdrops(lk_renderer *renderer, const lk_character *character, lk_bytes *out,
                                   lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
