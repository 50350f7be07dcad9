#include "icon/description.h"

#include "base/number.h"

static void write_state(Buffer *out, const lk_icon_state *state) {
    buffer_append_text(out, "state = \"");
    for (const char *letter = state->name; *letter; letter++) {
        buffer_append(out, "\\", *letter == '"' || *letter == '\\');
        buffer_append(out, letter, 1);
    }
    buffer_print(out, "\"\n\tdirs = %d\n\tframes = %d\n", state->dirs, state->frames);
    if (state->frames > 1 || state->delays[0] != 1) {
        for (int frame = 0; frame < state->frames; frame++) {
            buffer_append_text(out, frame == 0 ? "\tdelay = " : ",");
            number_append(out, state->delays[frame]);
        }
        buffer_append_text(out, "\n");
    }
    if (state->loop) {
        buffer_print(out, "\tloop = %d\n", state->loop);
    }
    buffer_append_text(out, state->rewind ? "\trewind = 1\n" : "");
    buffer_append_text(out, state->movement ? "\tmovement = 1\n" : "");
    for (size_t i = 0; i < state->hotspot_count; i++) {
        const lk_hotspot *hotspot = &state->hotspots[i];
        buffer_print(out, "\thotspot = %d,%d,%d\n", hotspot->x, hotspot->y, hotspot->image);
    }
}

void description_write(Buffer *out, const lk_icon_info *info, const IconState *states) {
    buffer_print(out, "# BEGIN DMI\nversion = 4.0\n\twidth = %d\n\theight = %d\n", info->width, info->height);
    for (size_t i = 0; i < info->state_count; i++) {
        write_state(out, &states[i].facts);
    }
    buffer_append_text(out, "# END DMI\n");
}
