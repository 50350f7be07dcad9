/* The man page and the shells' completions, made from the tables that the commands run by. */
#ifndef CLI_DESCRIBE_H
#define CLI_DESCRIBE_H

#include "cli/cli.h"

Syntax syntax_of(const Command *command);

void print_man_page(void);
void print_bash_completions(void);
void print_zsh_completions(void);
void print_fish_completions(void);

#endif
