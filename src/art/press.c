/* From figures to sheets. */
#include "art/art.h"
#include "base/bounds.h"
#include "base/file.h"
#include "base/hash.h"
#include "icon/dmi.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Proof {
    TableLink link;
    struct Proof *next;
    const char *name;
    const Figure *figure;
    Pixel colors[CODES];
} Proof;

struct Sheet {
    TableLink link;
    Sheet *next;
    const char *name;
    lk_icon_info info;
    Proof *first, *last;
    Table proofs_by_name;
};

static bool is_sheet_named(const TableLink *link, const void *name) {
    return strcmp(((const Sheet *)link)->name, name) == 0;
}

static bool is_proof_named(const TableLink *link, const void *name) {
    return strcmp(((const Proof *)link)->name, name) == 0;
}

static bool plates_equal(const Figure *figure, Plate a, Plate b) {
    return text_equal(a.suffix, b.suffix) &&
           text_equal(a.sheet ? a.sheet : figure->sheet, b.sheet ? b.sheet : figure->sheet);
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

static Sheet *sheet_for(Press *press, const char *name, const Figure *figure) {
    uint64_t hash = hash_text(name);
    Sheet *sheet = table_find(&press->sheets_by_name, hash, is_sheet_named, name);
    if (sheet) {
        return sheet;
    }
    sheet = arena_array(&press->arena, 1, sizeof *sheet);
    if (!sheet || !table_insert(&press->sheets_by_name, &sheet->link, hash)) {
        return NULL;
    }
    sheet->name = name;
    sheet->info = (lk_icon_info){figure->width, figure->height, 0};
    *(press->last_sheet ? &press->last_sheet->next : &press->first_sheet) = sheet;
    press->last_sheet = sheet;
    return sheet;
}

static bool sheet_add(Sheet *sheet, Proof *proof, lk_error *error) {
    const Figure *figure = proof->figure;
    uint64_t hash = hash_text(proof->name);
    if (figure->width != sheet->info.width || figure->height != sheet->info.height) {
        return FAIL(error, LK_ERROR_INPUT, "it is %dx%d, but the sheet \"%s\" is %dx%d", figure->width,
                    figure->height, sheet->name, sheet->info.width, sheet->info.height);
    }
    if (table_find(&sheet->proofs_by_name, hash, is_proof_named, proof->name)) {
        return FAIL(error, LK_ERROR_INPUT, "the sheet \"%s\" has a \"%s\" already", sheet->name, proof->name);
    }
    if (sheet->info.state_count == MAX_ICON_STATES) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d states in a sheet", MAX_ICON_STATES);
    }
    if (!table_insert(&sheet->proofs_by_name, &proof->link, hash)) {
        return FAIL_MEMORY(error);
    }
    *(sheet->last ? &sheet->last->next : &sheet->first) = proof;
    sheet->last = proof;
    sheet->info.state_count++;
    return true;
}

static bool print_plate(Press *press, const Figure *figure, Plate plate, const Ink inks[CODES],
                        lk_error *error) {
    Sheet *sheet = sheet_for(press, plate.sheet ? plate.sheet : figure->sheet, figure);
    Proof *proof = arena_array(&press->arena, 1, sizeof *proof);
    size_t name_size = strlen(figure->name) + strlen(plate.suffix) + 1;
    char *name = arena_take(&press->arena, name_size);
    if (!sheet || !proof || !name) {
        return FAIL_MEMORY(error);
    }
    (void)snprintf(name, name_size, "%s%s", figure->name, plate.suffix);
    proof->name = name;
    proof->figure = figure;
    for (int code = 0; code < CODES; code++) {
        for (int i = 0; i < inks[code].count; i++) {
            if (plates_equal(figure, inks[code].plates[i], plate) && pixel_alpha(inks[code].colors[i])) {
                proof->colors[code] = inks[code].colors[i];
            }
        }
    }
    return sheet_add(sheet, proof, error);
}

bool press_print(Press *press, Figure *figure, const Ink inks[CODES], lk_error *error) {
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
        if (!print_plate(press, figure, figure->plates[i], inks, error)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const IconState *states;
    const Proof **proofs;
    Image cell;
} Run;

static Image image_of_proof(const void *source, const IconState *state, int dir_index, int frame) {
    const Run *run = source;
    const Proof *proof = run->proofs[state - run->states];
    const char *grid = figure_grid(proof->figure, frame, dir_index);
    for (int64_t i = 0; i < rect_area(run->cell.area); i++) {
        run->cell.pixels[i] = proof->colors[(unsigned char)grid[i]];
    }
    return run->cell;
}

static bool encode_sheet(const Sheet *sheet, Buffer *out, lk_error *error) {
    IconState *states = calloc(sheet->info.state_count, sizeof *states);
    Run run = {.states = states, .proofs = calloc(sheet->info.state_count, sizeof(Proof *))};
    bool done = ((states && run.proofs) || FAIL_MEMORY(error)) &&
                image_new(&run.cell, sheet->info.width, sheet->info.height, error);
    size_t index = 0;
    for (const Proof *proof = sheet->first; done && proof; proof = proof->next, index++) {
        run.proofs[index] = proof;
        states[index].facts = proof->figure->facts;
        states[index].facts.name = proof->name;
    }
    done = done && dmi_encode(NULL, &sheet->info, states, image_of_proof, &run, out, error);
    image_free(&run.cell);
    free(run.proofs);
    free(states);
    return done;
}

bool press_deliver(const Press *press, lk_sheet_sink *sink, void *user, lk_error *error) {
    Buffer file = {0};
    bool done = true;
    for (const Sheet *sheet = press->first_sheet; done && sheet; sheet = sheet->next) {
        char name[PATH_SIZE];
        (void)snprintf(name, sizeof name, "%s.dmi", sheet->name);
        buffer_clear(&file);
        done = (encode_sheet(sheet, &file, error) || FAIL_WITHIN(error, "%s", name)) &&
               sink(user, name, file.data, file.size, error);
    }
    buffer_free(&file);
    return done;
}

void press_free(Press *press) {
    for (Sheet *sheet = press->first_sheet; sheet; sheet = sheet->next) {
        table_free(&sheet->proofs_by_name);
    }
    table_free(&press->sheets_by_name);
    arena_free(&press->arena);
}

static bool read_source(void *press, const char *path, const char *name, lk_error *error) {
    return art_read(press, path, name, error);
}

bool lk_art_build(const char *folder, lk_sheet_sink *sink, void *user, lk_error *error) {
    Press press = {0};
    bool done = folder_visit(folder, ".art", read_source, &press, error) &&
                (press.first_sheet ||
                 FAIL(error, LK_ERROR_NOT_FOUND, "%s: no .art file in it has a state", folder)) &&
                press_deliver(&press, sink, user, error);
    press_free(&press);
    return done;
}
