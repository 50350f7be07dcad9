/* The directives that put codes on a figure's grids. */
#include "art/reader.h"
#include "base/number.h"

enum { ALL_FACINGS = -1 };

static bool is_code(char code) {
    return code > ' ' && code <= '~';
}

static bool add_frame(ArtReader *reader, double delay) {
    Figure *figure = reader->figure;
    int cells = figure->width * figure->height * figure->facts.dirs;
    if (figure->facts.frames == MOST_FIGURE_FRAMES) {
        return FAIL(reader->error, LK_ERROR_LIMIT, "past the limit of %d frames", MOST_FIGURE_FRAMES);
    }
    if (!count_cells(reader, cells)) {
        return false;
    }
    char *grids = arena_array(&reader->output->arena, (size_t)cells, 1);
    if (!grids) {
        return FAIL_MEMORY(reader->error);
    }
    figure->delays[figure->facts.frames] = delay;
    figure->frames[figure->facts.frames++] = grids;
    return true;
}

static bool need_frame(ArtReader *reader) {
    return reader->figure->facts.frames > 0 || add_frame(reader, 1);
}

bool read_frame(ArtReader *reader, Span *line) {
    Span word = take_word(line);
    double delay = 1;
    if (word.length > 0 && (!number_parse(word, &delay) || delay <= 0)) {
        return ART_FAIL(reader, "expected a delay in tenths of a second, not \"%.*s\"", SHOWN(word));
    }
    return add_frame(reader, delay);
}

static bool parse_facing(ArtReader *reader, Span word, int dirs, int *dir_index) {
    for (*dir_index = 0; *dir_index < dirs; ++*dir_index) {
        if (span_is(word, dir_names[*dir_index])) {
            return true;
        }
    }
    return ART_FAIL(reader, "expected %s, not \"%.*s\"", dirs == 1 ? "south" : "south, north, east or west",
                    SHOWN(word));
}

static bool take_point(ArtReader *reader, Span *line, int *x, int *y) {
    Span rest = take_word(line);
    Span first = span_take(&rest, ',');
    return take_whole(reader, &first, -LARGEST_FIGURE_SIDE, LARGEST_FIGURE_SIDE, x) &&
           take_whole(reader, &rest, -LARGEST_FIGURE_SIDE, LARGEST_FIGURE_SIDE, y);
}

bool read_draw(ArtReader *reader, Span *line) {
    Drawing drawing = {0};
    do {
        int i = drawing.count++;
        if (!parse_facing(reader, take_word(line), reader->figure->facts.dirs,
                          &drawing.columns[i].dir_index) ||
            !take_point(reader, line, &drawing.columns[i].left, &drawing.columns[i].top)) {
            return false;
        }
    } while (span_trimmed(*line).length > 0 && drawing.count < FACINGS);
    reader->drawing = drawing;
    return need_frame(reader);
}

static bool draw_run(ArtReader *reader, char *grid, Span codes, int left, int y) {
    const Figure *figure = reader->figure;
    for (int x = left; x < left + (int)codes.length; x++) {
        char code = codes.start[x - left];
        if (!is_code(code)) {
            return ART_FAIL(reader, "a grid takes only printable ASCII");
        }
        if (code == CLEAR_CODE) {
            continue;
        }
        if (!rect_holds((Rect){0, 0, figure->width, figure->height}, x, y)) {
            return ART_FAIL(reader, "\"%c\" falls at %d,%d, outside the %dx%d cell", code, x, y,
                            figure->width, figure->height);
        }
        grid[y * figure->width + x] = (char)(code == ERASE_CODE ? 0 : code);
    }
    return true;
}

