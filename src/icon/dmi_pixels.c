/* Between DMI files and a caller's plain pixels. */
#include "base/bounds.h"
#include "base/util.h"
#include "icon/dmi.h"

#include <likeness/dmi.h>
#include <math.h>
#include <stdlib.h>

static Image image_within(const void *pixels, const lk_icon_info *info, int index) {
    size_t area = (size_t)info->width * (size_t)info->height;
    return (Image){.pixels = (Pixel *)pixels + area * (size_t)index,
                   .stride = info->width,
                   .area = {.right = info->width, .bottom = info->height}};
}

bool lk_icon_state_pixels(const lk_icon *icon, size_t index, lk_bytes *out, lk_error *error) {
    *out = (lk_bytes){0};
    if (index >= icon->info.state_count) {
        return FAIL(error, LK_ERROR_NOT_FOUND, "there is no state %zu; the icon has %zu", index,
                    icon->info.state_count);
    }
    const IconState *state = &icon->states[index];
    int dirs = state->facts.dirs;
    int count = dirs * state->facts.frames;
    size_t size = (size_t)icon->info.width * (size_t)icon->info.height * (size_t)count * sizeof(Pixel);
    char *pixels = calloc(size + 1, 1);
    if (!pixels) {
        return FAIL_MEMORY(error);
    }
    for (int i = 0; i < count; i++) {
        Image from = icon_image(icon, state, i % dirs, i / dirs);
        Image to = image_within(pixels, &icon->info, i);
        image_copy(&to, &from);
    }
    *out = (lk_bytes){pixels, size};
    return true;
}

const char *lk_icon_caveat(const lk_icon *icon, const char *name) {
    return icon_caveat(icon, name);
}

/* Refuses what a description cannot hold, or a reader would not take. */
static bool check_state(const lk_icon_state *state, lk_error *error) {
    if (strchr(state->name, '\n')) {
        return FAIL(error, LK_ERROR_INPUT, "a name cannot hold a newline");
    }
    if (state->dirs != 1 && state->dirs != 4 && state->dirs != MOST_DIRS) {
        return FAIL(error, LK_ERROR_INPUT, "it needs 1, 4 or 8 directions, not %d", state->dirs);
    }
    if (state->frames > MAX_STATE_FRAMES) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d frames in a state", MAX_STATE_FRAMES);
    }
    for (int frame = 0; frame < state->frames; frame++) {
        if (!isfinite(state->delays[frame])) {
            return FAIL(error, LK_ERROR_INPUT, "a delay must be a finite number");
        }
    }
    return (state->frames > 0 || FAIL(error, LK_ERROR_INPUT, "it needs a frame")) &&
           (state->loop >= 0 || FAIL(error, LK_ERROR_INPUT, "loop cannot be below 0"));
}

typedef struct {
    const lk_icon_info *info;
    const IconState *states;
    const void *const *pixels;
} Source;

static Image image_of_source(const void *given, const IconState *state, int dir_index, int frame) {
    const Source *source = given;
    return image_within(source->pixels[state - source->states], source->info,
                        frame * state->facts.dirs + dir_index);
}

bool lk_dmi_encode(const lk_icon_info *info, const lk_icon_state *states, const void *const *pixels,
                   lk_bytes *out, lk_error *error) {
    *out = (lk_bytes){0};
    if (info->width < 1 || info->height < 1) {
        return FAIL(error, LK_ERROR_INPUT, "an icon cannot be %dx%d", info->width, info->height);
    }
    if (info->state_count > MAX_ICON_STATES) {
        return FAIL(error, LK_ERROR_LIMIT, "%zu states is past the limit of %d", info->state_count,
                    MAX_ICON_STATES);
    }
    IconState *copies = calloc(MAX(info->state_count, 1), sizeof *copies);
    bool done = copies ? image_check_size(info->width, info->height, error) : FAIL_MEMORY(error);
    for (size_t i = 0; done && i < info->state_count; i++) {
        copies[i].facts = states[i];
        done = check_state(&states[i], error) || FAIL_WITHIN(error, "state \"%.200s\"", states[i].name);
    }
    Buffer file = {0};
    done = done &&
           dmi_encode(NULL, info, copies, image_of_source, &(Source){info, copies, pixels}, &file, error);
    free(copies);
    return buffer_give_if(done, &file, out, error);
}
