/* Turns figures into states, and writes the DMI files that hold them. */
#include "art/art.h"
#include "base/bounds.h"
#include "base/file.h"
#include "base/hash.h"
#include "icon/dmi.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct OutputState {
    TableLink link;
    struct OutputState *next;
    const char *name;
    const Figure *figure;
    Pixel colors[CODES];
} OutputState;

struct OutputDmi {
    TableLink link;
    OutputDmi *next;
    const char *name;
    lk_icon_info info;
    OutputState *first, *last;
    Table states_by_name;
};

static bool is_dmi_named(const TableLink *link, const void *name) {
    return strcmp(((const OutputDmi *)link)->name, name) == 0;
}

static bool is_state_named(const TableLink *link, const void *name) {
    return strcmp(((const OutputState *)link)->name, name) == 0;
}

static bool plates_equal(const Figure *figure, Plate a, Plate b) {
    return text_equal(a.suffix, b.suffix) &&
           text_equal(a.dmi_name ? a.dmi_name : figure->dmi_name, b.dmi_name ? b.dmi_name : figure->dmi_name);
}

bool figure_use_plate(Figure *figure, Plate plate, lk_error *error) {
    for (int i = 0; i < figure->plate_count; i++) {
        if (plates_equal(figure, figure->plates[i], plate)) {
            return true;
        }
    }
    if (figure->plate_count == MOST_PLATES) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d plates for one state", MOST_PLATES);
    }
    figure->plates[figure->plate_count++] = plate;
    return true;
}

static OutputDmi *dmi_for(ArtOutput *output, const char *name, const Figure *figure) {
    uint64_t hash = hash_text(name);
    OutputDmi *dmi = table_find(&output->dmis_by_name, hash, is_dmi_named, name);
    if (dmi) {
        return dmi;
    }
    dmi = arena_array(&output->arena, 1, sizeof *dmi);
    if (!dmi || !table_insert(&output->dmis_by_name, &dmi->link, hash)) {
        return NULL;
    }
    dmi->name = name;
    dmi->info = (lk_icon_info){figure->width, figure->height, 0};
    *(output->last_dmi ? &output->last_dmi->next : &output->first_dmi) = dmi;
    output->last_dmi = dmi;
    return dmi;
}

static bool dmi_add(OutputDmi *dmi, OutputState *output_state, lk_error *error) {
    const Figure *figure = output_state->figure;
    uint64_t hash = hash_text(output_state->name);
    if (figure->width != dmi->info.width || figure->height != dmi->info.height) {
        return FAIL(error, LK_ERROR_INPUT, "it is %dx%d, but the sheet \"%s\" is %dx%d", figure->width,
                    figure->height, dmi->name, dmi->info.width, dmi->info.height);
    }
    if (table_find(&dmi->states_by_name, hash, is_state_named, output_state->name)) {
        return FAIL(error, LK_ERROR_INPUT, "the sheet \"%s\" has a \"%s\" already", dmi->name,
                    output_state->name);
    }
    if (dmi->info.state_count == MAX_ICON_STATES) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d states in a sheet", MAX_ICON_STATES);
    }
    if (!table_insert(&dmi->states_by_name, &output_state->link, hash)) {
        return FAIL_MEMORY(error);
    }
    *(dmi->last ? &dmi->last->next : &dmi->first) = output_state;
    dmi->last = output_state;
    dmi->info.state_count++;
    return true;
}

static bool print_plate(ArtOutput *output, const Figure *figure, Plate plate, const Ink inks[CODES],
                        lk_error *error) {
    OutputDmi *dmi = dmi_for(output, plate.dmi_name ? plate.dmi_name : figure->dmi_name, figure);
    OutputState *output_state = arena_array(&output->arena, 1, sizeof *output_state);
    size_t name_size = strlen(figure->name) + strlen(plate.suffix) + 1;
    char *name = arena_take(&output->arena, name_size);
    if (!dmi || !output_state || !name) {
        return FAIL_MEMORY(error);
    }
    (void)snprintf(name, name_size, "%s%s", figure->name, plate.suffix);
    output_state->name = name;
    output_state->figure = figure;
    for (int code = 0; code < CODES; code++) {
        for (int i = 0; i < inks[code].count; i++) {
            if (plates_equal(figure, inks[code].plates[i], plate) && pixel_alpha(inks[code].colors[i])) {
                output_state->colors[code] = inks[code].colors[i];
            }
        }
    }
    return dmi_add(dmi, output_state, error);
}

