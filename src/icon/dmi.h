/* The DMI file: a PNG sheet of equal cells, with a description. */
#ifndef ICON_DMI_H
#define ICON_DMI_H

#include "base/buffer.h"
#include "icon/icon.h"
#include "pixel/png_write.h"

/* With `as_stored`, clear pixels keep their colours, and count as ink unless they are all zero. */
lk_icon *icon_decode(Span file, bool as_stored, lk_error *error);
/* Its size and its states' facts, with no images. It is many times quicker. */
lk_icon *icon_decode_facts(Span file, lk_error *error);

size_t count_images(const lk_icon_info *info, const IconState *states);
/* A view of one cell, with its top left at the origin. */
Image sheet_cell(const Image *sheet, const lk_icon_info *info, size_t index);

/* Straight pixels, placed within a cell whose top left is the origin. */
typedef Image ImageSource(const void *source, const IconState *state, int dir_index, int frame);

/* A copy of these states' facts and of their images, which are trimmed already. */
lk_icon *icon_assemble(const lk_icon_info *info, const IconState *states, ImageSource *image_of,
                       const void *source, lk_error *error);

/* Reads only the states' facts. It is quick with an encoder, or as small as we can make it with NULL. */
bool dmi_encode(PngEncoder *encoder, const lk_icon_info *info, const IconState *states, ImageSource *image_of,
                const void *source, Buffer *out, lk_error *error);
bool icon_encode(PngEncoder *encoder, const lk_icon *icon, Buffer *out, lk_error *error);

typedef struct {
    Span file;
    const char *name;
    bool is_in_place;
    const lk_warnings *warnings;
} IconCopy;

/* The smallest DMI of the file. Refuses one of which something would be lost. Errors do not name it. */
bool icon_copy(const IconCopy *job, lk_bytes *out, lk_error *error);

#endif