bool read_row(ArtReader *reader, Span *line) {
    Drawing *drawing = &reader->drawing;
    if (drawing->count == 0) {
        return ART_FAIL(reader, "a row needs a `draw` above it");
    }
    for (int i = 0; i < drawing->count; i++) {
        Span codes = take_word(line);
        int dir_index = drawing->columns[i].dir_index;
        if (drawing->row == 0) {
            drawing->columns[i].width = codes.length;
        }
        if (codes.length == 0) {
            return ART_FAIL(reader, "the row has nothing for %s", dir_names[dir_index]);
        }
        if (codes.length != drawing->columns[i].width) {
            return ART_FAIL(reader, "%s is %zu wide in this row, but %zu in the first", dir_names[dir_index],
                            codes.length, drawing->columns[i].width);
        }
        char *grid = figure_grid(reader->figure, reader->figure->facts.frames - 1, dir_index);
        if (!draw_run(reader, grid, codes, drawing->columns[i].left,
                      drawing->columns[i].top + drawing->row)) {
            return false;
        }
    }
    drawing->row++;
    return true;
}

static bool take_swaps(ArtReader *reader, Span *line, char swaps[CODES]) {
    Span from = take_word(line);
    Span to = take_word(line);
    if (from.length == 0 || from.length != to.length) {
        return ART_FAIL(reader, "swap takes two runs of codes of one length");
    }
    for (size_t i = 0; i < from.length; i++) {
        if (!is_code(from.start[i]) || !is_code(to.start[i])) {
            return ART_FAIL(reader, "a code is printable ASCII");
        }
        swaps[(unsigned char)from.start[i]] = (char)(to.start[i] == CLEAR_CODE ? 0 : to.start[i]);
    }
    return true;
}

static bool take_transfer_option(ArtReader *reader, Span *line, Transfer *transfer, TransferMode *mode) {
    Span word = take_word(line);
    if (span_is(word, "from")) {
        Span name = take_word(line);
        transfer->from = figure_named(reader, name);
        return transfer->from ||
               ART_FAIL(reader, "no state or shape \"%.*s\" stands above, or in an included file",
                        SHOWN(name));
    }
    if (span_is(word, "frame")) {
        bool done = take_whole(reader, line, 1, MOST_FIGURE_FRAMES, &transfer->frame);
        transfer->frame--;
        return done;
    }
    if (span_is(word, "facing")) {
        return parse_facing(reader, take_word(line), FACINGS, &transfer->dir_index);
    }
    if (span_is(word, "move")) {
        return take_point(reader, line, &transfer->x, &transfer->y);
    }
    if (span_is(word, "swap")) {
        return take_swaps(reader, line, transfer->swaps);
    }
    if (span_is(word, "mirror")) {
        transfer->mirror = true;
        return true;
    }
    if (*mode == LAY_OVER && (span_is(word, "under") || span_is(word, "inside"))) {
        *mode = span_is(word, "under") ? LAY_UNDER : LAY_INSIDE;
        return true;
    }
    return ART_FAIL(reader, "expected from, frame, facing, mirror, move, swap, under or inside, not \"%.*s\"",
                    SHOWN(word));
}

static bool read_transfer(ArtReader *reader, Span *line, TransferMode mode) {
    Figure *figure = reader->figure;
    Span target = take_word(line);
    int only = ALL_FACINGS;
    if (!need_frame(reader) ||
        (!span_is(target, "all") && !parse_facing(reader, target, figure->facts.dirs, &only))) {
        return false;
    }
    Transfer transfer = {.from = figure, .frame = -1, .dir_index = -1};
    for (int code = 0; code < CODES; code++) {
        transfer.swaps[code] = (char)code;
    }
    while (span_trimmed(*line).length > 0) {
        if (!take_transfer_option(reader, line, &transfer, &mode)) {
            return false;
        }
    }
    if (transfer.frame >= transfer.from->facts.frames) {
        return ART_FAIL(reader, "\"%s\" has no frame %d", transfer.from->name, transfer.frame + 1);
    }
    for (int dir_index = 0; dir_index < figure->facts.dirs; dir_index++) {
        if (only == ALL_FACINGS || only == dir_index) {
            figure_transfer(figure, dir_index, &transfer, mode, reader->spare_grid);
        }
    }
    return count_cells(reader, (int64_t)figure->width * figure->height * figure->facts.dirs);
}

bool read_copy(ArtReader *reader, Span *line) {
    return read_transfer(reader, line, LAY_OVER);
}

bool read_clip(ArtReader *reader, Span *line) {
    return read_transfer(reader, line, CLIP);
}

bool read_cut(ArtReader *reader, Span *line) {
    return read_transfer(reader, line, CUT);
}
