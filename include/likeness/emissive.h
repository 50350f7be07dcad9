/* Glow masks, and grouping them so that they stay on their sprites (docs/looks.md).
 * All of these are pure: they return a new reference and alter nothing. */
#ifndef LIKENESS_EMISSIVE_H
#define LIKENESS_EMISSIVE_H

#include "appearance.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { LK_EMISSIVE_PLANE = 13, LK_OVERLAY_LIMIT = 180 };

typedef enum lk_mask { LK_MASK_BLOOM = 0, LK_MASK_GLOW = 1, LK_MASK_BLOCKER = 2 } lk_mask;

/* A mask to put beside `sprite`, with its icon, state, direction, layer, offsets, transform, alpha and
 * filters. */
LK_API const lk_appearance *lk_emissive_mask(const lk_appearance *sprite, lk_mask kind, int plane,
                                             lk_error *error);

typedef enum lk_pass { LK_PASS_NONE = 0, LK_PASS_WORN = 1, LK_PASS_BODY = 2 } lk_pass;

/* The pass for a slot such as "head", "hands", "underwear", "bodyparts" or "hair". */
LK_API lk_pass lk_emissive_pass(const char *slot);

/* `slot` with its overlays grouped. Its `emissive_plane` says which of them are masks. */
LK_API const lk_appearance *lk_emissive_group(const lk_appearance *slot, lk_pass pass, lk_error *error);

/* Adds `offset` to every plane that does not float, and to `emissive_plane`, as a change of z-level does. */
LK_API const lk_appearance *lk_appearance_shift_planes(const lk_appearance *appearance, int offset,
                                                       lk_error *error);

/* Empty while the top-level overlays are fewer than `limit`. From there on, when the game would drop them
 * all, a heading and a line for each, naming the first sprite inside any holder. */
LK_API bool lk_overlay_report(const lk_appearance *appearance, size_t limit, lk_bytes *out, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
