/* Reads an art source line by line: settings, inks, includes and where each figure starts and ends. */
#include "art/reader.h"

#include "base/bounds.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/number.h"
#include "pixel/color.h"

#include <math.h>

enum { DEEPEST_INCLUDE = 16, MOST_CELLS_WORKED = 200000000 };

static bool read_file(ArtReader *reader, ArtFile file);

Span take_word(Span *line) {
    *line = span_trimmed(*line);
    Span word = {line->start, 0};
    while (word.length < line->length && word.start[word.length] != ' ' && word.start[word.length] != '\t') {
        word.length++;
    }
    *line = (Span){line->start + word.length, line->length - word.length};
    return word;
}

bool take_whole(ArtReader *reader, Span *line, int lowest, int highest, int *out) {
    Span word = take_word(line);
    double number = 0;
    if (!number_parse(word, &number) || number != floor(number) || number < lowest || number > highest) {
        return ART_FAIL(reader, "expected a whole number from %d to %d, not \"%.*s\"", lowest, highest,
                        SHOWN(word));
    }
    *out = (int)number;
    return true;
}

bool count_cells(ArtReader *reader, int64_t cells) {
    reader->output->cells_worked += cells;
    return reader->output->cells_worked <= MOST_CELLS_WORKED ||
           FAIL(reader->error, LK_ERROR_LIMIT, "past the limit of 200 M cells drawn in one build");
}

static bool is_figure_named(const TableLink *link, const void *key) {
    const Span *name = key;
    const char *ours = ((const Figure *)link)->name;
    return strlen(ours) == name->length && memcmp(ours, name->start, name->length) == 0;
}

const Figure *figure_named(const ArtReader *reader, Span name) {
    return table_find(&reader->figures, hash_bytes(name.start, name.length, 0), is_figure_named, &name);
}

static bool keep_text(ArtReader *reader, Span text, const char **out) {
    *out = arena_text(&reader->output->arena, text.start, text.length);
    return *out || FAIL_MEMORY(reader->error);
}

static bool keep_dmi_name(ArtReader *reader, Span name, const char **out) {
    if (!keep_text(reader, name, out)) {
        return false;
    }
    return (name.length > 0 && name.length < 200 && !strpbrk(*out, "/\\:") && **out != '.') ||
           ART_FAIL(reader, "\"%.*s\" is no name for a sheet's file", SHOWN(name));
}

/* "sheet:suffix", "suffix", or "-" for no suffix. */
static bool parse_plate(ArtReader *reader, Span text, Plate *plate) {
    *plate = (Plate){0};
    if (memchr(text.start, ':', text.length) &&
        !keep_dmi_name(reader, span_take(&text, ':'), &plate->dmi_name)) {
        return false;
    }
    return keep_text(reader, span_is(text, "-") ? span_of("") : text, &plate->suffix);
}

static bool read_ink(ArtReader *reader, Span *line) {
    Span code = take_word(line);
    if (code.length != 1 || code.start[0] <= ' ' || code.start[0] >= ERASE_CODE ||
        code.start[0] == CLEAR_CODE) {
        return ART_FAIL(reader, "an ink's code is one printable ASCII character other than . and ~");
    }
    Ink ink = {0};
    do {
        Span color = take_word(line);
        Span plate = memchr(color.start, '=', color.length) ? span_take(&color, '=') : span_of("");
        const char *text = NULL;
        bool has_alpha = false;
        if (!parse_plate(reader, plate, &ink.plates[ink.count]) || !keep_text(reader, color, &text) ||
            !color_parse(text, &ink.colors[ink.count], &has_alpha, reader->error)) {
            return false;
        }
    } while (++ink.count < MOST_PRINTS && span_trimmed(*line).length > 0);
    reader->inks[(unsigned char)code.start[0]] = ink;
    return true;
}

static bool read_sheet(ArtReader *reader, Span *line) {
    return keep_dmi_name(reader, take_word(line), &reader->file.dmi_name);
}

