#include "edit/made.h"

#include "base/bounds.h"
#include "icon/description.h"
#include "icon/dmi.h"

#include <stdlib.h>

/* About what the interner adds to each. */
enum { RECORD_OVERHEAD = 96 };

void editor_start(Editor *editor, lk_context *context) {
    /* The error is large, and is left unset. */
    memset(editor, 0, offsetof(Editor, error));
    editor->context = context;
}

void editor_finish(Editor *editor) {
    const void *const *held = (const void *const *)editor->held.data;
    for (size_t i = 0; i < editor->held.size / sizeof *held; i++) {
        record_release(held[i]);
    }
    buffer_free(&editor->held);
    buffer_free(&editor->draft);
    arena_free(&editor->arena);
}

bool editor_has_memory(Editor *editor, bool has_memory) {
    if (!has_memory && !editor->has_failed) {
        editor->has_failed = true;
        error_set_memory(&editor->error);
    }
    return !editor->has_failed;
}

void *editor_array(Editor *editor, size_t count, size_t each) {
    void *array = editor->has_failed ? NULL : arena_array(&editor->arena, count, each);
    return editor_has_memory(editor, array != NULL) ? array : NULL;
}

const void *editor_hold(Editor *editor, const void *record) {
    editor->has_failed |= !record;
    if (!editor->has_failed) {
        buffer_append(&editor->held, (const void *)&record, sizeof record);
    }
    if (!editor_has_memory(editor, !editor->held.failed)) {
        record_release(record);
        return NULL;
    }
    return record;
}

static const void *keep(Editor *editor, RecordShape shape, const void *draft) {
    return editor->has_failed
               ? NULL
               : editor_hold(editor, intern(&editor->context->interner, shape, draft, &editor->error));
}

static const void *keep_list(Editor *editor, const void *records, size_t count) {
    RecordShape shape = {(uint32_t)(count * sizeof(void *)), 0, (uint32_t)count};
    return count ? keep(editor, shape, records) : NULL;
}

/* Empties the draft, and gives room in it. */
static void *new_draft(Editor *editor, size_t size) {
    buffer_clear(&editor->draft);
    void *draft = buffer_reserve(&editor->draft, size);
    return editor_has_memory(editor, draft != NULL) ? draft : NULL;
}

const MadeImage *made_image(Editor *editor, const Image *image) {
    size_t count = (size_t)rect_area(image->area);
    size_t size = sizeof(MadeImage) + (count + PIXEL_SLACK) * sizeof(Pixel);
    MadeImage *draft = rect_is_empty(image->area) ? NULL : new_draft(editor, size);
    if (!draft) {
        return NULL;
    }
    draft->ink = image->area;
    Image pixels = made_pixels(draft);
    image_copy(&pixels, image);
    memset(draft->pixels + count, 0, PIXEL_SLACK * sizeof(Pixel));
    draft->digest = digest_of(&draft->ink, size - offsetof(MadeImage, ink));
    return keep(editor, (RecordShape){(uint32_t)size, 0, 0}, draft);
}

const MadeState *made_state(Editor *editor, const lk_icon_state *facts, const MadeImage *const *images) {
    size_t count = (size_t)facts->dirs * (size_t)facts->frames;
    size_t size = sizeof(MadeState) + (size_t)facts->frames * sizeof(double);
    size_t name_length = strlen(facts->name);
    /* What follows the record is only there for the digest. */
    size_t named_size = size + count * sizeof(Digest) + name_length;
    MadeState *draft = new_draft(editor, named_size);
    if (!draft) {
        return NULL;
    }
    *draft = (MadeState){.name = facts->name,
                         .images = keep_list(editor, (const void *)images, count),
                         .dirs = facts->dirs,
                         .frames = facts->frames,
                         .loop = facts->loop,
                         .rewind = facts->rewind,
                         .movement = facts->movement};
    memcpy(draft->delays, facts->delays, size - sizeof *draft);
    Digest *digests = (Digest *)(draft->delays + facts->frames);
    memcpy(digests + count, facts->name, name_length);
    draft->bytes = named_size + (size_t)2 * RECORD_OVERHEAD;
    for (size_t i = 0; i < count; i++) {
        digests[i] = images[i] ? images[i]->digest : (Digest){0};
        draft->bytes += images[i] ? RECORD_OVERHEAD + (size_t)rect_area(images[i]->ink) * sizeof(Pixel) : 0;
    }
    draft->digest = digest_of(&draft->dirs, named_size - offsetof(MadeState, dirs));
    return keep(editor, (RecordShape){(uint32_t)size, 1, 1}, draft);
}

static bool check_size(const MadeIcon *icon, lk_error *error) {
    return (icon->state_count <= MAX_ICON_STATES ||
            FAIL(error, LK_ERROR_LIMIT, "past the limit of %d states in an icon", MAX_ICON_STATES)) &&
           check_image_count(icon->image_count, error);
}

const MadeIcon *made_icon(Editor *editor, int width, int height, const MadeState *const *states,
                          size_t count) {
    Digest *digests = new_draft(editor, (count + 1) * sizeof *digests);
    if (!digests) {
        return NULL;
    }
    MadeIcon draft = {.states = keep_list(editor, (const void *)states, count),
                      .bytes = (size_t)2 * RECORD_OVERHEAD,
                      .width = width,
                      .height = height,
                      .state_count = (uint32_t)count};
    for (size_t i = 0; i < count; i++) {
        digests[i] = states[i]->digest;
        draft.bytes += states[i]->bytes;
        draft.image_count += (uint32_t)(states[i]->dirs * states[i]->frames);
    }
    digests[count] = (Digest){(uint64_t)width, (uint64_t)height};
    draft.digest = digest_of(digests, (count + 1) * sizeof *digests);
    editor->has_failed = editor->has_failed || !check_size(&draft, &editor->error);
    return keep(editor, (RecordShape){sizeof draft, 0, 1}, &draft);
}

/* A made icon as the functions of dmi.h take one. */
typedef struct {
    const MadeIcon *icon;
    lk_icon_info info;
    IconState *states;
} Listing;

static bool list_states(Listing *listing, const MadeIcon *icon, lk_error *error) {
    *listing = (Listing){icon,
                         {icon->width, icon->height, icon->state_count},
                         calloc(icon->state_count + 1, sizeof(IconState))};
    for (uint32_t i = 0; listing->states && i < icon->state_count; i++) {
        listing->states[i].facts = made_facts(icon->states[i]);
    }
    return listing->states || FAIL_MEMORY(error);
}

static Image listed_image(const void *source, const IconState *state, int dir_index, int frame) {
    const Listing *listing = source;
    const MadeState *made = listing->icon->states[state - listing->states];
    return made_pixels(made->images[frame * made->dirs + dir_index]);
}

lk_icon *made_icon_drawable(const MadeIcon *icon, lk_error *error) {
    Listing listing;
    lk_icon *drawable = list_states(&listing, icon, error)
                            ? icon_assemble(&listing.info, listing.states, listed_image, &listing, error)
                            : NULL;
    if (drawable) {
        drawable->file_hash = icon->digest.low;
    }
    free(listing.states);
    return drawable;
}

bool made_icon_encode(PngEncoder *encoder, const MadeIcon *icon, Buffer *out, lk_error *error) {
    Listing listing;
    bool done = list_states(&listing, icon, error) &&
                dmi_encode(encoder, &listing.info, listing.states, listed_image, &listing, out, error);
    free(listing.states);
    return done;
}
