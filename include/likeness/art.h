/* Pixel art as reviewable text, compiled to DMI files (docs/icons.md). */
#ifndef LIKENESS_ART_H
#define LIKENESS_ART_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Gets one DMI: a file name such as "hair.dmi", and bytes that last until it returns. False stops the
 * build. */
typedef bool lk_sheet_sink(void *user, const char *name, const void *dmi, size_t size, lk_error *error);

/* Compiles every .art file in the folder. No DMI is given until all of them have been read without fault.
 * The same sources give the same DMIs, in the same order. */
LK_API bool lk_art_build(const char *folder, lk_sheet_sink *sink, void *user, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