static bool read_size(ArtReader *reader, Span *line) {
    return take_whole(reader, line, 1, LARGEST_FIGURE_SIDE, &reader->file.width) &&
           take_whole(reader, line, 1, LARGEST_FIGURE_SIDE, &reader->file.height);
}

static bool read_dirs(ArtReader *reader, Span *line) {
    Span word = take_word(line);
    reader->file.dirs = span_is(word, "1") ? 1 : FACINGS;
    return span_is(word, "1") || span_is(word, "4") || ART_FAIL(reader, "dirs is 1 or 4");
}

static bool read_include(ArtReader *reader, Span *line) {
    Span name = span_trimmed(*line);
    *line = span_of("");
    const char *given = NULL;
    char path[PATH_SIZE];
    if (!keep_text(reader, name, &given) || !path_beside(reader->file.path, given, path, reader->error)) {
        return false;
    }
    if (reader->depth == DEEPEST_INCLUDE) {
        return FAIL(reader->error, LK_ERROR_LIMIT, "past the limit of %d includes within includes",
                    DEEPEST_INCLUDE);
    }
    return read_file(reader, (ArtFile){.path = path, .dmi_name = reader->file.dmi_name});
}

static bool start_figure(ArtReader *reader, Span name, bool prints) {
    if (name.length == 0) {
        return ART_FAIL(reader, "it needs a name");
    }
    if (figure_named(reader, name)) {
        return ART_FAIL(reader, "\"%.*s\" stands above already, or in an included file", SHOWN(name));
    }
    Figure *figure = arena_array(&reader->output->arena, 1, sizeof *figure);
    if (!figure || !keep_text(reader, name, &figure->name) ||
        !table_insert(&reader->figures, &figure->link, hash_bytes(name.start, name.length, 0))) {
        return FAIL_MEMORY(reader->error);
    }
    figure->dmi_name = reader->file.dmi_name;
    figure->width = reader->file.width;
    figure->height = reader->file.height;
    figure->facts = (lk_icon_state){.dirs = reader->file.dirs, .delays = figure->delays};
    reader->figure = figure;
    reader->figure_prints = prints;
    reader->figure_line = reader->file.line;
    return count_cells(reader, sizeof *figure);
}

static bool read_state(ArtReader *reader, Span *line) {
    return start_figure(reader, take_word(line), reader->file.prints);
}

static bool read_shape(ArtReader *reader, Span *line) {
    return start_figure(reader, take_word(line), false);
}

static bool finish_figure(ArtReader *reader) {
    Figure *figure = reader->figure;
    if (!figure) {
        return true;
    }
    Span nothing = span_of("");
    bool done =
        (figure->facts.frames > 0 || read_frame(reader, &nothing)) &&
        (!reader->figure_prints || art_output_add(reader->output, figure, reader->inks, reader->error));
    int64_t cells = (int64_t)figure->width * figure->height * figure->facts.dirs * figure->facts.frames;
    done = done && (!reader->figure_prints || count_cells(reader, cells * figure->plate_count));
    reader->figure = NULL;
    if (!done) {
        reader->file.line = reader->figure_line;
        error_prefix(reader->error, "state \"%s\"", figure->name);
    }
    return done;
}

static bool read_plates(ArtReader *reader, Span *line) {
    for (Span word = take_word(line); word.length > 0; word = take_word(line)) {
        Plate plate;
        if (!parse_plate(reader, word, &plate) || !figure_use_plate(reader->figure, plate, reader->error)) {
            return false;
        }
    }
    return true;
}

static bool read_rewind(ArtReader *reader, Span *line) {
    (void)line;
    reader->figure->facts.rewind = true;
    return true;
}

static const struct Directive {
    const char *name;
    bool (*read)(ArtReader *reader, Span *line);
    bool is_inside_figure;
} directives[] = {
    {"|", read_row, true},         {"draw", read_draw, true},     {"copy", read_copy, true},
    {"clip", read_clip, true},     {"cut", read_cut, true},       {"frame", read_frame, true},
    {"plates", read_plates, true}, {"rewind", read_rewind, true}, {"state", read_state, false},
    {"shape", read_shape, false},  {"ink", read_ink, false},      {"include", read_include, false},
    {"sheet", read_sheet, false},  {"size", read_size, false},    {"dirs", read_dirs, false},
};

