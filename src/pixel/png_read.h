/* Decodes any PNG. */
#ifndef PIXEL_PNG_READ_H
#define PIXEL_PNG_READ_H

#include "base/buffer.h"
#include "pixel/image.h"

bool has_png_signature(const void *bytes, size_t size);
/* The area that its header gives, before anything is decoded. 0 without one. */
uint64_t png_claimed_pixels(const void *bytes, size_t size);
bool png_is_16_bit(const void *bytes, size_t size);
/* Whether it is an APNG of several frames. */
bool png_is_animated(const void *bytes, size_t size);

/* Gives straight pixels as they are stored, with no gamma applied. Clear ones keep their colours.
 * `description` gets the first text chunk with the keyword "Description", if there is one. */
bool decode_png(const void *bytes, size_t size, Image *image, Buffer *description, lk_error *error);
/* The same, but the image has only its area if the description comes before the pixels. */
bool decode_png_description(const void *bytes, size_t size, Image *image, Buffer *description,
                            lk_error *error);

#endif
