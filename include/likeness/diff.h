/* What a change does to a game's pictures (docs/tools.md). */
#ifndef LIKENESS_DIFF_H
#define LIKENESS_DIFF_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_diff_options {
    size_t size;
    /* A git revision. The old side is then `old_path` as it was at that revision. This runs the program git,
     * and keeps that side in a temporary folder for the length of the call. */
    const char *since;
    bool states_only; /* Runs none of the game's code. */
    bool all_types;   /* Compares every type, and not only those that the change is seen to reach. */
    bool allows_adult_content;
    const char *url; /* Where the folder will be published, for the pictures in the Markdown. */
    lk_warnings warnings;
    /* Called as types are compared. `total` may grow. */
    void (*progress)(void *user, size_t done, size_t total);
    void *user;
} lk_diff_options;

/* Compares two DMIs, or two checkouts. Writes index.json, index.html, index.md and the pictures into
 * `folder`. `summary` gets one line that counts the differences, and may be NULL. Differences are no failure.
 */
LK_API bool lk_diff(const char *old_path, const char *new_path, const char *folder,
                    const lk_diff_options *options, lk_bytes *summary, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
