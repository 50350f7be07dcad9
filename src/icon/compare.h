/* Whether two icons show the same. */
#ifndef ICON_COMPARE_H
#define ICON_COMPARE_H

#include "icon/icon.h"

/* Compares sizes, states in order, and visible pixels, less rounding. If they differ, `difference` says how.
 */
bool icons_match(const lk_icon *icon, const lk_icon *expected, lk_error *difference);

#endif
