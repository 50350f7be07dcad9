/* A picture as a file in any format. */
#ifndef ICON_EXPORT_H
#define ICON_EXPORT_H

#include "pixel/png_write.h"

/* Appends to `out`. Reusing the encoder makes a plain PNG cheaper. */
bool picture_export(PngEncoder *encoder, const lk_picture *picture, lk_format format, Buffer *out,
                    lk_error *error);
/* Quickly with an encoder, or as small as we can with NULL. */
bool picture_export_dmi(PngEncoder *encoder, const lk_picture *picture, Buffer *out, lk_error *error);
/* Tells of what the format cannot hold of this picture. */
void picture_warn_of_losses(const lk_picture *picture, lk_format format, const lk_warnings *warnings);

#endif
