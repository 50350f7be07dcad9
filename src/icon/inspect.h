/* One state as a picture. */
#ifndef ICON_INSPECT_H
#define ICON_INSPECT_H

#include "icon/icon.h"

/* lk_icon_extract, for a state that its name may not single out. The frame must exist. */
lk_picture *icon_extract_state(const lk_icon *icon, const IconState *state, const lk_extract_options *options,
                               lk_error *error);

#endif
