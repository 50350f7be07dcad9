/* Icons that a program makes as it runs. An icon, its states and their images are interned records, so equal
 * ones are one pointer, and an edit shares all that it leaves alone. */
#ifndef EDIT_MADE_H
#define EDIT_MADE_H

#include "base/context.h"
#include "base/hash.h"
#include "icon/icon.h"
#include "pixel/png_write.h"

/* Trimmed, and its clear pixels are all zero. A blank image is NULL. */
typedef struct {
    Digest digest;
    Rect ink;
    Pixel pixels[];
} MadeImage;

typedef struct {
    const char *name;
    const MadeImage *const *images; /* In file order. */
    Digest digest;
    uint64_t bytes;
    int32_t dirs, frames, loop;
    int16_t rewind, movement;
    double delays[];
} MadeState;

typedef struct {
    const MadeState *const *states;
    Digest digest;
    uint64_t bytes; /* Its size, counting shared records in full. */
    int32_t width, height;
    uint32_t state_count, image_count;
} MadeIcon;

/* Holds the records and the scratch memory of one job, so that nothing is released singly. After a failure
 * every call gives NULL. */
typedef struct {
    lk_context *context;
    Arena arena;
    Buffer draft, held;
    bool has_failed;
    lk_error error;
} Editor;

void editor_start(Editor *editor, lk_context *context);
/* Releases all that the editor holds, so first retain any result that you keep. */
void editor_finish(Editor *editor);
/* Zeroed memory that lasts until editor_finish. */
void *editor_array(Editor *editor, size_t count, size_t each);
/* Takes ownership of a reference. Pass NULL, with the editor's error set, to record a failure. */
const void *editor_hold(Editor *editor, const void *record);
/* Records a failure if `has_memory` is false. Returns false if the editor has failed, now or earlier. */
bool editor_has_memory(Editor *editor, bool has_memory);

/* The image must be trimmed. */
const MadeImage *made_image(Editor *editor, const Image *image);
const MadeState *made_state(Editor *editor, const lk_icon_state *facts, const MadeImage *const *images);
const MadeIcon *made_icon(Editor *editor, int width, int height, const MadeState *const *states,
                          size_t count);

static inline Image made_pixels(const MadeImage *image) {
    return image ? (Image){(Pixel *)image->pixels, rect_width(image->ink), image->ink, false} : (Image){0};
}

static inline lk_icon_state made_facts(const MadeState *state) {
    return (lk_icon_state){.name = state->name,
                           .dirs = state->dirs,
                           .frames = state->frames,
                           .delays = state->delays,
                           .loop = state->loop,
                           .rewind = state->rewind,
                           .movement = state->movement};
}

/* A copy that can be drawn. */
lk_icon *made_icon_drawable(const MadeIcon *icon, lk_error *error);
bool made_icon_encode(PngEncoder *encoder, const MadeIcon *icon, Buffer *out, lk_error *error);

/* ---- cached.c ---- */

typedef const MadeIcon *IconJob(Editor *editor, const void *job);

/* Runs the job, unless the context still has the result of one with this key, which must say all that decides
 * the result. */
const MadeIcon *made_icon_cached(Editor *editor, Span key, IconJob *run, const void *job);

#endif
