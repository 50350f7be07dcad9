/* Completions for bash, zsh and fish. Each script goes by the words before the cursor. */
#include "base/text.h"
#include "cli/describe.h"

#include <stdio.h>

typedef enum { OFFER_NOTHING, OFFER_FILES, OFFER_FOLDERS, OFFER_CHOICES } Offer;

static Offer offer_for(const Option *option) {
    const char *value = option->value_name;
    if (option->kind == OPTION_CHOICE || option->kind == OPTION_WORD) {
        return OFFER_CHOICES;
    }
    if (text_equal(value, "DIR") || text_equal(value, "CHECKOUT")) {
        return OFFER_FOLDERS;
    }
    bool is_file = text_equal(value, "FILE") || text_equal(value, "OUT") || text_equal(value, "LOOK");
    return is_file ? OFFER_FILES : OFFER_NOTHING;
}

static void print_choices(const Option *option) {
    for (const char *at = option->value_name; *at; at++) {
        putchar(*at == '|' ? ' ' : *at);
    }
}

/* For between single quotes, with a backslash before each of the `special` characters. */
static void print_escaped(const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'') {
            printf("'\\''");
        } else {
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

/* A name such as "icon info" has the family "icon" and the word "info". "draw" has the family "". */
static const char *word_of(const Command *command) {
    const char *space = strchr(command->name, ' ');
    return space ? space + 1 : command->name;
}

/* With the space after it. */
static int family_length(const Command *command) {
    return (int)(word_of(command) - command->name);
}

static bool are_kin(const Command *a, const Command *b) {
    return family_length(a) == family_length(b) && strncmp(a->name, b->name, (size_t)family_length(a)) == 0;
}

static bool heads_family(const Command *command) {
    const Command *first = commands;
    while (!are_kin(first, command)) {
        first++;
    }
    return first == command;
}

typedef struct {
    const char *opening, *closing;
    /* Around the words that may follow a family, which is printed between the first two. */
    const char *before_family, *after_family, *after_words;
    void (*print_word)(Span word, const char *summary);
    void (*print_command)(const Command *command, const Syntax *syntax);
} Shell;

static void print_family(const Shell *shell, const Command *head) {
    printf("%s%.*s%s", shell->before_family, family_length(head), head->name, shell->after_family);
    for (const Command *command = commands; command < commands + command_count; command++) {
        if (are_kin(command, head)) {
            shell->print_word(span_of(word_of(command)), command->summary);
        } else if (family_length(head) == 0 && heads_family(command)) {
            shell->print_word((Span){command->name, (size_t)family_length(command) - 1}, "Several commands");
        }
    }
    printf("%s", shell->after_words);
}

static void print_completions(const Shell *shell) {
    printf("%s", shell->opening);
    for (const Command *command = commands; command < commands + command_count; command++) {
        if (heads_family(command)) {
            print_family(shell, command);
        }
        Syntax syntax = syntax_of(command);
        shell->print_command(command, &syntax);
    }
    printf("%s", shell->closing);
}

static void print_bash_word(Span word, const char *summary) {
    (void)summary;
    printf(" %.*s", (int)word.length, word.start);
}

static void print_bash_command(const Command *command, const Syntax *syntax) {
    static const char *const actions[] = {":", "compopt -o default", "compopt -o dirnames", "offers='"};
    printf("    '%s '*)\n        case $before in\n", command->name);
    for (const Option *option = syntax->options; option->name; option++) {
        if (option->kind == OPTION_FLAG) {
            continue;
        }
        printf("        %s--%s) %s", is_output(option) ? "-o | " : "", option->name,
               actions[offer_for(option)]);
        if (offer_for(option) == OFFER_CHOICES) {
            print_choices(option);
            putchar('\'');
        }
        printf(" ;;\n");
    }
    printf("        *) %soffers='--help",
           syntax->takes_operands ? "[[ $word != -* ]] && compopt -o default || " : "");
    for (const Option *option = syntax->options; option->name; option++) {
        printf(" --%s", option->name);
    }
    printf("' ;;\n        esac ;;\n");
}

void print_bash_completions(void) {
    print_completions(&(Shell){
        .opening = "_likeness() {\n"
                   "    local word=$2 before=$3 typed= offers= each\n"
                   "    # bash parts --name=value into three words.\n"
                   "    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                   "    for each in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do typed+=\"$each \"; done\n"
                   "    case $typed in\n",
        .closing = "    esac\n"
                   "    mapfile -t COMPREPLY < <(compgen -W \"$offers\" -- \"$word\")\n"
                   "}\n"
                   "complete -F _likeness likeness\n",
        .before_family = "    '",
        .after_family = "') offers='",
        .after_words = "' ;;\n",
        .print_word = print_bash_word,
        .print_command = print_bash_command,
    });
}

static void print_zsh_word(Span word, const char *summary) {
    printf("\n        '%.*s:", (int)word.length, word.start);
    print_escaped(summary, "\\");
    putchar('\'');
}

static void print_zsh_option(const Option *option) {
    static const char *const actions[] = {" ", "_files", "_files -/", "("};
    printf(" \\\n        %s", option->kind == OPTION_LIST ? "\\*" : "");
    printf(is_output(option)             ? "{-o+,--%s=}'["
           : option->kind == OPTION_FLAG ? "'--%s["
                                         : "'--%s=[",
           option->name);
    print_escaped(option->help, "\\[]");
    putchar(']');
    if (option->kind != OPTION_FLAG) {
        putchar(':');
        print_escaped(option->value_name, "\\:");
        printf(":%s", actions[offer_for(option)]);
    }
    if (offer_for(option) == OFFER_CHOICES) {
        print_choices(option);
        putchar(')');
    }
    putchar('\'');
}

static void print_zsh_command(const Command *command, const Syntax *syntax) {
    int count = family_length(command) > 0 ? 2 : 1;
    printf(
        "'%s '*)\n    shift %d words\n    ((CURRENT -= %d))\n    _arguments -S '--help[List the options]'%s",
        command->name, count, count, syntax->takes_operands ? " '*:file:_files'" : "");
    for (const Option *option = syntax->options; option->name; option++) {
        print_zsh_option(option);
    }
    printf(" ;;\n");
}

void print_zsh_completions(void) {
    print_completions(&(Shell){
        .opening = "#compdef likeness\n"
                   "local typed each\n"
                   "local -a offers\n"
                   "for each in ${words[2,CURRENT-1]}; do typed+=\"$each \"; done\n"
                   "case $typed in\n",
        .closing = "esac\n",
        .before_family = "'",
        .after_family = "')\n    offers=(",
        .after_words = ")\n    _describe command offers ;;\n",
        .print_word = print_zsh_word,
        .print_command = print_zsh_command,
    });
}

static void print_fish_word(Span word, const char *summary) {
    printf("complete -c likeness -n $when -a %.*s -d '", (int)word.length, word.start);
    print_escaped(summary, "\\");
    printf("'\n");
}

static void print_fish_command(const Command *command, const Syntax *syntax) {
    static const char *const actions[] = {" -x", " -rF", " -xa '(__fish_complete_directories)'", " -xa '"};
    printf("\nset when \"__likeness_follows '%s *'\"\n", command->name);
    printf("complete -c likeness -n $when -l help -d 'List the options'\n");
    if (syntax->takes_operands) {
        printf("complete -c likeness -n $when -F\n");
    }
    for (const Option *option = syntax->options; option->name; option++) {
        printf("complete -c likeness -n $when %s-l %s%s", is_output(option) ? "-s o " : "", option->name,
               option->kind == OPTION_FLAG ? "" : actions[offer_for(option)]);
        if (offer_for(option) == OFFER_CHOICES) {
            print_choices(option);
            putchar('\'');
        }
        printf(" -d '");
        print_escaped(option->help, "\\");
        printf("'\n");
    }
}

void print_fish_completions(void) {
    print_completions(&(Shell){
        .opening = "function __likeness_follows\n"
                   "    string match -q -- $argv[1] (string join ' ' -- (commandline -opc)[2..] '')''\n"
                   "end\n"
                   "set -l when\n"
                   "complete -c likeness -f\n",
        .closing = "",
        .before_family = "\nset when \"__likeness_follows '",
        .after_family = "'\"\n",
        .after_words = "",
        .print_word = print_fish_word,
        .print_command = print_fish_command,
    });
}
