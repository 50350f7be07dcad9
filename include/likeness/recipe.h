/* iconforge's recipes and tgstation's greyscale configs, drawn with the arithmetic of BYOND's /icon procs.
 * docs/recipes.md has the formats and the replies, which are iconforge's. */
#ifndef LIKENESS_RECIPE_H
#define LIKENESS_RECIPE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Scratch memory for one thread at a time. Keep it from call to call. */
typedef struct lk_sheet_maker lk_sheet_maker;

typedef struct lk_sheet_maker_options {
    size_t size;
    /* Try an icon's path as the process itself would open it, before the roots. For trusted recipes only. */
    bool any_path;
    size_t threads; /* Above 1, so many threads decode the icons of a large sheet while it is drawn. */
    /* Asked before each sprite. Once it says yes, the call fails and writes nothing more. */
    bool (*should_stop)(void *user);
    void *user;
} lk_sheet_maker_options;

LK_API lk_sheet_maker *lk_sheet_maker_new(lk_context *context, const lk_sheet_maker_options *options,
                                          lk_error *error);
LK_API void lk_sheet_maker_free(lk_sheet_maker *maker);

typedef struct lk_sheet_options {
    size_t size;
    const char *source_name; /* What messages call the JSON. */
    bool as_dmi;
    bool flatten; /* South and the first frame only, as a PNG always is. */
    bool hash_icons;
    lk_warnings failures; /* Hears each line of the reply's "error". */
    bool
        warns_of_sprites; /* Name failed sprites in a list, the reply's "warnings", and not in its "error". */
} lk_sheet_options;

/* Writes FOLDER/NAME_WxH.png or .dmi for each size of sprite, and replies with JSON that says where each
 * went. A sprite or sheet that fails is left out and named in the reply's "error"; that is still success. */
LK_API bool lk_sheet_generate(lk_sheet_maker *maker, const char *sprites, size_t size, const char *folder,
                              const char *name, const lk_sheet_options *options, lk_bytes *reply,
                              lk_error *error);

/* Writes one sheet, of the sprites that are the size of the first, which must not fail. */
LK_API bool lk_sheet_generate_file(lk_sheet_maker *maker, const char *sprites, size_t size, const char *path,
                                   const lk_sheet_options *options, lk_bytes *reply, lk_error *error);

/* Replies whether the two hashes of an earlier reply still describe these sprites and their icons. */
LK_API bool lk_sheet_check(lk_sheet_maker *maker, const char *sprites, size_t size, const char *sprites_hash,
                           const char *dmi_hashes, lk_bytes *reply, lk_error *error);

/* Greyscale configs by id. Any number of threads may share one set. */
typedef struct lk_greyscale_set lk_greyscale_set;

LK_API lk_greyscale_set *lk_greyscale_set_new(lk_error *error);
LK_API void lk_greyscale_set_free(lk_greyscale_set *set);

/* Replaces any config with this id. Those that it refers to may be added later. */
LK_API bool lk_greyscale_add(lk_sheet_maker *maker, lk_greyscale_set *set, const char *id, const char *json,
                             size_t size, const char *template_path, lk_error *error);

/* Every state of the config as one DMI. `colors` is like "#ff0000#00ff00". */
LK_API bool lk_greyscale_draw(lk_sheet_maker *maker, lk_greyscale_set *set, const char *id,
                              const char *colors, lk_bytes *dmi, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
