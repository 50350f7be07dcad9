#include "icon/export.h"

#include "pixel/gif_write.h"
#include "pixel/palette.h"

bool picture_export(PngEncoder *encoder, const lk_picture *picture, lk_format format, Buffer *out,
                    lk_error *error) {
    switch (format) {
    case LK_FORMAT_PNG:
        return encode_png_fast(encoder, &picture->sheet, out, error);
    case LK_FORMAT_APNG:
        return encode_apng(picture, out, error);
    case LK_FORMAT_GIF:
        return encode_gif(picture, out, error);
    case LK_FORMAT_DMI:
        return picture_export_dmi(NULL, picture, out, error);
    }
    return FAIL(error, LK_ERROR_INPUT, "no format has the number %d", (int)format);
}

void picture_warn_of_losses(const lk_picture *picture, lk_format format, const lk_warnings *warnings) {
    if (format != LK_FORMAT_GIF) {
        return;
    }
    Palette palette = {.count = 0};
    bool is_translucent = false;
    bool fits = palette_index(&palette, 0) >= 0;
    for (int64_t i = 0; i < rect_area(picture->sheet.area); i++) {
        Pixel pixel = picture->sheet.pixels[i];
        is_translucent |= pixel_alpha(pixel) % 255 != 0;
        fits = fits && palette_index(&palette, gif_pixel(pixel)) >= 0;
    }
    if (is_translucent) {
        report_warning(warnings, "a GIF cannot be translucent, so such pixels vanish or turn solid; an APNG "
                                 "keeps them, and so does a background");
    }
    if (!fits) {
        report_warning(warnings, "a GIF holds 255 colours, so some are changed; an APNG keeps them all");
    }
}

bool lk_picture_encode(const lk_picture *picture, lk_format format, lk_bytes *out, lk_error *error) {
    PngEncoder encoder = {0};
    Buffer file = {0};
    bool done = picture_export(&encoder, picture, format, &file, error);
    png_encoder_free(&encoder);
    return buffer_give_if(done, &file, out, error);
}
