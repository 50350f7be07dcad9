/* Appearances: everything that decides how a thing looks, under BYOND's var names (docs/looks.md).
 *
 * An appearance is immutable and interned: within one context, equal content is the same pointer, so compare
 * with ==. It is reference counted, and recycled when its last reference goes. Threads may share appearances
 * freely. Never mix appearances of two contexts. */
#ifndef LIKENESS_APPEARANCE_H
#define LIKENESS_APPEARANCE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_appearance lk_appearance;

/* Returns its argument. */
LK_API const lk_appearance *lk_appearance_retain(const lk_appearance *appearance);
LK_API void lk_appearance_release(const lk_appearance *appearance);

/* What BYOND makes of a bare icon or state added as an overlay. Either may be NULL. */
LK_API const lk_appearance *lk_appearance_new(lk_context *context, const char *icon, const char *icon_state,
                                              lk_error *error);

/* ---- As JSON ---- */

typedef struct lk_parse_options {
    size_t size;
    const char *name;              /* Messages begin with it; usually the file's. */
    const lk_appearance *defaults; /* Gives the root's vars that the text leaves out. */
    lk_warnings warnings;
} lk_parse_options;

LK_API const lk_appearance *lk_appearance_parse(lk_context *context, const char *json, size_t size,
                                                const lk_parse_options *options, lk_error *error);

/* Writes the root's vars that differ from `defaults`, or from an overlay's if that is NULL. Parsing the
 * result with the same defaults gives the same appearance. */
LK_API bool lk_appearance_save(const lk_appearance *appearance, const lk_appearance *defaults, lk_bytes *out,
                               lk_error *error);

/* ---- Reading ---- */

/* Above zero, and never reused within the context. */
LK_API uint64_t lk_appearance_id(const lk_appearance *appearance);
/* 32 hex digits and a NUL, the same for equal content in any process. */
LK_API bool lk_appearance_hash(const lk_appearance *appearance, char out[33], lk_error *error);

/* Borrowed. NULL if it is unset, or if `var` is no text var. */
LK_API const char *lk_appearance_text(const lk_appearance *appearance, const char *var);
/* NaN if `var` is no number var. */
LK_API double lk_appearance_number(const lk_appearance *appearance, const char *var);
/* Any var. */
LK_API bool lk_appearance_json(const lk_appearance *appearance, const char *var, lk_bytes *out,
                               lk_error *error);

typedef enum lk_children { LK_OVERLAYS = 0, LK_UNDERLAYS = 1, LK_VIS_CONTENTS = 2 } lk_children;

/* Interned as appearances are, so equal lists are one pointer. NULL is the empty list. */
typedef struct lk_list lk_list;

/* Borrowed from the appearance, as are the entries. */
LK_API const lk_list *lk_appearance_children(const lk_appearance *appearance, lk_children which);
LK_API size_t lk_list_count(const lk_list *list);
/* NULL past the end. */
LK_API const lk_appearance *lk_list_get(const lk_list *list, size_t index);
/* 0 for the empty list. */
LK_API uint64_t lk_list_id(const lk_list *list);

/* ---- Editing ----
 * An object is a changeable set of vars, as an atom or a mutable appearance is. Changing or moving one
 * creates no appearance; taking its appearance costs one lookup however much has changed. One thread at a
 * time may use an object. A call that fails leaves it as it was. */

typedef struct lk_object lk_object;

/* Starts with the vars of `type`, or of an overlay if that is NULL. */
LK_API lk_object *lk_object_new(lk_context *context, const lk_appearance *type, lk_error *error);
LK_API void lk_object_free(lk_object *object);

/* A snapshot, which later changes do not reach. */
LK_API const lk_appearance *lk_object_appearance(const lk_object *object, lk_error *error);

/* BYOND's `appearance = other`: `dir`, `density`, `screen_loc`, `verbs`, `vis_contents` and `particles` stay.
 */
LK_API bool lk_object_assign(lk_object *object, const lk_appearance *appearance, lk_error *error);
/* Takes every var, as assigning a mutable appearance does. */
LK_API bool lk_object_copy(lk_object *object, const lk_appearance *appearance, lk_error *error);

/* Values are read as in a look. NULL text resets the var. */
LK_API bool lk_object_set_text(lk_object *object, const char *var, const char *text, lk_error *error);
LK_API bool lk_object_set_number(lk_object *object, const char *var, double number, lk_error *error);
/* For `transform`, and for `color` as a matrix. */
LK_API bool lk_object_set_numbers(lk_object *object, const char *var, const double *numbers, size_t count,
                                  lk_error *error);
/* Any var, such as `filters`. */
LK_API bool lk_object_set_json(lk_object *object, const char *var, const char *json, lk_error *error);

/* The object takes its own references to children. */
LK_API bool lk_object_add(lk_object *object, lk_children which, const lk_appearance *child, lk_error *error);
LK_API bool lk_object_replace(lk_object *object, lk_children which, size_t index, const lk_appearance *child,
                              lk_error *error);
LK_API bool lk_object_set_children(lk_object *object, lk_children which, const lk_list *children,
                                   lk_error *error);
/* The first place that holds `child`, from 0, or -1. */
LK_API ptrdiff_t lk_object_find(const lk_object *object, lk_children which, const lk_appearance *child);
/* Removes the last `child`, as BYOND does. False if there is none. */
LK_API bool lk_object_remove(lk_object *object, lk_children which, const lk_appearance *child);

/* ---- Viewers ----
 * A viewer keeps what it has seen alive, as a client does, so that an id it was sent stays good. One thread
 * at a time may use one. Times are on any clock of yours that does not run backwards. */

typedef struct lk_viewer lk_viewer;

LK_API lk_viewer *lk_viewer_new(lk_error *error);
LK_API bool lk_viewer_see(lk_viewer *viewer, const lk_appearance *appearance, int64_t now, lk_error *error);
/* Lets go of all that was last seen before `time`. */
LK_API void lk_viewer_forget_before(lk_viewer *viewer, int64_t time);
LK_API void lk_viewer_free(lk_viewer *viewer);

#ifdef __cplusplus
}
#endif

#endif
