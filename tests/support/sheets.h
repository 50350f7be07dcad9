/* Recipes, drawn into the fixture's folder. */
#ifndef SUPPORT_SHEETS_H
#define SUPPORT_SHEETS_H

#include "icon/icon.h"
#include "support/tiny_dmi.h"

#include <likeness/recipe.h>

/* The reply, or NULL with the fixture's error. Sheets are out/s_WxH.png or .dmi. */
char *try_sheet(Fixture *fixture, const char *sprites, lk_sheet_options options);
/* An icon's JSON, spelled as a game spells it. `transforms` may use ' for ". */
char *icon_json(Fixture *fixture, const char *file, const char *state, const char *transforms);

/* Free it. */
lk_icon *read_icon(Fixture *fixture, const char *name);
/* `image` counts as the file does: a frame's directions, then the next frame. */
Pixel icon_pixel(const lk_icon *icon, size_t state, int image, int x, int y);
/* Of the first image of a file. */
Pixel file_pixel(Fixture *fixture, const char *name, int x, int y);

#endif
