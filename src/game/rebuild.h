/* A character's look, as a game's own procs make it. */
#ifndef GAME_REBUILD_H
#define GAME_REBUILD_H

#include "game/world.h"

/* `request` is {"character": format 1, "outfit": in place of its preview_pref}, for the adapter's dress().
 * The look is the caller's, in `context`, and holds the icons that were made for it. `warnings` may be NULL.
 * It gets what the game would not take, and each line of each run-time error and its stack. */
const lk_appearance *game_rebuild(World *world, lk_context *context, Span request,
                                  const lk_warnings *warnings, lk_error *error);

/* For a WorldReader: a copy in `context` that needs the world no longer, node for node the same tree. */
const lk_appearance *keep_look(const World *world, Vm *vm, const Look *look, lk_context *context,
                               lk_error *error);

#endif
