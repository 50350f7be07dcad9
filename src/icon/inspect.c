/* What an icon holds, for people and tools. */
#include "icon/inspect.h"

#include "base/json_writer.h"
#include "pixel/picture.h"

const lk_icon_info *lk_icon_get_info(const lk_icon *icon) {
    return &icon->info;
}

const lk_icon_state *lk_icon_get_state(const lk_icon *icon, size_t index) {
    return index < icon->info.state_count ? &icon->states[index].facts : NULL;
}

static void describe_state(JsonWriter *json, const lk_icon_state *state) {
    json_open(json, '{');
    json_write_text_member(json, "name", state->name);
    json_write_number_member(json, "dirs", state->dirs);
    json_write_number_member(json, "frames", state->frames);
    json_write_key(json, "delay");
    json_write_numbers(json, state->delays, (size_t)state->frames);
    json_write_number_member(json, "loop", state->loop);
    json_write_boolean_member(json, "rewind", state->rewind);
    json_write_boolean_member(json, "movement", state->movement);
    json_open_member(json, "hotspots", '[');
    for (size_t i = 0; i < state->hotspot_count; i++) {
        const lk_hotspot *hotspot = &state->hotspots[i];
        json_write_numbers(json, (const double[]){hotspot->x, hotspot->y, hotspot->image}, 3);
    }
    json_close(json, ']');
    json_close(json, '}');
}

bool lk_icon_describe(const lk_icon *icon, lk_bytes *out, lk_error *error) {
    Buffer text = {0};
    JsonWriter json = {.out = &text};
    json_open(&json, '{');
    json_write_number_member(&json, "width", icon->info.width);
    json_write_number_member(&json, "height", icon->info.height);
    json_open_member(&json, "states", '[');
    for (size_t i = 0; i < icon->info.state_count; i++) {
        describe_state(&json, &icon->states[i].facts);
    }
    json_close(&json, ']');
    json_close(&json, '}');
    return buffer_give(&text, out, error);
}

static const IconState *choose_state(const lk_icon *icon, const lk_extract_options *options,
                                     lk_error *error) {
    const char *name = options->state ? options->state : "";
    const IconState *state = icon_find_state(icon, name, options->movement);
    if (!state) {
        icon_explain_missing_state(icon, name, error);
    } else if (options->frame < 0 || options->frame > state->facts.frames) {
        error_set(error, LK_ERROR_NOT_FOUND, "state \"%.200s\" has no frame %d; it has %d", name,
                  options->frame, state->facts.frames);
        return NULL;
    }
    return state;
}

lk_picture *icon_extract_state(const lk_icon *icon, const IconState *state, const lk_extract_options *options,
                               lk_error *error) {
    int step_count = options->as_played ? state->step_count : state->facts.frames;
    lk_picture_info info = {.facing_width = icon->info.width,
                            .height = icon->info.height,
                            .facings = options->dir ? 1 : state->facts.dirs,
                            .frames = options->frame ? 1 : step_count,
                            .plays = state->facts.loop};
    lk_picture *picture = picture_new(&info, options->scale, error);
    for (int i = 0; picture && i < info.frames; i++) {
        int step = options->frame ? options->frame - 1 : i;
        picture->frame_ms[i] =
            (uint32_t)(state->step_ends_ms[step] - (step ? state->step_ends_ms[step - 1] : 0));
        for (int facing = 0; facing < info.facings; facing++) {
            int dir_index = options->dir ? state_dir_index(state, options->dir) : facing;
            Image image = icon_image(icon, state, dir_index, state_step_frame(state, step));
            Image cell = picture_cell(picture, i, facing);
            image_enlarge(&cell, &image, MAX(options->scale, 1));
        }
    }
    return picture;
}

lk_picture *lk_icon_extract(const lk_icon *icon, const lk_extract_options *options, lk_error *error) {
    lk_extract_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    const IconState *state = choose_state(icon, &chosen, error);
    return state ? icon_extract_state(icon, state, &chosen, error) : NULL;
}
