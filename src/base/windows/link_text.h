#ifndef BASE_WINDOWS_LINK_TEXT_H
#define BASE_WINDOWS_LINK_TEXT_H

#include "base/roots.h"

/* Where a link leads, going by the text that NTFS keeps for it. False unless that is a path on a drive with a
 * letter, or one that runs from the link's own folder: a share has too many spellings to list. */
bool link_destination(Span folder, const char *text, bool is_relative, char out[PATH_SIZE]);
/* Whether the text is that of a folder where a disk of this computer is mounted. */
bool link_is_volume(const char *text);

#endif
