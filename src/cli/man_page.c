/* The man page, in roff. */
#include "cli/describe.h"

#include <stdio.h>

static const char opening[] =
    ".nh\n"
    ".ad l\n"
    ".SH NAME\n"
    "likeness \\- draw BYOND appearances without the client\n"
    ".SH SYNOPSIS\n"
    ".B likeness\n"
    ".I COMMAND\n"
    ".RI [ options ]\n"
    ".SH DESCRIPTION\n"
    "Likeness draws Space Station 13's sprites as the game's client does, and serves character setup.\n"
    "A\n"
    ".I look\n"
    "is an appearance as JSON, under BYOND's own var names.\n"
    ".PP\n"
    "A file named \\- is standard input or output. Messages go to standard error.\n"
    "Each command takes \\-\\-help, and likeness \\-\\-version prints the version.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nDone, perhaps with warnings.\n"
    ".TP\n1\nBad input, or a failure.\n"
    ".TP\n2\nA mistake in the command itself.\n"
    ".SH FILES\n"
    ".TP\n.I $XDG_DATA_HOME/likeness\n"
    "The server's saves. Without that variable, in \\(ti/.local/share/likeness.\n"
    ".SH EXAMPLES\n"
    ".EX\n"
    "likeness dress \\-\\-random 7 | likeness draw \\- \\-\\-scale 6 \\-o me.png\n"
    "likeness serve \\-\\-port 8080\n"
    ".EE\n"
    ".SH SEE ALSO\n"
    "The whole manual is in share/doc/likeness, under /usr if a package put it there.\n";

/* roff would otherwise swap these for signs that cannot be pasted into a shell. */
static void print_plainly(const char *text) {
    static const char signs[] = "-\\'\"~^`";
    static const char *const escapes[] = {"\\-", "\\e", "\\(aq", "\\(dq", "\\(ti", "\\(ha", "\\(ga"};
    for (; *text; text++) {
        const char *sign = strchr(signs, *text);
        if (sign) {
            printf("%s", escapes[sign - signs]);
        } else {
            putchar(*text);
        }
    }
}

static void print_sentence(const char *text) {
    /* Stops roff from reading a dot at the start as a request. */
    printf("\n\\&");
    print_plainly(text);
    printf(".\n");
}

static void print_option(const Option *option) {
    printf(".TP\n%s\\fB\\-\\-", is_output(option) ? "\\fB\\-o\\fR, " : "");
    print_plainly(option->name);
    if (option->value_name) {
        printf(" \\fI");
        print_plainly(option->value_name);
    }
    printf("\\fR");
    print_sentence(option->help);
}

void print_man_page(void) {
    printf(".TH LIKENESS 1 \"\" \"Likeness %s\"\n%s", lk_version(), opening);
    for (const Command *command = commands; command < commands + command_count; command++) {
        printf(".SS likeness %s%s", command->name, *command->usage ? " " : "");
        print_plainly(command->usage);
        print_sentence(command->summary);
        Syntax syntax = syntax_of(command);
        for (const Option *option = syntax.options; option->name; option++) {
            print_option(option);
        }
    }
    printf("%s", closing);
}
