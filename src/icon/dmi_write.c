/* From states and images to a DMI file. */
#include "base/bounds.h"
#include "icon/description.h"
#include "icon/dmi.h"
#include "pixel/png_write.h"

#include <math.h>

/* Nearly square, as Dream Maker lays it out, unless the spare cells would pass the limit on an image. */
static bool new_sheet(Image *sheet, const lk_icon_info *info, int64_t images, lk_error *error) {
    int64_t columns = (int64_t)ceil(sqrt((double)images));
    int64_t cell_pixels = (int64_t)info->width * info->height;
    while (columns > 1 && (images + columns - 1) / columns * columns * cell_pixels > MAX_IMAGE_PIXELS) {
        columns--;
    }
    return image_new(sheet, columns * info->width, (images + columns - 1) / columns * info->height, error);
}

bool dmi_encode(PngEncoder *encoder, const lk_icon_info *info, const IconState *states, ImageSource *image_of,
                const void *source, Buffer *out, lk_error *error) {
    size_t images = count_images(info, states);
    Image sheet;
    if (!check_image_count((int64_t)images, error) ||
        !new_sheet(&sheet, info, (int64_t)MAX(images, 1), error)) {
        return false;
    }
    size_t index = 0;
    for (const IconState *state = states; state < states + info->state_count; state++) {
        for (int i = 0; i < state->facts.dirs * state->facts.frames; i++) {
            Image cell = sheet_cell(&sheet, info, index++);
            Image image = image_of(source, state, i % state->facts.dirs, i / state->facts.dirs);
            image_copy(&cell, &image);
        }
    }
    Buffer description = {0};
    description_write(&description, info, states);
    bool done = buffer_finish(&description, error) &&
                (description.size <= MAX_DESCRIPTION_BYTES ||
                 FAIL(error, LK_ERROR_LIMIT, "the description would pass the limit of 4 MiB"));
    Span text = {description.data, description.size};
    done = done && (encoder ? encode_png_described(encoder, &sheet, text, out, error)
                            : encode_png_small(&sheet, text, out, error));
    buffer_free(&description);
    image_free(&sheet);
    return done;
}

static Image image_of_icon(const void *icon, const IconState *state, int dir_index, int frame) {
    return icon_image(icon, state, dir_index, frame);
}

bool lk_icon_encode(const lk_icon *icon, lk_bytes *out, lk_error *error) {
    Buffer file = {0};
    return buffer_give_if(dmi_encode(NULL, &icon->info, icon->states, image_of_icon, icon, &file, error),
                          &file, out, error);
}

bool lk_icon_copy(const char *from, const char *to, lk_error *error) {
    Buffer original = {0};
    lk_bytes copy = {0};
    lk_icon *icon = icon_read_file(from, &original, error);
    bool done = (icon && lk_icon_encode(icon, &copy, error)) || FAIL_WITHIN(error, "%s", from);
    if (done) {
        bool original_wins = !icon->is_plain_png && original.size < copy.size;
        done = original_wins ? lk_write_file(to, original.data, original.size, error)
                             : lk_write_file(to, copy.data, copy.size, error);
    }
    lk_bytes_free(&copy);
    lk_icon_free(icon);
    buffer_free(&original);
    return done;
}
