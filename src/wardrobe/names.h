/* Every icon that a wardrobe can ask for. */
#ifndef WARDROBE_NAMES_H
#define WARDROBE_NAMES_H

#include "base/roots.h"

#include <likeness/wardrobe.h>

/* Adds to the roots' names each file that some character could be drawn from: variables take each of their
 * cases, and a greyscale path stands for its configs and templates. */
bool wardrobe_name_files(const lk_wardrobe *wardrobe, Roots *roots, lk_error *error);

#endif
