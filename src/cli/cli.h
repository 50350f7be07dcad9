/* What the commands share. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "base/buffer.h"
#include "base/program.h"
#include "base/util.h"
#include "cli/inputs.h"
#include "render/picture_options.h"

#include <likeness/likeness.h>

typedef enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 } Status;

enum { MOST_OPERANDS = 2 };

/* Whether -o stands for it. */
bool is_output(const Option *option);

/* What a command takes. The options end with a zeroed one, and have no places. */
typedef struct {
    Option options[MOST_OPTIONS + 1];
    bool takes_operands;
} Syntax;

/* A command's arguments, without the words that chose it. */
typedef struct {
    const char *name, *usage, *summary;
    int count;
    char **words;
    const char *operands[MOST_OPERANDS];
    size_t operand_count;
    Status status;  /* To exit with, when parse_arguments says not to go on. */
    Syntax *syntax; /* If it is set, parse_arguments only fills it in. */
} Call;

typedef struct {
    const char *name, *usage, *summary;
    Status (*run)(Call *call); /* It calls parse_arguments before all else. */
} Command;

extern const Command commands[];
extern const size_t command_count;

/* `options` ends with a zeroed one. False after a mistake or --help. */
bool parse_arguments(Call *call, const Option *options, size_t fewest_operands, size_t most_operands);
PRINTF_LIKE(2) Status usage_error(const Call *call, const char *format, ...);

#define ROOT_OPTION(list)                                                                                    \
    {                                                                                                        \
        "root", "DIR", "Where icon paths start; may repeat (default: the current folder)", OPTION_LIST,      \
            list, 0, 0                                                                                       \
    }
#define OUTPUT_OPTION(text, help)                                                                            \
    { "output", "OUT", help, OPTION_TEXT, text, 0, 0 }

/* settle_picture_options, for a picture that goes to `path`. False after a usage error. */
bool settle_picture(Call *call, const char *path, PictureOptions *given, lk_draw_options *options,
                    lk_format *format);

/* Prints the error, unless `done`. */
Status conclude(bool done, const lk_error *error);
/* `name` says what they are about, unless it is NULL. */
lk_warnings printed_warnings(const char *name);

/* The files that it finds are noted as inputs, as are those that the calls below read. */
lk_context *open_context(const TextList *roots, lk_error *error);

/* For "-", it is the file that standard input comes from, if there is one. */
void note_named_input(const char *path);
/* The path "-" is standard input or output. */
const char *input_name(const char *path);
bool read_input_bytes(const char *path, size_t limit, Buffer *bytes, lk_error *error);
bool read_input(const char *path, Buffer *text, lk_error *error);
/* `text` is whole lines, though the file's last may lack its newline. */
typedef bool LineTaker(void *state, Span text, lk_error *error);
/* Hands on the lines of an open file as they come. */
bool stream_lines(int file, const char *path, LineTaker *take, void *state, lk_error *error);
const lk_appearance *read_look_file(lk_context *context, const char *path, lk_error *error);
/* Warns of what may not be read as expected. */
lk_icon *read_icon_file(const char *path, lk_error *error);
/* Refuses to write over an input. */
bool write_output(const char *path, const lk_bytes *bytes, lk_error *error);
/* To standard output, with a newline. Frees the text. */
bool print_line(lk_bytes *text, lk_error *error);

typedef struct {
    const char *input, *output;
    lk_draw_options options;
    lk_format format;
    size_t threads;
} DrawCommand;

Status draw_batch(lk_context *context, const DrawCommand *settings);

Status run_draw(Call *call);
Status run_preview(Call *call);
Status run_look(Call *call);
Status run_dress(Call *call);
Status run_wardrobe_list(Call *call);
Status run_wardrobe_check(Call *call);
Status run_wardrobe_build(Call *call);
Status run_import(Call *call);
Status run_export(Call *call);
Status run_lineup(Call *call);
Status run_program(Call *call);
Status run_screenshots(Call *call);
Status run_spawn(Call *call);
Status run_gallery(Call *call);
Status run_diff(Call *call);
Status run_serve(Call *call);
Status run_sheet(Call *call);
Status run_gags(Call *call);
Status run_icon_info(Call *call);
Status run_icon_copy(Call *call);
Status run_icon_extract(Call *call);
Status run_describe(Call *call);

#endif