static bool read_line(ArtReader *reader, Span line) {
    Span word = take_word(&line);
    if (word.length == 0 || word.start[0] == '#') {
        return true;
    }
    const struct Directive *directive = directives;
    while (!span_is(word, directive->name)) {
        if (++directive == directives + COUNT_OF(directives)) {
            return ART_FAIL(reader, "\"%.*s\" is no directive; a row starts with \"| \"", SHOWN(word));
        }
    }
    if (directive->is_inside_figure && !reader->figure) {
        return ART_FAIL(reader, "`%s` needs a `state` or `shape` above it", directive->name);
    }
    if (directive->read != read_row) {
        reader->drawing.count = 0;
    }
    if ((!directive->is_inside_figure && !finish_figure(reader)) || !directive->read(reader, &line)) {
        return false;
    }
    line = span_trimmed(line);
    return line.length == 0 || ART_FAIL(reader, "\"%.*s\" is left over", SHOWN(line));
}

/* It ends with LF, CRLF or a lone CR. */
static Span take_line(Span *text) {
    Span line = {text->start, 0};
    while (line.length < text->length && line.start[line.length] != '\n' && line.start[line.length] != '\r') {
        line.length++;
    }
    size_t left = text->length - line.length;
    size_t ending = left >= 2 && memcmp(line.start + line.length, "\r\n", 2) == 0 ? 2 : MIN(left, 1);
    *text = (Span){line.start + line.length + ending, left - ending};
    return line;
}

static bool read_lines(ArtReader *reader, Span text) {
    bool done = true;
    while (done && text.length > 0) {
        reader->file.line++;
        done = read_line(reader, take_line(&text));
    }
    return (done && finish_figure(reader)) || FAIL_WITHIN(reader->error, "line %zu", reader->file.line);
}

/* Files are known by their content, so each is read once however its path is spelt. */
static bool read_unless_seen(ArtReader *reader, Span text) {
    uint64_t hash = hash_bytes(text.start, text.length, 0);
    if (table_find(&reader->included, hash, NULL, NULL)) {
        return true;
    }
    TableLink *seen = arena_array(&reader->output->arena, 1, sizeof *seen);
    if (!seen || !table_insert(&reader->included, seen, hash)) {
        return FAIL_MEMORY(reader->error);
    }
    return json_check_encoding(text, reader->error) && read_lines(reader, span_without_bom(text));
}

static bool read_file(ArtReader *reader, ArtFile file) {
    ArtFile outer = reader->file;
    file.width = file.height = TILE;
    file.dirs = FACINGS;
    reader->file = file;
    reader->depth++;
    Buffer text = {0};
    bool done = file_read(file.path, MAX_JSON_BYTES, &text, reader->error) &&
                count_cells(reader, (int64_t)text.size) &&
                read_unless_seen(reader, (Span){text.data, text.size});
    buffer_free(&text);
    reader->depth--;
    reader->file = outer;
    return done || FAIL_WITHIN(reader->error, "%s", file.path);
}

bool art_read(ArtOutput *output, const char *path, const char *name, lk_error *error) {
    Arena scratch = {0};
    ArtReader *reader = arena_array(&scratch, 1, sizeof *reader);
    char *spare_grid = arena_take(&scratch, (size_t)LARGEST_FIGURE_SIDE * LARGEST_FIGURE_SIDE);
    bool done = (reader && spare_grid) || FAIL_MEMORY(error);
    if (done) {
        reader->output = output;
        reader->error = error;
        reader->spare_grid = spare_grid;
        ArtFile file = {.path = path, .prints = true};
        done = keep_text(reader, (Span){name, strlen(name) - strlen(".art")}, &file.dmi_name) &&
               read_file(reader, file);
        table_free(&reader->figures);
        table_free(&reader->included);
    }
    arena_free(&scratch);
    return done;
}
