#include "icon/compare.h"

#include "base/util.h"

#include <stdlib.h>

/* BYOND's icon procs and iconforge round a tint differently. */
enum { ROUNDING_LEVELS = 2 };

typedef struct {
    size_t count;
    int largest;
} Changes;

static int weighted_channel(Pixel pixel, int channel) {
    unsigned value = pixel_channel(pixel, channel);
    return (int)(channel == 3 ? value : (value * pixel_alpha(pixel) + 127) / 255);
}

static void count_changes(const Image *a, const Image *b, Changes *changes) {
    Rect area = rect_union(a->area, b->area);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            int change = 0;
            for (int channel = 0; channel < 4; channel++) {
                change = MAX(change, abs(weighted_channel(image_get(a, x, y), channel) -
                                         weighted_channel(image_get(b, x, y), channel)));
            }
            changes->count += change > ROUNDING_LEVELS;
            changes->largest = MAX(changes->largest, change);
        }
    }
}

static bool states_match(const lk_icon_state *state, const lk_icon_state *expected, lk_error *difference) {
    if (!text_equal(state->name, expected->name)) {
        return FAIL(difference, LK_ERROR_INPUT, "a state is named \"%.80s\", not \"%.80s\"", state->name,
                    expected->name);
    }
    return (state->dirs == expected->dirs && state->frames == expected->frames) ||
           FAIL(difference, LK_ERROR_INPUT,
                "the directions and frames of \"%.80s\" are %d and %d, not %d and %d", state->name,
                state->dirs, state->frames, expected->dirs, expected->frames);
}

bool icons_match(const lk_icon *icon, const lk_icon *expected, lk_error *difference) {
    const lk_icon_info *info = &icon->info;
    if (info->width != expected->info.width || info->height != expected->info.height) {
        return FAIL(difference, LK_ERROR_INPUT, "the size is %dx%d, not %dx%d", info->width, info->height,
                    expected->info.width, expected->info.height);
    }
    if (info->state_count != expected->info.state_count) {
        return FAIL(difference, LK_ERROR_INPUT, "the number of states is %zu, not %zu", info->state_count,
                    expected->info.state_count);
    }
    Changes changes = {0};
    for (size_t i = 0; i < info->state_count; i++) {
        const IconState *state = &icon->states[i];
        if (!states_match(&state->facts, &expected->states[i].facts, difference)) {
            return false;
        }
        for (int frame = 0; frame < state->facts.frames; frame++) {
            for (int dir = 0; dir < state->facts.dirs; dir++) {
                Image a = icon_image(icon, state, dir, frame);
                Image b = icon_image(expected, &expected->states[i], dir, frame);
                count_changes(&a, &b, &changes);
            }
        }
    }
    return changes.count == 0 ||
           FAIL(difference, LK_ERROR_INPUT, "%zu %s, by up to %d", changes.count,
                changes.count == 1 ? "pixel differs" : "pixels differ", changes.largest);
}
