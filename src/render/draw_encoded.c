/* Apart from draw.c, since a game's library has no GIF writer. */
#include "icon/export.h"
#include "render/renderer.h"

bool lk_draw_encoded(lk_renderer *renderer, const lk_appearance *look, const lk_draw_options *options,
                     lk_format format, lk_bytes *out, lk_error *error) {
    Buffer file = {0};
    lk_picture *picture = lk_draw(renderer, look, options, error);
    if (picture) {
        picture_warn_of_losses(picture, format, &renderer->options.warnings);
    }
    bool done = picture && picture_export(&renderer->encoder, picture, format, &file, error);
    lk_picture_free(picture);
    return buffer_give_if(done, &file, out, error);
}
