/* The edits that treat every image alike. Moving pixels and mapping colours are as in a recipe. */
#include "edit/edit.h"

#include "recipe/recolor.h"
#include "recipe/reshape.h"

/* Below this, doing an edit again costs little more than finding its result. */
enum { FEWEST_CACHED_BYTES = 16 << 10 };

typedef struct {
    const MadeIcon *icon, *other;
    const Transform *transform;
    Rect before, after;
} TransformJob;

static Cel borrow(const MadeImage *image) {
    Image pixels = made_pixels(image);
    return (Cel){pixels, pixels.area, NULL};
}

static const MadeImage *finish_cel(Editor *editor, Cel *cel, bool has_memory) {
    const MadeImage *image = NULL;
    if (editor_has_memory(editor, has_memory)) {
        Image pixels = cel_image(cel);
        if (cel->memory) {
            image_zero_clear(&pixels);
        }
        pixels = image_cropped(pixels, image_ink(&pixels));
        image = made_image(editor, &pixels);
    }
    cel_free(cel);
    return image;
}

static void recolor(const Image *image, const Transform *transform) {
    if (transform->type == BLEND_COLOR) {
        icon_blend_color(image, transform->color.pixel, (IconBlend)transform->mode);
    } else {
        recolor_image(image, transform);
    }
}

static bool recolor_cel(Cel *cel, const TransformJob *job) {
    Pixel clear[1 + PIXEL_SLACK] = {0};
    recolor(&(Image){clear, 1, {0, 0, 1, 1}, false}, job->transform);
    if (!cel_open(cel, pixel_alpha(clear[0]) ? job->before : (Rect){0}, job->before)) {
        return false;
    }
    Image pixels = cel_image(cel);
    recolor(&pixels, job->transform);
    return true;
}

static bool draw_box(Cel *cel, const TransformJob *job) {
    const Transform *box = job->transform;
    int height = job->before.bottom;
    Rect area =
        rect_overlap((Rect){box->x - 1, height - box->last_y, box->last_x, height - box->y + 1}, job->before);
    if (!cel_open(cel, area, job->before)) {
        return false;
    }
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            *image_at(&cel->room, x, y) = box->color.pixel;
        }
    }
    return true;
}

static bool transform_cel(Cel *cel, const TransformJob *job) {
    switch (job->transform->type) {
    case BLEND_COLOR:
    case MAP_COLORS:
    case SWAP_COLOR:
        return recolor_cel(cel, job);
    case DRAW_BOX:
        return draw_box(cel, job);
    default:
        return reshape_cel(cel, job->transform, job->before, job->after);
    }
}

static const MadeImage *transform_image(Editor *editor, const TransformJob *job, const MadeImage *image) {
    Cel cel = borrow(image);
    return finish_cel(editor, &cel, transform_cel(&cel, job));
}

static const MadeImage *blend_image(Editor *editor, const TransformJob *job, const MadeImage *image,
                                    const MadeImage *upper) {
    IconBlend mode = (IconBlend)job->transform->mode;
    bool keeps_rest = blend_ignores_clear(mode);
    if (keeps_rest ? !upper : !image) {
        return image;
    }
    int left = job->transform->x - 1;
    int top = job->before.bottom - job->other->height - (job->transform->y - 1);
    Image source = image_cropped(image_moved(made_pixels(upper), left, top), job->before);
    Cel cel = borrow(image);
    if (!cel_open(&cel, keeps_rest ? source.area : (Rect){0}, job->before)) {
        return finish_cel(editor, &cel, false);
    }
    Image target = cel_image(&cel);
    icon_blend(&target, &source, mode);
    /* What was trimmed off the other image is clear too. */
    Rect covered =
        rect_overlap((Rect){left, top, left + job->other->width, top + job->other->height}, cel.ink);
    for (int y = covered.top; !keeps_rest && y < covered.bottom; y++) {
        for (int x = covered.left; x < covered.right; x++) {
            *image_at(&target, x, y) &= rect_holds(source.area, x, y) ? ~0U : 0;
        }
    }
    return finish_cel(editor, &cel, true);
}

const MadeState *nearest_state(const MadeIcon *icon, const char *name, bool movement) {
    const MadeState *nearest = NULL;
    int best = -1;
    for (uint32_t i = 0; i < icon->state_count; i++) {
        const MadeState *state = icon->states[i];
        int score = 4 * text_equal(state->name, name) + 2 * !*state->name + (state->movement == movement);
        nearest = score > best ? state : nearest;
        best = MAX(score, best);
    }
    return nearest;
}

static const MadeState *transform_state(Editor *editor, const TransformJob *job, const MadeState *state) {
    const MadeState *other = job->other ? nearest_state(job->other, state->name, state->movement) : NULL;
    lk_icon_state facts = made_facts(other && other->frames > state->frames ? other : state);
    facts.name = state->name;
    facts.movement = state->movement;
    facts.dirs = other ? MAX(other->dirs, state->dirs) : state->dirs;
    int count = facts.dirs * facts.frames;
    const MadeImage **images = (const MadeImage **)editor_array(editor, (size_t)count, sizeof(MadeImage *));
    for (int i = 0; !editor->has_failed && i < count; i++) {
        const MadeImage *image = image_or_first(state, i % facts.dirs, i / facts.dirs);
        images[i] =
            other ? blend_image(editor, job, image, image_or_first(other, i % facts.dirs, i / facts.dirs))
                  : transform_image(editor, job, image);
    }
    return made_state(editor, &facts, images);
}

static const MadeIcon *run_transform(Editor *editor, const void *argument) {
    const TransformJob *job = argument;
    uint32_t count = job->icon->state_count;
    const MadeState **states = (const MadeState **)editor_array(editor, count, sizeof(MadeState *));
    for (uint32_t i = 0; states && i < count; i++) {
        states[i] = transform_state(editor, job, job->icon->states[i]);
    }
    return made_icon(editor, job->after.right, job->after.bottom, states, count);
}

static const MadeIcon *run_or_recall(Editor *editor, const TransformJob *job) {
    if (job->icon->bytes < FEWEST_CACHED_BYTES) {
        return run_transform(editor, job);
    }
    const Digest key[] = {job->icon->digest, job->other ? job->other->digest : (Digest){0},
                          digest_of(job->transform, sizeof *job->transform)};
    return made_icon_cached(editor, (Span){(const char *)key, sizeof key}, run_transform, job);
}

const MadeIcon *edit_transform(Editor *editor, const MadeIcon *icon, const Transform *transform) {
    if (editor->has_failed) {
        return NULL;
    }
    Rect before = {0, 0, icon->width, icon->height};
    Rect after = before;
    if (transform->type == SCALE) {
        after = (Rect){0, 0, transform->width, transform->height};
    } else if (transform->type == CROP) {
        after = (Rect){0, 0, transform->last_x - transform->x + 1, transform->last_y - transform->y + 1};
    }
    if (transform->type == SCALE && rect_equal(before, after)) {
        return icon;
    }
    editor->has_failed = !image_check_size(after.right, after.bottom, &editor->error);
    return run_or_recall(editor, &(TransformJob){icon, NULL, transform, before, after});
}

const MadeIcon *edit_blend(Editor *editor, const MadeIcon *icon, const MadeIcon *other,
                           const Transform *transform) {
    if (editor->has_failed || other->state_count == 0) {
        return editor->has_failed ? NULL : icon;
    }
    Rect canvas = {0, 0, icon->width, icon->height};
    return run_or_recall(editor, &(TransformJob){icon, other, transform, canvas, canvas});
}
