#include "edit/edit.h"

#include "icon/dmi.h"

lk_icon_info any_icon_info(AnyIcon icon) {
    return icon.file ? icon.file->info
                     : (lk_icon_info){icon.made->width, icon.made->height, icon.made->state_count};
}

lk_icon_state any_icon_state(AnyIcon icon, size_t index) {
    return icon.file ? icon.file->states[index].facts : made_facts(icon.made->states[index]);
}

int index_of_dir(int dir) {
    int index = 0;
    while (index < MOST_DIRS && dirs_in_file_order[index] != dir) {
        index++;
    }
    return index;
}

static bool is_selected(const lk_icon_state *state, const Selection *selection) {
    return (selection->movement == EITHER_MOVEMENT || selection->movement == state->movement) &&
           (!selection->dir || index_of_dir(selection->dir) < state->dirs) &&
           selection->frame <= state->frames;
}

static size_t find_named(AnyIcon icon, const char *name, bool movement) {
    if (icon.file) {
        const IconState *state = icon_find_state(icon.file, name, movement);
        return state && state->facts.movement == movement ? (size_t)(state - icon.file->states) : SIZE_MAX;
    }
    for (size_t i = 0; i < icon.made->state_count; i++) {
        if (icon.made->states[i]->movement == movement && text_equal(icon.made->states[i]->name, name)) {
            return i;
        }
    }
    return SIZE_MAX;
}

/* Steps through the selected states, from a `turn` of 0. SIZE_MAX after the last. */
static size_t next_selected(AnyIcon icon, const Selection *selection, size_t *turn) {
    size_t turns = selection->state ? 2 : any_icon_info(icon).state_count;
    while (*turn < turns) {
        size_t index = selection->state ? find_named(icon, selection->state, *turn == 1) : *turn;
        ++*turn;
        lk_icon_state state = index == SIZE_MAX ? (lk_icon_state){0} : any_icon_state(icon, index);
        if (state.name && is_selected(&state, selection)) {
            return index;
        }
    }
    return SIZE_MAX;
}

static const MadeImage *take_image(Editor *editor, AnyIcon icon, size_t index, int dir_index, int frame) {
    if (!icon.file) {
        return image_or_first(icon.made->states[index], dir_index, frame);
    }
    Image image = icon_image(icon.file, &icon.file->states[index], dir_index, frame);
    return made_image(editor, &image);
}

static const MadeState *take_state(Editor *editor, AnyIcon icon, size_t index, const Selection *selection) {
    lk_icon_state facts = any_icon_state(icon, index);
    int first_dir = selection->dir ? index_of_dir(selection->dir) : 0;
    int first_frame = selection->frame ? selection->frame - 1 : 0;
    facts.name = selection->state ? "" : facts.name;
    facts.dirs = selection->dir ? 1 : facts.dirs;
    facts.frames = selection->frame ? 1 : facts.frames;
    facts.delays += first_frame;
    int count = facts.dirs * facts.frames;
    const MadeImage **images = (const MadeImage **)editor_array(editor, (size_t)count, sizeof(MadeImage *));
    for (int i = 0; images && i < count; i++) {
        images[i] = take_image(editor, icon, index, first_dir + i % facts.dirs, first_frame + i / facts.dirs);
    }
    return made_state(editor, &facts, images);
}

typedef struct {
    AnyIcon icon;
    const Selection *selection;
} SelectJob;

static const MadeIcon *run_select(Editor *editor, const void *argument) {
    const SelectJob *job = argument;
    lk_icon_info info = any_icon_info(job->icon);
    const MadeState **states = (const MadeState **)editor_array(
        editor, job->selection->state ? 2 : info.state_count, sizeof(MadeState *));
    size_t count = 0;
    size_t turn = 0;
    for (size_t i; states && (i = next_selected(job->icon, job->selection, &turn)) != SIZE_MAX;) {
        states[count++] = take_state(editor, job->icon, i, job->selection);
    }
    return made_icon(editor, info.width, info.height, states, count);
}

const MadeIcon *edit_select(Editor *editor, AnyIcon icon, const Selection *selection) {
    SelectJob job = {icon, selection};
    if (!icon.file || selection->state) {
        return is_whole_icon(selection) ? editor_hold(editor, record_retain(icon.made))
                                        : run_select(editor, &job);
    }
    const int64_t key[] = {(int64_t)icon.file->file_hash, selection->dir, selection->frame,
                           selection->movement};
    return made_icon_cached(editor, (Span){(const char *)key, sizeof key}, run_select, &job);
}

const MadeIcon *edit_copy(Editor *editor, Span bytes) {
    lk_icon *file = icon_decode(bytes, false, &editor->error);
    editor->has_failed |= !file;
    const MadeIcon *icon = file ? run_select(editor, &(SelectJob){{.file = file}, &WHOLE_ICON}) : NULL;
    lk_icon_free(file);
    return icon;
}

Pixel selected_pixel(AnyIcon icon, const Selection *selection, int x, int y) {
    size_t turn = 0;
    size_t index = next_selected(icon, selection, &turn);
    if (index == SIZE_MAX || x < 1 || y < 1) {
        return 0;
    }
    int dir_index = selection->dir ? index_of_dir(selection->dir) : 0;
    int frame = MAX(selection->frame - 1, 0);
    Image image = icon.file ? icon_image(icon.file, &icon.file->states[index], dir_index, frame)
                            : made_pixels(image_or_first(icon.made->states[index], dir_index, frame));
    return image_get(&image, x - 1, any_icon_info(icon).height - y);
}