bool art_output_add(ArtOutput *output, Figure *figure, const Ink inks[CODES], lk_error *error) {
    bool used[CODES] = {false};
    for (int frame = 0; frame < figure->facts.frames; frame++) {
        for (const char *code = figure->frames[frame]; code < figure_grid(figure, frame, figure->facts.dirs);
             code++) {
            used[(unsigned char)*code] = true;
        }
    }
    for (int code = 1; code < CODES; code++) {
        if (used[code] && inks[code].count == 0) {
            return FAIL(error, LK_ERROR_INPUT, "no ink has the code \"%c\"", code);
        }
        for (int i = 0; used[code] && i < inks[code].count; i++) {
            if (!figure_use_plate(figure, inks[code].plates[i], error)) {
                return false;
            }
        }
    }
    if (figure->plate_count == 0) {
        return FAIL(error, LK_ERROR_INPUT, "it is blank; name its `plates` if that is meant");
    }
    for (int i = 0; i < figure->plate_count; i++) {
        if (!print_plate(output, figure, figure->plates[i], inks, error)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const IconState *states;
    const OutputState **output_states;
    Image cell;
} Run;

static Image image_of_state(const void *source, const IconState *state, int dir_index, int frame) {
    const Run *run = source;
    const OutputState *output_state = run->output_states[state - run->states];
    const char *grid = figure_grid(output_state->figure, frame, dir_index);
    for (int64_t i = 0; i < rect_area(run->cell.area); i++) {
        run->cell.pixels[i] = output_state->colors[(unsigned char)grid[i]];
    }
    return run->cell;
}

static bool encode_dmi(const OutputDmi *dmi, Buffer *out, lk_error *error) {
    IconState *states = calloc(dmi->info.state_count, sizeof *states);
    Run run = {.states = states, .output_states = calloc(dmi->info.state_count, sizeof(OutputState *))};
    bool done = ((states && run.output_states) || FAIL_MEMORY(error)) &&
                image_new(&run.cell, dmi->info.width, dmi->info.height, error);
    size_t index = 0;
    for (const OutputState *output_state = dmi->first; done && output_state;
         output_state = output_state->next, index++) {
        run.output_states[index] = output_state;
        states[index].facts = output_state->figure->facts;
        states[index].facts.name = output_state->name;
    }
    done = done && dmi_encode(NULL, &dmi->info, states, image_of_state, &run, out, error);
    image_free(&run.cell);
    free(run.output_states);
    free(states);
    return done;
}

bool art_output_write(const ArtOutput *output, lk_sheet_sink *sink, void *user, lk_error *error) {
    Buffer file = {0};
    bool done = true;
    for (const OutputDmi *dmi = output->first_dmi; done && dmi; dmi = dmi->next) {
        char name[PATH_SIZE];
        (void)snprintf(name, sizeof name, "%s.dmi", dmi->name);
        buffer_clear(&file);
        done = (encode_dmi(dmi, &file, error) || FAIL_WITHIN(error, "%s", name)) &&
               sink(user, name, file.data, file.size, error);
    }
    buffer_free(&file);
    return done;
}

void art_output_free(ArtOutput *output) {
    for (OutputDmi *dmi = output->first_dmi; dmi; dmi = dmi->next) {
        table_free(&dmi->states_by_name);
    }
    table_free(&output->dmis_by_name);
    arena_free(&output->arena);
}

static bool read_source(void *output, const char *path, const char *name, lk_error *error) {
    return art_read(output, path, name, error);
}

bool lk_art_build(const char *folder, lk_sheet_sink *sink, void *user, lk_error *error) {
    ArtOutput output = {0};
    bool done =
        folder_visit(folder, ".art", read_source, &output, error) &&
        (output.first_dmi || FAIL(error, LK_ERROR_NOT_FOUND, "%s: no .art file in it has a state", folder)) &&
        art_output_write(&output, sink, user, error);
    art_output_free(&output);
    return done;
}
