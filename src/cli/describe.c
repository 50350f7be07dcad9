/* likeness describe */
#include "cli/describe.h"

Syntax syntax_of(const Command *command) {
    Syntax syntax = {0};
    command->run(&(Call){.syntax = &syntax});
    return syntax;
}

Status run_describe(Call *call) {
    static void (*const printers[])(void) = {print_man_page, print_bash_completions, print_zsh_completions,
                                             print_fish_completions};
    int reader = 0;
    const Option options[] = {
        {"for", "man|bash|zsh|fish", "The program that is to read it (default: man)", OPTION_CHOICE, &reader,
         0, 0},
        {0},
    };
    if (!parse_arguments(call, options, 0, 0)) {
        return call->status;
    }
    printers[reader]();
    return STATUS_DONE;
}
