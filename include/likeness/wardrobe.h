/* The catalogue that characters choose from (docs/wardrobe.md). A wardrobe is immutable, so threads may share
 * one. It names its icons by path and belongs to no context. */
#ifndef LIKENESS_WARDROBE_H
#define LIKENESS_WARDROBE_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_wardrobe lk_wardrobe;

typedef struct lk_wardrobe_options {
    size_t size;
    const char *json; /* A wardrobe as text, beneath the files. It can include only built-in ones. */
    size_t json_size;
    const char *json_name; /* For messages. */
    const char *const
        *files; /* Stacked in order. "builtin" is ours, and is the default if nothing is given. */
    size_t file_count;
    lk_warnings warnings;
} lk_wardrobe_options;

LK_API lk_wardrobe *lk_wardrobe_load(const lk_wardrobe_options *options, lk_error *error);
/* Free its characters first. */
LK_API void lk_wardrobe_free(lk_wardrobe *wardrobe);

/* The folders of the files that it was read from, topmost first, to use as icon roots. Borrowed; NULL past
 * the last. */
LK_API const char *lk_wardrobe_folder(const lk_wardrobe *wardrobe, size_t index);

/* [{"kind", "id", "name"}], with "slot" where there is one. */
LK_API bool lk_wardrobe_list(const lk_wardrobe *wardrobe, lk_bytes *out, lk_error *error);
/* All that an editor needs to offer the choices: slots, swatches, and entries with colours and presets. */
LK_API bool lk_wardrobe_catalogue(const lk_wardrobe *wardrobe, lk_bytes *out, lk_error *error);

/* Reports each file and state that some character would need and that is missing, and counts them. False only
 * if the check itself could not be made. */
LK_API bool lk_wardrobe_check(const lk_wardrobe *wardrobe, lk_context *context, const lk_warnings *faults,
                              size_t *count, lk_error *error);

/* The floor tile with this id or name. NULL is the default one. */
LK_API const lk_appearance *lk_wardrobe_background(const lk_wardrobe *wardrobe, lk_context *context,
                                                   const char *id, lk_error *error);

typedef enum lk_sheet { LK_SHEET_PAINT = 0, LK_SHEET_BRANDS = 1 } lk_sheet;

/* The limb sprites from which an editor draws finishes or brands by itself: a PNG, and JSON that gives each
 * sprite's place in it. The paint sheet has only the silhouette while finishes are not offered. A limb whose
 * art is missing is left out. */
LK_API bool lk_wardrobe_sheet(const lk_wardrobe *wardrobe, lk_context *context, lk_sheet sheet, lk_bytes *png,
                              lk_bytes *index, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
