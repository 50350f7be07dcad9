/* What the directives of an art source work on. */
#ifndef ART_READER_H
#define ART_READER_H

#include "art/art.h"

/* What a file sets for its own figures. An included file's do not reach the one that includes it. */
typedef struct {
    const char *path, *dmi_name;
    int width, height, dirs;
    bool prints;
    size_t line;
} ArtFile;

/* The grids that the rows after a `draw` fill, side by side. */
typedef struct {
    int count, row;
    struct {
        int dir_index, left, top;
        size_t width;
    } columns[FACINGS];
} Drawing;

typedef struct {
    ArtOutput *output;
    lk_error *error;
    ArtFile file;
    Ink inks[CODES];
    Table figures, included;
    int depth;
    Figure *figure; /* The one being drawn. */
    bool figure_prints;
    size_t figure_line;
    Drawing drawing;
    char *spare_grid;
} ArtReader;

#define ART_FAIL(reader, ...) FAIL((reader)->error, LK_ERROR_INPUT, __VA_ARGS__)
/* For "%.*s". */
#define SHOWN(span) (int)MIN((span).length, 80), (span).start

/* Takes the next word off the line. It is empty at the end. */
Span take_word(Span *line);
bool take_whole(ArtReader *reader, Span *line, int lowest, int highest, int *out);
/* Refuses a build that has worked on too many cells. */
bool count_cells(ArtReader *reader, int64_t cells);
/* NULL if there is none. */
const Figure *figure_named(const ArtReader *reader, Span name);

/* These need a figure. */
bool read_frame(ArtReader *reader, Span *line);
bool read_draw(ArtReader *reader, Span *line);
bool read_row(ArtReader *reader, Span *line);
bool read_copy(ArtReader *reader, Span *line);
bool read_clip(ArtReader *reader, Span *line);
bool read_cut(ArtReader *reader, Span *line);

#endif
