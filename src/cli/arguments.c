/* Reads a command's options by their table, and prints its help from the same. */
#include "base/number.h"
#include "cli/cli.h"
#include "icon/icon.h"

#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { FIRST_OPTION_CODE = 256, HELP_COLUMN = 38 };

static const char *const format_endings[] = {".png", ".apng", ".gif", ".dmi"};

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
        printf("%*s%s\n", MAX(HELP_COLUMN - width, 2), "", option->help);
    }
}

static Status read_choice(const Call *call, const Option *option, const char *value) {
    Span rest = span_of(option->value_name);
    for (int index = 0; rest.length > 0; index++) {
        if (span_is(span_take(&rest, '|'), value)) {
            *(int *)option->place = index;
            return STATUS_DONE;
        }
    }
    return usage_error(call, "--%s takes %s, not \"%.60s\"", option->name, option->value_name, value);
}

static Status read_whole(const Call *call, const Option *option, const char *value) {
    double number = 0;
    if (!number_parse(span_of(value), &number) || number != floor(number) ||
        number < (double)option->lowest || number > (double)option->highest) {
        return usage_error(call, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%.60s\"",
                           option->name, option->lowest, option->highest, value);
    }
    *(int64_t *)option->place = (int64_t)number;
    return STATUS_DONE;
}

static Status read_option(const Call *call, const Option *option, const char *value) {
    TextList *list = option->place;
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)option->place = true;
        break;
    case OPTION_TEXT:
        *(const char **)option->place = value;
        break;
    case OPTION_LIST:
        if (list->count == MOST_REPEATS) {
            return usage_error(call, "--%s may be given %d times at most", option->name, MOST_REPEATS);
        }
        list->items[list->count++] = value;
        break;
    case OPTION_WHOLE:
        return read_whole(call, option, value);
    case OPTION_CHOICE:
        return read_choice(call, option, value);
    }
    return STATUS_DONE;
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
    char name[64];
    word += strspn(word, "-");
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    Suggester suggester = {.wanted = name};
    for (const Option *option = options; option->name; option++) {
        suggester_offer(&suggester, option->name);
    }
    return usage_error(call, "no option --%s%s", name, suggester_wording(&suggester));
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

int chosen_dir(int choice) {
    return choice > 0 ? dirs_in_file_order[choice - 1] : 0;
}

const char *format_ending(lk_format format) {
    return format_endings[format];
}

bool choose_format(Call *call, const char *path, int choice, lk_format *format) {
    if (!path || !*path) {
        call->status = usage_error(call, "say where the picture goes, with -o OUT");
        return false;
    }
    for (int i = 0; choice == UNCHOSEN && i < (int)COUNT_OF(format_endings); i++) {
        choice = text_ends_any_case(path, format_endings[i]) ? i : UNCHOSEN;
    }
    const char *name = strrchr(path, '/') ? strrchr(path, '/') : path;
    if (choice == UNCHOSEN && strchr(name, '.')) {
        call->status = usage_error(call, "%.200s: the ending must be .png, .apng, .gif or .dmi", path);
        return false;
    }
    *format = choice == UNCHOSEN ? LK_FORMAT_PNG : (lk_format)choice;
    return true;
}
