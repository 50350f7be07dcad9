/* From states and images to an icon, with no file in between. */
#include "icon/dmi.h"

#include <stdlib.h>

static bool copy_facts(IconState *state, const lk_icon_state *facts, Arena *arena) {
    double *delays = arena_array(arena, (size_t)facts->frames, sizeof *delays);
    state->facts = *facts;
    state->facts.name = arena_text(arena, facts->name, strlen(facts->name));
    state->facts.delays =
        delays ? memcpy(delays, facts->delays, (size_t)facts->frames * sizeof *delays) : NULL;
    state->facts.hotspots = NULL;
    state->facts.hotspot_count = 0;
    return delays && state->facts.name && state_schedule(state, arena);
}

static bool fill_icon(lk_icon *icon, const IconState *states, ImageSource *image_of, const void *source) {
    size_t count = icon->info.state_count;
    Cell *cell = arena_array(&icon->arena, count_images(&icon->info, states), sizeof *cell);
    icon->states = arena_array(&icon->arena, count, sizeof *icon->states);
    size_t pixel_count = 0;
    for (size_t i = 0; i < count; i++) {
        const lk_icon_state *facts = &states[i].facts;
        if (!cell || !icon->states || !copy_facts(&icon->states[i], facts, &icon->arena)) {
            return false;
        }
        icon->states[i].cells = cell;
        for (int image = 0; image < facts->dirs * facts->frames; image++) {
            Rect ink = image_of(source, &states[i], image % facts->dirs, image / facts->dirs).area;
            *cell++ = (Cell){(uint32_t)pixel_count, ink};
            pixel_count += (size_t)rect_area(ink);
        }
    }
    icon->pixels = calloc(pixel_count + PIXEL_SLACK, sizeof(Pixel));
    for (size_t i = 0; icon->pixels && i < count; i++) {
        int dirs = states[i].facts.dirs;
        for (int image = 0; image < dirs * states[i].facts.frames; image++) {
            Image from = image_of(source, &states[i], image % dirs, image / dirs);
            Image to = icon_image(icon, &icon->states[i], image % dirs, image / dirs);
            image_copy(&to, &from);
        }
    }
    icon->bytes = sizeof *icon + pixel_count * sizeof(Pixel) + arena_bytes(&icon->arena) +
                  2 * count * sizeof(TableLink *);
    icon->load_cost = icon->bytes / sizeof(Pixel);
    return icon->pixels && icon_index_states(icon);
}

lk_icon *icon_assemble(const lk_icon_info *info, const IconState *states, ImageSource *image_of,
                       const void *source, lk_error *error) {
    lk_icon *icon = calloc(1, sizeof *icon);
    if (icon) {
        icon->info = *info;
    }
    if (!icon || !fill_icon(icon, states, image_of, source)) {
        lk_icon_free(icon);
        error_set_memory(error);
        return NULL;
    }
    return icon;
}
