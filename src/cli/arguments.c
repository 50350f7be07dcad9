/* Reads a command's options by their table, and prints its help from the same. */
#include "cli/cli.h"

#include <getopt.h>
#include <stdio.h>

enum { FIRST_OPTION_CODE = 256, HELP_COLUMN = 38 };

Status usage_error(const Call *call, const char *format, ...) {
    lk_error error;
    va_list arguments;
    va_start(arguments, format);
    format_message(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "likeness: %s\nTry: likeness %s%s--help\n", error.message, call->name,
                  *call->name ? " " : "");
    return STATUS_USAGE;
}

bool is_output(const Option *option) {
    return text_equal(option->name, "output");
}

static void print_help(const Call *call, const Option *options) {
    printf("%s.\n\nUsage: likeness %s %s%s\n", call->summary, call->name, call->usage,
           options->name ? " [options]\n" : "");
    for (const Option *option = options; option->name; option++) {
        int width = printf("  %s--%s %s", is_output(option) ? "-o, " : "", option->name,
                           option->value_name ? option->value_name : "");
        bool fits = width + 2 <= HELP_COLUMN;
        printf("%s%*s%s\n", fits ? "" : "\n", fits ? HELP_COLUMN - width : HELP_COLUMN, "", option->help);
    }
}

static Status read_option(const Call *call, const Option *option, const char *value) {
    lk_error error;
    return option_read(option, value ? value : "", &error) ? STATUS_DONE
                                                           : usage_error(call, "--%s", error.message);
}

static Status refuse_option(const Call *call, const Option *options, int code) {
    const char *word = call->words[optind - 1];
    if (code == ':') {
        return usage_error(call, "%.60s needs a value", word);
    }
    if (optopt >= FIRST_OPTION_CODE) {
        return usage_error(call, "--%s takes no value", options[optopt - FIRST_OPTION_CODE].name);
    }
    if (optopt != 0 && optopt != 'h') {
        return usage_error(call, "no option -%c; a long option starts with two dashes", optopt);
    }
    lk_error error;
    word += strspn(word, "-");
    option_explain_unknown(options, "--", (Span){word, strcspn(word, "=")}, &error);
    return usage_error(call, "%s", error.message);
}

static bool read_options(Call *call, const Option *options) {
    struct option known[MOST_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    const Option *output = NULL;
    for (int i = 0; options[i].name && i < MOST_OPTIONS; i++) {
        known[i + 1] =
            (struct option){options[i].name, options[i].kind != OPTION_FLAG, NULL, FIRST_OPTION_CODE + i};
        output = is_output(&options[i]) ? &options[i] : output;
    }
    while (call->status == STATUS_DONE) {
        int code = getopt_long(call->count, call->words, output ? ":ho:" : ":h", known, NULL);
        if (code < 0) {
            return true;
        }
        if (code == 'h') {
            print_help(call, options);
            return false;
        }
        const Option *option = code >= FIRST_OPTION_CODE ? &options[code - FIRST_OPTION_CODE] : NULL;
        option = code == 'o' ? output : option;
        call->status = option ? read_option(call, option, optarg) : refuse_option(call, options, code);
    }
    return false;
}

static void copy_syntax(const Option *options, size_t most_operands, Syntax *syntax) {
    syntax->takes_operands = most_operands > 0;
    for (size_t i = 0; options[i].name && i < MOST_OPTIONS; i++) {
        syntax->options[i] = options[i];
        syntax->options[i].place = NULL;
    }
}

bool parse_arguments(Call *call, const Option *options, size_t fewest_operands, size_t most_operands) {
    if (call->syntax) {
        copy_syntax(options, most_operands, call->syntax);
        return false;
    }
    if (!read_options(call, options)) {
        return false;
    }
    for (; optind < call->count && call->operand_count < most_operands; optind++) {
        call->operands[call->operand_count++] = call->words[optind];
    }
    if (optind < call->count) {
        call->status = usage_error(call, "\"%.200s\" is one argument too many", call->words[optind]);
    } else if (call->operand_count < fewest_operands) {
        call->status = usage_error(call, "expected: likeness %s %s", call->name, call->usage);
    }
    return call->status == STATUS_DONE;
}

bool settle_picture(Call *call, const char *path, PictureOptions *given, lk_draw_options *options,
                    lk_format *format) {
    if (!path || !*path) {
        call->status = usage_error(call, "say where the picture goes, with -o OUT");
        return false;
    }
    lk_error error;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') : path;
    given->format = given->format == UNCHOSEN ? format_of_path(path) : given->format;
    options->warnings = printed_warnings(NULL);
    if (given->format == UNCHOSEN && strchr(name, '.')) {
        call->status = usage_error(call, "%.200s: the ending must be .png, .apng, .gif or .dmi", path);
    } else if (!settle_picture_options(given, options, format, &error)) {
        call->status = usage_error(call, "--%s", error.message);
    }
    return call->status == STATUS_DONE;
}
