/* Apart from export.c, since a game's library has no GIF writer. */
#include "base/bounds.h"
#include "icon/dmi.h"
#include "icon/export.h"

#include <stdlib.h>

static Image image_of_picture(const void *picture, const IconState *state, int dir_index, int frame) {
    (void)state;
    return picture_cell(picture, frame, dir_index);
}

bool picture_export_dmi(PngEncoder *encoder, const lk_picture *picture, Buffer *out, lk_error *error) {
    const lk_picture_info *info = &picture->info;
    if (info->frames > MAX_STATE_FRAMES) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d frames in a state", MAX_STATE_FRAMES);
    }
    double *delays = calloc((size_t)info->frames, sizeof *delays);
    if (!delays) {
        return FAIL_MEMORY(error);
    }
    for (int frame = 0; frame < info->frames; frame++) {
        delays[frame] = info->frames > 1 ? picture->frame_ms[frame] / 100.0 : 1;
    }
    IconState state = {.facts = {.name = "",
                                 .dirs = info->facings,
                                 .frames = info->frames,
                                 .delays = delays,
                                 .loop = info->frames > 1 ? info->plays : 0}};
    bool done = dmi_encode(encoder, &(lk_icon_info){info->facing_width, info->height, 1}, &state,
                           image_of_picture, picture, out, error);
    free(delays);
    return done;
}
