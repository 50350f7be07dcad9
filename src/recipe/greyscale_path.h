/* Greyscale configs as icon paths: CONFIG.json[|TEMPLATE.dmi][|ID=CONFIG.json|TEMPLATE.dmi]...[#COLOUR]... */
#ifndef RECIPE_GREYSCALE_PATH_H
#define RECIPE_GREYSCALE_PATH_H

#include "icon/library.h"

#include <likeness/core.h>

bool is_greyscale_path(const char *name);

/* The paths start at a root. The first config's id is its path. */
typedef bool ConfigVisit(void *state, const char *id, const char *path, const char *template_path,
                         lk_error *error);
/* Visits each config that the name holds, and reads no file. */
bool greyscale_path_visit(const char *name, ConfigVisit *visit, void *state, lk_error *error);

extern const IconMaker greyscale_maker;

#endif
