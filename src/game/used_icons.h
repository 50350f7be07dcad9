/* The icon files that a game read as it started. It may have kept their states' names, or what it made of
 * their pixels, and only another start-up renews those. */
#ifndef GAME_USED_ICONS_H
#define GAME_USED_ICONS_H

#include "base/arena.h"
#include "base/buffer.h"

#include <likeness/core.h>

typedef struct {
    Buffer uses;
    Arena names;
} UsedIcons;

/* Call it before anything is drawn. */
bool used_icons_note(UsedIcons *used, lk_context *context, lk_error *error);
void used_icons_free(UsedIcons *used);
/* Whether the file at this absolute path no longer has what was read from it. */
bool used_icons_are_stale(const UsedIcons *used, const char *path);

#endif
