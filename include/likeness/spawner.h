/* A game that is started once to spawn many types (docs/tools.md). Any number of threads may share one, and
 * take turns. */
#ifndef LIKENESS_SPAWNER_H
#define LIKENESS_SPAWNER_H

#include "spawn.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_spawner lk_spawner;

/* `checkout` is a game's folder, or its .dme file. Of the options, only `allows_adult_content` and `log`
 * apply.
 */
LK_API lk_spawner *lk_spawner_open(const char *checkout, const lk_spawn_options *options, lk_error *error);
LK_API void lk_spawner_free(lk_spawner *spawner);

/* As lk_spawn, but `allows_adult_content` was settled at the start. No look depends on an earlier one. */
LK_API bool lk_spawner_spawn(lk_spawner *spawner, const char *type, const lk_spawn_options *options,
                             lk_bytes *look, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
