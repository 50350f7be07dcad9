/* Any type of a game, as it looks once the game's own code has initialised it (docs/tools.md). */
#ifndef LIKENESS_SPAWN_H
#define LIKENESS_SPAWN_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_spawn_options {
    size_t size;
    const char *const *vars; /* Each is "name=value", and is set before New(). */
    size_t var_count;
    const char *species; /* Of a human or a wearer: its id, name or path. */
    bool worn;           /* Shows a human who wears or holds the item. */
    bool allows_adult_content;
    lk_warnings warnings; /* Such as that the look is only the declared one. */
    lk_warnings log;      /* Gets the game's run-time errors with their stacks, and its world.log. */
} lk_spawn_options;

/* `checkout` is a game's folder, or its .dme file. `type` is the path of an object, a mob, a turf or an
 * outfit. Gives the look as JSON, to be drawn with that folder as a root. */
LK_API bool lk_spawn(const char *checkout, const char *type, const lk_spawn_options *options, lk_bytes *look,
                     lk_error *error);

/* All of it is borrowed for the call. */
typedef struct lk_gallery_progress {
    size_t done, total; /* Types, this one included. */
    const char *type;
    const char *failure; /* Why it has no picture, or NULL. */
    bool is_declared;    /* It could not be initialised, so the picture is of its declared appearance. */
    bool is_left_out;    /* As adult content. */
} lk_gallery_progress;

typedef struct lk_gallery_options {
    size_t size;
    /* Its warnings get only what concerns the whole gallery. Each type's own are in the index. */
    const lk_spawn_options *spawn;
    /* Default: animated, at its own size. A `facing` of 0 is each thing's own, unless `all_facings` is set.
     */
    const lk_draw_options *draw;
    bool all_facings;
    lk_format format; /* A PNG that moves is an APNG, under the same name. A page cannot show a DMI. */
    /* Called after each type. False ends the run with that error. */
    bool (*progress)(void *user, const lk_gallery_progress *progress, lk_error *error);
    void *user;
} lk_gallery_options;

/* Writes a picture of the type and of each below it, with index.json and index.html. A type that cannot be
 * drawn is no failure of the call. */
LK_API bool lk_gallery(const char *checkout, const char *type, const char *folder,
                       const lk_gallery_options *options, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
