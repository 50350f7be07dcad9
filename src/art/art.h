/* Art sources: figures are grids of codes, and inks say what each code prints on which plate. */
#ifndef ART_ART_H
#define ART_ART_H

#include "icon/icon.h"

#include <likeness/art.h>

enum {
    CODES = 128,
    MOST_PRINTS = 8,
    MOST_PLATES = 32,
    MOST_FIGURE_FRAMES = 128,
    LARGEST_FIGURE_SIDE = 512,
    CLEAR_CODE = '.',
    ERASE_CODE = '~'
};

/* One state of one DMI, for each figure that prints on it. The art format calls a DMI a `sheet`. */
typedef struct {
    const char *dmi_name; /* NULL for the figure's own. */
    const char *suffix;
} Plate;

typedef struct {
    int count;
    Plate plates[MOST_PRINTS];
    Pixel colors[MOST_PRINTS];
} Ink;

typedef struct {
    TableLink link;
    const char *name, *dmi_name;
    int width, height;
    lk_icon_state facts;
    double delays[MOST_FIGURE_FRAMES];
    char *frames[MOST_FIGURE_FRAMES]; /* A grid for each direction; 0 is clear. */
    int plate_count;
    Plate plates[MOST_PLATES];
} Figure;

static inline char *figure_grid(const Figure *figure, int frame, int dir_index) {
    return figure->frames[frame] + (ptrdiff_t)dir_index * figure->width * figure->height;
}

/* One grid laid on another. */
typedef struct {
    const Figure *from;
    int frame, dir_index; /* -1 follows the grid that is laid on. */
    bool mirror;
    int x, y;
    char swaps[CODES];
} Transfer;

typedef enum { LAY_OVER, LAY_UNDER, LAY_INSIDE, CLIP, CUT } TransferMode;

/* Changes the figure's last frame. `spare` holds one grid. */
void figure_transfer(Figure *figure, int dir_index, const Transfer *transfer, TransferMode mode, char *spare);

typedef struct OutputDmi OutputDmi;

typedef struct {
    Arena arena;
    Table dmis_by_name;
    OutputDmi *first_dmi, *last_dmi;
    int64_t cells_worked;
} ArtOutput;

/* Adds the plate to the figure unless it is there. */
bool figure_use_plate(Figure *figure, Plate plate, lk_error *error);
/* Gives the figure a state on every plate that it uses. It must last as long as the output. */
bool art_output_add(ArtOutput *output, Figure *figure, const Ink inks[CODES], lk_error *error);
bool art_output_write(const ArtOutput *output, lk_sheet_sink *sink, void *user, lk_error *error);
void art_output_free(ArtOutput *output);

/* Reads one file, with those that it includes, and prints its states. */
bool art_read(ArtOutput *output, const char *path, const char *name, lk_error *error);

#endif
