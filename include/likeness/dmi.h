/* Between DMI files and plain pixels, for programs that make or alter icons.
 *
 * A state's pixels are all of its images, one after another: frame by frame, and within a frame south, north,
 * east, west, southeast, southwest, northeast, northwest. Each is laid out as lk_picture_pixels says. */
#ifndef LIKENESS_DMI_H
#define LIKENESS_DMI_H

#include "icon.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The pixels of the state with this index. */
LK_API bool lk_icon_state_pixels(const lk_icon *icon, size_t index, lk_bytes *out, lk_error *error);

/* What a reader may not expect of this icon, such as that it was an APNG, or NULL. `name` is its file's. The
 * text is borrowed for ever. */
LK_API const char *lk_icon_caveat(const lk_icon *icon, const char *name);

/* The smallest DMI that we can make. `states` and `pixels` have an entry for each state, and each entry of
 * `pixels` is aligned to four bytes. */
LK_API bool lk_dmi_encode(const lk_icon_info *info, const lk_icon_state *states, const void *const *pixels,
                          lk_bytes *out, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
