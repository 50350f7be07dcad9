/* A game keeps its players' saves and photos, its logs and its passwords in data, config and tmp.
 * Any .git counts as one of them, game or not, since it may hold a token. */
#ifndef BASE_PRIVATE_FOLDERS_H
#define BASE_PRIVATE_FOLDERS_H

#include "base/roots.h"

/* Whether an absolute path is in one of those folders of any game, or passes through one by way of links. A
 * game is a folder with a .dme or .dmb. What is under a root that lies in such a folder was given on purpose,
 * and is not private. Only the first `count` roots are heeded. */
bool is_private_path(const Roots *roots, size_t count, const char *path);
/* The same, for a path that has no links. */
bool is_private_as_spelt(const Roots *roots, size_t count, const char *path);
/* If a game's folders are links, where they lead is private too. Looks for games in the root, and in folders
 * up to `depth` below it. */
bool note_linked_folders(Roots *roots, const char *root, int depth, lk_error *error);

#endif
