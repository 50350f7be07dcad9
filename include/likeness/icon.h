/* DMI files, and plain PNGs as one-state icons. An icon is immutable, so threads may share one.
 * Drawing needs none of this: a look names its icons by path, and the context loads them. */
#ifndef LIKENESS_ICON_H
#define LIKENESS_ICON_H

#include "picture.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_icon lk_icon;

LK_API lk_icon *lk_icon_read(const char *path, lk_error *error);
LK_API lk_icon *lk_icon_decode(const void *file, size_t size, lk_error *error);
LK_API void lk_icon_free(lk_icon *icon);

typedef struct lk_icon_info {
    int width, height; /* Of one image. */
    size_t state_count;
} lk_icon_info;

typedef struct lk_hotspot {
    int x, y, image;
} lk_hotspot;

typedef struct lk_icon_state {
    const char *name;
    int dirs, frames;
    const double *delays; /* One for each frame, in tenths of a second. */
    int loop;             /* 0 for ever. */
    bool rewind, movement;
    const lk_hotspot *hotspots;
    size_t hotspot_count;
} lk_icon_state;

/* Both are borrowed from the icon. States are in file order; past the last comes NULL. */
LK_API const lk_icon_info *lk_icon_get_info(const lk_icon *icon);
LK_API const lk_icon_state *lk_icon_get_state(const lk_icon *icon, size_t index);

/* All of the above as JSON. */
LK_API bool lk_icon_describe(const lk_icon *icon, lk_bytes *out, lk_error *error);

/* The smallest DMI that we can make with the same visible pixels and state properties. */
LK_API bool lk_icon_encode(const lk_icon *icon, lk_bytes *out, lk_error *error);

/* Reads one file and writes the other, which may be the same, as a DMI that is no larger. It refuses an APNG,
 * and to write over a PNG of 16 bits a channel. */
LK_API bool lk_icon_copy(const char *from, const char *to, lk_error *error);

typedef struct lk_extract_options {
    size_t size;
    const char *state; /* NULL is "". A name that the icon lacks is an error. */
    bool movement;     /* Prefer the state's movement variant. */
    int dir;           /* 0 for all, side by side. */
    int frame;         /* From 1; 0 for all. */
    bool as_played;    /* With all frames: in playing order, so a rewinding state goes there and back. */
    int scale;
} lk_extract_options;

LK_API lk_picture *lk_icon_extract(const lk_icon *icon, const lk_extract_options *options, lk_error *error);

/* Turns a DMI or PNG that exists only in memory into text that a look can use as its `icon`. Equal files give
 * equal text, and a context decodes each once. */
LK_API bool lk_icon_inline(const void *file, size_t size, lk_bytes *out, lk_error *error);

/* Drops one icon, which is then read again when it is next needed. A picture that is being drawn keeps the
 * old one. */
LK_API void lk_context_forget_icon(lk_context *context, const char *name);

#ifdef __cplusplus
}
#endif

#endif
