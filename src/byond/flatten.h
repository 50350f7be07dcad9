/* The picture that tgstation's getFlatIcon() gives, which is not the client's. docs/byond.md has its rules.
 */
#ifndef BYOND_FLATTEN_H
#define BYOND_FLATTEN_H

#include <likeness/render.h>

/* `defaults` stands in for a parent: its dir, icon, state, blend mode and colour count. Leaves `*picture`
 * NULL for a look that has no image and no children. */
bool flatten(lk_renderer *renderer, const lk_appearance *look, const lk_appearance *defaults, bool is_still,
             lk_picture **picture, lk_error *error);

#endif
