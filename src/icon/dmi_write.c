/* From states and images to a DMI file. */
#include "base/bounds.h"
#include "base/file.h"
#include "icon/description.h"
#include "icon/dmi.h"
#include "pixel/png_read.h"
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

bool icon_encode(PngEncoder *encoder, const lk_icon *icon, Buffer *out, lk_error *error) {
    return dmi_encode(encoder, &icon->info, icon->states, image_of_icon, icon, out, error);
}

bool lk_icon_encode(const lk_icon *icon, lk_bytes *out, lk_error *error) {
    Buffer file = {0};
    return buffer_give_if(icon_encode(NULL, icon, &file, error), &file, out, error);
}

static bool check_losses(const IconCopy *job, const lk_icon *icon, lk_error *error) {
    if (icon->is_apng) {
        return FAIL(error, LK_ERROR_INPUT, "it is an animated PNG, whose later frames a copy would lose");
    }
    bool is_deep = png_is_16_bit(job->file.start, job->file.length);
    if (is_deep && job->is_in_place) {
        return FAIL(error, LK_ERROR_INPUT,
                    "it has 16 bits a channel, and a copy has 8; write to another file");
    }
    if (is_deep) {
        report_warning(job->warnings, "it has 16 bits a channel, and a copy has 8");
    }
    if (icon_caveat(icon, job->name)) {
        report_warning(job->warnings, "%s", icon_caveat(icon, job->name));
    }
    return true;
}

bool icon_copy(const IconCopy *job, lk_bytes *out, lk_error *error) {
    lk_icon *icon = icon_decode(job->file, false, error);
    bool done = icon && check_losses(job, icon, error) && lk_icon_encode(icon, out, error);
    if (done && !icon->is_plain_png && job->file.length < out->size) {
        memcpy(out->data, job->file.start, job->file.length);
        out->size = job->file.length;
        out->data[out->size] = '\0';
    }
    lk_icon_free(icon);
    return done;
}

static bool is_same_file(const char *first, const char *second) {
    FileStamp stamps[2];
    return file_stamp(first, &stamps[0]) && file_stamp(second, &stamps[1]) &&
           memcmp(&stamps[0], &stamps[1], sizeof *stamps) == 0;
}

bool lk_icon_copy(const char *from, const char *to, lk_error *error) {
    Buffer original = {0};
    lk_bytes copy = {0};
    bool done = file_read(from, MAX_ICON_FILE_BYTES, &original, error);
    IconCopy job = {{original.data, original.size}, from, is_same_file(from, to), NULL};
    done = ((done && icon_copy(&job, &copy, error)) || FAIL_WITHIN(error, "%s", from)) &&
           lk_write_file(to, copy.data, copy.size, error);
    lk_bytes_free(&copy);
    buffer_free(&original);
    return done;
}
