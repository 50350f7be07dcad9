/* Reads a command's options by their table, and prints its help from the same. */
#include "base/system.h"
#include "cli/cli.h"

#include <stdio.h>

enum { HELP_COLUMN = 38 };

Status usage_error(const Call *call, const char *format, ...) {
    lk_error error;
    va_list arguments;
    va_start(arguments, format);
    format_message(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    print_message("likeness: %s\nTry: likeness %s%s--help\n", error.message, call->name,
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

static const Option help_option = {"help", .kind = OPTION_FLAG};

static bool starts_with(const Option *option, Span start) {
    return strncmp(option->name, start.start, start.length) == 0;
}

/* By its whole name, or by a start that no other has. */
static const Option *find_option(const Option *options, Span name) {
    const Option *found = starts_with(&help_option, name) ? &help_option : NULL;
    size_t count = found != NULL;
    for (const Option *option = options; option->name; option++) {
        if (starts_with(option, name) && !option->name[name.length]) {
            return option;
        }
        found = starts_with(option, name) ? option : found;
        count += starts_with(option, name);
    }
    return count == 1 && name.length > 0 ? found : NULL;
}

/* The option that a word names, and in `value` any value that the word holds too. NULL after a mistake. */
static const Option *read_option_word(Call *call, const Option *options, const char *word,
                                      const char **value) {
    if (word[1] != '-') {
        const Option *option = word[1] == 'o' ? option_named(options, span_of("output")) : NULL;
        *value = option && word[2] ? word + 2 : NULL;
        if (!option && word[1] != 'h') {
            call->status = usage_error(call, "no option -%c; a long option starts with two dashes", word[1]);
        }
        return word[1] == 'h' ? &help_option : option;
    }
    Span name = {word + 2, strcspn(word + 2, "=")};
    const Option *option = find_option(options, name);
    *value = name.start[name.length] ? name.start + name.length + 1 : NULL;
    if (!option) {
        lk_error error;
        option_explain_unknown(options, "--", name, &error);
        call->status = usage_error(call, "%s", error.message);
    } else if (option->kind == OPTION_FLAG && *value) {
        call->status = usage_error(call, "--%s takes no value", option->name);
    }
    return call->status == STATUS_DONE ? option : NULL;
}

/* Leaves only the operands among the call's words. */
static bool read_options(Call *call, const Option *options) {
    int operands = 0;
    bool has_ended = false;
    for (int i = 0; i < call->count && call->status == STATUS_DONE; i++) {
        char *word = call->words[i];
        if (has_ended || word[0] != '-' || !word[1]) {
            call->words[operands++] = word;
            continue;
        }
        has_ended = text_equal(word, "--");
        const char *value = NULL;
        const Option *option = has_ended ? NULL : read_option_word(call, options, word, &value);
        if (option == &help_option) {
            print_help(call, options);
            return false;
        }
        if (option && option->kind != OPTION_FLAG && !value) {
            call->status = ++i < call->count ? read_option(call, option, call->words[i])
                                             : usage_error(call, "%.60s needs a value", word);
        } else if (option) {
            call->status = read_option(call, option, value);
        }
    }
    call->count = operands;
    return call->status == STATUS_DONE;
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
    for (; call->operand_count < MIN((size_t)call->count, most_operands); call->operand_count++) {
        call->operands[call->operand_count] = call->words[call->operand_count];
    }
    if ((size_t)call->count > most_operands) {
        call->status = usage_error(call, "\"%.200s\" is one argument too many", call->words[most_operands]);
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
    const char *name = path_name(path);
    given->format = given->format == UNCHOSEN ? format_of_path(path) : given->format;
    options->warnings = printed_warnings(NULL);
    if (given->format == UNCHOSEN && strchr(name, '.')) {
        call->status = usage_error(call, "%.200s: the ending must be .png, .apng, .gif or .dmi", path);
    } else if (!settle_picture_options(given, options, format, &error)) {
        call->status = usage_error(call, "--%s", error.message);
    }
    return call->status == STATUS_DONE;
}
