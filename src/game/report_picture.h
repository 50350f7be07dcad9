/* A picture for a gallery or a diff, which has thousands. */
#ifndef GAME_REPORT_PICTURE_H
#define GAME_REPORT_PICTURE_H

#include <likeness/render.h>

/* lk_draw, but an animation that is too long is drawn still, with a warning. */
lk_picture *report_picture_draw(lk_renderer *renderer, const lk_appearance *look, lk_draw_options options,
                                lk_error *error);
bool report_picture_is_blank(const lk_picture *picture);

#endif
