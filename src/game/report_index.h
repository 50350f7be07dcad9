/* The index.json of a gallery's or a diff's folder. */
#ifndef GAME_REPORT_INDEX_H
#define GAME_REPORT_INDEX_H

#include "base/buffer.h"

/* Writes it into `folder`, which is open at `path`. Then removes the pictures that only the index which it
 * replaced names, so that the folder can be published as it is. */
bool report_index_save(int folder, const char *path, Buffer *index, lk_error *error);

#endif
